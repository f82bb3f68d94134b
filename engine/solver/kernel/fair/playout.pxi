# Plays a world to its end as the fair player would. Each search is given the view alone.
# Needs `lookahead`, and `schedule` or `short_sight` for an ending with every card seen.

cdef struct Playout:
    Effort effort
    Arena arena
    Lookahead* search
    State* view
    State* world
    Buffer line
    Buffer* samples  # if not NULL, gathers the features of the positions chosen, for training


cdef bint open_playout(Playout* playout, const Sight* sight, size_t memory) noexcept nogil:
    memset(playout, 0, sizeof(Playout))
    cdef MemoryBudget* budget = &playout.effort.budget
    budget.left = memory
    playout.search = new_lookahead(&playout.effort, &playout.arena, sight)
    playout.view = new_state(budget, &playout.arena, &sight.drawing)
    playout.world = new_state(budget, &playout.arena, &sight.drawing)
    return playout.search and playout.view and playout.world


cdef void close_playout(Playout* playout) noexcept nogil:
    close_lookahead(playout.search)
    release(&playout.effort.budget, &playout.line)
    free_all(&playout.effort.budget, &playout.arena)


cdef void make_seen(const Sight* sight, State* view, State* world, Move move) noexcept nogil:
    """As `make_seen` in `unseen/views.py`. The view's keys are left out of date."""
    cdef const Rules* rules = view.rules
    cdef u8 sizes[MOST_PILES]
    cdef int pile, place, size, drawn
    cdef int effect = rules.actions[DRAW].effect if move.kind == DRAW else EFFECT_NONE
    memcpy(sizes, view.size, MOST_PILES)
    if move.kind == REDEAL or move.kind == PAIR:
        memset(sizes, 0, MOST_PILES)
        if rules.waste >= 0:
            sizes[rules.waste] = view.size[rules.waste]
    elif effect == EFFECT_SORT or effect == EFFECT_TO_EACH_PILE:
        # Their cards decide what happens next: where one goes, or whether a suit is full.
        size = view.size[rules.stock]
        drawn = 1 if effect == EFFECT_SORT else rules.end_tableau - rules.first_tableau
        for place in range(max(size - drawn, 0), size):
            view.cards[rules.stock][place + 1] = world.cards[rules.stock][place + 1]
    make(view, move)
    make(world, move)
    for pile in range(rules.pile_count):
        size = view.size[pile]
        if effect == EFFECT_TO_PILE and not is_unknown(view, pile, size):
            continue
        for place in range(
            max(hidden_in(sight, view, pile), min(<int>sizes[pile], size - 1)), size
        ):
            view.cards[pile][place + 1] = world.cards[pile][place + 1]


cdef bint is_settled(const State* view, const State* world) noexcept nogil:
    """Whether the unseen cards are all alike, so that the view tells the whole world."""
    cdef int pile, place, card = NO_CARD
    for pile in range(view.rules.pile_count):
        for place in range(1, view.size[pile] + 1):
            if is_unknown(view, pile, place):
                if card != NO_CARD and card != world.cards[pile][place] & FACE:
                    return False
                card = world.cards[pile][place] & FACE
    return True


cdef bint wins_with_sight(Playout* playout, const Plan* plan, u64 positions) noexcept nogil:
    cdef Search search
    cdef Result result = GOING
    memset(&search, 0, sizeof(Search))
    search.plan = plan
    search.effort.budget = playout.effort.budget
    search.effort.most_positions = positions
    playout.world.passes = 0
    pack(playout.world, search.root)
    while result == GOING:
        result = advance(&search)
    playout.effort.positions += search.effort.positions
    playout.effort.most_home = search.effort.most_home
    close_search(&search)
    return result == WON


cdef bint keep_sample(Playout* playout, State* state, bint is_leaf) noexcept nogil:
    """In 16-bit words: how many features, the stage, whether it is a leaf, by how much the leaf
    chosen was worse than the best, and the features."""
    cdef Lookahead* search = playout.search
    find_features(search, state)
    cdef size_t size = search.features.count * sizeof(u16)
    if not reserve(&playout.effort.budget, playout.samples, size + 4 * sizeof(u16)):
        return False
    cdef u16* words = <u16*>extend(playout.samples, size + 4 * sizeof(u16))
    words[0], words[1], words[2] = search.features.count, search.features.stage, is_leaf
    words[3] = min(search.best_value - search.leaf.value + search.leaf_added, 0xFFFF)
    memcpy(words + 4, search.features.active, size)
    return True


cdef bint keep_samples(Playout* playout, const u8* root) noexcept nogil:
    """The line's leaf, and the positions on the way to it that are no leaves themselves."""
    cdef Lookahead* search = playout.search
    cdef Move* moves = <Move*>playout.line.data
    cdef Move safe
    cdef size_t at
    unpack(search.state, root)
    if draw_shows(search.state) and looks_freely(search, search.state):
        return True
    for at in range(playout.line.used // sizeof(Move) - search.then_draw):
        if not (draw_shows(search.state) or safe_move(search.state, &safe)):
            if not keep_sample(playout, search.state, False):
                return False
        make(search.state, moves[at])
    return keep_sample(playout, search.state, True)


cdef Result play_out(Playout* playout, const Plan* plan, Reach reach) noexcept nogil:
    """WON, EXHAUSTED for a game lost, NO_MEMORY, or GOING if its turns are up."""
    cdef const Sight* sight = playout.search.sight
    cdef u8 root[PACKED]
    cdef Result result
    cdef size_t at
    while not is_won(playout.world):
        if is_settled(playout.view, playout.world):
            if not reach.ending:
                pack(playout.world, root)
                return play_short_sighted(
                    playout.search, &playout.arena, plan, root, reach.most_positions
                )
            return WON if wins_with_sight(playout, plan, reach.ending) else EXHAUSTED
        pack(playout.view, root)
        playout.search.whim.seed = mix_bits(playout.search.whim.seed + 1)
        result = look_ahead(
            playout.search, rules_for(sight, playout.search.state, root), root, reach, &playout.line
        )
        if result == GOING and playout.samples:
            if not keep_samples(playout, root):
                return NO_MEMORY
        reach.turns -= result == GOING
        if result == GOING and not reach.turns:
            return GOING
        if not playout.line.used:
            return NO_MEMORY if result == NO_MEMORY else EXHAUSTED
        for at in range(playout.line.used // sizeof(Move)):
            make_seen(sight, playout.view, playout.world, (<Move*>playout.line.data)[at])
    return WON
