# The compiled fair player, which takes views and gives plans, evaluations and playouts.

from libc.string cimport memset

from ..solver.core.bits cimport u64, u8
from ..solver.core.effort cimport EXHAUSTED, GOING, NO_MEMORY, NO_POSITIONS, WON, Result
from ..solver.core.making cimport write_steps
from ..solver.core.movegen cimport list_moves
from ..solver.core.position cimport PACKED, Move, State, progress_of, unpack
from ..solver.core.rules cimport CARD, DRAW, Rules
from ..solver.schedule.endings cimport Endings
from ..solver.tables.codec cimport Codec, read_rules
from ..solver.tables.constants cimport MOST_CARDS, NO_CARD, WIN_TABLEAU
from .evaluation cimport Evaluated, evaluate, evaluate_move
from .features.clearing cimport find_covering
from .features.inputs cimport BLOCK, OUTPUTS
from .lookahead cimport PlanLimits, Player, draw_shows, has_shown, look_ahead, rules_for
from .playout cimport Playout, close_playout, make_seen, open_playout, play_out

from ..moves import ACTIONS
from ..solver.outcome import Finding
from .features.inputs import SETS, size_of
from .limits import Evaluation, PlayedOut


cdef object evaluation_of(Evaluated found):
    kind = {WON: "won", EXHAUSTED: "lost", GOING: "going"}.get(found.result, "undecided")
    return Evaluation(kind, found.value, found.unseen, found.stock)


cdef class FairKernel:
    """One variant's tables and network. Nothing changes them, so threads may share them."""

    cdef Codec codec
    cdef Endings endings
    cdef Player player
    cdef bytes weights  # The network points into these.

    def __init__(
        self, Codec codec, Endings endings, tables, prunings, face_down, top_only, when_free,
        inputs, move_cost, bytes network,
    ):
        cdef int rows = size_of(SETS[inputs])
        units, rest = divmod(len(network) - 2 * OUTPUTS, 2 * (rows + OUTPUTS))
        if rest or units <= 0 or units % BLOCK:
            raise ValueError("the network was made for other features")
        self.codec, self.endings, self.weights = codec, endings, network
        read_rules(&self.player.knowing, tables, prunings)
        read_rules(&self.player.drawing, tables, prunings._replace(lazy=False))
        self.player.face_down, self.player.top_only = face_down, top_only
        self.player.when_free = when_free
        self.player.shows_widely = (
            tables.collect or when_free or top_only >> max(tables.stock, 0) & 1
        )
        memset(self.player.pack, 0, 64)
        for card, copies in tables.copies.items():
            self.player.pack[card] = copies
        self.player.pack[NO_CARD] = tables.cards
        find_covering(&self.player.drawing, &self.player.covering)
        self.player.inputs, self.player.move_cost = list(SETS).index(inputs), move_cost
        self.player.network.units = units
        self.player.network.inputs = <const short*><const char*>self.weights
        self.player.network.outputs = self.player.network.inputs + rows * self.player.network.units

    cdef void set_out(self, Playout* playout, view, world) except *:
        cdef u8 root[PACKED]
        self.codec.read_position(root, view)
        unpack(playout.view, root)
        self.codec.read_position(root, world)
        unpack(playout.world, root)

    def plan(self, view, limits, size_t memory, bint proving=False, noise=None):
        """Return the best line up to the next card that would show.

        With `proving` it tries every move, and says `unwinnable` if none shows a card or wins.
        """
        cdef Playout playout
        cdef u8 root[PACKED]
        cdef PlanLimits c_limits = limits._asdict()
        cdef Result result
        cdef const Rules* rules = &self.codec.alike
        cdef size_t at
        self.codec.read_position(root, view)
        try:
            if not open_playout(&playout, &self.player, memory):
                return Finding("unknown", (), 0, "memory")
            playout.search.proving = proving
            if noise is not None:
                playout.search.noise = noise._asdict()
            with nogil:
                if not proving:
                    rules = rules_for(&self.player, playout.view, root)
                result = look_ahead(playout.search, rules, root, c_limits, &playout.line)
            playout.view.rules = rules
            unpack(playout.view, root)
            for at in range(playout.line.used // sizeof(Move)):
                move = (<Move*>playout.line.data)[at]
                if not write_steps(&playout.effort.budget, playout.view, &playout.steps, move):
                    return Finding("unknown", (), playout.effort.positions, "memory")
            verdict = "unwinnable" if proving and result == EXHAUSTED else "unknown"
            return Finding(
                "winnable" if result == WON else verdict,
                self.codec.moves_of(&playout.steps, view),
                playout.effort.positions,
                {NO_MEMORY: "memory", NO_POSITIONS: "positions"}.get(result),
            )
        finally:
            close_playout(&playout)

    def evaluate(self, view, world, limits, size_t memory):
        """Return the evaluation of a view in this world, and the positions that it took."""
        cdef Playout playout
        cdef PlanLimits c_limits = limits._asdict()
        cdef Evaluated found
        try:
            if not open_playout(&playout, &self.player, memory):
                raise MemoryError
            self.set_out(&playout, view, world)
            with nogil:
                found = evaluate(&playout, self.endings, c_limits)
            return evaluation_of(found), playout.effort.positions
        finally:
            close_playout(&playout)

    def evaluate_move(self, view, world, move, limits, size_t memory, int most, u64 seed):
        """Return a move's evaluations in sampled worlds, and the positions that they took.

        There are `most` worlds, or one for each unseen card if those are fewer. `world` is any that
        looks like the view.
        """
        cdef Playout playout
        cdef PlanLimits c_limits = limits._asdict()
        cdef Evaluated found[MOST_CARDS]
        cdef Move c_move
        cdef int count
        if move.action:
            c_move = Move(ACTIONS.index(move), 0, 0, 0)
        else:
            source, target = map(self.codec.names.index, (move.source, move.target))
            cards = len(view.piles[move.source]) - view.depth_of(move.card, move.source)
            c_move = Move(CARD, source, target, cards)
        try:
            if not open_playout(&playout, &self.player, memory):
                raise MemoryError
            self.set_out(&playout, view, world)
            with nogil:
                count = evaluate_move(&playout, self.endings, c_limits, c_move, most, seed, found)
            return [evaluation_of(found[at]) for at in range(count)], playout.effort.positions
        finally:
            close_playout(&playout)

    def sightings(self, view, world):
        """For tests, return each move, whether it seems to show a card, and the view after it."""
        cdef Playout playout
        cdef u8 seen[PACKED]
        cdef u8 whole[PACKED]
        cdef State* state
        cdef int at
        self.codec.read_position(seen, view)
        self.codec.read_position(whole, world)
        try:
            if not open_playout(&playout, &self.player, 1 << 30):
                raise MemoryError
            state, found = playout.search.state, []
            state.rules = playout.view.rules = playout.world.rules = &self.codec.exact
            unpack(state, seen)
            for at in range(list_moves(state, playout.effort.moves)):
                move, playout.steps.used = playout.effort.moves[at], 0
                unpack(state, seen)
                shows = move.kind == DRAW and draw_shows(state)
                if not write_steps(&playout.effort.budget, state, &playout.steps, move):
                    raise MemoryError
                shows = shows or has_shown(&self.player, state, move)
                unpack(playout.view, seen)
                unpack(playout.world, whole)
                make_seen(&self.player, playout.view, playout.world, move)
                later = self.codec.position_of(playout.view, view)
                found.append((*self.codec.moves_of(&playout.steps, view), shows, later))
            return found
        finally:
            close_playout(&playout)

    def play_out(self, view, world, limits, size_t memory, noise=None, bint sampling=False):
        """Play a world to its end. With `sampling`, keep the positions chosen, for training."""
        cdef Playout playout
        cdef PlanLimits c_limits = limits._asdict()
        cdef Result result
        cdef int pile
        try:
            if not open_playout(&playout, &self.player, memory):
                return PlayedOut(False, 0)
            if noise is not None:
                playout.search.noise = noise._asdict()
            playout.sampling = sampling
            self.set_out(&playout, view, world)
            with nogil:
                result = play_out(&playout, self.endings, c_limits)
            kept = (<char*>playout.samples.data)[:playout.samples.used] if sampling else b""
            home = progress_of(playout.world)
            if self.player.drawing.win != WIN_TABLEAU or not c_limits.ending:
                home = max(home, playout.effort.most_home)
            left = 0
            for pile in range(self.player.drawing.pile_count):
                left += playout.world.hidden[pile]
            return PlayedOut(result == WON, playout.effort.positions, home, left, kept)
        finally:
            close_playout(&playout)
