# The features that are added to those of `suits` where only runs in suit move, as in Spider. They
# tell which piles could be dug out at once, to turn a card or to leave a space.
#
# A *sequence* is runs that each lie on a bearer. It moves run by run, through the spaces.

from libc.string cimport memcpy

from ...solver.core.bits cimport highest_bit, u8
from ...solver.core.position cimport State
from .inputs cimport *
from .suits cimport ON_BEARER, SuitCensus, SuitRun

cdef enum:
    MOST_LACKING = 3  # A pile that lacks so many spaces is not followed any further.


cdef struct Digging:  # what it takes to move all of a pile's runs away
    int filled  # So many spaces are filled for good.
    int lacking  # So many more spaces are needed than there are.
    int runs


cdef inline Digging dig(const State* state, const SuitCensus* census, int first) noexcept nogil:
    """Move each sequence of the pile with this top run to a bearer, or failing that to a space."""
    cdef const SuitRun* runs = &census.runs[0]
    cdef Digging digging = Digging(0, 0, 0)
    cdef int at = first, head, rank, passing
    cdef u8 tops[16]
    memcpy(tops, census.open_heads, 16)
    tops[runs[first].head & 15] -= 1
    while at < census.count and runs[at].pile == runs[first].pile and digging.lacking < MOST_LACKING:
        head = at
        while runs[at].link == ON_BEARER:
            at += 1
        rank = runs[at].foot & 15
        if rank != state.rules.last_rank and tops[state.rules.next_rank[rank]]:
            tops[state.rules.next_rank[rank]] -= 1
        else:
            digging.filled += 1
        tops[runs[head].head & 15] += 1
        passing = highest_bit(at - head) + 1 if at > head else 0  # Each space doubles what can move.
        digging.lacking = max(digging.lacking, digging.filled + passing - census.spaces)
        at += 1
    digging.runs = at - first
    return digging


cdef inline void add_column_features(
    const State* state, const SuitCensus* census, Features* features
) noexcept nogil:
    cdef Digging digging
    cdef int at, hidden, free_turns = 0, dear_turns = 0, emptied = 0, nearly = 0
    cdef int moment = census.turned + 2 * census.dealing
    for at in range(census.count):
        if census.runs[at].depth:
            continue
        digging, hidden = dig(state, census, at), state.hidden[census.runs[at].pile]
        add_dig_pile(features, digging.lacking, digging.filled, hidden, moment)
        if digging.lacking < 2:
            add_dig_runs(features, digging.lacking, digging.runs - 1, hidden > 0, moment)
        if not digging.lacking and hidden:
            free_turns += digging.filled == 0
            dear_turns += digging.filled > 0
        elif not digging.lacking:
            emptied += digging.filled == 0
        nearly += digging.lacking == 1 and digging.filled <= 1
    add_dig_turns(features, free_turns, dear_turns, census.spaces, moment)
    add_dig_spaces(features, emptied, census.spaces, census.rows, moment)
    add_dig_nearly(features, nearly, census.spaces + emptied, census.suits, moment)
