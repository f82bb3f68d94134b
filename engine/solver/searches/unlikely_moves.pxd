# The moves that a search for a win leaves out at first, as they are many and hardly ever help. No
# verdict rests on this.

from ..core.bits cimport bit, lowest_bit, u64
from ..core.legality cimport homes_taking, run_length
from ..core.position cimport Move, State, in_tableau, top
from ..core.rules cimport CARD, Rules
from ..core.tree cimport spoils_suit
from ..tables.constants cimport COLLECT_CARDS, COLLECT_SUITS, WIN_FOUNDATIONS


cdef inline u64 lone_reserves(const Rules* rules) noexcept nogil:
    """Return the reserve's piles that cover no other and can play home, if there is no stock."""
    cdef u64 piles = 0, covering = 0
    cdef int pile
    for pile in range(rules.homes, rules.pile_count if rules.homes and rules.stock < 0 else 0):
        covering |= rules.piles[pile].covers
        if rules.route[pile][0] and not (rules.piles[pile].sources or in_tableau(rules, pile)):
            piles |= bit(pile)
    return piles & ~covering


cdef inline u64 useful_bearers(const State* state, u64 reserves) noexcept nogil:
    """Return the reserve's cards that could bear a card of the tableau, alone or as a run."""
    cdef const Rules* rules = state.rules
    cdef u64 held = 0, useful = 0, found = 0
    cdef int pile, depth
    for pile in range(rules.homes, rules.pile_count):
        if reserves >> pile & 1 and state.size[pile] == 1:
            held |= bit(top(state, pile))
        elif state.size[pile]:
            for depth in range(run_length(state, pile) if rules.run_sources >> pile & 1 else 1):
                found |= rules.bearers[state.cards[pile][state.size[pile] - depth]]
    found &= held
    while found:
        useful |= found & -found
        found = (found | rules.bearers[lowest_bit(found)] & held) & ~useful
    return useful


cdef inline bint parks_too_soon(const State* state, Move move) noexcept nogil:
    """Whether a card goes to a cell, though the free cells could uncover none that goes home."""
    cdef u64 cells = state.rules.cells
    cdef int place = state.size[move.source]
    if not cells >> move.target & 1:
        return False
    while cells and place > 1:
        if not state.size[lowest_bit(cells)]:
            place -= 1
            if homes_taking(state, state.cards[move.source][place]):
                return False
        cells &= cells - 1
    return True


cdef inline int without_unlikely_moves(
    const State* state, u64 reserves, Move last, Move* moves, int count
) noexcept nogil:
    """Drop the unlikely moves, and count the rest. `last` is the move that led here.

    A lone card of the reserve is in nobody's way, so it goes to the tableau only to bear another at
    once. Where the tableau takes no cards, one goes to a cell only to let another go home.
    """
    cdef const Rules* rules = state.rules
    cdef bint for_suits = rules.collect == COLLECT_SUITS
    cdef bint parks = rules.cells and not rules.piles[rules.first_tableau].sources
    cdef u64 useful = useful_bearers(state, reserves) if reserves else 0
    cdef bint must_bear = (
        last.kind == CARD and reserves >> last.source & 1 and not state.size[last.source]
        and in_tableau(rules, last.target)
    )
    cdef int at, kept = 0
    cdef Move move
    parks &= rules.collect == COLLECT_CARDS and rules.win == WIN_FOUNDATIONS
    if not (for_suits or parks or reserves):
        return count
    for at in range(count):
        move = moves[at]
        if (for_suits and spoils_suit(state, move)) or (must_bear and move.target != last.target):
            continue
        if move.kind == CARD and parks and parks_too_soon(state, move):
            continue
        if move.kind == CARD and reserves >> move.source & 1 and state.size[move.source] == 1:
            if in_tableau(rules, move.target) and not useful >> top(state, move.source) & 1:
                continue
        moves[kept] = move
        kept += 1
    return kept
