# A position, its Zobrist key, its packed form, and the test for a win.
#
# Each card has a key, mixed from its name and the key of what it lies on, down to a key of the
# pile. The position's key is their sum, and is updated as cards move. Interchangeable piles share a
# key, so their order is ignored. An *ordered stock* is a stock together with its waste, where the
# two only ever lose cards and keep their order. There the key need only say which cards are left.

from libc.string cimport memcpy, memset

from ..tables.constants cimport (
    COLLECT_SUITS, MOST_CARDS, MOST_PILES, NO_CARD, START_AFTER_LEFT, WIN_FOUNDATIONS,
    WIN_ONE_PILE, WIN_ROWS, WIN_TABLEAU,
)
from .bits cimport FACE, i64, lowest_bit, u32, u64, u8
from .memory cimport Arena, MemoryBudget, allocate
from .rules cimport DRAW, KernelPile, Phase, Rules, higher_in_suit
from .transpositions cimport Key, minus, mix_keys, plus, random_key

cdef enum:
    DEPTH = MOST_CARDS + 4  # A pile's arrays have this many places.
    HEADING = 12  # A packed position begins with this many bytes that belong to no pile.
    # This is the most bytes that a packed position takes.
    PACKED = HEADING + 2 * MOST_PILES + MOST_CARDS


cdef struct Move:
    u8 kind
    u8 source
    u8 target
    u8 count


cdef struct Step:  # a move as a record names it
    u8 kind
    u8 source
    u8 target
    u8 card


cdef struct State:
    const Rules* rules
    const Phase* phase
    Key key
    i64 redeals  # -1 is unlimited
    # Where redeals shuffle, this has the pack in the order of each, from the last redeal back. An
    # order takes MOST_CARDS bytes, and a card's top two bits are its number among its twins.
    const u8* orders
    int passes  # redeals made, for the best-first search's stages alone
    int home  # This counts the cards on the foundations.
    int base  # This is the base rank, or 0 in a game that has none.
    bint ended
    u8 size[MOST_PILES]
    u8 hidden[MOST_PILES]  # the place of the top face-down card
    # These three are for taking full suits back. They have the foundation filled last, and for each
    # foundation the one filled before it and the pile that its suit came from.
    u8 filled_last
    u8 filled_before[MOST_PILES]
    u8 origin[MOST_PILES]
    u8 cards[MOST_PILES][DEPTH]  # A pile's bottom card is at place 1, and place 0 holds NO_CARD.
    Key keys[MOST_PILES][DEPTH]  # allocated only for the piles that the game has


cdef inline State* new_state(MemoryBudget* budget, Arena* arena, const Rules* rules) noexcept nogil:
    cdef int pile
    cdef size_t unused = (MOST_PILES - rules.pile_count) * DEPTH * sizeof(Key)
    cdef State* state = <State*>allocate(budget, arena, sizeof(State) - unused)
    if state:
        state.rules, state.filled_last = rules, 0
        memset(state.size, 0, MOST_PILES)
        memset(state.hidden, 0, MOST_PILES)
        for pile in range(rules.pile_count):
            state.cards[pile][0] = NO_CARD
    return state


cdef inline int top(const State* state, int pile) noexcept nogil:
    return state.cards[pile][state.size[pile]] & FACE


cdef inline bint in_tableau(const Rules* rules, int pile) noexcept nogil:
    return rules.first_tableau <= pile < rules.end_tableau


cdef inline bint in_ordered_stock(const Rules* rules, int pile) noexcept nogil:
    return rules.ordered_stock and (pile == rules.waste or pile == rules.stock)


cdef inline bint follows(const Rules* rules, int pile, int lower, int upper) noexcept nogil:
    """Whether two cards are in order, for a run that leaves this pile."""
    return rules.takes[rules.piles[pile].run_takes][lower] >> upper & 1


cdef inline bint is_face_up_row(const Rules* rules, int pile, int place) noexcept nogil:
    return place < 64 and rules.piles[pile].face_up >> place & 1


cdef inline Key top_key(const State* state, int pile, int place, int card) noexcept nogil:
    """Return a card's key on a foundation that is known by its height and top card alone."""
    cdef const Rules* rules = state.rules
    cdef Key key, own = state.keys[pile][0]
    if rules.one_heap:
        return Key(0, 0)
    key = mix_keys(plus(own, rules.waste_keys[place + 1]), rules.card_keys[card])
    if not place:
        return key
    card = state.cards[pile][place]  # whose key this one cancels
    return minus(key, mix_keys(plus(own, rules.waste_keys[place]), rules.card_keys[card]))


cdef inline Key key_on(const State* state, int pile, int place, int card) noexcept nogil:
    """Return the key that a card has when it lies on the card at `place`, or at 0 on no card."""
    cdef const Rules* rules = state.rules
    cdef Key beneath = state.keys[pile][place]
    cdef int lower
    if rules.keyed_apart >> pile & 1:
        if pile < rules.homes:
            return top_key(state, pile, place, card)
        lower = state.cards[pile][place]
        if place > state.hidden[pile] and follows(rules, pile, lower, card):
            beneath = rules.kin_keys[lower]
    if <u32>(place - 1) < state.hidden[pile] and not is_face_up_row(rules, pile, place):
        beneath = plus(beneath, rules.hidden_key)
    return mix_keys(beneath, rules.card_keys[card])


cdef inline void put(State* state, int pile, int card) noexcept nogil:
    cdef int place = state.size[pile]
    cdef Key key
    if in_ordered_stock(state.rules, pile):
        key = state.rules.stock_keys[card]
    else:
        card &= FACE
        key = key_on(state, pile, place, card)
        state.keys[pile][place + 1] = key
    state.key = plus(state.key, key)
    state.home += state.rules.piles[pile].is_home
    state.cards[pile][place + 1] = card
    state.size[pile] = place + 1


cdef inline int lift(State* state, int pile) noexcept nogil:
    cdef int place = state.size[pile]
    cdef int card = state.cards[pile][place]
    if in_ordered_stock(state.rules, pile):
        state.key = minus(state.key, state.rules.stock_keys[card])
    else:
        state.key = minus(state.key, state.keys[pile][place])
    state.home -= state.rules.piles[pile].is_home
    state.size[pile] = place - 1
    return card


cdef inline void follow_stock(State* state) noexcept nogil:
    """Set the phase, in a game whose second phase begins when the stock is empty."""
    if state.rules.by_stock:
        state.phase = &state.rules.phases[not state.size[state.rules.stock]]


cdef inline void recompute(State* state) noexcept nogil:
    """Work out the phase, the count of cards home and every key from the cards alone."""
    cdef const Rules* rules = state.rules
    cdef int pile, place
    cdef Key key, total = Key(0, 0)
    # Turning the waste leaves the keys alone, so a game with an ordered stock has only one phase.
    state.phase = &rules.phases[state.redeals == 0 and not rules.ordered_stock]
    cdef const u8* like = &rules.phases[rules.by_stock or state.phase != rules.phases].like[0]
    follow_stock(state)
    state.home = 0
    for pile in range(rules.homes):
        state.home += state.size[pile]
    for pile in range(rules.pile_count):
        if in_ordered_stock(rules, pile):
            for place in range(state.size[pile]):
                total = plus(total, rules.stock_keys[state.cards[pile][place + 1]])
            continue
        state.keys[pile][0] = rules.pile_keys[like[pile]]
        if rules.line_of_tops:
            if state.size[pile]:
                key = mix_keys(state.keys[pile][0], rules.card_keys[top(state, pile)])
                total = plus(total, key)
            continue
        for place in range(state.size[pile]):
            key = key_on(state, pile, place, state.cards[pile][place + 1])
            state.keys[pile][place + 1] = key
            total = plus(total, key)
    state.key = total


cdef inline bint has_ample_redeals(i64 redeals, int cards) noexcept nogil:
    """Whether the redeals cannot run out.

    Under lazy draws, each redeal is followed by the play of one of the ordered stock's `cards`.
    """
    return redeals < 0 or redeals >= cards


cdef inline Key redeal_key(const Rules* rules, i64 redeals) noexcept nogil:
    return rules.redeal_keys[redeals + 1] if redeals < 127 else random_key(1000 + redeals)


cdef inline Key draw_key(const Rules* rules, i64 redeals, int waste, int stock) noexcept nogil:
    """Return the part of the key that stands for the redeals left and the size of the waste."""
    if rules.lazy and has_ample_redeals(redeals, waste + stock):
        redeals = -1
        # Draws and a redeal lead from each of these wastes to every other.
        if not stock or waste % rules.actions[DRAW].number == 0:
            waste = 0
    return plus(redeal_key(rules, redeals), rules.waste_keys[waste])


cdef inline Key placed(const State* state, int pile, Key top) noexcept nogil:
    """Return what a pile with this key on top adds to `order_key`."""
    cdef Key factor = state.rules.place_keys[pile]
    return Key(top.low * factor.low, top.high * factor.high)


cdef inline Key order_key(const State* state) noexcept nogil:
    """Return the key that tells apart the piles which will be alike after the last row.

    They are keyed as alike all along, because working out every key again at that row would take
    most of the search.
    """
    cdef Key key = Key(0, 0)
    cdef u64 piles = state.phase.ordered
    cdef int pile
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        key = plus(key, placed(state, pile, state.keys[pile][state.size[pile]]))
    return key


cdef inline Key zobrist_key(const State* state) noexcept nogil:
    cdef const Rules* rules = state.rules
    if state.phase.ordered:
        return plus(state.key, order_key(state))
    if rules.ordered_stock:
        return plus(
            state.key,
            draw_key(rules, state.redeals, state.size[rules.waste], state.size[rules.stock]),
        )
    if state.ended:
        return plus(plus(state.key, rules.ended_key), redeal_key(rules, state.redeals))
    return plus(state.key, redeal_key(rules, state.redeals))


cdef inline size_t packed_size(const Rules* rules) noexcept nogil:
    return HEADING + 2 * rules.pile_count + MOST_CARDS


cdef inline void pack(const State* state, u8* packed) noexcept nogil:
    cdef int pile, piles = state.rules.pile_count
    packed[0] = state.base
    packed[1] = state.ended
    packed[2] = min(state.passes, 255)
    if state.rules.shuffles:
        packed[3] = state.redeals
        memcpy(packed + 4, &state.orders, sizeof(state.orders))
    else:
        memcpy(packed + 4, &state.redeals, sizeof(i64))
    packed += HEADING
    for pile in range(piles):
        packed[0] = state.size[pile]
        packed[1] = state.hidden[pile]
        memcpy(packed + 2, &state.cards[pile][1], packed[0])
        packed += 2 + packed[0]


cdef inline void lay_out(State* state, const u8* packed) noexcept nogil:
    """Read a packed position's cards into a state, but leave its keys and phase out of date."""
    cdef int pile, piles = state.rules.pile_count
    state.base = packed[0]
    state.ended = packed[1]
    state.passes = packed[2]
    if state.rules.shuffles:
        state.redeals = packed[3]
        memcpy(&state.orders, packed + 4, sizeof(state.orders))
    else:
        memcpy(&state.redeals, packed + 4, sizeof(i64))
    packed += HEADING
    for pile in range(piles):
        state.size[pile] = packed[0]
        state.hidden[pile] = packed[1]
        memcpy(&state.cards[pile][1], packed + 2, packed[0])
        packed += 2 + packed[0]


cdef inline void unpack(State* state, const u8* packed) noexcept nogil:
    lay_out(state, packed)
    recompute(state)


cdef inline void copy_cards(State* state, const State* other) noexcept nogil:
    """Give a state the position of another, which may be under other prunings."""
    cdef u8 packed[PACKED]
    pack(other, packed)
    unpack(state, packed)


cdef inline bint follows_left(const State* state, int pile) noexcept nogil:
    """Whether a card of a row with gaps may start that row, or else follows the one on its left."""
    cdef const KernelPile* kind = &state.rules.piles[pile]
    cdef int left = NO_CARD if kind.start != START_AFTER_LEFT else top(state, kind.mate)
    return state.rules.takes[kind.takes][left] >> top(state, pile) & 1


cdef inline bint is_arranged(const State* state) noexcept nogil:
    """Whether the stock is empty, and the tableau is one pile or is in sequence, as it must be."""
    cdef const Rules* rules = state.rules
    cdef int pile, piles = 0
    for pile in range(rules.first_tableau, rules.end_tableau):
        if state.size[pile]:
            piles += 1
            if piles > 1 if rules.win == WIN_ONE_PILE else not follows_left(state, pile):
                return False
    return rules.stock < 0 or not state.size[rules.stock]


cdef inline bint is_won(const State* state) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int pile, couples = 0
    if rules.win == WIN_FOUNDATIONS:
        return state.home == rules.full and (rules.stock < 0 or not state.size[rules.stock])
    if rules.win == WIN_TABLEAU:
        for pile in range(rules.first_tableau, rules.end_tableau):
            if state.size[pile]:
                return False
        return True
    if rules.win == WIN_ONE_PILE or rules.win == WIN_ROWS:
        return is_arranged(state)
    if not state.ended:
        return False
    for pile in range(rules.first_tableau, rules.end_tableau):
        if state.size[pile] == 2:
            couples += state.cards[pile][1] >> 4 == state.cards[pile][2] >> 4
    return couples >= rules.couples


cdef inline int cards_in_suit(const State* state) noexcept nogil:
    """Count the cards of the tableau that lie on the next higher card of their suit."""
    cdef const u8* cards
    cdef int pile, place, count = 0
    for pile in range(state.rules.first_tableau, state.rules.end_tableau):
        cards = state.cards[pile]
        for place in range(state.hidden[pile] + 1, state.size[pile]):
            count += cards[place] == higher_in_suit(state.rules, cards[place + 1])
    return count


cdef inline int progress_of(const State* state) noexcept nogil:
    """Count the cards that are home, or built in suit, or cleared, as the game's goal asks."""
    cdef int pile, count = 0
    if state.rules.win == WIN_TABLEAU:
        for pile in range(state.rules.pile_count):
            count += 0 if in_tableau(state.rules, pile) else state.size[pile]
        return count
    return state.home + (cards_in_suit(state) if state.rules.collect == COLLECT_SUITS else 0)
