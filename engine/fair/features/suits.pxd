# The features of a view where full suits are gathered in the tableau.
#
# Here a *run* is cards in order in one suit, or one card. Its *foot* is its bottom card and its
# *head* its top one, and its *depth* is the number of runs on it.

from libc.string cimport memcpy, memset

from ...solver.core.bits cimport ACES, FACE, RANKS, SUIT, bit, count_bits, u64, u8
from ...solver.core.legality cimport may_act
from ...solver.core.position cimport State, follows, in_tableau, top
from ...solver.core.rules cimport DRAW, Rules, higher_in_suit, tableau_build
from ...solver.tables.constants cimport MOST_CARDS, NO_CARD, UNKNOWN_CARD
from .common cimport total_of
from .inputs cimport *

cdef enum:  # a foot's link: what it lies on
    ON_NOTHING, ON_UNSEEN, ON_BEARER, ON_NEAR_HIGHER, ON_HIGHER, ON_EQUAL, ON_OWN_FOLLOWER
    ON_FOLLOWER, ON_LOWER

cdef enum:  # where the next higher card of a foot's suit is, if it heads no run of another pile
    BENEATH_IT = 4
    ABOVE_IT, NOT_SEEN, NOT_FREE

cdef enum:  # what a run waits for in the end, where groups move
    FOR_NOTHING, FOR_SPACE, FOR_UNSEEN, FOR_ITSELF

cdef enum:
    DEEP = 3  # A run with this many runs on it, or more, counts as deep.


cdef struct SuitRun:
    u8 pile
    u8 foot
    u8 head
    u8 length
    u8 link
    u8 depth


cdef struct SuitCensus:
    SuitRun runs[MOST_CARDS]  # pile by pile, each from the top
    int count
    u8 copies[64]  # This counts each card's copies that have not been seen.
    u8 nearest[64]  # the least deep run that each card heads, if it is among `heads[DEEP]`
    # These cards head a run of at most each depth. The last set has those of any depth.
    u64 heads[DEEP + 1]
    u64 seen
    u64 near  # the cards with none out of order above them
    u8 open_heads[16]  # by rank
    # This counts, by rank, the heads that lie under a card that is out of order.
    u8 covered_heads[16]
    u8 feet[16]  # This counts, by rank, the feet that lie on no bearer.
    int spaces
    int hidden
    int cards
    bint turned  # an unseen card has just come to show
    # Many features have these three among their indices.
    int rows  # left to deal
    int suits  # This is 0 for a pack of one suit, 1 for two suits, and 2 for more.
    bint dealing  # a row would come next


cdef inline int link_of(const u64* builds, int lower, int card) noexcept nogil:
    cdef int gap = (lower & 15) - (card & 15)
    if lower == NO_CARD or lower == UNKNOWN_CARD:
        return ON_NOTHING if lower == NO_CARD else ON_UNSEEN
    if builds[lower] >> card & 1:
        return ON_BEARER
    if gap >= 0:
        return ON_EQUAL if not gap else ON_NEAR_HIGHER if gap < 3 else ON_HIGHER
    return ON_LOWER if gap < -1 else ON_OWN_FOLLOWER if lower == card - 1 else ON_FOLLOWER


cdef inline void note_runs(const State* state, int pile, SuitCensus* census) noexcept nogil:
    cdef const u64* builds = tableau_build(state.rules)
    cdef const u8* cards = state.cards[pile]
    cdef int place = state.size[pile], depth = 0, link = ON_NOTHING, head, first, level
    cdef bint is_near = True
    cdef u64 held
    while place:
        head, first, held = cards[place], place, 0
        if head == UNKNOWN_CARD:
            place -= 1
            continue
        while True:
            census.copies[cards[place]] -= 1
            held |= bit(cards[place])
            place -= 1
            if cards[place] != higher_in_suit(state.rules, cards[place + 1]):
                break
        census.open_heads[head & 15] += not depth
        census.covered_heads[head & 15] += depth > 0 and link != ON_BEARER
        link = link_of(builds, cards[place], cards[place + 1])
        census.feet[cards[place + 1] & 15] += link != ON_BEARER
        level = min(depth, <int>DEEP)
        if not census.heads[DEEP] >> head & 1 or depth < census.runs[census.nearest[head]].depth:
            census.nearest[head] = census.count
        census.heads[level] |= bit(head)
        census.heads[DEEP] |= bit(head)
        census.seen |= held
        census.near |= held if is_near else 0
        is_near &= link == ON_BEARER
        census.runs[census.count] = SuitRun(
            pile, cards[place + 1], head, first - place, link, depth
        )
        census.count += 1
        depth += 1


cdef inline void take_suit_census(
    const State* state, const u8* pack, SuitCensus* census
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int pile, place, piles = rules.end_tableau - rules.first_tableau
    memset(&census.count, 0, sizeof(SuitCensus) - sizeof(census.runs))
    memcpy(census.copies, pack, 64)
    for pile in range(rules.pile_count):
        if in_tableau(rules, pile):
            note_runs(state, pile, census)
            census.spaces += not state.size[pile]
            census.hidden += state.hidden[pile]
            census.cards += state.size[pile]
            census.turned |= top(state, pile) == UNKNOWN_CARD
        else:
            for place in range(state.size[pile]):
                census.copies[state.cards[pile][place + 1] & FACE] -= 1
    for place in range(1, DEEP):
        census.heads[place] |= census.heads[place - 1]
    for place in range(4):
        census.suits += rules.pack >> 16 * place & SUIT != 0
    census.suits = min(census.suits - 1, 2)
    if rules.stock >= 0:
        census.rows = (state.size[rules.stock] + piles - 1) // piles
    census.dealing = not census.turned and may_act(state, DRAW)


cdef inline int bearer_depth(const Rules* rules, const SuitCensus* census, int card) noexcept nogil:
    cdef int depth = 0
    while depth < DEEP and not rules.bearers[card] & census.heads[depth]:
        depth += 1
    return depth


cdef inline int own_bearer(
    const Rules* rules, const SuitCensus* census, const SuitRun* run
) noexcept nogil:
    cdef int card = higher_in_suit(rules, run.foot)
    cdef const SuitRun* other
    if card < 0 or not census.heads[DEEP] >> card & 1:
        return NOT_SEEN if card >= 0 and census.copies[card] else NOT_FREE
    other = &census.runs[census.nearest[card]]
    if other.pile == run.pile:
        return BENEATH_IT if other.depth > run.depth else ABOVE_IT
    return min(<int>other.depth, <int>DEEP)


cdef inline void add_runs(
    const State* state, const SuitCensus* census, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const SuitRun* run
    cdef int at, hidden, bearer, footing, loose = 0
    for at in range(census.count):
        run = &census.runs[at]
        hidden, footing = state.hidden[run.pile], min(<int>run.link, <int>ON_NEAR_HIGHER)
        bearer = bearer_depth(rules, census, run.foot)
        add_run_rank(features, run.link, run.foot & 15, hidden > 0)
        add_run_depth(features, run.link, run.depth, (hidden + 1) // 2)
        add_run_stage(features, run.link, census.rows, census.suits)
        add_run_length(features, run.length - 1, run.foot & 15 == rules.last_rank, run.depth)
        add_run_head(features, run.head & 15, run.depth, census.dealing)
        add_run_exit(
            features, footing, run.depth, bearer, own_bearer(rules, census, run), census.dealing
        )
        if run.link != ON_BEARER:
            features.shape += rules.card_keys[run.foot].low * (2 * footing + 1)
            if not loose:
                add_column_top(features, run.depth, footing, bearer, census.spaces, census.dealing)
        loose += run.link > ON_BEARER
        if at + 1 == census.count or run[1].pile != run.pile:
            add_column(features, hidden, run.depth, loose)
            add_column_stage(features, hidden, loose, census.rows)
            loose = 0


cdef inline int hindrance(const Rules* rules, const SuitCensus* census, int at) noexcept nogil:
    """Return the run that must move before this one can join its suit.

    If there is none, the result is -1 minus FOR_NOTHING, FOR_SPACE or FOR_UNSEEN.
    """
    cdef const SuitRun* run = &census.runs[at]
    cdef int card = higher_in_suit(rules, run.foot), other
    if card < 0 or not census.heads[DEEP] >> card & 1:
        return -1 - (FOR_SPACE if card < 0 else FOR_UNSEEN)
    other = census.nearest[card]
    if other == at - 1 and run.depth:  # it would carry its own bearer along
        return other
    return other - 1 if census.runs[other].depth else -1 - FOR_NOTHING


cdef inline void add_groups(
    const State* state, const SuitCensus* census, Features* features
) noexcept nogil:
    """Add the features of which run waits for which, in a game where any run may move.

    Runs that wait for each other in a ring lose the game.
    """
    cdef const Rules* rules = state.rules
    cdef const SuitRun* run
    cdef short first[MOST_CARDS]
    cdef u8 piles[64]  # 1 more than where each foot lies
    cdef int at, other, moves, follower, mobile = 0, locked = 0
    memset(piles, 0, 64)
    for at in range(census.count):
        first[at] = hindrance(rules, census, at)
        piles[census.runs[at].foot] = census.runs[at].pile + 1
    for at in range(census.count):
        run = &census.runs[at]
        other, moves = first[at], 0
        while other >= 0 and other != at and moves < RANKS:
            other, moves = first[other], moves + 1
        locked += other == at
        add_run_wait(
            features, -1 - other if other < 0 else FOR_ITSELF, moves, run.link, census.rows
        )
        if not run.depth:
            follower = piles[run.head - 1] if run.head & 15 else 0
            follower = (2 + (follower != run.pile + 1)) if follower else run.head & 15 != 0
            mobile += follower == 3
            add_column_follower(
                features, follower, state.hidden[run.pile], census.rows, census.dealing
            )
    add_suits_mobility(features, mobile, locked, census.rows, census.turned)


cdef inline void add_turned(
    const Rules* rules, const SuitCensus* census, Features* features
) noexcept nogil:
    """Add how likely the new card is to fit on a run, and to take one, in eighths."""
    cdef u64 fitting = 0, bearing = 0
    cdef int at, unseen = total_of(census.copies, rules.pack) + 1
    for at in range(census.count):
        if not census.runs[at].depth:
            fitting |= tableau_build(rules)[census.runs[at].head]
            bearing |= rules.bearers[census.runs[at].foot]
    add_suits_turned(
        features,
        8 * total_of(census.copies, fitting & rules.pack) // unseen,
        8 * total_of(census.copies, bearing & rules.pack) // unseen,
        census.spaces,
    )


cdef inline void find_suit_features(
    const State* state, const u8* pack, SuitCensus* census, Features* features
) noexcept nogil:
    """Fill in the census and the features."""
    cdef const Rules* rules = state.rules
    cdef int pile, rank, higher, suit, seen
    take_suit_census(state, pack, census)
    features.count, features.shape = 0, state.home
    features.stage = min(census.rows, OUTPUTS - 1)
    add_runs(state, census, features)
    if follows(rules, rules.first_tableau, rules.last_rank, rules.last_rank):
        add_groups(state, census, features)
    for pile in range(rules.first_tableau, rules.end_tableau if census.turned else 0):
        if top(state, pile) == UNKNOWN_CARD:
            add_column(features, state.hidden[pile], 0, 0)
            add_column_stage(features, state.hidden[pile], 0, census.rows)
    for rank in range(rules.last_rank):
        higher = rules.next_rank[rank]
        add_rank_ends(
            features, census.feet[rank], census.open_heads[higher], census.covered_heads[higher],
            (total_of(census.copies, ACES << higher) + 1) // 2,
        )
    for suit in range(4):
        if rules.pack >> 16 * suit & SUIT:
            seen = count_bits(census.seen >> 16 * suit & SUIT)
            add_suit_ranks(features, seen, census.rows)
            add_suit_ready(
                features, count_bits(census.near >> 16 * suit & SUIT), RANKS - seen, census.spaces
            )
    if census.turned:
        add_turned(rules, census, features)
    add_suits_level(features, census.suits, census.rows, (census.hidden + 3) // 4)
    add_suits_spaces(features, census.spaces, census.rows, census.turned, census.suits)
    add_suits_home(features, state.home // RANKS, census.rows)
    add_suits_left(features, census.cards // (rules.end_tableau - rules.first_tableau), census.rows)
