# The features that are added to those of `building` where a long waste must be played back through
# a few piles. They count the piles that each depth of it needs, as `runs_to_play_back` does.

from ...solver.core.bits cimport FACE, and_above, lowest_bit, runs_in, runs_to_play_back, u64
from ...solver.core.position cimport State
from ...solver.core.rules cimport Rules
from ...solver.tables.constants cimport UNKNOWN_CARD
from .building cimport Census, by_height
from .common cimport magnitude
from .inputs cimport *


cdef inline void add_waste_features(
    const State* state, const Census* census, Features* features
) noexcept nogil:
    """Count the runs that wait for the waste both with and without the cards that are unseen."""
    cdef const Rules* rules = state.rules
    cdef int size = state.size[rules.waste], most = 0, most_seen = 0, worst_depth = 0
    cdef int place, card, runs, seen
    cdef u64 unseen = 0, both_unseen = 0, once = 0, twice = 0, rest = rules.pack, one, two
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        unseen |= by_height(state, card) * (census.copies[card] > 0)
        both_unseen |= by_height(state, card) * (census.copies[card] > 1)
    for place in range(1, size + 1):
        card = state.cards[rules.waste][place] & FACE
        if card == UNKNOWN_CARD:
            continue
        twice |= once & by_height(state, card)
        once |= by_height(state, card)
        runs = runs_to_play_back(once, twice)
        one, two = and_above(once) & ~once, and_above(twice) & ~twice
        one, two = one | two, one & two
        seen = runs_in(one & ~unseen | two & ~both_unseen) + runs_in(two & ~unseen)
        add_waste_held(features, runs, seen, magnitude(size - place) // 2)
        most_seen = max(most_seen, seen)
        if runs >= most:
            most, worst_depth = runs, size - place
    add_waste_peak(features, most, magnitude(worst_depth), features.stage)
    add_waste_seen_peak(features, most_seen, features.stage)
