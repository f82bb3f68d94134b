# 128-bit Zobrist keys, and the transposition table, which is the set of the keys already met.
#
# The table grows by splitting one small page at a time (extendible hashing), so it never stalls the
# search and never holds two copies of itself.

from libc.string cimport memcpy, memset

from .bits cimport bit, mix_bits, prefetch, u32, u64
from .memory cimport Arena, Buffer, MemoryBudget, allocate, extend, free_all, release, reserve


cdef struct Key:
    u64 low
    u64 high


cdef inline Key random_key(u64 number) noexcept nogil:
    return Key(mix_bits(mix_bits(2 * number + 1)), mix_bits(mix_bits(2 * number + 2)))


cdef inline Key plus(Key one, Key other) noexcept nogil:
    return Key(one.low + other.low, one.high + other.high)


cdef inline Key minus(Key one, Key other) noexcept nogil:
    return Key(one.low - other.low, one.high - other.high)


cdef inline Key mix_keys(Key one, Key other) noexcept nogil:
    return Key(mix_bits(one.low + other.low), mix_bits(one.high + other.high))


cdef inline bint same(Key one, Key other) noexcept nogil:
    return one.low == other.low and one.high == other.high


cdef enum:
    BATCH = 32  # the keys that a search prefetches together
    SLOTS = 2048
    FULL_PAGE = SLOTS * 3 // 4


cdef struct Page:
    Key* slots  # a free one has low == 0
    u32 count
    u32 depth  # The page's keys agree in this many of the lowest bits of `high`.


cdef struct TranspositionTable:
    Arena arena
    Buffer pages
    Buffer index  # This has a page's number for each value of `high & mask`.
    u64 mask
    Key* spare  # This holds a page's keys while the page is split.


cdef inline bint open_table(MemoryBudget* budget, TranspositionTable* table) noexcept nogil:
    if not (reserve(budget, &table.index, sizeof(u32)) and add_page(budget, table, 0)):
        return False
    (<u32*>extend(&table.index, sizeof(u32)))[0] = 0
    return True


cdef inline void close_table(MemoryBudget* budget, TranspositionTable* table) noexcept nogil:
    free_all(budget, &table.arena)
    release(budget, &table.pages)
    release(budget, &table.index)
    table.mask = 0
    table.spare = NULL


cdef inline Page* add_page(
    MemoryBudget* budget, TranspositionTable* table, u32 depth
) noexcept nogil:
    cdef Key* slots = <Key*>allocate(budget, &table.arena, SLOTS * sizeof(Key))
    if not (slots and reserve(budget, &table.pages, sizeof(Page))):
        return NULL
    memset(slots, 0, SLOTS * sizeof(Key))
    cdef Page* page = <Page*>extend(&table.pages, sizeof(Page))
    page[0] = Page(slots, 0, depth)
    return page


cdef inline Page* page_of(const TranspositionTable* table, Key key) noexcept nogil:
    return <Page*>table.pages.data + (<u32*>table.index.data)[key.high & table.mask]


cdef inline size_t first_slot(Key key) noexcept nogil:
    return (key.low >> 1) % SLOTS


cdef inline void prefetch_slot(const TranspositionTable* table, Key key) noexcept nogil:
    prefetch(page_of(table, key).slots + first_slot(key))


cdef inline Key* slot_for(const Page* page, Key key) noexcept nogil:
    cdef size_t at = first_slot(key)
    while page.slots[at].low and not same(page.slots[at], key):
        at = (at + 1) % SLOTS
    return page.slots + at


cdef inline int insert_key(MemoryBudget* budget, TranspositionTable* table, Key key) noexcept nogil:
    """Return 1 if the key is new, 0 if it is known, and -1 if there is no room."""
    key.low |= 1
    cdef Page* page = page_of(table, key)
    cdef Key* slot = slot_for(page, key)
    if slot.low:
        return 0
    slot[0] = key
    page.count += 1
    return 1 if page.count < FULL_PAGE or split(budget, table, key) else -1


cdef inline bint split(MemoryBudget* budget, TranspositionTable* table, Key key) noexcept nogil:
    cdef u32 depth = page_of(table, key).depth
    cdef size_t at, count = 0, size = table.index.used
    if not table.spare:
        table.spare = <Key*>allocate(budget, &table.arena, SLOTS * sizeof(Key))
    if bit(depth) > table.mask:
        if not reserve(budget, &table.index, size):
            return False
        memcpy(extend(&table.index, size), table.index.data, size)
        table.mask = 2 * table.mask + 1
    if not (table.spare and add_page(budget, table, depth + 1)):
        return False
    cdef Page* page = page_of(table, key)
    for at in range(<size_t>SLOTS):
        table.spare[count] = page.slots[at]
        count += page.slots[at].low & 1
    memset(page.slots, 0, SLOTS * sizeof(Key))
    page.count = 0
    page.depth = depth + 1
    at = key.high % bit(depth) + bit(depth)
    while at <= table.mask:
        (<u32*>table.index.data)[at] = <u32>(table.pages.used // sizeof(Page) - 1)
        at += bit(depth + 1)
    for at in range(count):
        page = page_of(table, table.spare[at])
        slot_for(page, table.spare[at])[0] = table.spare[at]
        page.count += 1
    return True
