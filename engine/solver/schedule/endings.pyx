# Plays the ending of a playout, in which no card is unseen: see `endings.pxd`.
#
# The *greedy* player looks a few positions ahead, goes to the one that looks best, and takes
# nothing back. With nothing to gain it draws or redeals.

from libc.string cimport memset

from ..core.bits cimport mix_bits, u64, u8
from ..core.effort cimport EXHAUSTED, GOING, NO_MEMORY, WON, Effort, Result
from ..core.heap cimport Candidate, Node, heap_pop, heap_push
from ..core.making cimport make, take_all_back
from ..core.memory cimport Arena, MemoryBudget, free_all, reserve
from ..core.movegen cimport list_moves
from ..core.position cimport (
    PACKED, Move, State, copy_cards, is_won, new_state, pack, progress_of, unpack, zobrist_key,
)
from ..core.rules cimport BACK, CARD, REDEAL
from ..core.transpositions cimport insert_key
from ..core.tree cimport (
    Tree, clear_tree, close_tree, go_to, make_with_safe_moves, new_node, open_tree,
    play_with_safe_moves,
)
from ..searches.best_first cimport BestFirstSearcher
from ..searches.evaluate cimport Evaluation, Evaluator, Tactics, evaluate, new_evaluator
from .kernel cimport Kernel
from .run cimport BEST_FIRST, Run, close_run

cdef enum:
    MOST_TURNS = 400
    # The player gives up after this many turns in a row that find no better position.
    MOST_IDLE_TURNS = 4
    NOISE_SCALE = 8  # noise of this size adds at most 1 to a position's cost


cdef struct Greedy:
    Effort* effort
    State* state
    const Tactics* tactics
    Evaluator* evaluator
    Tree tree
    Candidate best
    u64 seed
    u64 spread  # one more than the most that the noise adds to a cost


cdef inline int true_cost(Greedy* player) noexcept nogil:
    """Return the cost of the player's position, without noise."""
    cdef Evaluation parts
    return evaluate(player.state, player.tactics, player.evaluator, &parts)


cdef Result judge_moves(Greedy* player) noexcept nogil:
    """Queue each position that one card's move leads to."""
    cdef Effort* effort = player.effort
    cdef Tree* tree = &player.tree
    cdef State* state = player.state
    cdef Node* node = new_node(&effort.budget, &tree.arena, state, NULL, Move(BACK, 0, 0, 0), 0)
    cdef Candidate candidate = Candidate(node, Move(BACK, 0, 0, 0), 0, 0, 0)
    cdef int at, new
    if not node:
        return NO_MEMORY
    for at in range(list_moves(state, effort.moves)):
        candidate.move = effort.moves[at]
        if candidate.move.kind >= CARD:
            if not play_with_safe_moves(&effort.budget, &tree.journal, state, candidate.move):
                return NO_MEMORY
        new = insert_key(&effort.budget, &tree.table, zobrist_key(state))
        if new < 0 or not reserve(&effort.budget, &tree.queue, sizeof(Candidate)):
            return NO_MEMORY
        if is_won(state):
            return WON
        if new:
            effort.positions += 1
            candidate.cost = true_cost(player)
            candidate.cost += <int>(mix_bits(player.seed + effort.positions) % player.spread)
            heap_push(&tree.queue, candidate)
            if candidate.cost < player.best.cost:
                player.best = candidate
        take_all_back(&tree.journal, state)
    return GOING


cdef Result go_to_best(Greedy* player, u64 positions) noexcept nogil:
    """Move the state to the best other position that a short search finds, if there is one."""
    cdef Effort* effort = player.effort
    cdef u64 until = effort.positions + positions
    cdef Result result = NO_MEMORY
    cdef Candidate candidate
    player.best = Candidate(NULL, Move(BACK, 0, 0, 0), 1 << 30, 0, 0)
    if open_tree(&effort.budget, &player.tree, player.state):
        result = judge_moves(player)
    while result == GOING and player.tree.queue.used and effort.positions < until:
        heap_pop(&player.tree.queue, &candidate)
        go_to(player.state, candidate.parent)
        make_with_safe_moves(player.state, candidate.move)
        result = judge_moves(player)
    if result == GOING and player.best.parent:
        go_to(player.state, player.best.parent)
        make_with_safe_moves(player.state, player.best.move)
    clear_tree(&effort.budget, &player.tree)
    return result


cdef bint take_action(State* state, Move* moves) noexcept nogil:
    """Draw, or else redeal, and return whether either was legal."""
    cdef int at
    for at in range(list_moves(state, moves)):
        if moves[at].kind < CARD:
            make(state, moves[at])
            return True
    return False


cdef Result play_on(Greedy* player, u64 positions) noexcept nogil:
    """Return WON, EXHAUSTED for a game that is lost, or NO_MEMORY."""
    cdef State* state = player.state
    cdef u8 before[PACKED]
    cdef Result result
    cdef int _turn, lowest, idle = 0
    lowest = true_cost(player)
    for _turn in range(MOST_TURNS):
        player.effort.most_home = max(player.effort.most_home, progress_of(state))
        if is_won(state):
            return WON
        pack(state, before)
        result = go_to_best(player, positions)
        if result != GOING:
            return result
        if true_cost(player) < lowest:
            lowest, idle = true_cost(player), 0
            continue
        unpack(state, before)
        if take_action(state, player.effort.moves):
            lowest, idle = true_cost(player), 0
        elif idle < MOST_IDLE_TURNS or (state.redeals and state.rules.actions[REDEAL].when_stuck):
            go_to_best(player, positions)
            idle += 1
            if not player.best.parent:
                break
        else:
            break
    return EXHAUSTED


cdef class Endings:
    def __init__(self, Kernel kernel):
        self.kernel, self.best_first = kernel, <BestFirstSearcher?>kernel.searchers[BEST_FIRST]

    cdef Result solve(self, Effort* effort, const State* world, u64 positions) noexcept nogil:
        cdef Run run
        cdef Result result = NO_MEMORY
        if (<Kernel>self.kernel).begin(&run, effort.budget.left):
            copy_cards(run.root, world)
            run.root.passes, run.effort.most_positions, result = 0, positions, GOING
        while result == GOING:
            result = (<Kernel>self.kernel).advance(&run)
        effort.positions += run.effort.positions
        effort.most_home = run.effort.most_home
        close_run(&run)
        return result

    cdef Result play_greedily(
        self, Effort* effort, const State* world, u64 positions, u64 seed, int noise
    ) noexcept nogil:
        cdef MemoryBudget* budget = &effort.budget
        cdef Arena arena = Arena(NULL, NULL, 0, 0)
        cdef Result result = NO_MEMORY
        cdef Greedy player
        memset(&player, 0, sizeof(Greedy))
        player.effort, player.seed, player.spread = effort, seed, noise // NOISE_SCALE + 1
        player.tactics = &(<BestFirstSearcher>self.best_first).tactics
        player.state = new_state(budget, &arena, &(<BestFirstSearcher>self.best_first).rules)
        player.evaluator = new_evaluator(budget, &arena)
        if player.state and player.evaluator:
            copy_cards(player.state, world)
            result = play_on(&player, positions)
        close_tree(budget, &player.tree)
        free_all(budget, &arena)
        return result
