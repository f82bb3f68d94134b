# The exhaustive search, which goes depth first through every position and so can prove a loss.

from libc.string cimport memset

from ..core.bits cimport u64, u8
from ..core.effort cimport (
    EXHAUSTED, GOING, NO_MEMORY, NO_POSITIONS, WON, Effort, Result, count_position,
)
from ..core.making cimport (
    Journal, Undo, append_move, close_journal, key_after, play, take_back, write_steps,
)
from ..core.memory cimport Arena, Buffer, MemoryBudget, extend, release, reserve, retract
from ..core.movegen cimport list_moves
from ..core.position cimport (
    PACKED, Move, State, copy_cards, is_won, new_state, recompute, unpack, zobrist_key,
)
from ..core.rules cimport BACK, Rules
from ..core.transpositions cimport (
    BATCH, Key, TranspositionTable, close_table, insert_key, open_table, prefetch_slot, same,
)
from ..core.tree cimport Tree, close_tree
from ..proofs.commuting cimport is_plain, without_transpositions
from ..proofs.dead_ends.detection cimport is_dead_end, open_dead_ends
from ..tables.codec cimport Codec, read_rules
from ..tables.constants cimport MOST_MOVES
from .searcher cimport Line, Searcher


cdef struct Exhaustive:
    State* state
    State* spare
    void* dead_ends
    TranspositionTable table
    Journal journal
    Buffer stack  # the moves to positions that are in the table but not yet searched


cdef inline Result branch(Effort* effort, Exhaustive* search, const Undo* last) noexcept nogil:
    """Stack the moves that lead to new positions, with the first move on top."""
    cdef Key keys[BATCH]
    cdef Move* moves = effort.moves
    cdef int at, new, batch, left = list_moves(search.state, moves)
    if last and search.state.phase.commuting and is_plain(search.state.rules, last.move):
        left = without_transpositions(search.state, last, moves, left)
    effort.work += left + 1
    if not reserve(&effort.budget, &search.stack, left * sizeof(Move)):
        return NO_MEMORY
    while left:
        # Prefetch the whole batch first, so that its cache misses overlap.
        batch = min(left, <int>BATCH)
        for at in range(batch):
            keys[at] = key_after(search.state, search.spare, moves[left - 1 - at])
            prefetch_slot(&search.table, keys[at])
        for at in range(batch):
            new = insert_key(&effort.budget, &search.table, keys[at])
            if new < 0:
                return NO_MEMORY
            if new:
                if not count_position(effort):
                    return NO_POSITIONS
                (<Move*>extend(&search.stack, sizeof(Move)))[0] = moves[left - 1 - at]
        left -= batch
    return GOING


cdef class ExhaustiveSearcher(Searcher):
    cdef Rules rules

    def __init__(self, tables, prunings):
        self.size = sizeof(Exhaustive)
        read_rules(&self.rules, tables, prunings)

    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil:
        """After EXHAUSTED it may be opened again, and then remembers what it has proved lost."""
        cdef Exhaustive* search = <Exhaustive*>memory
        cdef MemoryBudget* budget = &effort.budget
        if not search.state:
            search.state = new_state(budget, arena, &self.rules)
            search.spare = new_state(budget, arena, &self.rules)
            if not (search.state and search.spare and open_table(budget, &search.table)):
                return NO_MEMORY
        if not open_dead_ends(budget, arena, &self.rules, &search.dead_ends):
            return NO_MEMORY
        copy_cards(search.state, root)
        cdef int new = insert_key(budget, &search.table, zobrist_key(search.state))
        if new < 0:
            return NO_MEMORY
        effort.positions -= not new
        if not new or is_dead_end(search.state, search.dead_ends, NULL, &effort.work):
            return EXHAUSTED
        return branch(effort, search, NULL)

    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil:
        cdef Exhaustive* search = <Exhaustive*>memory
        cdef Move* last
        cdef const Undo* undo
        cdef Result result = GOING
        while result == GOING and effort.work < until:
            if not search.stack.used:
                return EXHAUSTED
            last = <Move*>(search.stack.data + search.stack.used) - 1
            if last.kind == BACK:
                retract(&search.stack, sizeof(Move))
                take_back(&search.journal, search.state)
                continue
            if not play(&effort.budget, &search.journal, search.state, last[0]):
                return NO_MEMORY
            if is_won(search.state):
                return WON
            last.kind = BACK
            undo = <Undo*>(search.journal.undo.data + search.journal.undo.used) - 1
            if not is_dead_end(search.state, search.dead_ends, undo, &effort.work):
                result = branch(effort, search, undo)
        return result

    cdef void line(self, void* memory, Line* line) noexcept nogil:
        cdef Exhaustive* search = <Exhaustive*>memory
        cdef const Undo* made = <Undo*>search.journal.undo.data
        cdef size_t at, length = search.journal.undo.used // sizeof(Undo)
        close_table(line.budget, &search.table)
        if not reserve(line.budget, line.moves, length * sizeof(Move)):
            line.result = NO_MEMORY
            return
        for at in range(length):
            append_move(line.budget, line.moves, made[at].move)

    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil:
        cdef Exhaustive* search = <Exhaustive*>memory
        close_table(budget, &search.table)
        close_journal(budget, &search.journal)
        release(budget, &search.stack)

    def successors(self, Codec codec, position):
        """For tests, return each of the search's moves, spelt out, with the position after it."""
        cdef MemoryBudget budget = MemoryBudget(1 << 30)
        cdef Buffer steps = Buffer(NULL, 0, 0)
        cdef Move moves[MOST_MOVES]
        cdef u8 root[PACKED]
        cdef Key before, key
        cdef Tree tree
        cdef int at
        codec.read_position(root, position)
        memset(&tree, 0, sizeof(Tree))
        cdef State* state = new_state(&budget, &tree.arena, &self.rules)
        cdef State* spare = new_state(&budget, &tree.arena, &self.rules)
        try:
            if not (state and spare):
                raise MemoryError
            unpack(state, root)
            before, found = zobrist_key(state), []
            for at in range(0 if is_won(state) else list_moves(state, moves)):
                key, steps.used = key_after(state, spare, moves[at]), 0
                unpack(spare, root)
                if not write_steps(&budget, spare, &steps, moves[at]):
                    raise MemoryError
                if not play(&budget, &tree.journal, state, moves[at]):
                    raise MemoryError
                recompute(spare)
                if not (same(key, zobrist_key(state)) and same(key, zobrist_key(spare))):
                    raise RuntimeError("a move has two Zobrist keys")
                found.append((codec.moves_of(&steps, position), codec.position_of(state, position)))
                take_back(&tree.journal, state)
                if not same(before, zobrist_key(state)):
                    raise RuntimeError("a move was not taken back")
            return found
        finally:
            release(&budget, &steps)
            close_tree(&budget, &tree)
