# The fair player's search, which goes best first through a view as far as the next card that would
# show.
#
# In a view an unseen card is UNKNOWN_CARD, which fits nowhere and takes nothing. A *leaf* is a
# position where one has just come to show, or where a draw would show one.

from libc.string cimport memset

from ..solver.core.bits cimport FACE, highest_bit, mix_bits, u16, u64, u8
from ..solver.core.effort cimport EXHAUSTED, GOING, NO_MEMORY, NO_POSITIONS, WON, Effort, Result
from ..solver.core.heap cimport CROWDS, Candidate, Node, heap_pop, heap_push
from ..solver.core.legality cimport is_covered, may_act, stock_card
from ..solver.core.making cimport append_move, make, play, take_all_back
from ..solver.core.memory cimport Arena, Buffer, MemoryBudget, allocate, reserve
from ..solver.core.movegen cimport list_moves, safe_move
from ..solver.core.needs cimport CACHED_NEEDS, Needs
from ..solver.core.position cimport (
    Move, State, is_won, lay_out, new_state, progress_of, unpack, zobrist_key,
)
from ..solver.core.rules cimport BACK, CARD, DRAW, KernelAction, Rules, route_of
from ..solver.core.transpositions cimport insert_key
from ..solver.core.tree cimport (
    Tree, clear_tree, from_the_root, go_to, make_with_safe_moves, new_node, open_tree,
    spoils_suit,
)
from ..solver.tables.constants cimport (
    COLLECT_SUITS, EFFECT_TO_EACH_PILE, EFFECT_TO_PILE, MOST_MOVES, UNKNOWN_CARD,
)
from .features.building cimport Census, find_building_features
from .features.clearing cimport Covering, find_clearing_features
from .features.columns cimport add_column_features
from .features.groups cimport add_group_features
from .features.inputs cimport (
    INPUTS_CLEARING, INPUTS_COLUMNS, INPUTS_GROUPS, INPUTS_OUTRANKING, INPUTS_PLACES, INPUTS_RANKS,
    INPUTS_SEQUENCES, INPUTS_SUITS, INPUTS_TWO_WAYS, INPUTS_WASTES, Features,
)
from .features.places cimport add_place_features
from .features.ranks cimport add_rank_features
from .features.suits cimport SuitCensus, find_suit_features
from .features.two_ways cimport find_two_way_features
from .features.unbuilt.outranking cimport find_outranking_features
from .features.unbuilt.sequences cimport find_sequence_features
from .features.wastes cimport add_waste_features
from .network cimport Network, value_of

cdef enum:
    WORST = -(1 << 30)
    URGENT = 1 << 14  # `urgency` adds this for each pile, in 1024ths of log-odds.


cdef struct Player:  # what a game hides, and how its views are valued
    Rules drawing  # These rules serve while an ordered stock has unseen cards in it.
    # These serve otherwise. They draw lazily where that is proved, and are else the same.
    Rules knowing
    u64 face_down  # the piles that show no card
    u64 top_only  # These piles show only their top card.
    u64 when_free  # those that show their card once no other covers it
    # A card's move may show a card that is neither in its source nor in a reserve.
    bint shows_widely
    u8 pack[64]  # This has each card's copies, and their total at NO_CARD.
    Covering covering
    int move_cost  # A longer line must be better by this much a move, in 1024ths of log-odds.
    int inputs  # the set that the network reads
    Network network


cdef struct PlanLimits:  # `limits.py` explains each field
    u64 positions
    u64 most_positions
    int crowd
    u64 ending
    int turns
    int space
    int margin


cdef struct Noise:  # `limits.py` explains each field
    u64 seed
    int size
    int hasty


cdef struct Choice:  # a node, and a move from it unless that is BACK
    Node* node
    Move move
    int value


cdef struct Lookahead:
    const Player* player
    Effort* effort
    State* state
    Tree tree
    Choice leaf
    bint then_draw  # the best leaf is one before a draw
    Choice furthest  # This choice makes the most progress, and is used if no leaf is found.
    bint proving  # The search is proving that there is no leaf, so values do not matter.
    Noise noise
    int added  # The noise added this much to the last value.
    int leaf_added  # The noise added this much to the best leaf's value.
    int best_value  # This is the best value of any leaf, without the noise.
    u64 late  # `urgency` begins if there is still no leaf at this count of positions.
    int crowd
    int space
    u16 crowds[CROWDS]  # how many positions of each shape have been queued
    Features features
    Needs needs[CACHED_NEEDS]


cdef inline int hidden_in(const Player* player, const State* state, int pile) noexcept nogil:
    if player.face_down >> pile & 1 or (player.when_free >> pile & 1 and is_covered(state, pile)):
        return state.size[pile]
    if player.top_only >> pile & 1 and not state.ended:
        return max(state.size[pile] - 1, 0)
    return state.hidden[pile]


cdef inline bint is_unknown(const State* state, int pile, int place) noexcept nogil:
    return state.cards[pile][place] & FACE == UNKNOWN_CARD


cdef inline bint draw_shows(const State* state) noexcept nogil:
    """Whether a draw is legal, and would show a card for the first time."""
    cdef const Rules* rules = state.rules
    cdef const KernelAction* action = &rules.actions[DRAW]
    cdef int place, first = 0, count = 1
    if rules.lazy or not may_act(state, DRAW):
        return False
    cdef int stock = state.size[rules.stock]
    if action.effect == EFFECT_TO_EACH_PILE:
        count = min(rules.end_tableau - rules.first_tableau, stock)
    elif action.effect == EFFECT_TO_PILE:
        count = min(action.number, stock)
        # Only the last card drawn shows, so one that is drawn before it stays unseen.
        first = max(count - 1, 0)
    for place in range(first, count):
        if is_unknown(state, rules.stock, stock - place):
            return True
    # A stock that cards are played from shows its next one.
    return rules.sources >> rules.stock & 1 and is_unknown(state, rules.stock, stock - count)


cdef inline bint has_shown(const Player* player, const State* state, Move move) noexcept nogil:
    """Whether the move just made shows an unknown card. For a draw, ask `draw_shows` before it."""
    cdef const Rules* rules = state.rules
    cdef int pile, place, first, size
    if move.kind >= CARD and not player.shows_widely:
        if is_unknown(state, move.source, state.size[move.source]):
            return True
        pile = route_of(rules, move.source, move.target).refill
        return pile >= 0 and pile != rules.stock and is_unknown(state, pile, state.size[pile])
    for pile in range(rules.pile_count if move.kind != DRAW or player.shows_widely else 0):
        size = state.size[pile]
        first = max(size - 1, 0) if pile == rules.waste else hidden_in(player, state, pile)
        for place in range(first, size):
            if is_unknown(state, pile, place + 1):
                return True
    return False


cdef inline void find_features(Lookahead* search, const State* state) noexcept nogil:
    cdef const Player* player = search.player
    cdef Census census
    cdef SuitCensus runs
    if player.inputs == INPUTS_SUITS or player.inputs == INPUTS_COLUMNS:
        find_suit_features(state, player.pack, &runs, &search.features)
        if player.inputs == INPUTS_COLUMNS:
            add_column_features(state, &runs, &search.features)
    elif player.inputs == INPUTS_CLEARING:
        find_clearing_features(state, player.pack, &player.covering, &search.features)
    elif player.inputs == INPUTS_TWO_WAYS:
        find_two_way_features(state, player.pack, &search.features)
    elif player.inputs == INPUTS_SEQUENCES:
        find_sequence_features(state, player.pack, &search.features)
    elif player.inputs == INPUTS_OUTRANKING:
        find_outranking_features(state, player.pack, &search.features)
    else:
        find_building_features(state, player.pack, search.needs, &census, &search.features)
        if player.inputs == INPUTS_GROUPS:
            add_group_features(state, search.needs, &search.features)
        elif player.inputs == INPUTS_RANKS:
            add_rank_features(state, &census, &search.features)
        elif player.inputs == INPUTS_WASTES:
            add_waste_features(state, &census, &search.features)
        elif player.inputs == INPUTS_PLACES:
            add_place_features(state, &census, search.needs, &search.features)


cdef inline int value_state(Lookahead* search, int length) noexcept nogil:
    if search.proving:
        return -length
    find_features(search, search.state)
    cdef int value = value_of(&search.player.network, &search.features)
    cdef int at, total = 0
    value -= search.player.move_cost * length
    for at in range(search.features.count if search.noise.size else 0):
        total += <int>(mix_bits(search.noise.seed + search.features.active[at]) % 255) - 127
    search.added = total * search.noise.size // 128
    return value + search.added


cdef inline int crowding(Lookahead* search) noexcept nogil:
    """Return a cost for each doubling of the queued positions with this one's loose cards.

    Without it, rearrangements of one good position would take the whole search.
    """
    cdef u16* count = &search.crowds[mix_bits(search.features.shape) % CROWDS]
    count[0] += count[0] < 0xFFFF
    return search.crowd * highest_bit(count[0])


cdef inline int space_discount(const Lookahead* search) noexcept nogil:
    """Return a cost for each space, and a gain where there is none.

    The long lines that gain most fill the spaces for a while. The network values a space so highly
    that the search would try those lines last.
    """
    cdef const State* state = search.state
    cdef int pile, spaces = 0
    for pile in range(state.rules.first_tableau, state.rules.end_tableau if search.space else 0):
        spaces += not state.size[pile]
    return search.space * (spaces if spaces else -1)


cdef inline int urgency(const Lookahead* search) noexcept nogil:
    """Return a gain for each pile that is ready for a draw, if a leaf is slow to be found.

    Spaces are worth so much that the search might never fill them, and give up with cards to deal.
    """
    cdef const State* state = search.state
    cdef const Rules* rules = state.rules
    cdef int pile, ready = 0
    if search.leaf.node or search.effort.positions < search.late:
        return 0
    for pile in range(rules.first_tableau, rules.end_tableau):
        ready += rules.actions[DRAW].occupied >> pile & (state.size[pile] > 0)
    return URGENT * ready if ready and state.size[rules.stock] else 0


cdef inline void offer_leaf(Lookahead* search, Choice leaf, bint then_draw) noexcept nogil:
    search.best_value = max(search.best_value, leaf.value - search.added)
    if leaf.value > search.leaf.value:
        search.leaf, search.then_draw, search.leaf_added = leaf, then_draw, search.added


cdef inline Result branch_out(
    Lookahead* search, Node* parent, Move move, int length
) noexcept nogil:
    """Keep the position that the search stands at, and value those that follow from it."""
    cdef MemoryBudget* budget = &search.effort.budget
    cdef State* state = search.state
    cdef Node* node = new_node(budget, &search.tree.arena, state, parent, move, length)
    cdef Move* moves = search.effort.moves
    cdef int at, new, value
    cdef bint shown, keeps_suits = state.rules.collect == COLLECT_SUITS and not search.proving
    if not node:
        return NO_MEMORY
    cdef bint may_draw = not parent and draw_shows(state)
    cdef bint is_looking = may_draw and looks_freely(search, state)  # Only safe moves come first.
    if may_draw and not safe_move(state, &move):
        offer_leaf(search, Choice(node, Move(BACK, 0, 0, 0), value_state(search, 0)), True)
        if is_looking:
            return GOING
    for at in range(list_moves(state, moves)):
        move = moves[at]
        if (move.kind == DRAW and draw_shows(state)) or (keeps_suits and spoils_suit(state, move)):
            continue
        while True:
            if not play(budget, &search.tree.journal, state, move):
                return NO_MEMORY
            shown = has_shown(search.player, state, move)
            if shown or not safe_move(state, &move):
                break
        new = insert_key(budget, &search.tree.table, zobrist_key(state))
        if new < 0 or not reserve(budget, &search.tree.queue, sizeof(Candidate)):
            return NO_MEMORY
        if new:
            search.effort.positions += 1
            if is_won(state):
                search.leaf, search.then_draw = Choice(node, moves[at], 0), False
                return WON
            value = value_state(search, length + 1)
            if shown or draw_shows(state):
                offer_leaf(search, Choice(node, moves[at], value), not shown)
            if not (shown or (is_looking and search.leaf.node)):
                value += urgency(search) - crowding(search) - space_discount(search)
                heap_push(&search.tree.queue, Candidate(node, moves[at], -value, 0, 0))
                value = 1024 * progress_of(state) - min(length, 1023)
                if value > search.furthest.value:
                    search.furthest = Choice(node, moves[at], value)
        take_all_back(&search.tree.journal, state)
    return GOING


cdef inline bint looks_freely(const Lookahead* search, const State* state) noexcept nogil:
    """Whether turning the whole stock costs nothing, for it comes round to this same position."""
    return (
        search.player.knowing.lazy
        and not search.noise.hasty
        and state.redeals < 0
        and state.size[state.rules.waste] % state.rules.actions[DRAW].number == 0
    )


cdef inline Result look_ahead(
    Lookahead* search, const Rules* rules, const u8* root, PlanLimits limits, Buffer* line
) noexcept nogil:
    """Write the best line. The result is GOING if it ends by showing a card, and WON if it wins.

    Any other line only makes progress. EXHAUSTED says that every position in reach was tried.
    """
    cdef MemoryBudget* budget = &search.effort.budget
    cdef State* state = search.state
    cdef u64 spent, began = search.effort.positions
    cdef Candidate candidate
    cdef Result result = NO_MEMORY
    state.rules = rules
    unpack(state, root)
    search.leaf = Choice(NULL, Move(BACK, 0, 0, 0), WORST)
    search.furthest = Choice(NULL, Move(BACK, 0, 0, 0), 1024 * progress_of(state))
    search.best_value, search.then_draw, line.used = WORST, False, 0
    search.effort.positions += 1
    search.crowd, search.space = limits.crowd, limits.space
    search.late = began + limits.most_positions // 2
    if limits.crowd:
        memset(search.crowds, 0, sizeof(search.crowds))
    if open_tree(budget, &search.tree, state):
        result = branch_out(search, NULL, Move(BACK, 0, 0, 0), 0)
    while result == GOING and search.tree.queue.used:
        spent = search.effort.positions - began
        if spent >= (limits.positions if search.leaf.node else limits.most_positions):
            result = NO_POSITIONS
            break
        heap_pop(&search.tree.queue, &candidate)
        if -candidate.cost < search.leaf.value - limits.margin:
            break
        go_to(state, candidate.parent)
        make_with_safe_moves(state, candidate.move)
        result = branch_out(search, candidate.parent, candidate.move, candidate.parent.length + 1)
    if search.leaf.node and result != WON:
        result = GOING
    elif result == GOING:
        result = EXHAUSTED
    if not trace_line(search, search.leaf if search.leaf.node else search.furthest, line):
        line.used, result = 0, NO_MEMORY
    clear_tree(budget, &search.tree)
    return result


cdef inline bint trace_line(Lookahead* search, Choice choice, Buffer* line) noexcept nogil:
    """Write the line to a choice. The nodes hold no safe moves, so those are found again."""
    cdef MemoryBudget* budget = &search.effort.budget
    cdef Node* node = from_the_root(choice.node)
    cdef Move move
    if node:
        go_to(search.state, node)
    while node and choice.move.kind != BACK:
        node = node.parent
        move = node.move if node else choice.move
        while True:
            if not append_move(budget, line, move):
                return False
            make(search.state, move)
            if has_shown(search.player, search.state, move) or not safe_move(search.state, &move):
                break
    return not search.then_draw or append_move(budget, line, Move(DRAW, 0, 0, 0))


cdef inline const Rules* rules_for(
    const Player* player, State* spare, const u8* view
) noexcept nogil:
    """Return the rules to search a view under: `knowing` if it may draw lazily, else `drawing`."""
    cdef int place
    spare.rules = &player.drawing
    if not player.knowing.lazy:
        return &player.drawing
    lay_out(spare, view)
    for place in range(spare.size[player.drawing.waste] + spare.size[player.drawing.stock]):
        if stock_card(spare, place + 1) & FACE == UNKNOWN_CARD:
            return &player.drawing
    return &player.knowing


cdef inline Lookahead* new_lookahead(
    Effort* effort, Arena* arena, const Player* player
) noexcept nogil:
    cdef Lookahead* search = <Lookahead*>allocate(&effort.budget, arena, sizeof(Lookahead))
    cdef int at
    if not search:
        return NULL
    memset(search, 0, <u8*>&search.features - <u8*>search)
    for at in range(CACHED_NEEDS):
        search.needs[at].heights = 0
    search.player, search.effort = player, effort
    search.state = new_state(&effort.budget, arena, &player.drawing)
    effort.moves = <Move*>allocate(&effort.budget, arena, MOST_MOVES * sizeof(Move))
    return search if search.state and effort.moves else NULL
