# A position is lost if its face-down cards cannot all be uncovered even under easier rules. The
# proof is in `digging.py`. Here the *stock* includes its waste.

from libc.string cimport memset

from ...core.bits cimport (
    ACES, RANKS, and_above, bit, both_kin, either_kin, mix_bits, other_colour, u32, u64, u8,
)
from ...core.legality cimport run_length, stock_card
from ...core.position cimport State
from ...core.rules cimport Rules

cdef enum:
    DIG_PILES = 8
    DIGS = 1024  # The cache has this many entries.
    UNKNOWN_DIG = 0xFF  # Every byte of an unused `Dig` has this value.
    # `Digging.tried` has this many words, with a bit for each state. A *state* says how many cards
    # of each pile are still planted.
    DIG_WORDS = 1024


cdef struct Dig:  # what is known of one set of loose cards. A larger stock can only help.
    u64 loose
    bint known  # This says whether `too_small` has been set.
    u64 too_small  # The digging fails with this stock, and with any part of it.
    u64 enough  # The digging succeeds with any stock that has these cards.


cdef struct Digging:
    const State* state
    u64 pack
    # Ranks are raised by this much to make the highest a king, as a loop of a fixed length is
    # faster.
    int gap
    int piles
    u8 planted[DIG_PILES]  # how many cards of each pile have never moved
    u32 weight[DIG_PILES]  # Each card planted in a pile adds this much to a state's number.
    u64 stock
    u64 unplaced  # These cards found no room. Digging fails with any stock that has none of them.
    u64 tried[DIG_WORDS]


cdef inline u64 in_sequences(u64 cards) noexcept nogil:
    """Give every second rank the other colour, so that each alternating run has only one.

    Doing this twice gives the cards back.
    """
    return cards & 0x5555555555555555ULL | other_colour(cards) & 0xAAAAAAAAAAAAAAAAULL


cdef inline u64 hanging_from(u64 bearers, u64 cards) noexcept nogil:
    """Return the bearers, and the cards that form an unbroken run down from one of them."""
    cdef int reach
    for reach in range(4):
        bearers |= cards & bearers >> bit(reach)
        cards &= cards >> bit(reach)
    return bearers


cdef inline bint has_room(Digging* digging, u64 loose, u64 heads, int spaces) noexcept nogil:
    """Whether the loose cards that have nowhere else to be can all lie in the tableau."""
    cdef u64 planted = ~loose & digging.pack, space = ACES << RANKS
    cdef u64 stranded = in_sequences((and_above(planted) & loose & ~digging.stock) << digging.gap)
    loose, heads = in_sequences(loose << digging.gap), in_sequences(heads << digging.gap)
    # `one` has the ranks and colours that have a bearer, and `two` those that have two.
    cdef u64 one = hanging_from(either_kin(heads) | space * (spaces > 0), either_kin(loose))
    cdef u64 two = both_kin(heads) | either_kin(heads) & either_kin(loose) & one >> 1
    two = hanging_from(two | space * (spaces > 1), both_kin(loose))
    cdef u64 lacking = stranded & ~(one >> 1) | both_kin(stranded) & ~(two >> 1)
    digging.unplaced |= in_sequences(either_kin(lacking & -lacking) & stranded) >> digging.gap
    return not lacking


cdef inline bint digs_out(
    Digging* digging, u32 number, u64 loose, u64 heads, int spaces
) noexcept nogil:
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


cdef inline int planted_cards(const State* state, int pile) noexcept nogil:
    """Count a pile's planted cards, or return -1 if its face-up cards are not a run."""
    cdef int planted = state.size[pile] and state.hidden[pile] + 1
    if state.size[pile] - run_length(state, pile) > state.hidden[pile]:
        return -1
    return 0 if planted == 1 and state.cards[pile][1] & 15 == state.rules.last_rank else planted


cdef inline bint is_buried(const State* state, Dig* digs) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u8 planted[DIG_PILES]
    cdef u64 stock = 0
    cdef int pile, place, count
    if rules.end_tableau - rules.first_tableau > DIG_PILES:
        return False
    for pile in range(rules.first_tableau, rules.end_tableau):
        count = planted_cards(state, pile)
        if count < 0:
            return False
        planted[pile - rules.first_tableau] = count
    for place in range(state.size[rules.waste] + state.size[rules.stock]):
        stock |= bit(stock_card(state, place + 1))
    return stays_buried(state, planted, stock, digs)


cdef inline bint stays_buried(
    const State* state, const u8* planted, u64 stock, Dig* digs
) noexcept nogil:
    """Whether the digging fails, with so many cards planted in each pile and this stock."""
    cdef const Rules* rules = state.rules
    cdef const u8* cards
    cdef Digging digging
    cdef u64 loose = rules.pack, heads = 0, states = 1
    cdef int at, place, spaces = 0
    digging.state, digging.stock = state, stock
    digging.pack, digging.gap = rules.pack, RANKS - 1 - rules.last_rank
    digging.piles = rules.end_tableau - rules.first_tableau
    for at in range(digging.piles):
        cards = state.cards[rules.first_tableau + at]
        for place in range(planted[at]):
            loose ^= bit(cards[place + 1])
        heads |= bit(cards[planted[at]]) if planted[at] else 0
        spaces += not planted[at]
        digging.planted[at] = planted[at]
        digging.weight[at] = <u32>states
        states *= planted[at] + 1
    if states > 64 * DIG_WORDS:
        return False
    cdef Dig* dig = digs + mix_bits(loose) % DIGS
    if dig.loose != loose:
        dig.loose = loose
        dig.enough = ~(<u64>0)
        dig.known = False
    if dig.known and not digging.stock & ~dig.too_small:
        return True
    if not dig.enough & ~digging.stock:
        return False
    memset(digging.tried, 0, (states + 63) // 64 * 8)
    digging.unplaced = 0
    if digs_out(&digging, <u32>states - 1, loose, heads, spaces):
        dig.enough = digging.stock
        return False
    dig.known = True
    dig.too_small = ~digging.unplaced
    return True
