# Whole numbers as sets of bits, and sets of cards among them.
#
# A card is 16 * suit + rank, so that a set of cards, like a set of piles, fits in 64 bits.

from libc.string cimport memcpy

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef int64_t i64
ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64

cdef extern from *:
    """
    #define ACES 0x0001000100010001ULL
    #define BLACK_ACES 0x0001000000000001ULL
    #if defined(__GNUC__) || defined(__clang__)
    #define lowest_bit(bits) __builtin_ctzll(bits)
    #define highest_bit(bits) (63 - __builtin_clzll(bits))
    #define prefetch(address) __builtin_prefetch(address)
    #else
    static int lowest_bit(unsigned long long bits) {
        int bit = 0;
        while (!(bits >> bit & 1)) bit++;
        return bit;
    }
    static int highest_bit(unsigned long long bits) {
        int bit = 0;
        while (bits >>= 1) bit++;
        return bit;
    }
    #define prefetch(address) ((void)0)
    #endif
    """
    const u64 ACES
    const u64 BLACK_ACES
    int lowest_bit(u64 bits) nogil
    int highest_bit(u64 bits) nogil
    void prefetch(const void* address) nogil

cdef enum:
    FACE = 63  # This mask gives the card without its TWIN mark.
    TWIN = 64  # marks the second of two like cards, while it is in an ordered stock
    RANKS = 13
    SUIT = 0x1FFF  # This is the set of the clubs. Times ACES, it is the whole pack.


cdef inline u64 bit(int number) noexcept nogil:
    return (<u64>1) << number


cdef inline int count_bits(u64 bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return <int>(bits * 0x0101010101010101ULL >> 56)


cdef inline u64 mix_bits(u64 bits) noexcept nogil:
    """Return a hash of a number. No two numbers have the same one."""
    bits = (bits ^ (bits >> 32)) * 0x9FB21C651E98DF25ULL
    bits = (bits ^ (bits >> 29)) * 0xD6E8FEB86659FD93ULL
    return bits ^ (bits >> 32)


cdef inline int doublings(u32 count) noexcept nogil:
    """Return how often 1 must be doubled to exceed the count."""
    return highest_bit(2 * <u64>count + 1)


cdef inline u64 and_above(u64 cards) noexcept nogil:
    """Return the cards together with every higher card of their suits."""
    cdef u64 stopped = cards | ACES << RANKS
    return (~(stopped - ACES) | stopped) & ACES * SUIT


cdef inline u64 other_colour(u64 cards) noexcept nogil:
    """Exchange clubs with hearts, and diamonds with spades."""
    return cards << 32 | cards >> 32


cdef inline u64 kin_of(u64 cards) noexcept nogil:
    """Return each card's *kin*, which is the other card of its rank and colour."""
    return cards << 48 | cards >> 48 | (cards & 0xFFFF0000ULL) << 16 | cards >> 16 & 0xFFFF0000ULL


cdef inline u64 either_kin(u64 cards) noexcept nogil:
    return cards | kin_of(cards)


cdef inline u64 both_kin(u64 cards) noexcept nogil:
    return cards & kin_of(cards)


cdef inline int runs_in(u64 cards) noexcept nogil:
    """Count the unbroken runs in suit that a set of cards makes."""
    return count_bits(cards & ~(cards >> 1))


cdef inline int runs_to_play_back(u64 once, u64 twice) noexcept nogil:
    """Count the runs in suit of the cards that must wait for a lower card in the waste.

    `once` has the cards that the waste holds, and `twice` those of which it holds both copies.
    """
    cdef u64 trailing = and_above(once) & ~once, leading = and_above(twice) & ~twice
    return runs_in(trailing | leading) + runs_in(trailing & leading)


cdef inline u64 next_cards(const u8* heights) noexcept nogil:
    """Return the cards that four foundations take. A full one gives a card above the king."""
    return bit(heights[0]) | bit(16 + heights[1]) | bit(32 + heights[2]) | bit(48 + heights[3])


cdef inline u64 lowest_ranks(int black, int red) noexcept nogil:
    """Return the lowest `black` cards of each black suit, and the lowest `red` of each red one.

    Neither number may be more than 16.
    """
    return (bit(black) - 1) * BLACK_ACES | (bit(red) - 1) * (ACES ^ BLACK_ACES)


cdef inline u64 hash_of_heights(const u8* heights, int redeals) noexcept nogil:
    """Hash the heights of eight foundations, and up to seven redeals left."""
    cdef u64 whole
    memcpy(&whole, heights, sizeof(u64))
    return mix_bits(8 * whole + redeals + bit(63))
