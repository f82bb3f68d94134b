# Listing the moves worth trying. With no prunings in the tables, those are all the legal ones.
# The proofs that the others can be left out are in `prunings.py`.

cdef inline u64 still_out(const State* state, int suit, int height) noexcept nogil:
    """The cards of a suit that a foundation of this height lacks."""
    cdef u64 ranks = (SUIT << height) & SUIT
    return ((ranks << state.base | ranks >> (RANKS - state.base)) & SUIT) << 16 * suit


cdef inline u64 safe_cards(const State* state) noexcept nogil:
    """Those that lose nothing by going home now: see `prunings.safe_sources`."""
    cdef const Rules* rules = state.rules
    cdef u64 ready = 0, out = 0, unsafe, rest, before = 0
    cdef int suit, pile, lowest
    for suit in range(4):
        lowest = suit
        for pile in range(suit + 4, rules.homes, 4):
            if state.size[pile] < state.size[lowest]:
                lowest = pile
        ready |= accepts(state, lowest)
        out |= still_out(state, suit, state.size[lowest])
    unsafe = out & ~ready
    while unsafe != before:
        before = unsafe
        rest = ready & ~unsafe
        while rest:
            if rules.leans[lowest_bit(rest)] & unsafe:
                unsafe |= rest & -rest
            rest &= rest - 1
    return ready & ~unsafe


cdef inline bint safe_move(const State* state, Move* move) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 safe, sources = state.phase.safe_sources
    cdef int source, target, place, waste, total
    if not sources:
        return False
    safe = safe_cards(state)
    while safe and sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        if safe >> top(state, source) & 1:
            target = home_for(state, source)
            if target >= 0:
                move[0] = Move(CARD, source, target, 1)
                return True
    if not (safe and rules.lazy and state.phase.safe_sources >> rules.waste & 1):
        return False
    waste = state.size[rules.waste]
    total = waste + state.size[rules.stock]
    if not ample(state.redeals, total):
        return False
    # Every card of such a talon is within reach, and reaching it costs nothing.
    for place in range(waste, waste + total):
        place = place % total + 1
        if safe >> (talon_card(state, place) & FACE) & 1:
            for target in range(rules.homes):
                if accepts(state, target) >> (talon_card(state, place) & FACE) & 1:
                    move[0] = Move(DIG if place >= waste else DIG_AGAIN, rules.waste, target, place)
                    return True
    return False


cdef int card_moves(const State* state, Move* moves) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u8* like = &state.phase.like[0]
    cdef u64 lying[64]  # for each card in `free`, the piles that it can leave
    cdef u8 load[64]  # and how many cards leave with it
    cdef u64 taking[MOST_PILES]
    cdef u64 free = 0, spaces = 0, homeward = 0, cards, piles
    cdef int at, source, target, card, count, size, found = 0

    piles = rules.sources & ~bit(rules.waste) if rules.lazy else rules.sources
    while piles:
        source = lowest_bit(piles)
        piles &= piles - 1
        size = state.size[source]
        card = state.cards[source][size] & FACE
        lying[card] = (lying[card] if free >> card & 1 else 0) | bit(source)
        load[card] = 1
        free |= bit(card)
        if rules.run_sources >> source & 1:  # in games of one pack only
            for count in range(2, run_length(state, source) + 1):
                card = state.cards[source][size + 1 - count]
                lying[card] = bit(source)
                load[card] = count
                free |= bit(card)

    for at in range(rules.target_count):
        target = rules.targets[at]
        taking[at] = accepts(state, target)
        if target < rules.homes:
            homeward |= taking[at]
        if not state.size[target]:
            if spaces >> like[target] & 1:
                taking[at] = 0
            spaces |= bit(like[target])
        cards = taking[at] & free
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            count = load[card]
            piles = lying[card] & rules.piles[target].sources
            while piles:
                source = lowest_bit(piles)
                piles &= piles - 1
                size = state.size[source]
                if size == count and not state.size[target] and like[source] == like[target]:
                    continue
                if count > 1 and not run_may_go(state, source, target, count):
                    continue
                if not passes(state, source, target, top(state, source)):
                    continue
                moves[found] = Move(CARD, source, target, count)
                if rules.shifting and splits_run(state, source, target, count):
                    if not homeward >> state.cards[source][size - count] & 1:
                        continue
                    moves[found].kind = SHIFT
                found += 1

    piles = rules.uncovering_sources
    while piles:
        source = lowest_bit(piles)
        piles &= piles - 1
        size = state.size[source]
        if size > 1 and homeward >> state.cards[source][size - 1] & 1:
            card = top(state, source)
            for at in range(rules.target_count):
                target = rules.targets[at]
                if fits_loosely(state, source, target) and not taking[at] >> card & 1:
                    if passes(state, source, target, card):
                        moves[found] = Move(CARD, source, target, 1)
                        found += 1
    if rules.lazy:
        found += talon_moves(state, taking, moves + found)
    return found


cdef inline bint splits_run(const State* state, int source, int target, int count) noexcept nogil:
    cdef const u8* cards = state.cards[source]
    cdef int left = state.size[source] - count
    return (
        state.rules.run_sources >> source & state.rules.run_sources >> target & 1
        and left > state.hidden[source]
        and follows(state.rules, source, cards[left], cards[left + 1])
    )


cdef int talon_moves(const State* state, const u64* taking, Move* moves) noexcept nogil:
    """Every play of a card that drawing alone brings to the top of the waste."""
    cdef const Rules* rules = state.rules
    cdef int waste = state.size[rules.waste], step = rules.actions[DRAW].number
    cdef int total = waste + state.size[rules.stock]
    cdef int at, card, target, place = waste, kind = DIG, found = 0
    cdef u64 wanted = 0
    for at in range(rules.target_count):
        wanted |= taking[at]
    while True:
        card = talon_card(state, place) & FACE
        if wanted >> card & 1 and (kind == DIG or place < waste or (place - waste) % step):
            for at in range(rules.target_count):
                target = rules.targets[at]
                if taking[at] >> card & 1 and rules.way[rules.waste][target]:
                    moves[found] = Move(kind, rules.waste, target, place)
                    found += 1
        if kind == DIG and place == total:
            if state.redeals == 0:
                return found
            kind, place = DIG_AGAIN, 0
        place = min(place + step, total)
        if kind == DIG_AGAIN and place == total:
            return found


cdef int list_moves(const State* state, Move* moves) noexcept nogil:
    """For a position that is not won. Moves to the foundations come first, actions last."""
    cdef const Rules* rules = state.rules
    cdef int kind, found, playable
    if state.paired:
        return 0
    if safe_move(state, moves):
        return 1
    found = playable = card_moves(state, moves)
    if found and state.phase.any_move:
        return 1
    if not rules.lazy:
        for kind in range(3):
            if rules.actions[kind].effect and not (playable and rules.actions[kind].when_stuck):
                if may_act(state, kind):
                    moves[found] = Move(kind, 0, 0, 0)
                    found += 1
    return found
