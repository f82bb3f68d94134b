# The features of a view where each foundation takes ranks in a sequence of its own, suits do not
# count, and a card that is laid down leaves only for a foundation.
#
# A rank's *wait* on a foundation is the number of cards that must go there before it can. A
# *rehearsal* sends every laid card home, as if each unseen card came just when it was wanted. Run
# forwards, it gives each laid card its first use. Run backwards from the win, it gives each its
# last, and so counts the unseen cards that will have to be laid down too.

from libc.string cimport memcpy, memset

from ....solver.core.bits cimport FACE, RANKS, lowest_bit, u64, u8
from ....solver.core.legality cimport accepts
from ....solver.core.position cimport State, top
from ....solver.core.rules cimport Rules
from ....solver.tables.constants cimport MOST_CARDS, MOST_PILES, NO_CARD, UNKNOWN_CARD
from ..inputs cimport *

cdef enum:
    NOT_NEEDED = 255
    NEAR = 5  # A card is compared with so many of those beneath it.
    NO_GAP = 6


cdef struct Sequences:
    int homes
    u8 length[MOST_PILES]
    u8 ranks[MOST_PILES][MOST_CARDS]  # These are the ranks that each foundation still needs.
    u8 wait[MOST_PILES][16]
    u8 soonest[16]
    u8 latest[16]
    u8 needed[16]
    u8 unseen[16]


cdef struct Order:  # how a rank lies on another
    int before  # So many foundations need it before the other.
    int after
    int gap  # The other follows it by so many cards at the least, and NO_GAP if it never does.


cdef inline void find_sequences(const State* state, Sequences* found) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int home, at, rank, room
    cdef u64 cards
    found.homes = rules.homes
    memset(found.soonest, NOT_NEEDED, 16)
    memset(found.latest, 0, 16)
    memset(found.needed, 0, 16)
    for home in range(rules.homes):
        memset(found.wait[home], NOT_NEEDED, 16)
        room = min(rules.piles[home].capacity - state.size[home], MOST_CARDS)
        cards, at = accepts(state, home) & rules.pack, 0
        while cards and at < room:
            found.ranks[home][at] = rank = lowest_bit(cards) & 15
            found.wait[home][rank] = min(<int>found.wait[home][rank], at)
            found.soonest[rank] = min(<int>found.soonest[rank], at)
            found.latest[rank] = max(<int>found.latest[rank], at)
            found.needed[rank] += 1
            cards = rules.takes[rules.piles[home].takes][lowest_bit(cards)] & rules.pack
            at += 1
        found.length[home] = at


cdef inline Order order_of(const Sequences* found, int upper, int lower) noexcept nogil:
    cdef Order order = Order(0, 0, NO_GAP)
    cdef int home, gap
    for home in range(found.homes):
        if found.wait[home][upper] != NOT_NEEDED and found.wait[home][lower] != NOT_NEEDED:
            gap = found.wait[home][lower] - found.wait[home][upper]
            order.before += gap > 0
            order.after += gap < 0
            if gap > 0:
                order.gap = min(order.gap, gap - 1, NO_GAP - 1)
    return order


cdef inline int centred(int difference) noexcept nogil:
    return min(max(difference + 10, 0), 20)


cdef inline void rehearse(
    const State* state, const Sequences* found, bint backwards, Features* features
) noexcept nogil:
    """Play the laid card that needs the fewest unseen ones, again and again.

    Where none can go, one is set aside as *stuck*, and may then be played at any time.
    """
    cdef const Rules* rules = state.rules
    cdef u8 left[MOST_PILES]
    cdef u8 played[MOST_PILES]
    cdef u8 spare[16]
    cdef u8 offering[16]  # For each rank on offer, this is the longest pile that offers it.
    cdef int pile, home, rank, at, end, offered, longest, cost, best, used = 0, stuck = 0
    memcpy(left, state.size, MOST_PILES)
    memcpy(spare, found.unseen, 16)
    memset(played, 0, MOST_PILES)
    while True:
        offered, longest = 0, -1
        for pile in range(rules.homes, rules.pile_count):
            if left[pile] and pile != rules.stock:
                at = state.size[pile] + 1 - left[pile] if backwards else left[pile]
                rank = state.cards[pile][at] & 15
                if not offered >> rank & 1 or left[pile] > left[offering[rank]]:
                    offering[rank] = pile
                offered |= 1 << rank
                if longest < 0 or left[pile] > left[offering[longest]]:
                    longest = rank
        if not offered:
            break
        cost, best = NOT_NEEDED, -1
        for home in range(found.homes):
            end = found.length[home] - 1
            for at in range(played[home], min(end + 1, played[home] + cost)):
                rank = found.ranks[home][end - at if backwards else at]
                if offered >> rank & 1:
                    cost, best = at - played[home], home
                    break
                if not spare[rank]:
                    break
        if best < 0:
            left[offering[longest]] -= 1
            spare[longest] += 1
            stuck += 1
            continue
        end = found.length[best] - 1
        for at in range(played[best], played[best] + cost + 1):
            rank = found.ranks[best][end - at if backwards else at]
            spare[rank] -= spare[rank] > 0 and not offered >> rank & 1
        played[best] += cost + 1
        used += cost
        left[offering[rank]] -= 1
        add_rehearsed_card(features, backwards, cost, left[offering[rank]], used // 4)
    add_rehearsed_unseen(features, backwards, used, features.stage)
    add_rehearsed_stuck(features, backwards, stuck, features.stage)


cdef inline void add_laid_cards(
    const State* state, const Sequences* found, int pile, Features* features
) noexcept nogil:
    cdef int size = state.size[pile], place, below, rank, lower
    cdef bint in_cell = state.rules.cells >> pile & 1
    cdef Order order
    for place in range(1, size + 1):
        rank = state.cards[pile][place] & 15
        if rank == UNKNOWN_CARD:
            continue
        add_held_waits(features, in_cell, found.soonest[rank], found.latest[rank])
        add_held_rank(features, in_cell, rank, found.soonest[rank], found.unseen[rank])
        add_held_depth(features, size - place, found.soonest[rank], found.unseen[rank])
        add_held_place(features, in_cell, rank, place - 1, features.stage // 2)
        for below in range(max(place - NEAR, 1), place):
            lower = state.cards[pile][below] & 15
            order = order_of(found, rank, lower)
            add_held_order(
                features, place - below - 1, order.before, order.after, found.unseen[lower]
            )
            add_held_timing(
                features, place - below - 1, centred(found.latest[lower] - found.latest[rank]),
                centred(found.latest[lower] - found.soonest[rank]) // 3,
            )
            if below == place - 1:
                add_held_on(features, rank, lower, order.gap // 2)
                add_held_gap(features, order.gap, found.needed[rank], found.needed[lower])


cdef inline void find_sequence_features(
    const State* state, const u8* pack, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef Sequences found
    cdef int pile, place, rank, gap, unseen = 0, spaces = 0, latest = 0, laid = 0
    find_sequences(state, &found)
    for rank in range(16):
        found.unseen[rank] = pack[rank] + pack[16 + rank] + pack[32 + rank] + pack[48 + rank]
    for pile in range(rules.pile_count):
        for place in range(1, state.size[pile] + 1):
            rank = state.cards[pile][place] & 15
            unseen += rank == UNKNOWN_CARD
            # A card that shows on the stock is as free to go anywhere as an unseen one.
            found.unseen[rank] -= pile != rules.stock
    features.count, features.shape = 0, state.home
    features.stage = min(unseen * OUTPUTS // pack[NO_CARD], OUTPUTS - 1)
    for pile in range(rules.homes):
        add_sequence_left(features, pile, found.length[pile], features.stage)
    for pile in range(rules.homes, rules.pile_count):
        rank = top(state, pile) & 15
        if pile == rules.stock:
            if rank < RANKS:
                add_sequence_in_hand(features, found.soonest[rank])
        elif state.size[pile]:
            add_laid_cards(state, &found, pile, features)
            add_sequence_top(features, found.latest[rank], state.size[pile], features.stage // 2)
            latest, laid = max(latest, <int>found.latest[rank]), laid + state.size[pile]
        else:
            spaces += pile != rules.waste
    for rank in range(RANKS):
        if found.unseen[rank]:
            gap = NO_GAP
            for pile in range(rules.homes, rules.pile_count):
                if state.size[pile] and pile != rules.stock and not rules.cells >> pile & 1:
                    gap = min(gap, order_of(&found, rank, top(state, pile) & 15).gap)
            add_coming_place(features, found.unseen[rank] - 1, found.soonest[rank], gap, spaces)
            add_coming_rank(features, rank, found.unseen[rank] - 1, found.soonest[rank], spaces)
    rehearse(state, &found, False, features)
    rehearse(state, &found, True, features)
    add_sequence_room(features, spaces, latest, features.stage)
    add_sequence_laid(features, laid, features.stage)
    add_sequence_level(features, unseen)
