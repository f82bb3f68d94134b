# Shortens a line that wanders. From a position on it, a best-first search looks for a later one.
#
# That search treats like piles as interchangeable, so it may arrive with those in another order.
# The rest of the line then has its piles renamed.

from libc.string cimport memcpy, memset

from ..core.bits cimport TWIN, bit, u64, u8
from ..core.effort cimport EXHAUSTED, NO_MEMORY, WON, Result
from ..core.heap cimport Candidate, Node, heap_pop, heap_push
from ..core.making cimport make, play, take_back, write_steps
from ..core.memory cimport Buffer, MemoryBudget, reserve
from ..core.movegen cimport list_moves
from ..core.position cimport (
    PACKED, Move, State, Step, in_ordered_stock, is_won, pack, unpack, zobrist_key,
)
from ..core.rules cimport BACK, CARD, Rules
from ..core.transpositions cimport Key, insert_key, same
from ..core.tree cimport Tree, close_tree, from_the_root, go_to, new_node, open_tree
from ..tables.constants cimport MOST_PILES
from .trimming cimport GONE, Clock, move_for, must_stop

cdef enum:
    MARKS = 512
    # A span of this many steps is not halved again, as `trimming.pxd` deals with shorter ones.
    SHORTEST_SPAN = 16
    MISPLACED_COST = 3  # the moves that a card out of place is taken to cost
    UNREACHABLE = -1


cdef struct Destination:
    Key key
    State* state
    u64 marks[MARKS]  # the set of its cards' keys, each of which also tells all that lies beneath
    bint in_stock[2 * TWIN]


cdef struct ShortcutSearch:
    MemoryBudget* budget
    Clock* clock
    State* state
    Move* moves
    Destination destination
    u8 here[PACKED]
    u8 renamed[MOST_PILES]  # for each pile of the old line, its number in the new
    Buffer steps  # the new line
    Tree tree


cdef inline size_t mark_for(const Destination* destination, u64 mark) noexcept nogil:
    cdef size_t at = mark % MARKS
    while destination.marks[at] and destination.marks[at] != mark:
        at = (at + 1) % MARKS
    return at


cdef inline void set_destination(Destination* destination) noexcept nogil:
    cdef const State* state = destination.state
    cdef int pile, place
    cdef u64 mark
    destination.key = zobrist_key(state)
    memset(destination.marks, 0, sizeof(destination.marks))
    memset(destination.in_stock, 0, sizeof(destination.in_stock))
    for pile in range(state.rules.pile_count):
        for place in range(1, state.size[pile] + 1):
            if in_ordered_stock(state.rules, pile):
                destination.in_stock[state.cards[pile][place]] = True
            else:
                mark = state.keys[pile][place].low
                destination.marks[mark_for(destination, mark)] = mark


cdef inline int distance(const State* state, const Destination* destination) noexcept nogil:
    """Estimate the cards that must still move, or return UNREACHABLE if it is too late."""
    cdef const Rules* rules = state.rules
    cdef const State* wanted = destination.state
    cdef int pile, place, count = 0, missing = 0
    if state.redeals < wanted.redeals:
        return UNREACHABLE
    if state.redeals == wanted.redeals >= 0 and rules.stock >= 0:
        if state.size[rules.stock] < wanted.size[rules.stock]:
            return UNREACHABLE
    for pile in range(rules.pile_count):
        place = state.size[pile]
        if in_ordered_stock(rules, pile):
            missing += wanted.size[pile]
            while place:
                missing -= destination.in_stock[state.cards[pile][place]]
                count += not destination.in_stock[state.cards[pile][place]]
                place -= 1
            continue
        while place and not destination.marks[mark_for(destination, state.keys[pile][place].low)]:
            place -= 1
        if place < state.size[pile] and pile < rules.homes and not rules.sources >> pile & 1:
            return UNREACHABLE
        count += state.size[pile] - place
    if rules.ordered_stock:
        count += max(state.size[rules.stock] - wanted.size[rules.stock], 0)
    return UNREACHABLE if missing else count


cdef inline Result explore(
    ShortcutSearch* search, int longest, u64 work, Node** found
) noexcept nogil:
    """Look for a line of at most `longest` moves from `here` to the destination."""
    cdef MemoryBudget* budget = search.budget
    cdef State* state = search.state
    cdef u64 until = search.clock.work + work
    cdef Candidate candidate = Candidate(NULL, Move(BACK, 0, 0, 0), 0, 0, 0)
    cdef Node* node
    cdef int at, count, new, left, cost, length
    unpack(state, search.here)
    if not open_tree(budget, &search.tree, state):
        return NO_MEMORY
    while True:
        length = candidate.parent.length + 1 if candidate.parent else 0
        node = new_node(budget, &search.tree.arena, state, candidate.parent, candidate.move, length)
        if not node:
            return NO_MEMORY
        if same(zobrist_key(state), search.destination.key):
            found[0] = node
            return WON
        count = list_moves(state, search.moves) if not is_won(state) else 0
        search.clock.work += 3 * count + 8
        if not reserve(budget, &search.tree.queue, count * sizeof(Candidate)):
            return NO_MEMORY
        for at in range(count if node.length < longest else 0):
            if not play(budget, &search.tree.journal, state, search.moves[at]):
                return NO_MEMORY
            new = insert_key(budget, &search.tree.table, zobrist_key(state))
            if new < 0:
                return NO_MEMORY
            left = distance(state, &search.destination) if new else UNREACHABLE
            if left != UNREACHABLE:
                cost = node.length + MISPLACED_COST * left
                heap_push(&search.tree.queue, Candidate(node, search.moves[at], cost, 0, 0))
            take_back(&search.tree.journal, state)
        if not search.tree.queue.used or search.clock.work >= until or must_stop(search.clock):
            return EXHAUSTED
        heap_pop(&search.tree.queue, &candidate)
        if candidate.parent != node:
            go_to(state, candidate.parent)
        make(state, candidate.move)


cdef inline void write_shortcut(ShortcutSearch* search, Node* node) noexcept nogil:
    """Add the moves that lead to a node to the new line, which has room, and stand at that node."""
    cdef Node* child = from_the_root(node).parent
    unpack(search.state, search.here)
    while child:
        write_steps(search.budget, search.state, &search.steps, child.move)
        child = child.parent


cdef inline void rename_piles(ShortcutSearch* search) noexcept nogil:
    """Match each pile of the destination with the like pile that the search has in its place."""
    cdef const State* state = search.state
    cdef const State* wanted = search.destination.state
    cdef int pile, other, size, piles = state.rules.pile_count
    cdef u8 match[MOST_PILES]
    cdef u64 taken = 0
    for pile in range(piles):
        match[pile] = pile
        size = wanted.size[pile]
        for other in range(0 if in_ordered_stock(state.rules, pile) else piles):
            if taken >> other & 1 or in_ordered_stock(state.rules, other):
                continue
            if state.size[other] == size and same(state.keys[other][size], wanted.keys[pile][size]):
                match[pile] = other
                taken |= bit(other)
                break
    for pile in range(piles):
        search.renamed[pile] = match[search.renamed[pile]]


cdef inline bint follow(
    ShortcutSearch* search, State* state, const Step* steps, size_t count
) noexcept nogil:
    """Make steps of the old line from `here`, and add them to the new."""
    cdef size_t at
    cdef Step step
    cdef Move move
    unpack(state, search.here)
    search.clock.work += count
    for at in range(count):
        step = steps[at]
        if step.kind == CARD:
            step.source, step.target = search.renamed[step.source], search.renamed[step.target]
        move = move_for(state, search.moves, step)
        if move.kind == GONE:
            return False
        if not write_steps(search.budget, state, &search.steps, move):
            search.clock.stopped = True
            return False
    return True


cdef inline bint take_shortcut(ShortcutSearch* search, size_t span, u64 work) noexcept nogil:
    """Replace the new line's last steps, from `here` to the destination, by fewer."""
    cdef MemoryBudget* budget = search.budget
    cdef Node* found = NULL
    set_destination(&search.destination)
    cdef Result result = explore(search, min(span - 1, <size_t>1 << 30), work, &found)
    if result == WON:
        search.steps.used -= span * sizeof(Step)
        write_shortcut(search, found)
        rename_piles(search)
    search.clock.stopped |= result == NO_MEMORY
    close_tree(budget, &search.tree)
    return result == WON


cdef inline void take_shortcuts(
    ShortcutSearch* search, const u8* root, Buffer* line, u64 work
) noexcept nogil:
    """Go along the line once, aiming further after a success and nearer after a failure."""
    cdef size_t at = 0, length = line.used // sizeof(Step), span = 8 * SHORTEST_SPAN
    cdef int pile
    memcpy(search.here, root, PACKED)
    search.steps.used = 0
    for pile in range(<int>MOST_PILES):
        search.renamed[pile] = pile
    while at < length:
        span = length - at if must_stop(search.clock) else min(span, length - at)
        if not follow(search, search.destination.state, <Step*>line.data + at, span):
            return
        if not search.clock.stopped and take_shortcut(search, span, work):
            pack(search.state, search.here)
            at += span
            span *= 2
        elif span > SHORTEST_SPAN and not search.clock.stopped:
            search.steps.used -= span * sizeof(Step)
            span //= 2
        else:
            pack(search.destination.state, search.here)
            at += span
            span = 2 * SHORTEST_SPAN
    unpack(search.state, search.here)
    if is_won(search.state):
        line[0], search.steps = search.steps, line[0]
