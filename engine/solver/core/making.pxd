# Makes and unmakes a move, and works out the Zobrist key that a move would lead to.

from libc.string cimport memcpy, memset

from ..tables.constants cimport (
    COLLECT_PAIRS, COLLECT_SUITS, EFFECT_BOTTOM_TO_TOP, EFFECT_CLOSE_UP, EFFECT_IN_ROUNDS,
    EFFECT_IN_TURNS, EFFECT_RESTOCK, EFFECT_TO_EACH_PILE, EFFECT_TO_PILE, EFFECT_TURN_WASTE,
    EFFECT_WITH_GAPS, MORE_REFILLS, MOST_CARDS, START_AFTER_LEFT,
)
from .bits cimport FACE, i64, u8
from .legality cimport has_full_suit, home_for, stock_card
from .memory cimport Buffer, MemoryBudget, extend, release, reserve, retract
from .position cimport (
    PACKED, Move, State, Step, draw_key, follow_stock, follows_left, in_tableau, is_face_up_row,
    key_on, lay_out, lift, pack, packed_size, placed, put, recompute, unpack, zobrist_key,
)
from .rules cimport (
    CARD, DRAW, DRAW_TO, PAIR, REDEAL, REDEAL_TO, SHIFT, KernelAction, KernelRoute, Rules, route_of,
)
from .transpositions cimport Key, minus, plus


cdef struct Undo:  # what taking a move back needs
    Move move
    u8 card  # This is the card moved, with any TWIN mark that it had in the source.
    # This is the size that the waste had. For a draw of a row, or to a pile outside an ordered
    # stock, it is the size that the stock had.
    u8 waste
    # This is the pile to which a shift or a sorting draw sent its card. For a pair, it is the other
    # card.
    u8 home
    u8 marks  # These bits record what else the move did, and are listed below.

cdef enum:
    TURNED_UP = 1
    REFILLED = 2
    REFILL_TURNED_UP = 4
    PARTNER = 3  # The three marks above are shifted by this many bits for a pair's other pile.
    FULL_SUIT = 8  # In a game of full suits, this is added to the marks for each suit that left.
    UNCOVERED = 128  # This bit of `State.origin` says that a card turned up when the suit left.


cdef struct Journal:  # A journal holds what is needed to take back each move made.
    Buffer undo
    Buffer snapshots  # This holds the packed position before each move that gathers the cards.


cdef inline void seek(State* state, int waste) noexcept nogil:
    """Move cards between an ordered stock and its waste until the waste has `waste` cards."""
    cdef const Rules* rules = state.rules
    cdef u8* drawn = state.cards[rules.waste]
    cdef u8* stock = state.cards[rules.stock]
    cdef int place, now = state.size[rules.waste]
    cdef int total = now + state.size[rules.stock]
    for place in range(now, waste):
        drawn[place + 1] = stock[total - place]
    for place in range(waste, now):
        stock[total - place] = drawn[place + 1]
    state.size[rules.waste] = waste
    state.size[rules.stock] = total - waste


cdef inline void count_redeal(State* state, int redeals) noexcept nogil:
    state.passes += redeals
    if state.redeals >= 0:
        state.redeals -= redeals


cdef inline void carry(State* state, int source, int target, int count) noexcept nogil:
    cdef int place, foot = state.size[source] - count + 1
    for place in range(count):
        lift(state, source)
    for place in range(foot, foot + count):
        put(state, target, state.cards[source][place])


cdef inline bint turn_up(State* state, int pile) noexcept nogil:
    """Turn up the top card if it is face down. Setting `hidden` to the pile's size undoes this."""
    if not 0 < state.size[pile] == state.hidden[pile]:
        return False
    state.hidden[pile] -= 1
    while is_face_up_row(state.rules, pile, state.hidden[pile]):
        state.hidden[pile] -= 1
    return True


cdef inline int refill(State* state, int source, int target) noexcept nogil:
    """Fill the source if it is empty, and return the marks that record this."""
    cdef int pile = route_of(state.rules, source, target).refill
    if state.size[source] or pile < 0 or not state.size[pile]:
        return 0
    put(state, source, lift(state, pile))
    return REFILLED | REFILL_TURNED_UP * turn_up(state, pile)


cdef inline void unfill(State* state, int source, int target, int marks) noexcept nogil:
    """Take back what `refill` did."""
    cdef int pile
    if marks & REFILLED:
        pile = route_of(state.rules, source, target).refill
        if marks & REFILL_TURNED_UP:
            state.hidden[pile] = state.size[pile]
        put(state, pile, lift(state, source))


cdef inline void move_cards(State* state, Undo* undo, int target, int count) noexcept nogil:
    cdef int source = undo.move.source
    undo.card = state.cards[source][state.size[source]]
    if count == 1:
        put(state, target, lift(state, source))
    else:
        carry(state, source, target, count)
    undo.marks = turn_up(state, source) if state.size[source] else refill(state, source, target)


cdef inline void return_cards(State* state, const Undo* undo, int target, int count) noexcept nogil:
    cdef int source = undo.move.source
    unfill(state, source, target, undo.marks)
    if undo.marks & TURNED_UP:
        state.hidden[source] = state.size[source]
    if count == 1:
        lift(state, target)
        put(state, source, undo.card)
    else:
        carry(state, target, source, count)


cdef inline bint is_pair(const Rules* rules, Move move) noexcept nogil:
    return rules.collect == COLLECT_PAIRS and move.target >= rules.homes


cdef inline void remove_pair(State* state, Undo* undo) noexcept nogil:
    cdef int source = undo.move.source, target = undo.move.target
    undo.card, undo.home = lift(state, source), lift(state, target)
    put(state, 0, undo.card)
    put(state, 0, undo.home)
    undo.marks = turn_up(state, source) | turn_up(state, target) << PARTNER
    undo.marks |= refill(state, source, target)
    undo.marks |= refill(state, target, source) << PARTNER


cdef inline void return_pair(State* state, const Undo* undo) noexcept nogil:
    cdef int source = undo.move.source, target = undo.move.target
    unfill(state, target, source, undo.marks >> PARTNER)
    unfill(state, source, target, undo.marks)
    if undo.marks & TURNED_UP:
        state.hidden[source] = state.size[source]
    if undo.marks >> PARTNER & TURNED_UP:
        state.hidden[target] = state.size[target]
    lift(state, 0)
    lift(state, 0)
    put(state, target, undo.home)
    put(state, source, undo.card)


cdef inline void remove_full_suits(State* state, Undo* undo) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int pile, home, length = rules.piles[0].capacity
    for pile in range(rules.first_tableau, rules.end_tableau):
        while has_full_suit(state, pile, length):
            home = 0
            while home < rules.homes and state.size[home]:
                home += 1
            if home == rules.homes:
                return
            carry(state, pile, home, rules.piles[home].capacity)
            state.origin[home] = pile | UNCOVERED * turn_up(state, pile)
            state.filled_before[home], state.filled_last = state.filled_last, home
            undo.marks += FULL_SUIT


cdef inline void return_full_suits(State* state, const Undo* undo) noexcept nogil:
    cdef int pile, home, suit
    for suit in range(undo.marks // FULL_SUIT):
        home = state.filled_last
        pile, state.filled_last = state.origin[home] & ~UNCOVERED, state.filled_before[home]
        if state.origin[home] & UNCOVERED:
            state.hidden[pile] = state.size[pile]
        carry(state, home, pile, state.size[home])


cdef inline int first_space(const State* state) noexcept nogil:
    cdef int pile
    for pile in range(state.rules.first_tableau, state.rules.end_tableau):
        if not state.size[pile]:
            return pile
    return -1


cdef inline void draw(State* state, Undo* undo) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const KernelAction* action = &rules.actions[DRAW]
    cdef int pile, card, stock = state.size[rules.stock]
    if action.effect == EFFECT_TO_EACH_PILE:
        undo.waste = stock
        for pile in range(min(rules.row_count, stock)):
            put(state, rules.row[pile], lift(state, rules.stock))
        return
    if action.effect == EFFECT_TO_PILE and not rules.ordered_stock:
        undo.waste = stock
        for card in range(min(action.number, stock)):
            put(state, action.pile, lift(state, rules.stock))
        return
    undo.waste = state.size[rules.waste]
    if rules.ordered_stock:
        seek(state, undo.waste + min(action.number, stock))
        return
    card = lift(state, rules.stock)
    pile = first_space(state) if action.starters >> card & 1 else -1
    undo.home = pile if pile >= 0 else action.pile if action.aside >> card & 1 else rules.waste
    put(state, undo.home, card)
    if pile >= 0:
        carry(state, rules.waste, pile, undo.waste)


cdef inline void undraw(State* state, const Undo* undo) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int dealt, effect = rules.actions[DRAW].effect
    if rules.ordered_stock:
        seek(state, undo.waste)
    elif effect == EFFECT_TO_PILE:
        while state.size[rules.stock] < undo.waste:
            put(state, rules.stock, lift(state, rules.actions[DRAW].pile))
    elif effect == EFFECT_TO_EACH_PILE:
        for dealt in range(undo.waste - state.size[rules.stock], 0, -1):
            put(state, rules.stock, lift(state, rules.row[dealt - 1]))
    else:
        if rules.first_tableau <= undo.home < rules.end_tableau:
            carry(state, undo.home, rules.waste, undo.waste)
        put(state, rules.stock, lift(state, undo.home))


cdef inline void lay(State* state, int pile, int card) noexcept nogil:
    state.size[pile] += 1
    state.cards[pile][state.size[pile]] = card


cdef inline int gather(State* state, int pile, u8* hand, bint top_first) noexcept nogil:
    cdef int place, size = state.size[pile]
    for place in range(size):
        hand[place] = state.cards[pile][size - place if top_first else place + 1]
    state.size[pile] = 0
    return size


cdef inline void shuffle(const State* state, u8* hand, int held) noexcept nogil:
    """Put the cards that a redeal has gathered in that redeal's order."""
    cdef const u8* order = state.orders + (state.redeals - 1) * MOST_CARDS
    cdef u8 copies[64]
    cdef int place
    memset(copies, 0, sizeof(copies))
    for place in range(held):
        copies[hand[place]] += 1
    place = 0
    while place < held:
        hand[place] = order[0] & FACE
        place += order[0] >> 6 < copies[order[0] & FACE]
        order += 1


cdef inline void deal_with_gaps(State* state, const KernelAction* action) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u8 hand[MOST_CARDS]
    cdef u8 places[MOST_CARDS]
    cdef int pile, place, held = 0, count = 0
    cdef bint stays = False, after_sequence
    for pile in range(rules.first_tableau, rules.end_tableau):
        after_sequence = stays or rules.piles[pile].start != START_AFTER_LEFT
        stays = after_sequence and follows_left(state, pile)
        if not stays:
            held += gather(state, pile, hand + held, False)
            places[count] = pile
            count += not after_sequence
    if action.shuffles:
        shuffle(state, hand, held)
    for place in range(min(held, count)):
        lay(state, places[place], hand[place])


cdef inline void close_up(State* state) noexcept nogil:
    """Move the tableau's piles along to close its spaces, and leave the keys out of date."""
    cdef int pile, size, kept = state.rules.first_tableau
    for pile in range(kept, state.rules.end_tableau):
        size = state.size[pile]
        if size and kept < pile:
            memcpy(&state.cards[kept][1], &state.cards[pile][1], size)
            state.size[kept], state.size[pile] = size, 0
        kept += size > 0


cdef inline void fill_from(State* state, int pile, int giver) noexcept nogil:
    """Fill a pile if it is empty, and if the giver is a pile that has a card."""
    if giver >= 0 and state.size[giver] and not state.size[pile]:
        lay(state, pile, lift(state, giver) & FACE)
        turn_up(state, giver)


cdef inline void settle(State* state, int source, int target) noexcept nogil:
    """Close up or fill the source of a move, if that has left it empty."""
    cdef const Rules* rules = state.rules
    cdef const KernelRoute* route = route_of(rules, source, target)
    cdef int pile, at, first = source, end = source + 1
    if state.size[source]:
        return
    if rules.closes_up and in_tableau(rules, source):
        close_up(state)
        first, end = rules.first_tableau, rules.end_tableau
    for pile in range(first, end if route.refill >= 0 else 0):
        fill_from(state, pile, route.refill)
        for at in range(MORE_REFILLS):
            fill_from(state, pile, route.more_refills[at])


cdef inline void move_and_settle(State* state, Move move) noexcept nogil:
    """Make a card's move in a game whose piles close up, or that has several piles to refill."""
    if is_pair(state.rules, move):
        lay(state, 0, lift(state, move.source) & FACE)
        lay(state, 0, lift(state, move.target) & FACE)
        turn_up(state, move.target)
    else:
        carry(state, move.source, move.target, move.count)
    turn_up(state, move.source)
    settle(state, move.source, move.target)
    if is_pair(state.rules, move):
        settle(state, move.target, move.source)
    recompute(state)


cdef inline void deal_again(State* state, int kind) noexcept nogil:
    """Make the action `pair`, or any redeal but the turning of an ordered stock's waste."""
    cdef const Rules* rules = state.rules
    cdef const KernelAction* action = &rules.actions[kind]
    cdef u8 hand[MOST_CARDS]
    cdef int pile, place, dealt = 0, held = 0
    if action.effect == EFFECT_BOTTOM_TO_TOP:
        for pile in range(rules.first_tableau, rules.end_tableau):
            held = gather(state, pile, hand, False)
            for place in range(1, held):
                lay(state, pile, hand[place])
            if held:
                lay(state, pile, hand[0])
    elif action.effect == EFFECT_TURN_WASTE:
        held = gather(state, rules.waste, hand, True)
        for place in range(held):
            lay(state, rules.stock, hand[place])
    elif action.effect == EFFECT_RESTOCK:
        for pile in range(rules.first_tableau, rules.end_tableau):
            held += gather(state, pile, hand + held, False)
        held += gather(state, rules.waste, hand + held, False)
        for place in range(held):
            lay(state, rules.stock, hand[place])
    elif action.effect == EFFECT_WITH_GAPS:
        deal_with_gaps(state, action)
    elif action.effect == EFFECT_CLOSE_UP:
        close_up(state)
        for pile in range(rules.first_tableau, rules.end_tableau):
            fill_from(state, pile, rules.stock)
    else:
        if rules.stock >= 0:
            held = gather(state, rules.stock, hand, True)
        for pile in range(rules.first_tableau, rules.end_tableau):
            held += gather(state, pile, hand + held, action.top_first)
        if action.shuffles:
            shuffle(state, hand, held)
        if action.effect == EFFECT_IN_TURNS:
            dealt = min(held, action.number)
            for place in range(dealt):
                lay(state, rules.turns[place], hand[place])
            for pile in range(rules.first_tableau, rules.end_tableau):
                state.hidden[pile] = min(<int>rules.dealt_down[pile], max(state.size[pile] - 1, 0))
        elif action.effect == EFFECT_IN_ROUNDS:
            dealt = min(held, action.number)
            for place in range(dealt):
                lay(state, rules.first_tableau + place % action.piles, hand[place])
        else:
            dealt = min(held, action.number * action.piles)
            for place in range(dealt):
                lay(state, rules.first_tableau + place // action.number, hand[place])
        # With no stock, the checks of rules and of positions see to it that no card is left over.
        for place in range(held if rules.stock >= 0 else 0, dealt, -1):
            lay(state, rules.stock, hand[place - 1])
    if kind == PAIR:
        state.ended = True
    else:
        count_redeal(state, 1)
    recompute(state)


cdef inline bint gathers(const Rules* rules, Move move) noexcept nogil:
    """Whether the move may shift so many cards that only a copy of the position takes it back."""
    if move.kind == CARD:
        return rules.settles
    return move.kind == PAIR or (move.kind == REDEAL and not rules.ordered_stock)


cdef inline Undo make(State* state, Move move) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef Undo undo
    undo.move = move
    undo.card = undo.waste = undo.home = undo.marks = 0
    if move.kind == CARD:
        if rules.settles:
            move_and_settle(state, move)
        elif is_pair(rules, move):
            remove_pair(state, &undo)
        else:
            move_cards(state, &undo, move.target, move.count)
    elif move.kind == DRAW:
        draw(state, &undo)
    elif move.kind == SHIFT:
        carry(state, move.source, move.target, move.count)
        undo.home = home_for(state, move.source)
        move_cards(state, &undo, undo.home, 1)
    elif gathers(rules, move):
        deal_again(state, move.kind)
    else:
        undo.waste = state.size[rules.waste]
        seek(state, move.count)
        count_redeal(state, move.kind != DRAW_TO)
        if move.kind != REDEAL:
            move_cards(state, &undo, move.target, 1)
    if rules.has_after_effects:
        if rules.removes_suits:
            remove_full_suits(state, &undo)
        follow_stock(state)
    return undo


cdef inline void unmake(State* state, const Undo* undo) noexcept nogil:
    """Take back any move that does not gather the cards."""
    cdef Move move = undo.move
    if undo.marks >= FULL_SUIT and state.rules.collect == COLLECT_SUITS:
        return_full_suits(state, undo)
    if move.kind == CARD:
        if is_pair(state.rules, move):
            return_pair(state, undo)
        else:
            return_cards(state, undo, move.target, move.count)
    elif move.kind == DRAW:
        undraw(state, undo)
    elif move.kind == SHIFT:
        return_cards(state, undo, undo.home, 1)
        carry(state, move.target, move.source, move.count)
    else:
        if move.kind != REDEAL:
            return_cards(state, undo, move.target, 1)
        count_redeal(state, -(move.kind != DRAW_TO))
        seek(state, undo.waste)
    follow_stock(state)


cdef inline bint play(
    MemoryBudget* budget, Journal* journal, State* state, Move move
) noexcept nogil:
    """Make a move so that it can be taken back, if memory allows."""
    cdef size_t size
    if not reserve(budget, &journal.undo, sizeof(Undo)):
        return False
    if gathers(state.rules, move):
        size = packed_size(state.rules)
        if not reserve(budget, &journal.snapshots, size):
            return False
        pack(state, <u8*>extend(&journal.snapshots, size))
    (<Undo*>extend(&journal.undo, sizeof(Undo)))[0] = make(state, move)
    return True


cdef inline void take_back(Journal* journal, State* state) noexcept nogil:
    cdef const Undo* undo = <Undo*>retract(&journal.undo, sizeof(Undo))
    if gathers(state.rules, undo.move):
        unpack(state, <u8*>retract(&journal.snapshots, packed_size(state.rules)))
    else:
        unmake(state, undo)


cdef inline void take_all_back(Journal* journal, State* state) noexcept nogil:
    while journal.undo.used:
        take_back(journal, state)


cdef inline void close_journal(MemoryBudget* budget, Journal* journal) noexcept nogil:
    release(budget, &journal.undo)
    release(budget, &journal.snapshots)


cdef inline bint is_local(const State* state, Move move) noexcept nogil:
    """Whether a card's move does no more than carry cards: it turns none up, and fills no space."""
    cdef const Rules* rules = state.rules
    cdef int left = state.size[move.source] - move.count
    if not rules.quick_sources >> move.source & rules.quick_sources >> move.target & 1:
        return False
    if left:
        return left > state.hidden[move.source]
    return route_of(rules, move.source, move.target).refill < 0


cdef inline Key copy_over(State* state, Move move) noexcept nogil:
    """Write the cards of a local move above the target's top, and return the change in the key."""
    cdef int place = state.size[move.target], at, card
    cdef Key key, change = Key(0, 0)
    for at in range(state.size[move.source] - move.count + 1, state.size[move.source] + 1):
        card = state.cards[move.source][at]
        key = key_on(state, move.target, place, card)
        place += 1
        state.cards[move.target][place], state.keys[move.target][place] = card, key
        change = plus(change, minus(key, state.keys[move.source][at]))
    return change


cdef inline void resize(State* state, Move move, int count) noexcept nogil:
    """Change the piles' sizes as if `count` cards had moved, but leave the key as it was.

    `copy_over` must have been called first. A negative count takes this back.
    """
    state.size[move.source] -= count
    state.size[move.target] += count


cdef inline Key key_after(State* state, State* spare, Move move) noexcept nogil:
    """Return the key that a move leads to. The commonest moves need not be made for this."""
    cdef const Rules* rules = state.rules
    cdef int source = move.source, target = move.target, size = state.size[source]
    cdef int card, total
    cdef i64 redeals
    cdef u8 packed[PACKED]
    cdef Undo undo
    cdef Key key, change
    if move.kind == CARD and move.count == 1 and rules.quick_sources >> source & 1:
        if size > 1 or route_of(rules, source, target).refill < 0:
            key = key_on(state, target, state.size[target], state.cards[source][size])
            change = minus(key, state.keys[source][size])
            if state.phase.ordered:
                key = minus(key, state.keys[target][state.size[target]])
                change = plus(change, placed(state, target, key))
                key = minus(state.keys[source][size - 1], state.keys[source][size])
                change = plus(change, placed(state, source, key))
            return plus(zobrist_key(state), change)
    elif move.kind == CARD and not state.phase.ordered and is_local(state, move):
        return plus(zobrist_key(state), copy_over(state, move))
    elif move.kind == DRAW_TO or move.kind == REDEAL_TO:
        total = size + state.size[rules.stock]
        card = stock_card(state, move.count)
        redeals = state.redeals - (move.kind == REDEAL_TO and state.redeals > 0)
        key = plus(state.key, key_on(state, target, state.size[target], card & FACE))
        key = minus(key, rules.stock_keys[card])
        return plus(key, draw_key(rules, redeals, move.count - 1, total - move.count))
    elif gathers(rules, move):
        pack(state, packed)
        lay_out(spare, packed)
        if move.kind == CARD:
            move_and_settle(spare, move)
        else:
            deal_again(spare, move.kind)
        return zobrist_key(spare)
    undo = make(state, move)
    key = zobrist_key(state)
    unmake(state, &undo)
    return key


cdef inline bint append_move(MemoryBudget* budget, Buffer* line, Move move) noexcept nogil:
    if not reserve(budget, line, sizeof(Move)):
        return False
    (<Move*>extend(line, sizeof(Move)))[0] = move
    return True


cdef inline bint write_steps(
    MemoryBudget* budget, State* state, Buffer* steps, Move move
) noexcept nogil:
    """Make a move of the search, and write down the player's moves that it stands for."""
    cdef const Rules* rules = state.rules
    cdef int card = 0, depth
    if move.kind == SHIFT:
        if not write_steps(budget, state, steps, Move(CARD, move.source, move.target, move.count)):
            return False
        move = Move(CARD, move.source, home_for(state, move.source), 1)
    if move.kind == DRAW_TO or move.kind == REDEAL_TO:
        if move.kind == REDEAL_TO:
            while state.size[rules.stock]:
                if not write_steps(budget, state, steps, Move(DRAW, 0, 0, 0)):
                    return False
            if not write_steps(budget, state, steps, Move(REDEAL, 0, 0, 0)):
                return False
        while state.size[rules.waste] < move.count:
            if not write_steps(budget, state, steps, Move(DRAW, 0, 0, 0)):
                return False
        move = Move(CARD, move.source, move.target, 1)
    if not reserve(budget, steps, sizeof(Step)):
        return False
    if move.kind == CARD:
        depth = 0 if route_of(rules, move.source, move.target).whole_pile else move.count - 1
        card = state.cards[move.source][state.size[move.source] - depth] & FACE
    (<Step*>extend(steps, sizeof(Step)))[0] = Step(move.kind, move.source, move.target, card)
    make(state, move)
    return True
