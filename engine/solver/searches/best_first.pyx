# The best-first search for a win. It keeps a priority queue for each stage of the game and sweeps
# them in order, taking more from each at every sweep. It may skip moves, so its failure proves
# nothing. If it runs out of positions without the unlikely moves, it starts again with them.

from libc.string cimport memset

from ..core.bits cimport FACE, bit, doublings, mix_bits, u16, u32, u64
from ..core.effort cimport (
    GAVE_UP, GOING, NO_MEMORY, NO_POSITIONS, WON, Effort, Result, count_position,
)
from ..core.heap cimport CROWDS, Candidate, Node, heap_pop, heap_push
from ..core.making cimport (
    Journal, append_move, close_journal, copy_over, is_local, key_after, make, play, resize,
    take_all_back,
)
from ..core.memory cimport Arena, Buffer, MemoryBudget, allocate, allocate_zeros, release, reserve
from ..core.movegen cimport list_moves, safe_cards, safe_move
from ..core.position cimport Move, State, copy_cards, is_won, new_state, zobrist_key
from ..core.rules cimport BACK, CARD
from ..core.transpositions cimport (
    BATCH, Key, TranspositionTable, close_table, insert_key, open_table, prefetch_slot,
)
from ..core.tree cimport from_the_root, go_to, make_with_safe_moves, new_node, play_with_safe_moves
from ..proofs.dead_ends.detection cimport is_dead_end, open_dead_ends
from ..tables.codec cimport read_rules
from ..tables.constants cimport WIN_FOUNDATIONS
from .evaluate cimport (
    STAGES, Evaluation, Evaluator, Tactics, evaluate, evaluate_change, is_sum_of_piles,
    new_evaluator, stage_of,
)
from .searcher cimport Line, Searcher
from .unlikely_moves cimport lone_reserves, without_unlikely_moves

cdef enum:
    # With `greed`, the crowds are cleared for a stage only if it has more turns than this.
    WIDE = 32


cdef struct BestFirst:
    Arena* arena
    State* state
    Node* node  # the one that `state` stands at
    TranspositionTable table
    Journal journal
    Evaluator* evaluator
    void* dead_ends
    Buffer* queues
    # This counts the recent expansions of each *shape*, which is a hash that similar positions
    # share.
    u16* crowds
    int first_stage
    int stages
    int stage
    u64 width  # Each stage gets this many sixteenths of a turn in this sweep.
    u64 turns  # left to this stage
    u64 greed  # turns left to the best position of any stage, before the next sweep
    u64 waiting  # This counts the positions in all the queues.
    Move winning
    u64 reserves  # see `lone_reserves`
    bint skips  # The unlikely moves are left out.
    bint has_skipped


cdef inline int lowest_cost(const Buffer* queue) noexcept nogil:
    return (<Candidate*>queue.data).cost


cdef inline bint is_quiet(const State* state, Move move, u64 safe) noexcept nogil:
    """Whether no safe move can follow this one, so that its key is known without making it."""
    return (
        move.kind == CARD
        and not state.rules.settles
        and min(move.source, move.target) >= state.rules.homes
        and not safe >> (state.cards[move.source][state.size[move.source] - move.count] & FACE) & 1
    )


cdef inline bint add_candidate(
    MemoryBudget* budget, BestFirst* search, const Tactics* tactics, Move move, int cost, u64 shape
) noexcept nogil:
    """Queue the position that the state stands at, which this move reaches from the node."""
    cdef int stage = stage_of(search.state, tactics, shape)
    while search.stages <= stage:
        search.queues[search.stages] = Buffer(NULL, 0, 0)
        search.stages += 1
    if not reserve(budget, &search.queues[stage], sizeof(Candidate)):
        return False
    heap_push(
        &search.queues[stage], Candidate(search.node, move, cost, mix_bits(shape) % CROWDS, 0)
    )
    search.first_stage = min(search.first_stage, stage)
    search.waiting += 1
    return True


cdef Result expand(
    Effort* effort, BestFirst* search, const Tactics* tactics, Node* parent, Move move, int length
) noexcept nogil:
    """Keep the position that the best-first search stands at, and queue what follows from it."""
    search.node = new_node(&effort.budget, search.arena, search.state, parent, move, length)
    return queue_moves(effort, search, tactics) if search.node else NO_MEMORY


cdef inline Result queue_moves(
    Effort* effort, BestFirst* search, const Tactics* tactics
) noexcept nogil:
    cdef MemoryBudget* budget = &effort.budget
    cdef State* state = search.state
    cdef Move* moves = effort.moves
    cdef Key keys[BATCH]
    cdef Evaluation own, other
    cdef Move move
    cdef u64 shape, safe = safe_cards(state) if state.phase.safe_sources else 0
    cdef int at, ahead, new, cost, length, count = list_moves(state, moves)
    if search.skips:
        new = without_unlikely_moves(state, search.reserves, search.node.move, moves, count)
        search.has_skipped |= new < count
        count = new
    cdef bint is_half_made, is_sum = count > 2 and is_sum_of_piles(state.rules, tactics)
    effort.work += 3 * count + 8
    if is_sum:
        evaluate(state, tactics, search.evaluator, &own)
    for at in range(count):
        if at % BATCH == 0:
            for ahead in range(min(count - at, <int>BATCH)):
                if is_quiet(state, moves[at + ahead], safe):
                    keys[ahead] = key_after(state, NULL, moves[at + ahead])
                    prefetch_slot(&search.table, keys[ahead])
        move, is_half_made = moves[at], False
        length = search.node.length + moves_in(state, move)
        if is_quiet(state, move, safe):
            new = insert_key(budget, &search.table, keys[at % BATCH])
            is_half_made = new > 0 and state.rules.win == WIN_FOUNDATIONS and is_local(state, move)
            # The evaluation needs only the cards in place, so the move is not made in full.
            if is_half_made:
                copy_over(state, move)
                resize(state, move, move.count)
            elif new > 0 and not play(budget, &search.journal, state, move):
                return NO_MEMORY
        else:
            if not play_with_safe_moves(budget, &search.journal, state, move):
                return NO_MEMORY
            new = insert_key(budget, &search.table, zobrist_key(state))
        if new < 0:
            return NO_MEMORY
        if new:
            if not count_position(effort):
                return NO_POSITIONS
            if is_won(state):
                search.winning = moves[at]
                return WON
            effort.most_home = max(effort.most_home, state.home)
            if not is_dead_end(state, search.dead_ends, NULL, &effort.work):
                if is_half_made and is_sum:
                    cost = evaluate_change(state, tactics, search.evaluator, &own, move, &shape)
                else:
                    cost = evaluate(state, tactics, search.evaluator, &other)
                    shape = other.shape
                cost += tactics.length * length
                if not add_candidate(budget, search, tactics, moves[at], cost, shape):
                    return NO_MEMORY
        if is_half_made:
            resize(state, move, -move.count)
        take_all_back(&search.journal, state)
    return GOING


cdef inline Buffer* next_queue(BestFirst* search, const Tactics* tactics) noexcept nogil:
    """Return the queue whose turn it is. Some queue must have a position waiting."""
    cdef Buffer* best = NULL
    cdef Buffer* queue
    cdef int stage
    while not (search.greed or (search.turns and search.queues[search.stage].used)):
        search.stage += 1
        if search.stage >= search.stages:
            search.stage = search.first_stage
            search.width = min(search.width + search.width * tactics.growth // 100, bit(24))
            search.greed = search.width * tactics.greed // 16
        search.turns = search.width // 16
        if tactics.crowd and search.queues[search.stage].used:
            if not tactics.greed or search.turns > WIDE:
                memset(search.crowds, 0, CROWDS * sizeof(u16))
    if not search.greed:
        return &search.queues[search.stage]
    for stage in range(search.first_stage, search.stages):
        queue = &search.queues[stage]
        if queue.used and (not best or lowest_cost(queue) <= lowest_cost(best)):
            best = queue
    return best


cdef Result begin(Effort* effort, BestFirst* search, const Tactics* tactics) noexcept nogil:
    """Start from the position that the state stands at, with no other met."""
    if not open_table(&effort.budget, &search.table):
        return NO_MEMORY
    search.stage = search.first_stage = STAGES
    search.width, search.turns, search.greed = 16 * tactics.width, 0, 0
    insert_key(&effort.budget, &search.table, zobrist_key(search.state))
    return expand(effort, search, tactics, NULL, Move(BACK, 0, 0, 0), 0)


cdef class BestFirstSearcher(Searcher):
    def __init__(self, tables, prunings, tactics, skips=True):
        """With `skips`, the search leaves out the unlikely moves at first."""
        self.size, self.skips = sizeof(BestFirst), skips
        read_rules(&self.rules, tables, prunings)
        tactics = tactics._replace(
            last_pass=tactics.last_pass or tactics.tableau,
            last_links=tactics.last_links or tactics.links,
        )
        self.tactics = {
            name: value._asdict() if isinstance(value, tuple) else value
            for name, value in tactics._asdict().items()
        }
        # The search divides by its grain and must take some turns, so these four are kept in range.
        self.tactics.grain = max(tactics.grain, 1)
        self.tactics.width = min(max(tactics.width, 1), 1 << 20)
        self.tactics.growth = min(max(tactics.growth, 0), 1 << 20)
        self.tactics.greed = min(max(tactics.greed, 0), 1 << 20)

    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil:
        cdef BestFirst* search = <BestFirst*>memory
        cdef MemoryBudget* budget = &effort.budget
        search.arena, search.state = arena, new_state(budget, arena, &self.rules)
        search.evaluator = new_evaluator(budget, arena)
        search.queues = <Buffer*>allocate(budget, arena, STAGES * sizeof(Buffer))
        search.crowds = <u16*>allocate_zeros(budget, arena, CROWDS * sizeof(u16))
        if not (search.state and search.evaluator and search.queues and search.crowds):
            return NO_MEMORY
        if not open_dead_ends(budget, arena, &self.rules, &search.dead_ends):
            return NO_MEMORY
        search.skips, search.reserves = self.skips, lone_reserves(&self.rules)
        copy_cards(search.state, root)
        return begin(effort, search, &self.tactics)

    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil:
        cdef BestFirst* search = <BestFirst*>memory
        cdef const Tactics* tactics = &self.tactics
        cdef Result result = GOING
        cdef Buffer* queue
        cdef Candidate candidate
        cdef u32 crowd
        cdef int length
        while result == GOING and effort.work < until:
            if not search.waiting:
                if not search.has_skipped:
                    return GAVE_UP
                search.skips = search.has_skipped = False
                close_table(&effort.budget, &search.table)
                go_to(search.state, from_the_root(search.node))
                result = begin(effort, search, tactics)
                continue
            queue = next_queue(search, tactics)
            heap_pop(queue, &candidate)
            if tactics.crowd:
                # Without this, rearrangements of one good position would take every turn.
                crowd = doublings(search.crowds[candidate.shape])
                if crowd > candidate.crowd:
                    candidate.cost += tactics.crowd * <int>(crowd - candidate.crowd)
                    candidate.crowd = crowd
                    heap_push(queue, candidate)
                    effort.work += 1
                    continue
                search.crowds[candidate.shape] += search.crowds[candidate.shape] < 0xFFFF
            if search.greed:
                search.greed -= 1
            else:
                search.turns -= 1
            search.waiting -= 1
            if candidate.parent != search.node:
                go_to(search.state, candidate.parent)
            length = candidate.parent.length + moves_in(search.state, candidate.move)
            make_with_safe_moves(search.state, candidate.move)
            if is_won(search.state):  # Safe moves that `is_quiet` did not foresee may have won.
                search.node, search.winning = candidate.parent, candidate.move
                return WON
            result = expand(effort, search, tactics, candidate.parent, candidate.move, length)
        return result

    cdef void line(self, void* memory, Line* line) noexcept nogil:
        """Write the line. The nodes hold no safe moves, so those are found again."""
        cdef BestFirst* search = <BestFirst*>memory
        cdef Node* child = from_the_root(search.node)
        cdef Move move
        close_table(line.budget, &search.table)
        go_to(search.state, child)
        while child:
            child = child.parent
            move = child.move if child else search.winning
            while True:
                if not append_move(line.budget, line.moves, move):
                    line.result = NO_MEMORY
                    return
                make(search.state, move)
                if not safe_move(search.state, &move):
                    break

    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil:
        cdef BestFirst* search = <BestFirst*>memory
        cdef int stage
        for stage in range(search.stages):
            release(budget, &search.queues[stage])
        close_table(budget, &search.table)
        close_journal(budget, &search.journal)
