# Plays a world to its end as the fair player would. Each search is given the view alone.

from libc.string cimport memcpy, memset

from ..solver.core.bits cimport FACE, mix_bits, u16, u8
from ..solver.core.effort cimport EXHAUSTED, GOING, NO_MEMORY, WON, Effort, Result
from ..solver.core.making cimport make
from ..solver.core.memory cimport Arena, Buffer, MemoryBudget, extend, free_all, release, reserve
from ..solver.core.movegen cimport safe_move
from ..solver.core.position cimport PACKED, Move, State, is_won, new_state, pack, unpack
from ..solver.core.rules cimport DRAW, PAIR, REDEAL, Rules
from ..solver.core.tree cimport close_tree
from ..solver.schedule.endings cimport Endings
from ..solver.tables.constants cimport (
    EFFECT_NONE, EFFECT_SORT, EFFECT_TO_EACH_PILE, EFFECT_TO_PILE, MOST_PILES, NO_CARD,
)
from .lookahead cimport (
    Lookahead, Noise, PlanLimits, Player, draw_shows, find_features, hidden_in, is_unknown,
    look_ahead, new_lookahead, rules_for,
)


cdef struct Playout:
    Effort effort
    Arena arena
    Lookahead* search
    State* view
    State* world
    Buffer line
    Buffer steps  # the line as a player's moves
    bint sampling
    Buffer samples  # the features of the positions chosen, for training


cdef inline bint open_playout(Playout* playout, const Player* player, size_t memory) noexcept nogil:
    memset(playout, 0, sizeof(Playout))
    cdef MemoryBudget* budget = &playout.effort.budget
    budget.left = memory
    playout.search = new_lookahead(&playout.effort, &playout.arena, player)
    playout.view = new_state(budget, &playout.arena, &player.drawing)
    playout.world = new_state(budget, &playout.arena, &player.drawing)
    return playout.search and playout.view and playout.world


cdef inline void close_playout(Playout* playout) noexcept nogil:
    if playout.search:
        close_tree(&playout.effort.budget, &playout.search.tree)
    release(&playout.effort.budget, &playout.steps)
    release(&playout.effort.budget, &playout.samples)
    release(&playout.effort.budget, &playout.line)
    free_all(&playout.effort.budget, &playout.arena)


cdef inline void make_seen(
    const Player* player, State* view, State* world, Move move
) noexcept nogil:
    """Make a move in both states, and copy into the view the cards that it shows.

    It agrees with `make_seen` in `unseen/views.py`. The view's keys are left out of date.
    """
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
        # The cards of these draws decide what happens next: where one goes, or whether a suit is
        # full.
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
            max(hidden_in(player, view, pile), min(<int>sizes[pile], size - 1)), size
        ):
            view.cards[pile][place + 1] = world.cards[pile][place + 1]


cdef inline bint is_settled(const State* view, const State* world) noexcept nogil:
    """Whether the unseen cards are all alike, so that the view tells the whole world."""
    cdef int pile, place, card = NO_CARD
    for pile in range(view.rules.pile_count):
        for place in range(1, view.size[pile] + 1):
            if is_unknown(view, pile, place):
                if card != NO_CARD and card != world.cards[pile][place] & FACE:
                    return False
                card = world.cards[pile][place] & FACE
    return True


cdef inline bint keep_sample(Playout* playout, State* state, bint is_leaf) noexcept nogil:
    """Keep a position for training, in 16-bit words.

    They are the number of features, the stage, whether it is a leaf, by how much the chosen leaf
    was worse than the best, and then the features.
    """
    cdef Lookahead* search = playout.search
    find_features(search, state)
    cdef size_t size = search.features.count * sizeof(u16)
    if not reserve(&playout.effort.budget, &playout.samples, size + 4 * sizeof(u16)):
        return False
    cdef u16* words = <u16*>extend(&playout.samples, size + 4 * sizeof(u16))
    words[0], words[1], words[2] = search.features.count, search.features.stage, is_leaf
    words[3] = min(search.best_value - search.leaf.value + search.leaf_added, 0xFFFF)
    memcpy(words + 4, search.features.active, size)
    return True


cdef inline bint keep_samples(Playout* playout, const u8* root) noexcept nogil:
    """Keep the line's leaf, and the positions on the way to it that are not leaves themselves."""
    cdef Lookahead* search = playout.search
    cdef Move* moves = <Move*>playout.line.data
    cdef Move safe
    cdef size_t at
    unpack(search.state, root)
    for at in range(playout.line.used // sizeof(Move) - search.then_draw):
        if not (draw_shows(search.state) or safe_move(search.state, &safe)):
            if not keep_sample(playout, search.state, False):
                return False
        make(search.state, moves[at])
    return keep_sample(playout, search.state, True)


cdef inline Result play_out(Playout* playout, Endings endings, PlanLimits limits) noexcept nogil:
    """Return WON, GOING if the turns ran out, or any other result for a game that was not won."""
    cdef const Player* player = playout.search.player
    cdef const Rules* rules
    cdef Noise* noise = &playout.search.noise
    cdef u8 root[PACKED]
    cdef Result result
    cdef size_t at
    while not is_won(playout.world):
        if is_settled(playout.view, playout.world):
            if limits.ending:
                return endings.solve(&playout.effort, playout.world, limits.ending)
            return endings.play_greedily(
                &playout.effort, playout.world, limits.most_positions, noise.seed, noise.size
            )
        pack(playout.view, root)
        noise.seed = mix_bits(noise.seed + 1)
        rules = rules_for(player, playout.search.state, root)
        result = look_ahead(playout.search, rules, root, limits, &playout.line)
        if noise.hasty:
            noise.hasty -= 1
        elif result == GOING and playout.sampling and not keep_samples(playout, root):
            return NO_MEMORY
        limits.turns -= result == GOING
        if result == GOING and not limits.turns:
            return GOING
        if not playout.line.used:
            return NO_MEMORY if result == NO_MEMORY else EXHAUSTED
        for at in range(playout.line.used // sizeof(Move)):
            make_seen(player, playout.view, playout.world, (<Move*>playout.line.data)[at])
    return WON
