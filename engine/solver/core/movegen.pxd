# Move generation. Under rules with no pruning it lists every legal move. Otherwise it leaves out
# the moves that the files of `proofs/` show not to matter.

from ..tables.constants cimport COLLECT_PAIRS, MOST_PILES, WIN_FOUNDATIONS
from .bits cimport FACE, bit, lowest_bit, u16, u64, u8
from .legality cimport (
    accepts, fits_loosely, home_for, is_covered, may_act, may_pair_with_cover, passes, run_may_go,
    stock_card,
)
from .making cimport first_space
from .position cimport Move, State, follows, has_ample_redeals, is_won, top
from .rules cimport CARD, DRAW, DRAW_TO, REDEAL_TO, SHIFT, Rules, route_of


cdef inline u64 safe_cards(const State* state) noexcept nogil:
    """Return the cards that lose nothing by going home now, as `proofs/safe_home.py` proves."""
    cdef const Rules* rules = state.rules
    cdef u64 ready = 0, out = 0, unsafe, rest, before = 0
    cdef const u16* lacking = rules.lacking[state.base]
    cdef int suit, pile, lowest
    if rules.eager or rules.collect == COLLECT_PAIRS:
        for pile in range(rules.homes):
            ready |= accepts(state, pile)
        return ready
    for suit in range(4):
        rest = rules.suit_homes[suit]
        if not rest:
            continue
        lowest = lowest_bit(rest)
        rest &= rest - 1
        while rest:
            pile = lowest_bit(rest)
            rest &= rest - 1
            if state.size[pile] < state.size[lowest]:
                lowest = pile
        ready |= accepts(state, lowest)
        out |= <u64>lacking[state.size[lowest]] << 16 * suit
    unsafe = out & ~ready
    if rules.in_groups:
        rest = ready
        while rest:
            if rules.dependants[lowest_bit(rest)] & out:
                ready ^= rest & -rest
            rest &= rest - 1
        return ready
    while unsafe != before:
        before = unsafe
        rest = ready & ~unsafe
        while rest:
            if rules.dependants[lowest_bit(rest)] & unsafe:
                unsafe |= rest & -rest
            rest &= rest - 1
    return ready & ~unsafe


cdef inline bint may_refill(const State* state) noexcept nogil:
    return state.rules.refiller >= 0 and state.size[state.rules.refiller]


cdef inline u64 without_refills(const State* state) noexcept nogil:
    """Return the piles whose top card can go home without changing what the reserve will fill."""
    cdef int pile
    cdef u64 piles = ~bit(state.rules.refiller)
    for pile in range(state.rules.first_tableau, state.rules.end_tableau):
        if not state.size[pile]:
            return 0
        piles &= ~(<u64>(state.size[pile] == 1) << pile)
    return piles


cdef inline bint safe_move(const State* state, Move* move) noexcept nogil:
    """Write a move home that loses nothing into `move`, and return whether there is one."""
    cdef const Rules* rules = state.rules
    cdef u64 safe, sources = state.phase.safe_sources
    cdef int source, target, place, waste, total, kind
    if not sources or (rules.win != WIN_FOUNDATIONS and is_won(state)):
        return False
    if may_refill(state) and not rules.eager:
        sources &= without_refills(state)
    safe = safe_cards(state) if sources else 0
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
    if rules.actions[DRAW].number > 1 or not has_ample_redeals(state.redeals, total):
        return False
    # Every card of the stock and the waste is then within reach, at no cost.
    for place in range(waste, waste + total):
        place = place % total + 1
        if safe >> (stock_card(state, place) & FACE) & 1:
            for target in range(rules.homes):
                if not rules.route[rules.waste][target]:
                    continue
                if accepts(state, target) >> (stock_card(state, place) & FACE) & 1:
                    kind = DRAW_TO if place >= waste else REDEAL_TO
                    move[0] = Move(kind, rules.waste, target, place)
                    return True
    return False


cdef struct Offers:  # the cards that could leave their piles, and what each target takes
    u64 free  # These cards are on top of a pile that they may leave.
    u64 lying[64]  # for each free card, the piles that it tops
    u64 in_runs  # the cards that would take others along
    u64 leading[64]  # For each card of `in_runs`, these are the piles where it leads a run.
    # For each place in `Rules.targets`, these are the cards that the pile takes.
    u64 taking[MOST_PILES]
    u64 homeward  # Some foundation takes each of these cards.
    u64 matched  # These places in `Rules.targets` take a card that could leave its pile.


cdef inline void gather_offers(const State* state, Offers* offers) noexcept nogil:
    """Fill in the offers. This is the hottest code, so it avoids unpredictable branches."""
    cdef const Rules* rules = state.rules
    cdef const u8* like = &state.phase.like[0]
    cdef u64 free = 0, in_runs = 0, homeward = 0, both = 0, spaces = 0, matched = 0, cards, space
    cdef u64 piles
    cdef const u8* lying
    cdef int at, pile, card, place
    for at in range(rules.source_count):
        offers.lying[top(state, rules.source_list[at])] = 0
    for at in range(rules.source_count):
        pile = rules.source_list[at]
        card = top(state, pile)
        offers.lying[card] |= bit(pile)
        free |= bit(card)
    piles = rules.run_sources
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        place = state.size[pile] - 1
        lying = state.cards[pile]
        while place > state.hidden[pile] and follows(rules, pile, lying[place], lying[place + 1]):
            card = lying[place]
            place -= 1
            offers.leading[card] = (offers.leading[card] if in_runs >> card & 1 else 0) | bit(pile)
            in_runs |= bit(card)
    for pile in range(rules.homes):
        cards = accepts(state, pile)
        both |= homeward & cards
        homeward |= cards
    for at in range(rules.target_count):
        pile = rules.targets[at]
        space = <u64>(state.size[pile] == 0) << like[pile]
        cards = accepts(state, pile) & -<u64>(not spaces & space) & (both | rules.any_fit[pile])
        spaces |= space
        offers.taking[at] = cards
        matched |= <u64>((cards & (free | in_runs)) != 0) << at
    offers.free = free
    offers.in_runs = in_runs
    offers.homeward = homeward
    offers.matched = matched


cdef inline bint is_idle(
    const State* state, u64 idle_sources, int source, int target, int count
) noexcept nogil:
    """Whether a move to an empty pile would only exchange two like piles."""
    cdef const u8* like = &state.phase.like[0]
    return idle_sources >> source & (state.size[source] == count) & (like[source] == like[target])


cdef inline int card_moves(const State* state, Move* moves) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef Offers offers
    cdef u64 cards, piles, guarded, idle
    cdef int at, source, target, card, count, found = 0
    gather_offers(state, &offers)
    while offers.matched:
        at = lowest_bit(offers.matched)
        offers.matched &= offers.matched - 1
        target = rules.targets[at]
        idle = 0 if state.size[target] else state.phase.idle_sources
        guarded = rules.guarded_sources[target]
        cards = offers.taking[at] & offers.free
        piles = 0
        while cards:
            piles |= offers.lying[lowest_bit(cards)]
            cards &= cards - 1
        piles &= rules.piles[target].sources
        while piles:
            source = lowest_bit(piles)
            piles &= piles - 1
            if guarded >> source & 1 and not passes(state, source, target, 1):
                continue
            moves[found] = Move(CARD, source, target, 1)
            found += not (idle and is_idle(state, idle, source, target, 1))
        cards = offers.taking[at] & offers.in_runs if rules.run_targets >> target & 1 else 0
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            piles = offers.leading[card]
            while piles:
                source = lowest_bit(piles)
                piles &= piles - 1
                count = 2  # the rule file's checks keep twins out of one run
                while state.cards[source][state.size[source] + 1 - count] != card:
                    count += 1
                if idle and is_idle(state, idle, source, target, count):
                    continue
                if guarded >> source & 1 and not passes(state, source, target, count):
                    continue
                if run_may_go(state, source, target, count):
                    moves[found] = Move(CARD, source, target, count)
                    found += 1
    if rules.pair_sources:
        if rules.with_cover:
            found += pairs_with_cover(state, moves + found)
        else:
            found += pair_moves(state, moves + found)
    for at in range(found if rules.moves_piles else 0):
        if route_of(rules, moves[at].source, moves[at].target).whole_pile:
            moves[at].count = state.size[moves[at].source]
    if rules.shifting or state.phase.splitting:
        found = without_idle_splits(state, offers.homeward, moves, found)
    if rules.uncovering_sources:
        found += uncovering_moves(state, &offers, moves + found)
    if rules.lazy:
        found += lazy_moves(state, offers.taking, moves + found)
    return found


cdef inline int pair_moves(const State* state, Move* moves) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u8 piles[MOST_PILES]
    cdef u64 rest = rules.pair_sources
    cdef int one, other, source, target, count = 0, found = 0
    while rest:
        source = lowest_bit(rest)
        rest &= rest - 1
        piles[count] = source
        count += state.size[source] > 0 and not is_covered(state, source)
    for one in range(count):
        source = piles[one]
        for other in range(one + 1 if rules.one_order else 0, count):
            target = piles[other]
            if rules.partners[top(state, source)] >> top(state, target) & 1:
                if rules.route[source][target] and passes(state, source, target, 1):
                    moves[found] = Move(CARD, source, target, 1)
                    found += 1
    return found


cdef inline int pairs_with_cover(const State* state, Move* moves) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int source, target, found = 0
    for source in range(rules.homes, rules.pile_count):
        if state.size[source]:
            for target in range(source + 1 if rules.one_order else rules.homes, rules.pile_count):
                if may_pair_with_cover(state, source, target):
                    moves[found] = Move(CARD, source, target, 1)
                    found += 1
    return found


cdef inline int without_idle_splits(
    const State* state, u64 homeward, Move* moves, int count
) noexcept nogil:
    """Drop the moves that `proofs/shifts.py` and `splits.py` allow, and count the rest."""
    cdef const Rules* rules = state.rules
    cdef const u8* bearer
    cdef int at, kept = 0
    cdef bint is_settled = not may_refill(state) or first_space(state) < 0
    cdef bint splitting = state.phase.splitting and is_settled
    cdef Move move
    for at in range(count):
        move = moves[at]
        if splits_run(state, move.source, move.target, move.count):
            bearer = &state.cards[move.source][state.size[move.source] - move.count]
            if rules.shifting and not state.size[move.target]:
                if splitting and not homeward & rules.bearers[bearer[1]]:
                    continue
            elif rules.shifting or splitting:
                if not homeward >> bearer[0] & 1:
                    continue
                move.kind = SHIFT
        moves[kept] = move
        kept += 1
    return kept


cdef inline int uncovering_moves(
    const State* state, const Offers* offers, Move* moves
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 piles = rules.uncovering_sources
    cdef int at, source, target, card, found = 0
    while piles:
        source = lowest_bit(piles)
        piles &= piles - 1
        if offers.homeward >> (state.cards[source][max(state.size[source] - 1, 0)] & FACE) & 1:
            card = top(state, source)
            for at in range(rules.target_count):
                target = rules.targets[at]
                if fits_loosely(state, source, target) and not offers.taking[at] >> card & 1:
                    if passes(state, source, target, 1):
                        moves[found] = Move(CARD, source, target, 1)
                        found += 1
    return found


cdef inline bint splits_run(const State* state, int source, int target, int count) noexcept nogil:
    cdef const u8* cards = state.cards[source]
    cdef int left = state.size[source] - count
    return (
        state.rules.run_sources >> source & state.rules.run_sources >> target & 1
        and left > state.hidden[source]
        and follows(state.rules, source, cards[left], cards[left + 1])
    )


cdef inline int lazy_moves(const State* state, const u64* taking, Move* moves) noexcept nogil:
    """List every play of a card that drawing alone brings to the top of the waste."""
    cdef const Rules* rules = state.rules
    cdef int waste = state.size[rules.waste], step = rules.actions[DRAW].number
    cdef int total = waste + state.size[rules.stock]
    cdef int at, card, target, place = waste, kind = DRAW_TO, found = 0
    cdef u64 wanted = 0
    for at in range(rules.target_count):
        wanted |= taking[at]
    while True:
        card = stock_card(state, place) & FACE
        if wanted >> card & 1 and (kind == DRAW_TO or place < waste or (place - waste) % step):
            for at in range(rules.target_count):
                target = rules.targets[at]
                if taking[at] >> card & 1 and rules.route[rules.waste][target]:
                    moves[found] = Move(kind, rules.waste, target, place)
                    found += 1
        if kind == DRAW_TO and place == total:
            if state.redeals == 0:
                return found
            kind, place = REDEAL_TO, 0
        place = min(place + step, total)
        if kind == REDEAL_TO and place == total:
            return found


cdef inline int list_moves(const State* state, Move* moves) noexcept nogil:
    """List the moves of a position that is not won, with those home first and actions last."""
    cdef const Rules* rules = state.rules
    cdef int kind, found, playable
    if state.ended:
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
