# Keeps the GNU C library from holding so much freed memory that the process passes the cap.
#
# That library gives each thread a heap of its own, and never lends the free end of one to another.
# `share_one_heap` must come before the threads start, and holds for the rest of the process.

cdef extern from *:
    """
    #if defined(__GLIBC__)
    #include <malloc.h>
    #define share_one_heap() ((void)mallopt(M_ARENA_MAX, 1))
    #define return_freed_pages() ((void)malloc_trim(0))
    #else
    #define share_one_heap() ((void)0)
    #define return_freed_pages() ((void)0)
    #endif
    """
    void share_one_heap() nogil
    void return_freed_pages() nogil
