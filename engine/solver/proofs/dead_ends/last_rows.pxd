# A position is lost if too many cards of the last rows could never be outranked. The proof is in
# `last_rows.py`.

from ...core.bits cimport FACE, bit, u64
from ...core.position cimport State
from ...core.rules cimport Rules
from ...tables.constants cimport MOST_CARDS, MOST_COLUMNS


cdef struct Held:  # the cards of one pile that cannot have left it
    int size
    int cards[MOST_CARDS + 1]  # from place 1
    u64 tops[MOST_CARDS + 1]  # each card, with those above it that may have left or stayed


cdef inline void hold(Held* pile, int card) noexcept nogil:
    pile.size += 1
    pile.cards[pile.size], pile.tops[pile.size] = card & FACE, bit(card & FACE)


cdef inline bint may_make_space(const Rules* rules, Held* held, int count) noexcept nogil:
    """Let every card leave that might, until none can or a pile holds no more."""
    cdef int at, other, idle = 0
    cdef u64 tops
    cdef Held* pile
    for at in range(count):
        if not held[at].size:
            return True
    at = 0
    while idle < count:
        pile, tops = &held[at], 0
        for other in range(count):
            tops |= 0 if other == at else held[other].tops[held[other].size]
        if not tops & rules.higher[pile.cards[pile.size]]:
            at, idle = (at + 1) % count, idle + 1
        elif pile.size == 1:
            return True
        else:
            pile.size, idle = pile.size - 1, 0
            pile.tops[pile.size] |= pile.tops[pile.size + 1]
    return False


cdef inline bint keeps_last_rows(const State* state) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef Held held[MOST_COLUMNS]
    cdef int first = rules.first_tableau, count = rules.end_tableau - first
    cdef int at, place, left = state.size[rules.stock], most_home = state.home + left
    for at in range(count):
        held[at].size = 0
        most_home += state.size[first + at]
        for place in range(state.size[first + at]):
            hold(&held[at], state.cards[first + at][place + 1])
    while True:
        if may_make_space(rules, held, count):
            for at in range(count):
                held[at].size = 0
        if not left:
            break
        for at in range(min(rules.row_count, left)):
            hold(&held[rules.row[at] - first], state.cards[rules.stock][left])
            left -= 1
    for at in range(count):
        most_home -= held[at].size
    return most_home < rules.full
