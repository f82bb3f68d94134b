# Dead-end detection for Klondike: a position is lost if its face-down cards cannot all be
# uncovered even under easier rules. The proof is at `prunings.may_test_digging`.
# Needs `position` and `legality`.

cdef enum:
    DIG_PILES = 8
    DIGS = 1024
    DIG_WORDS = 1024  # with a bit for each state


cdef struct Dig:  # what is known of one set of loose cards. A larger talon can only help.
    u64 loose
    bint known  # whether `too_small` is
    u64 too_small  # a talon with which the digging fails
    u64 enough  # and one with which it succeeds


cdef struct Digging:
    const State* state
    u64 pack
    int gap  # from the highest rank to the king: a loop of a fixed length is faster
    int piles
    u8 planted[DIG_PILES]  # how many cards of each pile have never moved
    u32 weight[DIG_PILES]  # of a pile in a state's number
    u64 talon
    u64 blamed  # the cards that found no room: with none of them in the talon, it fails just so
    u64 tried[DIG_WORDS]


cdef inline bint has_room(Digging* digging, u64 loose, u64 heads, int spaces) noexcept nogil:
    """Whether the loose cards that have nowhere else to be can all lie in the tableau."""
    cdef u64 planted = ~loose & digging.pack
    cdef u64 stranded = (and_above(planted) & loose & ~digging.talon) << digging.gap
    cdef u64 pair
    cdef int rank, colour, bearers
    loose <<= digging.gap
    heads <<= digging.gap
    for colour in range(2):
        bearers = spaces
        for rank in range(RANKS - 1, -1, -1):
            pair = (BLACK_ACES if rank + colour & 1 else ACES ^ BLACK_ACES) << rank
            if of_two(stranded & pair) > bearers:
                digging.blamed |= (stranded & pair) >> digging.gap
                return False
            bearers = min(bearers, of_two(loose & pair)) + of_two(heads & pair)
    return True


cdef inline int of_two(u64 cards) noexcept nogil:
    return (cards != 0) + (cards & cards - 1 != 0)


cdef bint digs_out(Digging* digging, u32 number, u64 loose, u64 heads, int spaces) noexcept nogil:
    cdef const u8* cards
    cdef u64 head, uncovered
    cdef u32 after
    cdef int pile, left
    cdef bint done
    if not number:
        return True
    for pile in range(digging.piles):
        left = digging.planted[pile] - 1
        after = number - digging.weight[pile]
        if left < 0 or digging.tried[after // 64] >> after % 64 & 1:
            continue
        cards = digging.state.cards[digging.state.rules.first_tableau + pile]
        head = bit(cards[left + 1])
        if not has_room(digging, loose | head, heads ^ head, spaces):
            continue
        digging.tried[after // 64] |= bit(after % 64)
        digging.planted[pile] = left
        uncovered = bit(cards[left]) if left else 0
        done = digs_out(digging, after, loose | head, heads ^ head | uncovered, spaces + (not left))
        digging.planted[pile] = left + 1
        if done:
            return True
    return False


cdef bint is_buried(const State* state, Dig* digs) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef Digging digging
    cdef u64 loose = rules.pack, heads = 0, states = 1
    cdef int at, pile, place, planted, spaces = 0
    digging.state = state
    digging.pack, digging.gap = rules.pack, RANKS - 1 - rules.last_rank
    digging.piles = rules.end_tableau - rules.first_tableau
    if digging.piles > DIG_PILES:
        return False
    for at in range(digging.piles):
        pile = rules.first_tableau + at
        planted = state.size[pile] and state.hidden[pile] + 1
        if state.size[pile] - run_length(state, pile) > state.hidden[pile]:
            return False  # face-up cards that are no run, as only a hand can write them
        if planted == 1 and state.cards[pile][1] & 15 == rules.last_rank:
            planted = 0
        for place in range(planted):
            loose ^= bit(state.cards[pile][place + 1])
        heads |= bit(state.cards[pile][planted]) if planted else 0
        spaces += not planted
        digging.planted[at] = planted
        digging.weight[at] = <u32>states
        states *= planted + 1
    if states > 64 * DIG_WORDS:
        return False
    digging.talon = 0
    for place in range(state.size[rules.waste] + state.size[rules.stock]):
        digging.talon |= bit(talon_card(state, place + 1))
    cdef Dig* dig = digs + mix_bits(loose) % DIGS
    if dig.loose != loose:
        dig.loose = loose
        dig.enough = ~(<u64>0)
        dig.known = False
    if dig.known and not digging.talon & ~dig.too_small:
        return True
    if not dig.enough & ~digging.talon:
        return False
    memset(digging.tried, 0, (states + 63) // 64 * 8)
    digging.blamed = 0
    if digs_out(&digging, <u32>states - 1, loose, heads, spaces):
        dig.enough = digging.talon
        return False
    dig.known = True
    dig.too_small = ~digging.blamed
    return True
