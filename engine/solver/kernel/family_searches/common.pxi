# What the families' searches share: a heap of numbers, and a line that is checked move by move.
# Needs `legality`, `making`, and `append_move` of `best_first`.

cdef enum:
    HOME = 255  # as a target, whichever foundation takes the card
    NOTHING = 14  # the bearer or follower of a card that has none


cdef inline u64 next_cards(const u8* heights) noexcept nogil:
    """For four foundations. A full one gives a card above the king."""
    return bit(heights[0]) | bit(16 + heights[1]) | bit(32 + heights[2]) | bit(48 + heights[3])


cdef inline u64 lowest_ranks(int black, int red) noexcept nogil:
    """So many of each black suit and of each red one, up to 16."""
    return (bit(black) - 1) * BLACK_ACES | (bit(red) - 1) * (ACES ^ BLACK_ACES)


cdef inline u64 hash_of_heights(const u8* heights, int redeals) noexcept nogil:
    """Of eight foundations, and up to seven redeals left."""
    cdef u64 whole
    memcpy(&whole, heights, sizeof(u64))
    return mix_bits(8 * whole + redeals + bit(63))


cdef inline u64 ranked(int cost, u32 number) noexcept nogil:
    """An entry of a heap: the lowest cost comes first, and of equals the highest number."""
    return <u64>(<u32>cost ^ <u32>bit(31)) << 32 | <u32>~number


cdef inline u32 number_in(u64 entry) noexcept nogil:
    return ~(<u32>entry)


cdef inline void heap_push(Buffer* buffer, u64 entry) noexcept nogil:
    cdef u64* heap = <u64*>buffer.data
    cdef size_t at = buffer.used // sizeof(u64)
    buffer.used += sizeof(u64)
    while at and entry < heap[(at - 1) // 2]:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = entry


cdef inline u64 heap_pop(Buffer* buffer) noexcept nogil:
    cdef u64* heap = <u64*>buffer.data
    cdef u64 best = heap[0], last = (<u64*>retract(buffer, sizeof(u64)))[0]
    cdef size_t at = 0, child = 1, count = buffer.used // sizeof(u64)
    while child < count:
        child += heap[child + 1] < heap[child]  # past the end lies `last`, which ends the loop
        if last <= heap[child]:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = last
    return best


cdef inline int doublings(u32 count) noexcept nogil:
    """Of 1, to pass this count."""
    return highest_bit(2 * <u64>count + 1)


cdef inline bint put_back(Buffer* heap, u64 entry, int crowding, int* counted) noexcept nogil:
    """Return an entry just popped, at a higher cost, if it is more crowded than that counts.

    Without this, rearrangements of one good position would take every turn.
    """
    if crowding <= counted[0]:
        return False
    heap_push(heap, entry + (<u64>(crowding - counted[0]) << 32))
    counted[0] = crowding
    return True


cdef struct Line:  # a family's win, as it is played on a position with the game's own tables
    MemoryBudget* budget
    State* state
    Buffer* moves
    Result result  # WON, until a move fails


cdef void add_to_line(Line* line, Move move) noexcept nogil:
    cdef State* state = line.state
    cdef bint is_legal
    cdef int card
    if line.result != WON:
        return
    if move.kind != CARD:
        is_legal = may_act(state, move.kind)
    elif move.source == HOME or not 0 < move.count <= state.size[move.source]:
        is_legal = False
    else:
        if move.target == HOME:
            move.target = <u8>home_for(state, move.source)
        card = state.cards[move.source][state.size[move.source] + 1 - move.count] & FACE
        is_legal = (
            move.target != HOME and cards_moved(state, card, move.source, move.target) == move.count
        )
    if not is_legal:
        line.result = ILLEGAL
    elif append_move(line.budget, line.moves, move):
        make(state, move)
    else:
        line.result = NO_MEMORY
