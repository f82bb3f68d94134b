# Making a move, and taking it back.

cdef struct Move:
    u8 kind
    u8 source
    u8 target
    u8 count


cdef struct Made:  # what taking a move back needs
    Move move
    u8 card  # as it lay in the source
    u8 waste  # how many cards the waste, or for a deal to each pile the stock, held before
    u8 home  # where a shift sent the card that it uncovered
    u8 marks

cdef enum:
    TURNED_UP = 1
    REFILLED = 2


cdef struct Journal:
    Buffer made
    Buffer snapshots  # of the positions before redeals that gather cards


cdef inline void seek(State* state, int waste) noexcept nogil:
    """Pass cards between the stock and the waste of a talon until the waste has so many."""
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


cdef inline void move_cards(State* state, Made* made, int target, int count) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int source = made.move.source
    made.card = state.cards[source][state.size[source]]
    if count == 1:
        put(state, target, lift(state, source))
    else:
        carry(state, source, target, count)
    if not state.size[source]:
        if rules.ways[rules.way[source][target]].refills and state.size[rules.stock]:
            put(state, source, lift(state, rules.stock))
            made.marks = REFILLED
    elif state.hidden[source] == state.size[source]:
        state.hidden[source] -= 1
        made.marks = TURNED_UP


cdef inline void return_cards(State* state, const Made* made, int target, int count) noexcept nogil:
    cdef int source = made.move.source
    if made.marks == REFILLED:
        put(state, state.rules.stock, lift(state, source))
    elif made.marks == TURNED_UP:
        state.hidden[source] += 1
    if count == 1:
        lift(state, target)
        put(state, source, made.card)
    else:
        carry(state, target, source, count)


cdef void draw(State* state, Made* made) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const Action* action = &rules.actions[DRAW]
    cdef int pile, card, stock = state.size[rules.stock]
    if action.effect == TO_EACH_PILE:
        made.waste = stock
        for pile in range(rules.first_tableau, min(rules.end_tableau, rules.first_tableau + stock)):
            put(state, pile, lift(state, rules.stock))
        return
    made.waste = state.size[rules.waste]
    if action.effect == TO_WASTE:
        seek(state, made.waste + min(action.number, stock))
        return
    card = lift(state, rules.stock)
    pile = rules.queens if card & 15 == RANKS - 2 else rules.waste
    if card & 15 == RANKS - 1:
        pile = rules.first_tableau
        while state.size[pile]:  # there is a pile for every king
            pile += 1
    made.home = pile
    put(state, pile, card)
    if card & 15 == RANKS - 1:
        carry(state, rules.waste, pile, made.waste)


cdef void undraw(State* state, const Made* made) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int dealt, effect = rules.actions[DRAW].effect
    if effect == TO_WASTE:
        seek(state, made.waste)
    elif effect == TO_EACH_PILE:
        for dealt in range(made.waste - state.size[rules.stock], 0, -1):
            put(state, rules.stock, lift(state, rules.first_tableau + dealt - 1))
    else:
        if made.home != rules.queens and made.home != rules.waste:
            carry(state, made.home, rules.waste, made.waste)
        put(state, rules.stock, lift(state, made.home))


cdef inline void lay(State* state, int pile, int card) noexcept nogil:
    state.size[pile] += 1
    state.cards[pile][state.size[pile]] = card


cdef inline int gather(State* state, int pile, u8* hand, bint top_first) noexcept nogil:
    cdef int place, size = state.size[pile]
    for place in range(size):
        hand[place] = state.cards[pile][size - place if top_first else place + 1]
    state.size[pile] = 0
    return size


cdef void deal_again(State* state, int kind) noexcept nogil:
    """A pairing, or any redeal but the turning of the waste."""
    cdef const Rules* rules = state.rules
    cdef const Action* action = &rules.actions[kind]
    cdef u8 hand[MOST_CARDS]
    cdef int pile, place, dealt = 0, held = 0
    if action.effect == BOTTOM_TO_TOP:
        for pile in range(rules.first_tableau, rules.end_tableau):
            held = gather(state, pile, hand, False)
            for place in range(1, held):
                lay(state, pile, hand[place])
            if held:
                lay(state, pile, hand[0])
    elif action.effect == RESTOCK:
        for pile in range(rules.first_tableau, rules.end_tableau):
            held += gather(state, pile, hand + held, False)
        held += gather(state, rules.waste, hand + held, False)
        for place in range(held):
            lay(state, rules.stock, hand[place])
    else:
        if rules.stock >= 0:
            held = gather(state, rules.stock, hand, True)
        for pile in range(rules.first_tableau, rules.end_tableau):
            held += gather(state, pile, hand + held, action.top_first)
        if action.effect == IN_ROUNDS:
            dealt = min(held, action.number)
            for place in range(dealt):
                lay(state, rules.first_tableau + place % action.piles, hand[place])
        else:
            dealt = min(held, action.number * action.piles)
            for place in range(dealt):
                lay(state, rules.first_tableau + place // action.number, hand[place])
        for place in range(held, dealt, -1):
            lay(state, rules.stock, hand[place - 1])
    if kind == PAIR:
        state.paired = True
    else:
        count_redeal(state, 1)
    take_stock(state)


cdef inline bint gathers(const Rules* rules, Move move) noexcept nogil:
    return move.kind == PAIR or (move.kind == REDEAL and not rules.talon)


cdef inline Made make(State* state, Move move) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef Made made
    made.move = move
    made.card = made.waste = made.home = made.marks = 0
    if move.kind == CARD:
        move_cards(state, &made, move.target, move.count)
    elif move.kind == DRAW:
        draw(state, &made)
    elif move.kind == SHIFT:
        carry(state, move.source, move.target, move.count)
        made.home = home_for(state, move.source)
        move_cards(state, &made, made.home, 1)
    elif gathers(rules, move):
        deal_again(state, move.kind)
    else:
        made.waste = state.size[rules.waste]
        seek(state, move.count)
        count_redeal(state, move.kind != DIG)
        if move.kind != REDEAL:
            move_cards(state, &made, move.target, 1)
    return made


cdef inline void unmake(State* state, const Made* made) noexcept nogil:
    """For any move that does not gather the cards."""
    cdef Move move = made.move
    if move.kind == CARD:
        return_cards(state, made, move.target, move.count)
    elif move.kind == DRAW:
        undraw(state, made)
    elif move.kind == SHIFT:
        return_cards(state, made, made.home, 1)
        carry(state, move.target, move.source, move.count)
    else:
        if move.kind != REDEAL:
            return_cards(state, made, move.target, 1)
        count_redeal(state, -(move.kind != DIG))
        seek(state, made.waste)


cdef inline bint play(Purse* purse, Journal* journal, State* state, Move move) noexcept nogil:
    """Make a move so that it can be taken back, if memory allows."""
    cdef size_t size
    if not reserve(purse, &journal.made, sizeof(Made)):
        return False
    if gathers(state.rules, move):
        size = packed_size(state.rules)
        if not reserve(purse, &journal.snapshots, size):
            return False
        pack(state, <u8*>extend(&journal.snapshots, size))
    (<Made*>extend(&journal.made, sizeof(Made)))[0] = make(state, move)
    return True


cdef inline void take_back(Journal* journal, State* state) noexcept nogil:
    cdef const Made* made = <Made*>retract(&journal.made, sizeof(Made))
    if gathers(state.rules, made.move):
        unpack(state, <u8*>retract(&journal.snapshots, packed_size(state.rules)))
    else:
        unmake(state, made)


cdef void close_journal(Purse* purse, Journal* journal) noexcept nogil:
    release(purse, &journal.made)
    release(purse, &journal.snapshots)


cdef inline Key fingerprint_after(State* state, State* spare, Move move) noexcept nogil:
    """The commonest moves need not be made for this."""
    cdef const Rules* rules = state.rules
    cdef int source = move.source, target = move.target, size = state.size[source]
    cdef int card, total
    cdef i64 redeals
    cdef u8 packed[PACKED]
    cdef Made made
    cdef Key key
    if move.kind == CARD and move.count == 1 and not in_talon(rules, source):
        if size > 1 or not rules.ways[rules.way[source][target]].refills:
            key = key_on(state, target, state.size[target], state.cards[source][size])
            return plus(minus(fingerprint(state), state.keys[source][size]), key)
    elif move.kind == DIG or move.kind == DIG_AGAIN:
        total = size + state.size[rules.stock]
        card = talon_card(state, move.count)
        redeals = state.redeals - (move.kind == DIG_AGAIN and state.redeals > 0)
        key = plus(state.key, key_on(state, target, state.size[target], card & FACE))
        key = minus(key, rules.talon_keys[card])
        return plus(key, talon_key(rules, redeals, move.count - 1, total - move.count))
    elif gathers(rules, move):
        pack(state, packed)
        lay_out(spare, packed)
        deal_again(spare, move.kind)
        return fingerprint(spare)
    made = make(state, move)
    key = fingerprint(state)
    unmake(state, &made)
    return key
