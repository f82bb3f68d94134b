# What the foundations need, and how long each card must wait for them.
#
# These are facts of a position, with no weights. The fair player's networks read them as well as
# the solver's evaluation, so a change to their meaning needs the networks trained again.

from libc.string cimport memset

from .bits cimport RANKS, SUIT, lowest_bit, mix_bits, u64, u8
from .legality cimport accepts
from .position cimport State, top
from .rules cimport Rules

cdef enum:
    CACHED_NEEDS = 32


cdef struct Needs:  # what follows from the foundations alone
    u64 heights  # This hash of the foundations is the key in the cache.
    u64 next  # The foundations take these cards now.
    int uneven  # This sums the squared differences of the foundations' heights from their mean.
    int variety  # This counts the different cards in `next`.
    int unstarted  # This counts the empty foundations.
    u8 wait[64]  # how many cards must go home before this one can
    u64 before[64]  # the cards that some foundation takes before this one
    # For each card, these are the cards of `before` that must go home before it can.
    u64 surely[64]


cdef inline void find_needs(const State* state, Needs* needs) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 cards, ahead, rest, once = 0, twice = 0
    cdef int pile, card, wait, size
    memset(needs.wait, RANKS, 64)
    memset(needs.before, 0, sizeof(needs.before))
    memset(needs.surely, 0, sizeof(needs.surely))
    needs.next = 0
    needs.unstarted = 0
    needs.uneven = -state.home * state.home // max(rules.homes, 1)
    for pile in range(rules.homes):
        size = state.size[pile]
        needs.uneven += size * size
        needs.unstarted += not size
        cards = accepts(state, pile)
        needs.next |= cards
        ahead = 0
        for wait in range(min(rules.piles[pile].capacity - size, <int>RANKS) if cards else 0):
            rest = cards & SUIT if rules.suitless else cards
            while rest:
                card = lowest_bit(rest)
                rest &= rest - 1
                needs.wait[card] = min(needs.wait[card], wait)
                needs.before[card] |= ahead
                needs.surely[card] = needs.surely[card] & ahead if once >> card & 1 else ahead
            twice |= once & cards
            once |= cards
            ahead |= cards
            if cards:
                cards = rules.takes[rules.piles[pile].takes][lowest_bit(cards)]
    needs.variety = 0
    for card in range(16 if rules.suitless else 64):
        needs.variety += needs.next >> card & 1
        needs.surely[card] &= ~twice
    for card in range(16, 64 if rules.suitless else 0):
        needs.wait[card] = needs.wait[card % 16]
        needs.before[card] = needs.before[card % 16]
        needs.surely[card] = needs.surely[card % 16]


cdef inline const Needs* needs_of(const State* state, Needs* known) noexcept nogil:
    cdef u64 heights = 1
    cdef int pile
    for pile in range(state.rules.homes):
        if state.rules.known_by_height:
            heights = heights << 4 | state.size[pile]
        else:
            heights = mix_bits(heights) + 256 * state.size[pile] + top(state, pile)
    pile = state.rules.piles[state.rules.homes - 1].mate if state.rules.homes else -1
    if pile >= 0:  # the last foundation's first rank may still change
        heights = heights << 4 | top(state, pile) & 15
    heights = mix_bits(heights)
    known += heights % CACHED_NEEDS
    if known.heights != heights:
        known.heights = heights
        find_needs(state, known)
    return known
