# The tree of positions that a best-first search grows, with the moves from one node to the next.

from ..tables.constants cimport RUNS_WHOLE
from .bits cimport u8
from .heap cimport Node
from .making cimport Journal, close_journal, make, play
from .memory cimport Arena, Buffer, MemoryBudget, allocate, free_all, release
from .movegen cimport safe_move
from .position cimport Move, State, cards_in_suit, pack, packed_size, unpack, zobrist_key
from .rules cimport CARD, Rules, higher_in_suit, route_of
from .transpositions cimport TranspositionTable, close_table, insert_key, open_table


cdef struct Tree:
    Arena arena  # holds the nodes
    TranspositionTable table
    Journal journal
    Buffer queue


cdef inline bint open_tree(MemoryBudget* budget, Tree* tree, const State* root) noexcept nogil:
    tree.queue.used = tree.journal.undo.used = tree.journal.snapshots.used = 0
    if not open_table(budget, &tree.table):
        return False
    return insert_key(budget, &tree.table, zobrist_key(root)) >= 0


cdef inline void clear_tree(MemoryBudget* budget, Tree* tree) noexcept nogil:
    """Forget every position, but keep the queue's and the journal's memory for the next search."""
    free_all(budget, &tree.arena)
    close_table(budget, &tree.table)


cdef inline void close_tree(MemoryBudget* budget, Tree* tree) noexcept nogil:
    clear_tree(budget, tree)
    close_journal(budget, &tree.journal)
    release(budget, &tree.queue)


cdef inline Node* new_node(
    MemoryBudget* budget, Arena* arena, const State* state, Node* parent, Move move, int length
) noexcept nogil:
    cdef Node* node = <Node*>allocate(budget, arena, sizeof(Node) + packed_size(state.rules))
    if node:
        node[0] = Node(parent, move, length)
        pack(state, <u8*>(node + 1))
    return node


cdef inline void go_to(State* state, const Node* node) noexcept nogil:
    unpack(state, <u8*>(node + 1))


cdef inline void make_with_safe_moves(State* state, Move move) noexcept nogil:
    make(state, move)
    while safe_move(state, &move):
        make(state, move)


cdef inline bint play_with_safe_moves(
    MemoryBudget* budget, Journal* journal, State* state, Move move
) noexcept nogil:
    while play(budget, journal, state, move):
        if not safe_move(state, &move):
            return True
    return False


cdef inline int suit_run_under(const State* state, int pile, int place, int card) noexcept nogil:
    """Count the cards that would lie in suit under this one, if it were put on that place."""
    cdef int first = place
    while (
        place > state.hidden[pile]
        and state.cards[pile][place] == higher_in_suit(state.rules, card)
    ):
        card = state.cards[pile][place]
        place -= 1
    return first - place


cdef inline bint spoils_suit(const State* state, Move move) noexcept nogil:
    """Whether a move breaks a run in suit that could move whole, and makes no longer one.

    Most moves do, and hardly any helps; but with few runs left, one may have to fill a space.
    """
    cdef const Rules* rules = state.rules
    cdef int pile, cards = 0, left = state.size[move.source] - move.count
    if move.kind != CARD or route_of(rules, move.source, move.target).runs != RUNS_WHOLE:
        return False
    cdef int card = state.cards[move.source][left + 1]
    cdef int kept = suit_run_under(state, move.source, left, card)
    if not kept or suit_run_under(state, move.target, state.size[move.target], card) > kept:
        return False
    if state.size[move.target]:
        return True
    for pile in range(rules.first_tableau, rules.end_tableau):
        cards += state.size[pile]
    return cards - cards_in_suit(state) > rules.end_tableau - rules.first_tableau


cdef inline Node* from_the_root(Node* node) noexcept nogil:
    """Reverse a node's chain of parents, so that each `parent` is a child, and return the root."""
    cdef Node* parent
    cdef Node* child = NULL
    while node:
        parent = node.parent
        node.parent = child
        child = node
        node = parent
    return child
