# Fingerprints, and the set of those already met.
#
# The set grows by splitting one small page at a time, so it never stalls the search
# and never holds two copies of itself.

cdef struct Key:
    u64 low
    u64 high


cdef inline u64 stir(u64 bits) noexcept nogil:
    bits = (bits ^ (bits >> 32)) * 0x9FB21C651E98DF25ULL
    bits = (bits ^ (bits >> 29)) * 0xD6E8FEB86659FD93ULL
    return bits ^ (bits >> 32)


cdef inline Key random_key(u64 number) noexcept nogil:
    return Key(stir(stir(2 * number + 1)), stir(stir(2 * number + 2)))


cdef inline Key plus(Key one, Key other) noexcept nogil:
    return Key(one.low + other.low, one.high + other.high)


cdef inline Key minus(Key one, Key other) noexcept nogil:
    return Key(one.low - other.low, one.high - other.high)


cdef inline Key blend(Key one, Key other) noexcept nogil:
    return Key(stir(one.low + other.low), stir(one.high + other.high))


cdef inline bint same(Key one, Key other) noexcept nogil:
    return one.low == other.low and one.high == other.high


cdef enum:
    SLOTS = 2048
    FULL_PAGE = SLOTS * 3 // 4


cdef struct Page:
    Key* slots  # a free one has low == 0
    u32 count
    u32 depth  # its keys agree in so many of the lowest bits of `high`


cdef struct Seen:
    Arena arena
    Buffer pages
    Buffer index  # for each ending of `high`, the number of its page
    u64 mask
    Key* spare


cdef bint open_seen(Purse* purse, Seen* seen) noexcept nogil:
    if not (reserve(purse, &seen.index, sizeof(u32)) and add_page(purse, seen, 0)):
        return False
    (<u32*>extend(&seen.index, sizeof(u32)))[0] = 0
    return True


cdef void close_seen(Purse* purse, Seen* seen) noexcept nogil:
    raze(purse, &seen.arena)
    release(purse, &seen.pages)
    release(purse, &seen.index)
    seen.mask = 0
    seen.spare = NULL


cdef Page* add_page(Purse* purse, Seen* seen, u32 depth) noexcept nogil:
    cdef Key* slots = <Key*>carve(purse, &seen.arena, SLOTS * sizeof(Key))
    if not (slots and reserve(purse, &seen.pages, sizeof(Page))):
        return NULL
    memset(slots, 0, SLOTS * sizeof(Key))
    cdef Page* page = <Page*>extend(&seen.pages, sizeof(Page))
    page[0] = Page(slots, 0, depth)
    return page


cdef inline Page* page_of(const Seen* seen, Key key) noexcept nogil:
    return <Page*>seen.pages.data + (<u32*>seen.index.data)[key.high & seen.mask]


cdef inline size_t first_slot(Key key) noexcept nogil:
    return (key.low >> 1) % SLOTS


cdef inline void expect(const Seen* seen, Key key) noexcept nogil:
    prefetch(page_of(seen, key).slots + first_slot(key))


cdef inline Key* slot_for(const Page* page, Key key) noexcept nogil:
    cdef size_t at = first_slot(key)
    while page.slots[at].low and not same(page.slots[at], key):
        at = (at + 1) % SLOTS
    return page.slots + at


cdef inline int remember(Purse* purse, Seen* seen, Key key) noexcept nogil:
    """1 if the key is new, 0 if it is known, -1 if there is no room."""
    key.low |= 1
    cdef Page* page = page_of(seen, key)
    cdef Key* slot = slot_for(page, key)
    if slot.low:
        return 0
    slot[0] = key
    page.count += 1
    return 1 if page.count < FULL_PAGE or split(purse, seen, key) else -1


cdef bint split(Purse* purse, Seen* seen, Key key) noexcept nogil:
    cdef u32 depth = page_of(seen, key).depth
    cdef size_t at, count = 0, size = seen.index.used
    if not seen.spare:
        seen.spare = <Key*>carve(purse, &seen.arena, SLOTS * sizeof(Key))
    if bit(depth) > seen.mask:
        if not reserve(purse, &seen.index, size):
            return False
        memcpy(extend(&seen.index, size), seen.index.data, size)
        seen.mask = 2 * seen.mask + 1
    if not (seen.spare and add_page(purse, seen, depth + 1)):
        return False
    cdef Page* page = page_of(seen, key)
    for at in range(<size_t>SLOTS):
        seen.spare[count] = page.slots[at]
        count += page.slots[at].low & 1
    memset(page.slots, 0, SLOTS * sizeof(Key))
    page.count = 0
    page.depth = depth + 1
    at = key.high % bit(depth) + bit(depth)
    while at <= seen.mask:
        (<u32*>seen.index.data)[at] = <u32>(seen.pages.used // sizeof(Page) - 1)
        at += bit(depth + 1)
    for at in range(count):
        page = page_of(seen, seen.spare[at])
        slot_for(page, seen.spare[at])[0] = seen.spare[at]
        page.count += 1
    return True
