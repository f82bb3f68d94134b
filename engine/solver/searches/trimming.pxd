# Removes wasted moves from a winning line, as `solver/shorten.py` does. It uses the rules with no
# pruning, where a Zobrist key tells any two positions apart.

from libc.string cimport memset

from ..core.bits cimport u64, u8
from ..core.effort cimport SLICE
from ..core.legality cimport cards_moved, may_act
from ..core.making cimport Journal, make, play, take_all_back, take_back
from ..core.memory cimport Buffer, MemoryBudget, release, reserve
from ..core.movegen cimport card_moves
from ..core.position cimport Move, State, Step, is_won, unpack, zobrist_key
from ..core.rules cimport BACK, CARD, Rules
from ..core.transpositions cimport Key, same

cdef enum:
    GONE = BACK  # This kind marks a step that has been dropped, or a move that is illegal.
    LONG_LINE = 4096  # In a longer line, a step is joined only with one less than NEARBY steps on.
    NEARBY = 64


cdef struct Clock:  # tells the shortening when to stop
    void* timer
    bint (*is_up)(void* timer) noexcept nogil
    u64 work
    u64 next_look  # the work at which the timer is next asked
    bint stopped  # by the time, a signal, or want of memory


cdef struct Shortener:
    MemoryBudget* budget
    Clock* clock
    State* state
    Move* moves
    Journal journal
    Step* steps
    Key* keys  # of the position after each step
    size_t length


cdef inline bint must_stop(Clock* clock) noexcept nogil:
    if not clock.stopped and clock.work >= clock.next_look:
        clock.next_look = clock.work + SLICE
        clock.stopped = clock.is_up(clock.timer)
    return clock.stopped


cdef inline Move move_for(const State* state, Move* spare, Step step) noexcept nogil:
    """Return the move that a step names in this position. Its kind is GONE if it is illegal."""
    cdef Move move = Move(step.kind, step.source, step.target, 0)
    if state.ended or is_won(state):
        move.kind = GONE
    elif step.kind == CARD:
        move.count = cards_moved(state, step.card, step.source, step.target)
        if not move.count:
            move.kind = GONE
    elif not may_act(state, step.kind):
        move.kind = GONE
    elif state.rules.actions[step.kind].when_stuck and card_moves(state, spare):
        move.kind = GONE
    return move


cdef inline bint still_wins(Shortener* shortener, size_t first, size_t last) noexcept nogil:
    """Whether the line, changed from `first` to `last`, wins. If so its keys are put right."""
    cdef State* state = shortener.state
    cdef size_t at, end = first
    cdef bint wins = False
    cdef Move move
    while end < shortener.length and not wins:
        end += 1
        if shortener.steps[end - 1].kind != GONE:
            move = move_for(state, shortener.moves, shortener.steps[end - 1])
            if move.kind == GONE:
                break
            if not play(shortener.budget, &shortener.journal, state, move):
                shortener.clock.stopped = True
                break
            if is_won(state):
                shortener.length = end
                wins = True
        wins = wins or (end > last and same(zobrist_key(state), shortener.keys[end - 1]))
    shortener.clock.work += end - first
    at = end
    while wins and at > first:
        at -= 1
        shortener.keys[at] = zobrist_key(state)
        if shortener.steps[at].kind != GONE:
            take_back(&shortener.journal, state)
    take_all_back(&shortener.journal, state)
    return wins


cdef inline bint try_instead(
    Shortener* shortener, size_t first, Step one, size_t last, Step other
) noexcept nogil:
    cdef Step* steps = shortener.steps
    if must_stop(shortener.clock):
        return False
    steps[first], one = one, steps[first]
    steps[last], other = other, steps[last]
    if still_wins(shortener, first, last):
        return True
    steps[last] = other
    steps[first] = one
    return False


cdef inline bint shorten_at(Shortener* shortener, size_t at) noexcept nogil:
    """Drop a step, or make it and a later step of its card one."""
    cdef Step later, direct, first = shortener.steps[at], gone = Step(GONE, 0, 0, 0)
    cdef size_t other, end = shortener.length
    if end > LONG_LINE:  # it is enough to look far once the line is short
        end = min(end, at + NEARBY)
    shortener.clock.work += (end - at) // 16
    for other in range(at + 1, end if first.kind == CARD else 0):
        later = shortener.steps[other]
        if later.card != first.card or later.source != first.target or later.kind != CARD:
            continue
        direct = Step(CARD, first.source, later.target, first.card)
        if later.target == first.source:
            direct = gone
        if try_instead(shortener, at, gone, other, direct):
            return True
        if direct.kind == CARD and try_instead(shortener, at, direct, other, gone):
            return True
    if is_needed(shortener.state.rules, first):
        return False
    return try_instead(shortener, at, gone, at, gone)


cdef inline bint is_needed(const Rules* rules, Step step) noexcept nogil:
    """Whether a step goes to a foundation that no card leaves, so that it cannot be dropped."""
    return step.kind == CARD and step.target < rules.homes and not rules.sources >> step.target & 1


cdef inline bint cut_loops(Shortener* shortener, Key start) noexcept nogil:
    """Go on from the last visit to each position, and close the gaps that steps have left."""
    cdef size_t at, slot, kept = 0, slots = 4 * shortener.length + 1
    cdef Key* keys = shortener.keys
    cdef Buffer table = Buffer(NULL, 0, 0)
    if not reserve(shortener.budget, &table, slots * sizeof(size_t)):
        return False
    cdef size_t* after = <size_t*>memset(table.data, 0, slots * sizeof(size_t))
    for at in range(shortener.length):
        slot = keys[at].low % slots
        while after[slot] and not same(keys[after[slot] - 1], keys[at]):
            slot = (slot + 1) % slots
        after[slot] = at + 1
    at = 0
    while True:
        slot = start.low % slots
        while after[slot] and not same(keys[after[slot] - 1], start):
            slot = (slot + 1) % slots
        at = max(at, after[slot])
        if at == shortener.length:
            break
        start = keys[at]
        shortener.steps[kept] = shortener.steps[at]
        kept += 1
        at += 1
    shortener.length = kept
    release(shortener.budget, &table)
    return True


cdef inline void note_keys(Shortener* shortener, const u8* root) noexcept nogil:
    cdef size_t at
    unpack(shortener.state, root)
    for at in range(shortener.length):
        make(shortener.state, move_for(shortener.state, shortener.moves, shortener.steps[at]))
        shortener.keys[at] = zobrist_key(shortener.state)
    unpack(shortener.state, root)


cdef inline void close_gaps(Shortener* shortener) noexcept nogil:
    cdef size_t at, kept = 0
    for at in range(shortener.length):
        shortener.steps[kept] = shortener.steps[at]
        kept += shortener.steps[at].kind != GONE
    shortener.length = kept


cdef inline void remove_wasted_steps(Shortener* shortener, const u8* root) noexcept nogil:
    """Drop and join steps until none can be. The line still wins whenever this is stopped."""
    cdef State* state = shortener.state
    cdef size_t at, before = shortener.length + 1
    while shortener.length < before:
        note_keys(shortener, root)
        before = shortener.length
        at = 0
        while at < shortener.length and not must_stop(shortener.clock):
            while shortener.steps[at].kind != GONE and shorten_at(shortener, at):
                pass
            if shortener.steps[at].kind != GONE:
                make(state, move_for(state, shortener.moves, shortener.steps[at]))
            at += 1
        unpack(state, root)
        if shortener.clock.stopped or not cut_loops(shortener, zobrist_key(state)):
            shortener.clock.stopped = True
            close_gaps(shortener)
            return
