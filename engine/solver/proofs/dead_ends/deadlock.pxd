# A position is lost if some card could not go home even if no move used anything up. The rules and
# their proof are in `deadlock.py`.

from libc.string cimport memcmp

from ...core.bits cimport SUIT, bit, highest_bit, lowest_bit, u64, u8
from ...core.legality cimport accepts
from ...core.position cimport State, follows
from ...core.rules cimport Rules, higher_in_suit, next_in_suit, tableau_build
from ...tables.constants cimport COLLECT_SUITS, NO_CARD


cdef struct Possible:  # Each of these sets of cards only grows.
    u64 bare
    u64 leaving
    u64 joined
    u64 home  # These cards are home, or can go there.
    u64 wanted  # A foundation can come to take these cards.
    u64 spaced  # A space can come to take these cards.


cdef inline void follow_pile(const State* state, int pile, Possible* possible) noexcept nogil:
    """Apply the rules to each card of a pile, from the top down."""
    cdef const Rules* rules = state.rules
    cdef const u8* cards = state.cards[pile]
    cdef u64 carried = 0  # These cards lie above this one, and cannot yet be parted from it.
    cdef u64 places
    cdef int place, card
    cdef bint leads = False, gives_runs = rules.run_sources >> pile & 1
    for place in range(state.size[pile], 0, -1):
        card = cards[place]
        if not carried:
            possible.bare |= bit(card)
            leads = True
            if possible.wanted >> card & 1:
                possible.home |= bit(card)
                possible.wanted |= bit(next_in_suit(rules, card))
                possible.leaving |= bit(card)
        elif leads:
            leads = gives_runs and place > state.hidden[pile]
            leads = leads and follows(rules, pile, card, cards[place + 1])
        if leads:
            places = rules.bearers[card] & possible.bare & ~carried
            possible.leaving |= <u64>(places != 0) << card | possible.spaced & bit(card)
            possible.joined |= (places >> next_in_suit(rules, card) & 1) << card
        carried = 0 if possible.leaving >> card & 1 else carried | bit(card)
    if not carried:
        possible.spaced = tableau_build(rules)[NO_CARD]


cdef inline void follow_outside(const State* state, u64 stock, Possible* possible) noexcept nogil:
    """Apply the rules to the cards of the stock and of the foundations, and to full suits."""
    cdef const Rules* rules = state.rules
    cdef u64 cards = stock & possible.wanted & ~possible.home
    cdef int suit, card
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        possible.home |= bit(card)
        possible.wanted |= bit(next_in_suit(rules, card))
    cards = possible.home & ~possible.bare if rules.sources & bit(rules.homes) - 1 else 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if rules.bearers[card] & possible.bare or possible.spaced >> card & 1:
            possible.bare |= bit(card)
    for suit in range(4 if rules.collect == COLLECT_SUITS else 0):
        cards = rules.pack & <u64>SUIT << 16 * suit
        if cards and not cards & ~(possible.joined | bit(highest_bit(cards))):
            if possible.bare >> lowest_bit(cards) & 1:
                possible.home |= cards
                possible.leaving |= bit(highest_bit(cards))


cdef inline u64 cards_in(const State* state, int pile) noexcept nogil:
    cdef u64 cards = 0
    cdef int place
    for place in range(state.size[pile] if pile >= 0 else 0):
        cards |= bit(state.cards[pile][place + 1])
    return cards


cdef inline bint is_deadlocked(const State* state) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 stock = cards_in(state, rules.stock)
    cdef Possible before, possible = Possible(stock, 0, stock, 0, 0, 0)
    cdef const u8* cards
    cdef int pile, place
    cdef bint for_suits = rules.collect == COLLECT_SUITS
    for pile in range(rules.homes):
        possible.home |= cards_in(state, pile)
        possible.wanted |= 0 if for_suits else accepts(state, pile)
    for pile in range(rules.first_tableau, rules.end_tableau if for_suits else 0):
        cards = state.cards[pile]
        for place in range(1, state.size[pile]):
            if cards[place] == higher_in_suit(rules, cards[place + 1]):
                possible.joined |= bit(cards[place + 1])
    while possible.home != rules.pack:
        # Once every card can be bare, each can go home in its turn.
        if possible.bare | possible.home == rules.pack and not for_suits:
            return False
        before = possible
        for pile in range(rules.first_tableau, rules.end_tableau):
            follow_pile(state, pile, &possible)
        follow_outside(state, stock, &possible)
        if not memcmp(&before, &possible, sizeof(Possible)):
            return True
    return False
