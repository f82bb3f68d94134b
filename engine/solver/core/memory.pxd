# Growing buffers and arenas, which take their memory from a budget so that the cap is never passed.

from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memset

from .bits cimport u8

cdef extern from *:
    """
    #if defined(__linux__)
    #include <sys/mman.h>
    #endif
    #if defined(MADV_HUGEPAGE)
    #define use_huge_pages(address, size) ((void)madvise(address, size, MADV_HUGEPAGE))
    #else
    #define use_huge_pages(address, size) ((void)0)
    #endif

    #if defined(__SANITIZE_ADDRESS__)
    #define SANITIZING 1
    #else
    #define SANITIZING 0
    #endif
    """
    const bint SANITIZING
    void use_huge_pages(void* address, size_t size) nogil

cdef enum:
    FIRST_BLOCK = 96 << 10
    HUGE_PAGE = 2 << 20
    LARGEST_BLOCK = 32 << 20


cdef struct MemoryBudget:
    size_t left  # the bytes that the search may still take


cdef struct Buffer:
    u8* data
    size_t used
    size_t size


cdef inline bint reserve(MemoryBudget* budget, Buffer* buffer, size_t more) noexcept nogil:
    """Make room for `more` bytes, or return false if the budget does not allow it."""
    return buffer.used + more <= buffer.size or enlarge(budget, buffer, more)


cdef inline bint enlarge(MemoryBudget* budget, Buffer* buffer, size_t more) noexcept nogil:
    cdef size_t size = buffer.size + buffer.size // 2 + more + 256
    # The budget must cover the old block and the new one, because realloc may copy.
    cdef void* data = realloc(buffer.data, size) if size <= budget.left else NULL
    if not data:
        return False
    budget.left -= size - buffer.size
    buffer.data = <u8*>data
    buffer.size = size
    return True


cdef inline void* extend(Buffer* buffer, size_t size) noexcept nogil:
    """Use the next `size` bytes of those that were reserved, and return their address."""
    buffer.used += size
    return buffer.data + buffer.used - size


cdef inline void* retract(Buffer* buffer, size_t size) noexcept nogil:
    """Give up the last `size` bytes in use, and return their address."""
    buffer.used -= size
    return buffer.data + buffer.used


cdef inline void release(MemoryBudget* budget, Buffer* buffer) noexcept nogil:
    free(buffer.data)
    budget.left += buffer.size
    memset(buffer, 0, sizeof(Buffer))


cdef struct Arena:  # An arena gives out memory that is all freed at once.
    void* block  # This is the newest block. Each block begins with the address of the one before.
    u8* next
    size_t left
    size_t taken


cdef inline void* allocate(MemoryBudget* budget, Arena* arena, size_t size) noexcept nogil:
    size = (size + 15) & ~(<size_t>15)
    if size > arena.left and not add_block(budget, arena, size):
        return NULL
    arena.left -= size
    arena.next += size
    return arena.next - size


cdef inline void* allocate_zeros(MemoryBudget* budget, Arena* arena, size_t size) noexcept nogil:
    cdef void* memory = allocate(budget, arena, size)
    return memset(memory, 0, size) if memory else NULL


cdef inline bint add_block(MemoryBudget* budget, Arena* arena, size_t least) noexcept nogil:
    cdef size_t size = min(max(2 * arena.taken, <size_t>FIRST_BLOCK), <size_t>LARGEST_BLOCK)
    # The sanitizer sees an overrun only where each thing has a block of its own.
    size = max(0 if SANITIZING else min(size, budget.left // 4), least + 64)
    cdef u8* block = <u8*>malloc(size) if size <= budget.left else NULL
    if not block:
        return False
    budget.left -= size
    cdef size_t skip = -<size_t>block % HUGE_PAGE
    if size >= skip + HUGE_PAGE:  # a large table otherwise spends its time on page misses
        use_huge_pages(block + skip, (size - skip) // HUGE_PAGE * HUGE_PAGE)
    (<void**>block)[0] = arena.block
    arena.block = block
    arena.next = block + 64
    arena.left = size - 64
    arena.taken += size
    return True


cdef inline void free_all(MemoryBudget* budget, Arena* arena) noexcept nogil:
    cdef void* block
    while arena.block:
        block = arena.block
        arena.block = (<void**>block)[0]
        free(block)
    budget.left += arena.taken
    memset(arena, 0, sizeof(Arena))
