# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True, auto_pickle=False
"""The compiled search. It knows no game: all it has is the tables that it is given."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t as i64
from libc.stdint cimport uint8_t as u8, uint16_t as u16, uint32_t as u32, uint64_t as u64
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memset

from time import monotonic

from ...moves import ACTIONS, Move as PlayersMove
from ..outcome import Finding, PlayedOut
from .inputs import SETS, size_of
from .tables import codes_from

include "constants.pxi"  # setup.py writes it from constants.py
include "inputs.pxi"  # and this from inputs.py
include "base/memory.pxi"
include "base/transpositions.pxi"
include "base/clock.pxi"
include "game/rules.pxi"
include "game/position.pxi"
include "game/legality.pxi"
include "game/making.pxi"
include "game/movegen.pxi"
include "dead_ends/digging.pxi"
include "dead_ends/neighbours.pxi"
include "dead_ends/pairing.pxi"
include "dead_ends/room.pxi"
include "dead_ends/tests.pxi"
include "search/exhaustive.pxi"
include "search/evaluate_stock.pxi"
include "search/evaluate_links.pxi"
include "search/evaluate.pxi"
include "search/best_first.pxi"
include "family_searches/common.pxi"
include "family_searches/klondike_moves.pxi"
include "family_searches/klondike.pxi"
include "family_searches/freecell.pxi"
include "family_searches/one_pass_moves.pxi"
include "family_searches/one_pass_costs.pxi"
include "family_searches/one_pass.pxi"
include "family_searches/crescent_costs.pxi"
include "family_searches/crescent_moves.pxi"
include "family_searches/crescent.pxi"
include "family_searches/dispatch.pxi"
include "search/shorten.pxi"
include "search/shortcuts.pxi"
include "search/schedule.pxi"
include "fair/features.pxi"
include "fair/suit_features.pxi"
include "fair/clearing_features.pxi"
include "fair/group_features.pxi"
include "fair/two_way_features.pxi"
include "fair/network.pxi"
include "fair/lookahead.pxi"
include "fair/short_sight.pxi"
include "fair/playout.pxi"


cdef class Kernel:
    """One variant's tables. Searching never changes them, so threads may share a kernel."""

    cdef Plan plan
    cdef tuple names
    cdef dict codes  # of the cards, by the base rank if the tables depend on that
    cdef dict cards  # the same, the other way round
    cdef dict moves  # those written so far, by the base rank and then by their steps

    def __init__(self, tables, exact, alike, proving, finding, hasty, tactics, family):
        read_rules(&self.plan.exact, tables, exact)
        read_rules(&self.plan.alike, tables, alike)
        read_rules(&self.plan.proving, tables, proving)
        read_rules(&self.plan.finding, tables, finding)
        read_rules(&self.plan.hasty, tables, hasty)
        read_family(&self.plan.family, family)
        self.plan.tactics = {
            name: value._asdict() if isinstance(value, tuple) else value
            for name, value in tactics._asdict().items()
        }
        # Any weights will do, but the search divides by its grain and must take some turns.
        self.plan.tactics.grain = max(tactics.grain, 1)
        self.plan.tactics.width = min(max(tactics.width, 1), 1 << 20)
        self.plan.tactics.growth = min(max(tactics.growth, 0), 1 << 20)
        self.plan.tactics.greed = min(max(tactics.greed, 0), 1 << 20)
        self.names = tables.names
        ranks = tables.ranks
        bases = {base: base for base in ranks} if tables.from_base else {"": ranks[0]}
        self.codes = {key: codes_from(base, ranks) for key, base in bases.items()}
        self.moves = {}
        self.cards = {
            key: {code: card for card, code in codes.items()} for key, codes in self.codes.items()
        }

    def search(self, position, limits, bint shortening, bint with_line=True):
        cdef Search search
        cdef Result result = GOING
        cdef bint shortened = False
        cdef Timer timer = Timer.__new__(Timer)
        timer.deadline = None if limits.seconds is None else monotonic() + limits.seconds
        self.begin(&search, position, limits.memory)
        if limits.positions is not None:
            search.effort.most_positions = min(max(limits.positions, 0), 1 << 62)
        try:
            while True:
                with nogil:
                    result = advance(&search)
                    if result == WON and with_line:
                        result = write_line(&search)
                    if result == WON and with_line and shortening:
                        shortened = shorten(&search, <void*>timer)
                if result != GOING or timer.is_up():
                    break
            if timer.error is not None:
                raise timer.error
            if result == ILLEGAL:
                raise RuntimeError("the solver's line is illegal, or does not win")
            positions = search.effort.positions
            if result == WON:
                line = self.line(&search.steps, position)
                return Finding("winnable", line, positions, None, shortened)
            if result == EXHAUSTED:
                return Finding("unwinnable", (), positions)
            shortage = {GOING: "time", NO_MEMORY: "memory", NO_POSITIONS: "positions"}[result]
            return Finding("unknown", (), positions, shortage)
        finally:
            with nogil:
                close_search(&search)

    def successors(self, position):
        """For tests: each move of the exhaustive search, spelt out, and the position after it."""
        cdef Search search
        cdef MemoryBudget* budget = &search.effort.budget
        cdef Journal* journal = &search.exhaustive.journal
        cdef Key before, key
        cdef int at
        self.begin(&search, position, 1 << 30)
        cdef State* state = new_state(budget, &search.arena, &self.plan.proving)
        cdef State* spare = new_state(budget, &search.arena, &self.plan.proving)
        cdef Move* moves = <Move*>allocate(budget, &search.arena, MOST_MOVES * sizeof(Move))
        try:
            if not (state and spare and moves):
                raise MemoryError
            unpack(state, search.root)
            before = zobrist_key(state)
            found = []
            for at in range(0 if is_won(state) else list_moves(state, moves)):
                search.steps.used = 0
                key = key_after(state, spare, moves[at])
                unpack(spare, search.root)
                if not write_steps(budget, spare, &search.steps, moves[at]):
                    raise MemoryError
                if not play(budget, journal, state, moves[at]):
                    raise MemoryError
                recompute(spare)
                if not (same(key, zobrist_key(state)) and same(key, zobrist_key(spare))):
                    raise RuntimeError("a move has two Zobrist keys")
                found.append((self.line(&search.steps, position), self.export(state, position)))
                take_back(journal, state)
                if not same(before, zobrist_key(state)):
                    raise RuntimeError("a move was not taken back")
            return found
        finally:
            close_search(&search)

    cdef void begin(self, Search* search, position, memory) except *:
        memset(search, 0, sizeof(Search))
        search.plan = &self.plan
        search.effort.budget.left = min(max(memory, 0), <size_t>-1)
        search.effort.most_positions = <u64>-1
        if position.has_unknown():
            raise ValueError("the search needs every card")
        self.read_position(search.root, position)

    cdef str base_of(self, position):
        return "" if "" in self.codes else position.base_rank()

    cdef void read_position(self, u8* root, position) except *:
        cdef dict codes = self.codes[self.base_of(position)]
        cdef const Rules* rules = &self.plan.exact
        cdef u8* packed = root + HEADING
        cdef u64 met = 0
        cdef int pile, card, base = -1
        cdef list cards
        cdef dict piles = position.piles, unturned = position.unturned
        if sum(map(len, piles.values())) > MOST_CARDS:
            raise ValueError("the position has too many cards")
        for pile in range(rules.pile_count):
            cards = piles[self.names[pile]]
            packed[0] = len(cards)
            packed[1] = unturned.get(self.names[pile], 0)
            packed += 2
            for name in cards:
                card = codes[name]
                if base < 0 and rules.piles[pile].start == START_BASE_RANK:
                    base = card & 15
                if in_talon(rules, pile):
                    card |= TWIN * (met >> card & 1)
                    met |= bit(card & FACE)
                packed[0] = card
                packed += 1
        root[0] = max(base, 0)
        root[1] = position.ended
        root[2] = 0
        # No search could use up so many redeals, so a larger number changes nothing.
        left = position.redeals_left
        cdef i64 redeals = -1 if left is None or left < 0 else min(left, 1 << 62)
        memcpy(root + 4, &redeals, sizeof(i64))

    cdef tuple line(self, const Buffer* steps, start):
        cdef str base = self.base_of(start)
        cdef dict cards = self.cards[base]
        cdef size_t number, piles = len(self.names)
        if base not in self.moves:
            self.moves[base] = [None] * (64 * piles * piles)
        cdef list known = self.moves[base]
        cdef Step step
        cdef size_t at
        cdef list moves = []
        for at in range(steps.used // sizeof(Step)):
            step = (<Step*>steps.data)[at]
            if step.kind == CARD:
                number = (step.source * piles + step.target) * 64 + step.card
                move = known[number]
                if move is None:
                    fields = cards[step.card], self.names[step.source], self.names[step.target]
                    move = known[number] = PlayersMove(*fields)
                moves.append(move)
            else:
                moves.append(ACTIONS[step.kind])
        return tuple(moves)

    cdef export(self, const State* state, start):
        cdef int pile, place
        cdef dict cards = self.cards[self.base_of(start)]
        position = start.copy()
        for pile, name in enumerate(self.names):
            position.piles[name] = [
                cards[state.cards[pile][place + 1] & FACE] for place in range(state.size[pile])
            ]
            if name in position.unturned:
                position.unturned[name] = state.hidden[pile]
        position.redeals_left = None if state.redeals < 0 else state.redeals
        position.ended = state.ended
        return position


include "search/backward.pxi"
include "fair/player.pxi"
