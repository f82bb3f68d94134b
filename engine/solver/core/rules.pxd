# A game's rules as C data, which `tables/codec.pyx` fills in. A field that has no comment here is
# copied or worked out from `tables/__init__.py` or `proofs/prunings.py`.

from ..tables.constants cimport MORE_REFILLS, MOST_CARDS, MOST_PILES, MOST_ROUTES, MOST_TAKES
from .bits cimport RANKS, TWIN, u16, u64, u8
from .transpositions cimport Key

cdef enum:  # These are the kinds of move. The first three are also places in `Rules.actions`.
    DRAW, REDEAL, PAIR
    CARD  # `count` cards go from `source` to `target`
    DRAW_TO  # draw until the waste has `count` cards, and play its top card
    REDEAL_TO  # the same, after going through the stock and a redeal
    SHIFT  # `count` cards change piles, and the card that they uncover goes home
    BACK  # on the exhaustive search's stack: take a move back


cdef struct KernelRoute:
    u64 cards
    u64 emptied
    u64 occupied
    u64 started
    int target_least
    int target_most
    int runs
    bint fits_both
    bint uncovering
    bint keeps_first
    bint full_suit
    int refill
    bint pairs
    bint guarded
    bint looks_further  # It has one of the next four conditions.
    bint one_or_all
    int previous
    u64 not_on
    u64 outranked
    bint whole_pile
    int more_refills[MORE_REFILLS]


cdef struct KernelPile:
    int takes
    int run_takes
    int capacity
    int start
    int mate
    bint is_home
    u64 suits
    u64 sources
    u64 covers
    u64 face_up


cdef struct KernelAction:
    int effect
    int number
    int pile
    int piles
    bint top_first
    bint when_stuck
    u64 emptied
    u64 occupied
    u64 only
    u64 not_only
    u64 aside
    u64 starters
    bint shuffles


cdef struct Phase:
    u8 like[MOST_PILES]
    u64 idle_sources
    bint any_move
    bint commuting
    u64 safe_sources
    bint splitting
    u64 ordered  # the piles that are like others only in the next phase: see `order_key`


cdef struct Rules:
    int pile_count
    KernelPile piles[MOST_PILES]
    u64 takes[MOST_TAKES][64]
    u64 loosely[64]
    u64 bearers[64]  # for each card, those that it can be built on in the tableau
    KernelRoute routes[MOST_ROUTES]
    u8 route[MOST_PILES][MOST_PILES]
    KernelAction actions[3]
    int homes
    int first_tableau
    int end_tableau
    u64 cells
    int stock
    int waste
    bint ordered_stock
    bint known_by_height
    u64 pack
    int last_rank
    u8 next_rank[16]
    int win
    int full
    int couples
    int collect
    bint removes_suits
    u64 partners[64]
    u64 pair_sources
    u64 sources
    int source_count
    # This lists the piles that give cards, without the waste if draws are lazy.
    u8 source_list[MOST_PILES]
    # For each target, a move from these piles needs the test `passes`.
    u64 guarded_sources[MOST_PILES]
    # For each target, these piles give it single cards on no condition.
    u64 plain_sources[MOST_PILES]
    # For each pile this is every card, or none if the pile takes only a card that fits two
    # foundations.
    u64 any_fit[MOST_PILES]
    u64 run_sources
    u64 run_targets
    u64 uncovering_sources
    int target_count
    u8 targets[MOST_PILES]
    # The prunings add these fields.
    # The first holds while redeals or rows are left to deal, and the second afterwards.
    Phase phases[2]
    bint by_stock  # The first phase ends when the last row is dealt, and not at the last redeal.
    int refiller  # the reserve that fills the tableau's spaces, or -1
    # These piles are keyed in a special way: see `proofs/tops_only.py` and `proofs/shifts.py`.
    u64 keyed_apart
    u64 quick_sources  # A move of one card from these piles changes the key of no other card.
    bint has_after_effects  # After a move, cards may leave the tableau or the phase may end.
    bint one_order
    bint in_groups
    u64 dependants[64]
    u64 suit_homes[4]
    u16 lacking[RANKS][RANKS + 1]
    u8 kin[64]
    bint suitless
    bint eager
    bint lazy
    bint shifting
    int dead_end
    bint wraps  # The highest rank and the lowest may follow each other on the foundation.
    # The random numbers that Zobrist keys are made of
    Key card_keys[64]
    Key kin_keys[64]
    Key stock_keys[2 * TWIN]
    Key pile_keys[MOST_PILES]
    # These are odd for the piles in `Phase.ordered`, and 0 for the others.
    Key place_keys[MOST_PILES]
    Key redeal_keys[128]
    Key waste_keys[128]
    Key hidden_key
    Key ended_key
    # These serve the rarer rules.
    bint with_cover
    bint moves_piles
    bint closes_up
    bint settles  # What follows a card's move is taken back from a copy of the position.
    bint shuffles
    bint one_heap
    bint line_of_tops
    int row_count
    u8 row[MOST_PILES]
    u8 turns[MOST_CARDS]
    u8 dealt_down[MOST_PILES]
    u8 previous_rank[16]
    u8 columns[16]
    u64 higher[64]


cdef inline const KernelRoute* route_of(const Rules* rules, int source, int target) noexcept nogil:
    return &rules.routes[rules.route[source][target]]


cdef inline const u64* tableau_build(const Rules* rules) noexcept nogil:
    return rules.takes[rules.piles[rules.first_tableau].takes]


cdef inline int next_in_suit(const Rules* rules, int card) noexcept nogil:
    """Return the next higher card of the suit, going round from the highest to the lowest."""
    return card & 48 | rules.next_rank[card & 15]


cdef inline int higher_in_suit(const Rules* rules, int card) noexcept nogil:
    return -1 if card & 15 >= rules.last_rank else card & 48 | rules.next_rank[card & 15]
