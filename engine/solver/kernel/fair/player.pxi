# `FairKernel`: views in, plans and the results of playouts out.
# Needs `playout`, `write_steps` of `shorten`, and `Kernel`.

cdef class FairKernel:
    """One variant's tables and network. Nothing changes them, so threads may share them."""

    cdef Kernel kernel
    cdef Sight sight

    def __init__(
        self, Kernel kernel, tables, prunings, face_down, top_only, when_free, inputs, move_cost,
        bytes network,
    ):
        cdef size_t first_layer = size_of(SETS[inputs]) * UNITS * sizeof(short)
        cdef const char* weights = network
        if len(network) != first_layer + sizeof(self.sight.network.outputs):
            raise ValueError("the network was made for other features")
        self.kernel = kernel
        read_rules(&self.sight.knowing, tables, prunings)
        read_rules(&self.sight.drawing, tables, prunings._replace(lazy=False))
        self.sight.face_down, self.sight.top_only = face_down, top_only
        self.sight.when_free = when_free
        self.sight.shows_widely = (
            tables.collect or when_free or top_only >> max(tables.stock, 0) & 1
        )
        memset(self.sight.pack, 0, 64)
        for card, copies in tables.copies.items():
            self.sight.pack[card] = copies
        self.sight.pack[NO_CARD] = tables.cards
        find_covering(&self.sight.drawing, &self.sight.covering)
        self.sight.inputs, self.sight.move_cost = list(SETS).index(inputs), move_cost
        memcpy(self.sight.network.inputs, weights, first_layer)
        memcpy(self.sight.network.outputs, weights + first_layer, len(network) - first_layer)

    def plan(self, view, reach, memory, bint proving=False, whim=None):
        """`unwinnable` only if `proving`, which tries every move: none shows a card, or wins.

        A `whim` is a dict of the fields of `Whim`.
        """
        cdef Playout playout
        cdef Buffer steps = Buffer(NULL, 0, 0)
        cdef u8 root[PACKED]
        cdef Reach limits = reach._asdict()
        cdef Result result
        cdef const Rules* rules = &self.kernel.plan.alike
        cdef size_t at
        self.kernel.read_position(root, view)
        try:
            if not open_playout(&playout, &self.sight, memory):
                return Finding("unknown", (), 0, "memory")
            playout.search.proving = proving
            if whim is not None:
                playout.search.whim = whim
            with nogil:
                if not proving:
                    rules = rules_for(&self.sight, playout.view, root)
                result = look_ahead(playout.search, rules, root, limits, &playout.line)
            playout.view.rules = rules
            unpack(playout.view, root)
            for at in range(playout.line.used // sizeof(Move)):
                move = (<Move*>playout.line.data)[at]
                if not write_steps(&playout.effort.budget, playout.view, &steps, move):
                    return Finding("unknown", (), playout.effort.positions, "memory")
            verdict = "unwinnable" if proving and result == EXHAUSTED else "unknown"
            return Finding(
                "winnable" if result == WON else verdict,
                self.kernel.line(&steps, view),
                playout.effort.positions,
                {NO_MEMORY: "memory", NO_POSITIONS: "positions"}.get(result),
            )
        finally:
            release(&playout.effort.budget, &steps)
            close_playout(&playout)

    def sightings(self, view, world):
        """For tests: each move, whether a search takes it to show a card, and the view after it."""
        cdef Playout playout
        cdef Buffer steps = Buffer(NULL, 0, 0)
        cdef u8 seen[PACKED]
        cdef u8 whole[PACKED]
        cdef State* state
        cdef int at
        self.kernel.read_position(seen, view)
        self.kernel.read_position(whole, world)
        try:
            if not open_playout(&playout, &self.sight, 1 << 30):
                raise MemoryError
            state, found = playout.search.state, []
            state.rules = playout.view.rules = playout.world.rules = &self.kernel.plan.exact
            unpack(state, seen)
            for at in range(list_moves(state, playout.effort.moves)):
                move, steps.used = playout.effort.moves[at], 0
                unpack(state, seen)
                shows = move.kind == DRAW and draw_shows(state)
                if not write_steps(&playout.effort.budget, state, &steps, move):
                    raise MemoryError
                shows = shows or has_shown(&self.sight, state, move)
                unpack(playout.view, seen)
                unpack(playout.world, whole)
                make_seen(&self.sight, playout.view, playout.world, move)
                later = self.kernel.export(playout.view, view)
                found.append((*self.kernel.line(&steps, view), shows, later))
            return found
        finally:
            release(&playout.effort.budget, &steps)
            close_playout(&playout)

    def play_out(self, view, world, reach, memory, whim=None, bint sampling=False):
        """Samples are for training."""
        cdef Playout playout
        cdef Buffer samples = Buffer(NULL, 0, 0)
        cdef u8 root[PACKED]
        cdef Reach limits = reach._asdict()
        cdef Result result
        cdef int pile
        try:
            if not open_playout(&playout, &self.sight, memory):
                return PlayedOut(False, 0)
            if whim is not None:
                playout.search.whim = whim
            if sampling:
                playout.samples = &samples
            self.kernel.read_position(root, view)
            unpack(playout.view, root)
            self.kernel.read_position(root, world)
            unpack(playout.world, root)
            with nogil:
                result = play_out(&playout, &self.kernel.plan, limits)
            kept = (<char*>samples.data)[:samples.used] if samples.used else b""
            home = progress_of(playout.world)
            if self.sight.drawing.win != WIN_TABLEAU or not limits.ending:
                home = max(home, playout.effort.most_home)
            value = playout.search.leaf.value if result == GOING else None
            left = 0
            for pile in range(self.sight.drawing.pile_count):
                left += playout.world.hidden[pile]
            return PlayedOut(result == WON, playout.effort.positions, value, home, left, kept)
        finally:
            release(&playout.effort.budget, &samples)
            close_playout(&playout)
