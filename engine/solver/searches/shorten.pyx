# Spells a search's winning line out as a player's moves, and shortens it.

from libc.string cimport memset

from ..core.bits cimport u64, u8
from ..core.effort cimport SLICE, Effort
from ..core.making cimport close_journal, write_steps
from ..core.memory cimport Arena, Buffer, MemoryBudget, release, reserve
from ..core.position cimport PACKED, Move, State, Step, new_state, pack
from ..core.rules cimport Rules
from ..core.transpositions cimport Key
from ..tables.codec cimport Codec
from .shortcuts cimport ShortcutSearch, take_shortcuts
from .trimming cimport LONG_LINE, Clock, Shortener, remove_wasted_steps

cdef enum:
    MOVES_A_CARD = 4  # A line with more moves than this for each card is searched for shortcuts.
    TOO_MANY_A_CARD = 6  # A line with more moves than this for each card gets longer searches.
    # Each move earns this much work before the clock is first read. That is less than the referee
    # would spend on replaying the move.
    GRACE = 32
    FIRST_TRY = 1 << 13  # the work of each search for a shortcut, at first
    LAST_TRY = 1 << 19


cdef struct Win:
    Effort* effort
    Arena* arena
    State* state  # under the rules with no pruning
    const Rules* alike
    u8 root[PACKED]
    Buffer steps


cdef class Timer:
    cdef object deadline
    cdef object error  # what a signal raised, kept until the shortening has freed its memory


cdef bint is_up(void* timer) noexcept with gil:
    try:
        return (<Timer>timer).deadline.has_passed()
    except BaseException as error:
        (<Timer>timer).error = error
        return True


cdef void trim_line(Win* win, Clock* clock) noexcept nogil:
    cdef MemoryBudget* budget = &win.effort.budget
    cdef Buffer keys = Buffer(NULL, 0, 0)
    cdef Shortener shortener
    memset(&shortener, 0, sizeof(Shortener))
    shortener.length = win.steps.used // sizeof(Step)
    if clock.stopped or not reserve(budget, &keys, shortener.length * sizeof(Key)):
        clock.stopped = True
        return
    shortener.budget = budget
    shortener.clock = clock
    shortener.state = win.state
    shortener.moves = win.effort.moves
    shortener.steps = <Step*>win.steps.data
    shortener.keys = <Key*>keys.data
    remove_wasted_steps(&shortener, win.root)
    win.steps.used = shortener.length * sizeof(Step)
    close_journal(budget, &shortener.journal)
    release(budget, &keys)


cdef void straighten_line(Win* win, Clock* clock, size_t cards) noexcept nogil:
    """Take shortcuts until little is gained; then try harder, if the line is still far too long."""
    cdef MemoryBudget* budget = &win.effort.budget
    cdef u64 work = FIRST_TRY
    cdef size_t before
    cdef ShortcutSearch shortcuts
    memset(&shortcuts, 0, sizeof(ShortcutSearch))
    shortcuts.budget = budget
    shortcuts.clock = clock
    shortcuts.moves = win.effort.moves
    shortcuts.state = new_state(budget, win.arena, win.alike)
    shortcuts.destination.state = new_state(budget, win.arena, win.alike)
    clock.stopped |= not (shortcuts.state and shortcuts.destination.state)
    while work <= LAST_TRY and not clock.stopped:
        before = win.steps.used
        take_shortcuts(&shortcuts, win.root, &win.steps, work)
        if win.steps.used <= LONG_LINE * sizeof(Step):
            trim_line(win, clock)
        if win.steps.used > before - before // 8:
            if win.steps.used <= TOO_MANY_A_CARD * cards * sizeof(Step):
                break
            work *= 4
    release(budget, &shortcuts.steps)


cdef bint shorten(Win* win, void* timer) noexcept nogil:
    """Return whether the shortening was finished. If not, the line is longer but still wins."""
    cdef size_t cards = 0, length = win.steps.used // sizeof(Step)
    # A very long line that is found at the time limit is returned sooner if it is first shortened a
    # little.
    cdef Clock clock = Clock(timer, is_up, 0, SLICE + GRACE * length, False)
    cdef int pile
    for pile in range(win.state.rules.pile_count):
        cards += win.state.size[pile]
    if 0 < win.steps.used <= LONG_LINE * sizeof(Step):
        trim_line(win, &clock)
    if win.steps.used > MOVES_A_CARD * cards * sizeof(Step):
        straighten_line(win, &clock, cards)
    if win.steps.used > LONG_LINE * sizeof(Step):
        trim_line(win, &clock)
    return not clock.stopped


cdef spell_out_win(
    Codec codec, start, Effort* effort, Arena* arena, State* root, Buffer* line, deadline
):
    """Return a player's moves and whether they were fully shortened, or None for want of memory.

    Without a `deadline` the line is not shortened.
    """
    cdef Win win
    cdef size_t at
    cdef bint shortened = False, shortening = deadline is not None
    cdef Timer timer = Timer.__new__(Timer)
    timer.deadline = deadline
    win.effort, win.arena, win.state, win.alike = effort, arena, root, &codec.alike
    win.steps = Buffer(NULL, 0, 0)
    pack(root, win.root)
    try:
        with nogil:
            for at in range(line.used // sizeof(Move)):
                if not write_steps(&effort.budget, root, &win.steps, (<Move*>line.data)[at]):
                    with gil:
                        return None
            release(&effort.budget, line)
            shortened = shortening and shorten(&win, <void*>timer)
        if timer.error is not None:
            raise timer.error
        return codec.moves_of(&win.steps, start), shortened
    finally:
        release(&effort.budget, &win.steps)
