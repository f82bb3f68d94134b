# The search for the best line: the shortest win, or the line that brings most cards home.
#
# It goes breadth first, a *layer* being the positions that so many moves lead to. Of a layer that
# is too wide it keeps the most hopeful positions of each stage, and so is a beam search. It ends in
# EXHAUSTED only if no position that it dropped could have led to a better line than it has, or than
# the one that it was to beat. Otherwise it ends in GAVE_UP, and may be run again, wider.

from libc.limits cimport INT_MAX

from ..core.bits cimport u16, u32, u64, u8
from ..core.effort cimport (
    EXHAUSTED, GAVE_UP, GOING, NO_MEMORY, NO_POSITIONS, Effort, Result, count_position,
)
from ..core.heap cimport heap_pop, heap_push, number_in, ranked
from ..core.making cimport Journal, Undo, close_journal, key_after, play, take_back
from ..core.memory cimport (
    Arena, Buffer, MemoryBudget, allocate_zeros, extend, release, reserve,
)
from ..core.movegen cimport list_moves
from ..core.position cimport (
    HEADING, Move, State, copy_cards, is_won, new_state, pack, unpack, zobrist_key,
)
from ..core.rules cimport BACK, DRAW
from ..core.transpositions cimport (
    BATCH, Key, TranspositionTable, close_table, insert_key, open_table, plus, prefetch_slot,
    random_key,
)
from ..proofs.best_play.moves_left cimport Bound, moves_left
from ..proofs.dead_ends.detection cimport is_dead_end, open_dead_ends
from ..tables.constants cimport MOST_CARDS
from .best_first cimport BestFirstSearcher, moves_in
from .evaluate cimport (
    STAGES, STAGES_A_PASS, Evaluation, Evaluator, Tactics, evaluate, new_evaluator, stage_of,
)
from .searcher cimport Line

cdef enum:
    LAYERS = 256  # A move, with the draws that lead to it, spans fewer layers than this.
    # A search for cards that can prove nothing ends after so many layers a card without a gain.
    IDLE_LAYERS = 2
    MOVE_COST = 400  # Each move that a win must still make adds this to the evaluation.
    WASTE_KEYS = 1 << 20  # The random keys from this number on stand for the sizes of the waste.


cdef struct Link:  # This is the move that leads from a kept position, which is known by its number.
    u32 parent
    Move move


cdef struct Arrival:  # a position that waits in a layer
    Link link
    u16 moves_left  # No win from it is shorter.
    u8 steps  # The parent lies so many layers back.
    u8 is_dropped


cdef struct Layer:
    Buffer arrivals
    Buffer kept  # the packed positions, in the order of their numbers
    u32 first  # the number of the first of those


cdef struct Layers:
    Task task
    const Tactics* tactics
    const Bound* bound  # NULL in a search for cards
    bint counts_draws  # Draws are lazy, and each counts as a move.
    State* state
    State* spare
    u32 standing  # the number of the position that `state` stands at
    TranspositionTable table
    Journal journal
    Evaluator* evaluator
    void* dead_ends
    Buffer links  # one for each kept position
    Layer layers[LAYERS]  # by their depth, going round
    Buffer* stages  # Each is a heap of the arrivals that a stage keeps, with the worst first.
    int stage_count
    size_t packed_size
    int cards
    int longest_step
    int depth
    size_t next  # the place in this layer of the arrival to visit
    u64 waiting  # This counts the arrivals of this layer and the later ones.
    bint is_too_wide  # This layer's arrivals are visited twice: to choose, and then to expand.
    bint is_choosing
    int least_dropped  # No win through a dropped position is shorter.
    int root_home
    int last_gain  # the depth of the line in `best`
    bint has_line
    Link best


cdef inline int cards_home(const State* state) noexcept nogil:
    """Count the cards home, but for a constant, as `proofs/best_play/most_home.py` explains."""
    cdef bint draws_home = 0 <= state.rules.actions[DRAW].pile < state.rules.homes
    return state.home + (state.size[state.rules.stock] if draws_home else 0)


cdef inline Layer* layer_at(Layers* search, int depth) noexcept nogil:
    return &search.layers[<u32>depth % LAYERS]


cdef inline Result meet(Effort* effort, Layers* search, Key key, bint* is_new) noexcept nogil:
    """Note a position's key, and count the position if it is new."""
    cdef int new = insert_key(&effort.budget, &search.table, key)
    is_new[0] = new > 0
    if new < 0:
        return NO_MEMORY
    return NO_POSITIONS if new and not count_position(effort) else GOING


cdef inline Key own_key(const Layers* search) noexcept nogil:
    cdef const State* state = search.state
    if not search.counts_draws:
        return zobrist_key(state)
    return plus(zobrist_key(state), random_key(WASTE_KEYS + state.size[state.rules.waste]))


cdef inline bint queue(Effort* effort, Layers* search, Move move, int steps) noexcept nogil:
    """Queue a move from the position that was kept last, if memory allows."""
    cdef Buffer* arrivals = &layer_at(search, search.depth + steps).arrivals
    cdef u32 parent = search.links.used // sizeof(Link) - 1
    if not reserve(&effort.budget, arrivals, sizeof(Arrival)):
        return False
    (<Arrival*>extend(arrivals, sizeof(Arrival)))[0] = Arrival(Link(parent, move), 0, steps, False)
    search.waiting += 1
    return True


cdef inline Result expand(Effort* effort, Layers* search, Link link) noexcept nogil:
    """Keep the position that the state stands at, and queue what follows from it."""
    cdef Buffer* kept = &layer_at(search, search.depth).kept
    cdef Move* moves = effort.moves
    cdef Key keys[BATCH]
    cdef Result result
    cdef bint is_new
    cdef int at, ahead, count = list_moves(search.state, moves)
    effort.work += count + 2
    if search.links.used // sizeof(Link) >= <u32>-1 or not (
        reserve(&effort.budget, &search.links, sizeof(Link))
        and reserve(&effort.budget, kept, search.packed_size)
    ):
        return NO_MEMORY
    (<Link*>extend(&search.links, sizeof(Link)))[0] = link
    pack(search.state, <u8*>extend(kept, search.packed_size))
    if search.counts_draws:
        # A move that is listed later may arrive sooner, so a position is met only on arrival.
        for at in range(count):
            if not queue(effort, search, moves[at], moves_in(search.state, moves[at])):
                return NO_MEMORY
        return GOING
    for at in range(count):
        for ahead in range(0 if at % BATCH else min(count - at, <int>BATCH)):
            keys[ahead] = key_after(search.state, search.spare, moves[at + ahead])
            prefetch_slot(&search.table, keys[ahead])
        result = meet(effort, search, keys[at % BATCH], &is_new)
        if result != GOING:
            return result
        if is_new and not queue(effort, search, moves[at], 1):
            return NO_MEMORY
    return GOING


cdef inline Result ending(const Layers* search) noexcept nogil:
    """Say whether a search that has no more to look at has proved that no line is better."""
    if search.bound:
        return EXHAUSTED if search.task.to_beat <= search.least_dropped else GAVE_UP
    return EXHAUSTED if search.least_dropped == INT_MAX else GAVE_UP


cdef inline void note_line(Layers* search, Link link, int to_beat) noexcept nogil:
    search.best, search.has_line = link, True
    search.task.to_beat, search.last_gain = to_beat, search.depth


cdef inline Result examine(Effort* effort, Layers* search, Arrival* arrival) noexcept nogil:
    """Note the arrival's line if it is the best, and drop it if nothing better can follow."""
    cdef const State* state = search.state
    cdef const Undo* last = <Undo*>search.journal.undo.data
    cdef Result result
    cdef bint is_new
    cdef int gain
    if search.counts_draws:
        result = meet(effort, search, own_key(search), &is_new)
        arrival.is_dropped = not is_new
        if result != GOING or not is_new:
            return result
    if is_won(state):
        note_line(search, arrival.link, search.depth)
        return ending(search) if search.bound else GAVE_UP
    if search.bound:
        arrival.moves_left = moves_left(state, search.bound)
        arrival.is_dropped = search.depth + arrival.moves_left >= search.task.to_beat or (
            is_dead_end(state, search.dead_ends, last, &effort.work)
        )
        return GOING
    gain = cards_home(state) - search.root_home
    if gain > search.task.to_beat:
        note_line(search, arrival.link, gain)
    return EXHAUSTED if search.task.to_beat >= search.task.enough else GOING


cdef inline Result compete(Effort* effort, Layers* search, Arrival* arrivals) noexcept nogil:
    """Put the next arrival among those of its stage, and drop the worst if they are too many."""
    cdef Evaluation parts
    cdef u64 entry
    cdef Arrival* worst
    cdef int cost = evaluate(search.state, search.tactics, search.evaluator, &parts)
    cdef int stage = stage_of(search.state, search.tactics, parts.shape)
    if search.bound:
        cost += MOVE_COST * arrivals[search.next].moves_left
        # The bound weighs the cards home, so only the stock and the redeals make the stage.
        stage -= max(stage % STAGES_A_PASS - MOST_CARDS, 0)
    cdef Buffer* heap = &search.stages[stage]
    effort.work += 2
    search.stage_count = max(search.stage_count, stage + 1)
    if search.next >= <u32>-1 or not reserve(&effort.budget, heap, sizeof(u64)):
        return NO_MEMORY
    heap_push(heap, ranked(-cost, search.next))
    if heap.used // sizeof(u64) > search.task.width:
        heap_pop(heap, &entry)
        worst = &arrivals[number_in(entry)]
        worst.is_dropped = True
        search.least_dropped = min(search.least_dropped, search.depth + worst.moves_left)
    return GOING


cdef inline Result visit(Effort* effort, Layers* search, Arrival* arrivals) noexcept nogil:
    cdef Arrival* arrival = &arrivals[search.next]
    cdef const Layer* above = layer_at(search, search.depth - arrival.steps)
    cdef Result result = GOING
    if arrival.link.parent != search.standing:
        search.standing = arrival.link.parent
        unpack(search.state, above.kept.data + (search.standing - above.first) * search.packed_size)
        effort.work += 4
    if not play(&effort.budget, &search.journal, search.state, arrival.link.move):
        return NO_MEMORY
    if search.is_choosing or not search.is_too_wide:
        result = examine(effort, search, arrival)
    if result == GOING and not arrival.is_dropped:
        if search.is_choosing:
            result = compete(effort, search, arrivals)
        else:
            result = expand(effort, search, arrival.link)
    take_back(&search.journal, search.state)
    return result


cdef inline Result next_layer(Effort* effort, Layers* search) noexcept nogil:
    cdef Layer* layer = layer_at(search, search.depth)
    cdef int stage
    search.waiting -= layer.arrivals.used // sizeof(Arrival)
    release(&effort.budget, &layer.arrivals)
    release(&effort.budget, &layer_at(search, search.depth - search.longest_step).kept)
    for stage in range(search.stage_count):
        search.stages[stage].used = 0
    search.depth += 1
    if not search.waiting or (search.bound and search.depth >= search.task.to_beat):
        return ending(search)
    if not search.bound and search.depth > search.last_gain + IDLE_LAYERS * search.cards:
        if ending(search) == GAVE_UP:
            return GAVE_UP
    layer = layer_at(search, search.depth)
    layer.first = search.links.used // sizeof(Link)
    search.is_too_wide = layer.arrivals.used // sizeof(Arrival) > search.task.width
    search.is_choosing = search.is_too_wide
    return GOING


cdef class LayerSearcher(BestFirstSearcher):
    def __init__(self, tables, prunings, tactics, bound):
        """With a `bound` on the moves left it seeks the shortest win, and with None most cards."""
        super().__init__(tables, prunings, tactics)
        self.size = sizeof(Layers)
        self.is_for_length = bound is not None
        if self.is_for_length:
            self.bound = bound._asdict()

    cdef void set_task(self, void* memory, Task task) noexcept nogil:
        (<Layers*>memory).task = task

    cdef bint has_line(self, void* memory) noexcept nogil:
        return (<Layers*>memory).has_line

    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil:
        cdef Layers* search = <Layers*>memory
        cdef MemoryBudget* budget = &effort.budget
        cdef int pile
        search.tactics, search.least_dropped = &self.tactics, INT_MAX
        search.bound = &self.bound if self.is_for_length else NULL
        if search.bound and moves_left(root, search.bound) >= search.task.to_beat:
            return EXHAUSTED
        search.state = new_state(budget, arena, &self.rules)
        search.spare = new_state(budget, arena, &self.rules)
        search.evaluator = new_evaluator(budget, arena)
        search.stages = <Buffer*>allocate_zeros(budget, arena, STAGES * sizeof(Buffer))
        if not (search.state and search.spare and search.evaluator and search.stages):
            return NO_MEMORY
        if not open_table(budget, &search.table):
            return NO_MEMORY
        if not open_dead_ends(budget, arena, &self.rules, &search.dead_ends):
            return NO_MEMORY
        copy_cards(search.state, root)
        for pile in range(self.rules.pile_count):
            search.cards += root.size[pile]
        search.packed_size = HEADING + 2 * self.rules.pile_count + search.cards
        search.root_home, search.longest_step = cards_home(root), 1
        search.counts_draws = self.is_for_length and self.rules.lazy
        if search.counts_draws:
            search.longest_step = 2 * (root.size[self.rules.stock] + root.size[self.rules.waste]) + 2
        insert_key(budget, &search.table, own_key(search))
        return expand(effort, search, Link(0, Move(BACK, 0, 0, 0)))

    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil:
        cdef Layers* search = <Layers*>memory
        cdef const Buffer* arrivals
        cdef Result result = GOING
        while result == GOING and effort.work < until:
            arrivals = &layer_at(search, search.depth).arrivals
            effort.work += 1
            if search.next < arrivals.used // sizeof(Arrival):
                if not (<Arrival*>arrivals.data)[search.next].is_dropped:
                    result = visit(effort, search, <Arrival*>arrivals.data)
                search.next += 1
            elif search.is_choosing:
                search.next, search.is_choosing = 0, False
            else:
                search.next = 0
                result = next_layer(effort, search)
        return result

    cdef void line(self, void* memory, Line* line) noexcept nogil:
        cdef Layers* search = <Layers*>memory
        cdef const Link* links = <Link*>search.links.data
        cdef Link link = search.best
        cdef size_t length = 0
        close_table(line.budget, &search.table)
        while link.move.kind != BACK:
            length += 1
            link = links[link.parent]
        if not reserve(line.budget, line.moves, length * sizeof(Move)):
            line.result = NO_MEMORY
            return
        cdef Move* moves = <Move*>extend(line.moves, length * sizeof(Move))
        link = search.best
        while length:
            length -= 1
            moves[length] = link.move
            link = links[link.parent]

    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil:
        cdef Layers* search = <Layers*>memory
        cdef int at
        for at in range(LAYERS):
            release(budget, &search.layers[at].arrivals)
            release(budget, &search.layers[at].kept)
        for at in range(search.stage_count):
            release(budget, &search.stages[at])
        release(budget, &search.links)
        close_table(budget, &search.table)
        close_journal(budget, &search.journal)
