# A position is lost if the tableau has too few piles to hold what must leave the waste. The proof
# is in `room.py`.
#
# A suit's *holding* is one number. For each rank from the base, it has two bits for the copies that
# have left the stock and the waste and were not home in the position. Above those come the same for
# the copies that were loose, and above those the heights of its higher and its lower foundation.
#
# The test goes up the ranks, choosing how many copies of each card are home. A *head* is a card
# that is not tight, so it needs a pile unless it can be loose.

from libc.string cimport memset

from ...core.bits cimport FACE, RANKS, bit, lowest_bit, mix_bits, u64, u8
from ...core.position cimport State
from ...core.rules cimport Rules
from ...tables.constants cimport MOST_PILES

cdef enum:
    LOOSE_AT = 2 * RANKS
    HEIGHTS_AT = 4 * RANKS
    IN_USE = 63  # the bit that every holding has, so that none is taken for an empty entry
    HOLDINGS = 1 << 11
    MOMENTS = 1 << 13
    TOO_MANY = 2 * MOST_PILES  # This number of piles stands for a choice that is impossible.


cdef struct SuitRoom:  # what follows from one holding
    u64 holding
    int runs  # The suit needs at least this many piles if no card is loose.
    int piles  # It needs at least this many if every card that can be loose is.
    # This counts each rank's copies that have left the stock and the waste. After the highest rank
    # comes the base again.
    u8 out[RANKS + 1]
    u8 least[RANKS]  # At least this many of them are home.
    u8 most[RANKS]  # At most this many of them are home.
    u8 loose[RANKS][3]  # how many can be loose, by the copies home
    # This has the fewest piles that the cards from a rank up need. Its indices are the copies of
    # the base that are home, the rank, and the copies of that rank that are home.
    u8 to_come[3][RANKS + 1][3]


cdef struct CachedFit:  # all four holdings, just after a card has left the waste
    u64 holdings[4]
    int piles
    bint fits


cdef struct Room:
    int work
    bint has_loose
    SuitRoom* suits[4]
    int bases[4]  # the copies home of each base card
    # By rank and by its copies home, this is 1 more than the most piles that have been tried.
    u8 too_few[RANKS][256]
    SuitRoom known[4][HOLDINGS]
    CachedFit moments[MOMENTS]


cdef inline int copies_at(u64 counts, int place) noexcept nogil:
    return counts >> 2 * place & 3


cdef inline int heads_at(const SuitRoom* suit, int rank, int home, int next_home) noexcept nogil:
    """Count a rank's heads. If negative, so many cards of the next rank bear none of their suit."""
    return (suit.out[rank] - home) - (suit.out[rank + 1] - next_home)


cdef inline int fewest_piles(SuitRoom* suit, bint loosely) noexcept nogil:
    """Return the fewest piles that this suit alone needs, and fill in `to_come`."""
    cdef int base, rank, home, after, heads, best, fewest = TOO_MANY
    memset(suit.to_come, TOO_MANY, sizeof(suit.to_come))
    for base in range(suit.least[0], suit.most[0] + 1):
        suit.to_come[base][RANKS][base] = 0
        for rank in range(RANKS - 1, -1, -1):
            for home in range(suit.least[rank], suit.most[rank] + 1):
                best = TOO_MANY
                for after in range(3 if rank == RANKS - 1 else home + 1):
                    heads = heads_at(suit, rank, home, after) - loosely * suit.loose[rank][home]
                    best = min(best, max(heads, 0) + suit.to_come[base][rank + 1][after])
                suit.to_come[base][rank][home] = best
        fewest = min(fewest, <int>suit.to_come[base][0][base])
    return fewest


cdef inline void hold(Room* room, int number, u64 holding) noexcept nogil:
    """Point `room.suits[number]` at what follows from a holding, working it out if it is new."""
    cdef SuitRoom* suit = &room.known[number][mix_bits(holding) % HOLDINGS]
    cdef int lead = holding >> HEIGHTS_AT & 15, trail = holding >> HEIGHTS_AT + 4 & 15
    cdef int rank, home, loose, most = 2
    room.suits[number] = suit
    room.work += 1
    if suit.holding == holding:
        return
    room.work += 30
    suit.holding = holding
    for rank in range(RANKS):
        suit.least[rank] = (rank < lead) + (rank < trail)
        suit.out[rank] = suit.least[rank] + copies_at(holding, rank)
        most = min(most, <int>suit.out[rank])
        suit.most[rank] = most
        for home in range(3):
            loose = copies_at(holding >> LOOSE_AT, rank)
            if room.has_loose and copies_at(holding, (rank + 1) % RANKS):
                if rank == RANKS - 1:
                    loose += 2
                elif home and lead <= rank + 1:
                    loose += 1
            suit.loose[rank][home] = loose
    suit.out[RANKS] = suit.out[0]
    suit.runs = fewest_piles(suit, False)
    suit.piles = fewest_piles(suit, True)


cdef inline bint ranks_fit(Room* room, int rank, int homes, int piles) noexcept nogil:
    """Whether the ranks from this one up fit. `homes` has its copies home, in two bits a suit."""
    cdef int number, slack = piles
    if rank == RANKS:
        return True
    if piles < room.too_few[rank][homes]:
        return False
    room.too_few[rank][homes] = piles + 1
    for number in range(4):
        slack -= room.suits[number].to_come[room.bases[number]][rank][copies_at(homes, number)]
    return slack >= 0 and suits_fit(room, rank, homes, 0, piles, slack, 0)


cdef inline bint suits_fit(
    Room* room, int rank, int homes, int number, int piles, int slack, int unplaced
) noexcept nogil:
    """Choose the next rank's copies home for this suit and the rest, which `homes` then has.

    `slack` counts the piles to spare beyond `to_come`. `unplaced` counts the loose cards, less the
    cards that could bear them.
    """
    room.work += 1
    if number == 4:
        return unplaced <= slack and ranks_fit(room, rank + 1, homes, piles - max(unplaced, 0))
    cdef const SuitRoom* suit = room.suits[number]
    cdef int home = copies_at(homes, number), base = room.bases[number], after, heads, needed, cost
    for after in range(2 if rank == RANKS - 1 else home, -1, -1):
        heads = heads_at(suit, rank, home, after)
        needed = max(heads - suit.loose[rank][home], 0)
        cost = needed + suit.to_come[base][rank + 1][after] - suit.to_come[base][rank][home]
        if cost <= slack and suits_fit(
            room, rank, homes ^ (home ^ after) << 2 * number, number + 1,
            piles - needed, slack - cost, unplaced + heads - needed,
        ):
            return True
    return False


cdef inline bint bases_fit(Room* room, int number, int homes, int piles, int slack) noexcept nogil:
    if number == 4:
        room.work += 8
        memset(room.too_few, 0, sizeof(room.too_few))
        return ranks_fit(room, 0, homes, piles)
    cdef const SuitRoom* suit = room.suits[number]
    cdef int base, left
    for base in range(suit.most[0], suit.least[0] - 1, -1):
        room.bases[number] = base
        left = slack - (suit.to_come[base][0][base] - suit.piles)
        if left >= 0 and bases_fit(room, number + 1, homes | base << 2 * number, piles, left):
            return True
    return False


cdef inline bint holdings_fit(Room* room, int piles) noexcept nogil:
    cdef u64 mixed = piles
    cdef int number, runs = 0, slack = piles
    for number in range(4):
        runs += room.suits[number].runs
        slack -= room.suits[number].piles
    if runs <= piles or slack < 0:
        return slack >= 0
    for number in range(4):
        mixed = mix_bits(mixed + room.suits[number].holding)
    cdef CachedFit* moment = &room.moments[mixed % MOMENTS]
    cdef bint is_known = moment.piles == piles
    for number in range(4):
        is_known &= moment.holdings[number] == room.suits[number].holding
        moment.holdings[number] = room.suits[number].holding
    if not is_known:
        moment.piles, moment.fits = piles, bases_fit(room, 0, 0, piles, slack)
    return moment.fits


cdef inline u64 one_copy(const State* state, int card) noexcept nogil:
    return bit(2 * (((card & 15) + RANKS - state.base) % RANKS))


cdef inline bint lacks_room(const State* state, Room* room) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 holdings[4]
    cdef u64 homes
    cdef int suit, pile, place, card, lower, one, other
    cdef int piles = rules.end_tableau - rules.first_tableau, stock = state.size[rules.stock]
    room.work = 0
    if state.redeals or not state.size[rules.waste]:
        return False
    room.has_loose = rules.uncovering_sources != 0
    for suit in range(4):
        homes = rules.suit_homes[suit]
        one, other = state.size[lowest_bit(homes)], state.size[lowest_bit(homes & homes - 1)]
        holdings[suit] = <u64>(max(one, other) | min(one, other) << 4) << HEIGHTS_AT | bit(IN_USE)
    for pile in range(rules.first_tableau, rules.end_tableau):
        for place in range(1, state.size[pile] + 1):
            card, lower = state.cards[pile][place], state.cards[pile][place - 1]
            holdings[card >> 4] += one_copy(state, card)
            if place > 1 and lower != (card & 48) + ((card & 15) + 1) % RANKS:
                if not (room.has_loose and (lower & 15) == ((card & 15) + 1) % RANKS):
                    return False
                holdings[card >> 4] += one_copy(state, card) << LOOSE_AT
    for suit in range(4):
        hold(room, suit, holdings[suit])
    for place in range(state.size[rules.waste], 0, -1):
        card = state.cards[rules.waste][place] & FACE
        while True:
            holdings[card >> 4] += one_copy(state, card)
            hold(room, card >> 4, holdings[card >> 4])
            if holdings_fit(room, piles):
                break
            if not stock:
                return True
            card = state.cards[rules.stock][stock] & FACE
            stock -= 1
    return False
