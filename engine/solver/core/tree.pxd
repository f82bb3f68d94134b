# The tree of positions that a best-first search grows, with the moves from one node to the next.

from .bits cimport u8
from .heap cimport Node
from .making cimport Journal, close_journal, make, play
from .memory cimport Arena, Buffer, MemoryBudget, allocate, free_all, release
from .movegen cimport safe_move
from .position cimport Move, State, pack, packed_size, unpack, zobrist_key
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
