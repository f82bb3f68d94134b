# Tells shortening when to stop. It checks the time, and Ctrl-C, only after each slice of work.
# Needs nothing from the other parts.

cdef enum:
    SLICE = 1 << 16  # a few milliseconds


cdef struct Clock:
    void* timer  # the Timer, which its search keeps alive
    u64 work
    u64 next_look  # in work done
    bint stopped  # by the time, a signal, or want of memory


cdef class Timer:
    cdef object deadline
    cdef object error  # what a signal raised, kept until the search has tidied up

    cdef bint is_up(self) noexcept:
        try:
            PyErr_CheckSignals()
            return self.deadline is not None and monotonic() >= self.deadline
        except BaseException as error:
            self.error = error
            return True


cdef inline bint must_stop(Clock* clock) noexcept nogil:
    if not clock.stopped and clock.work >= clock.next_look:
        clock.next_look = clock.work + SLICE
        with gil:
            clock.stopped = (<Timer>clock.timer).is_up()
    return clock.stopped
