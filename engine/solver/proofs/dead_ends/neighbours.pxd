# A position is lost if the cards of the tableau cannot each follow a different card. The proof is
# in `neighbours.py`.

from libc.string cimport memset

from ...core.bits cimport RANKS
from ...core.position cimport State, in_tableau, top
from ...core.rules cimport Rules


cdef inline bint lacks_neighbours(const State* state) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int left[16]  # by rank, in the tableau
    cdef int supply[16]  # the cards that another could still follow
    cdef int pile, place, rank, first, lap, excess, before, after
    if not state.size[0]:
        return False
    memset(left, 0, sizeof(left))
    memset(supply, 0, sizeof(supply))
    for pile in range(rules.first_tableau, rules.end_tableau):
        for place in range(state.size[pile]):
            left[state.cards[pile][place + 1] & 15] += 1
    for pile in range(1, rules.pile_count):
        for place in range(0 if in_tableau(rules, pile) else state.size[pile]):
            supply[state.cards[pile][place + 1] & 15] += 1
    supply[top(state, 0) & 15] += 1
    for rank in range(RANKS):
        supply[rank] += left[rank]
    # Every second rank shares a neighbour with the last. `excess` is the most by which a row of
    # such ranks, ending here, outnumbers the neighbours before and between them.
    for first in range(2):
        rank, excess = rules.next_rank[rules.last_rank], 0
        before = supply[rules.last_rank] if rules.wraps else 0
        if first:
            rank, before = rules.next_rank[rank], supply[rank]
        for lap in range(RANKS):
            after = supply[rules.next_rank[rank]] if rules.wraps or rank != rules.last_rank else 0
            excess = max(excess, 0) + left[rank] - before
            if excess > after:
                return True
            if not rules.wraps and rules.next_rank[rules.next_rank[rank]] <= rank:
                break
            rank, before = rules.next_rank[rules.next_rank[rank]], after
    return False
