# A game's rules as C data, copied from `tables.py` and `prunings.py`, which explain each field.
# Needs `transpositions` for the random Zobrist keys.
#
# A card is 16 * suit + rank, so that a set of cards, like a set of piles, is 64 bits.

cdef enum:
    FACE = 63
    TWIN = 64  # marks the second of two like cards, while it is in a talon
    RANKS = 13
    SUIT = 0x1FFF

cdef extern from *:
    """
    #define ACES 0x0001000100010001ULL
    #define BLACK_ACES 0x0001000000000001ULL
    """
    const u64 ACES
    const u64 BLACK_ACES

cdef enum:  # a move's kind; the first three are also the places of the actions
    DRAW, REDEAL, PAIR
    CARD  # `count` cards go from `source` to `target`
    DIG  # draw until the waste has `count` cards, then play its top
    DIG_AGAIN  # the same, after going through the stock and a redeal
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
    int refill
    bint pairs
    bint guarded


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
    KernelRoute ways[MOST_WAYS]
    u8 way[MOST_PILES][MOST_PILES]
    KernelAction actions[3]
    int homes
    int first_tableau
    int end_tableau
    u64 cells
    int stock
    int waste
    bint talon
    bint heights_tell
    u64 pack
    int last_rank
    u8 next_rank[16]
    int win
    int full
    int couples
    int collect
    u64 partners[64]
    u64 pair_sources
    u64 sources
    int source_count
    u8 source_list[MOST_PILES]  # without the waste, if it is drawn lazily
    u64 guarded_sources[MOST_PILES]  # by target
    u64 plain_sources[MOST_PILES]  # by target, those that give on no condition
    u64 any_fit[MOST_PILES]  # no cards, if the pile takes only those that fit two foundations
    u64 run_sources
    u64 run_targets
    u64 uncovering_sources
    int target_count
    u8 targets[MOST_PILES]
    # What the prunings add
    Phase phases[2]  # with redeals or rows left to deal, and without
    bint by_stock  # it is the last row that ends the first phase
    int refiller  # the reserve that fills the tableau's spaces, or -1
    u64 keyed_apart  # the foundations known by their tops, and the piles where runs shift
    u64 quick_sources  # those whose card's move changes no key but its own
    bint has_sequel  # more may follow a move: cards are collected, or the phase ends
    bint one_order
    bint in_groups
    u64 leans[64]
    u64 suit_homes[4]
    u16 lacking[RANKS][RANKS + 1]
    u8 kin[64]
    bint suitless
    bint eager
    bint lazy
    bint shifting
    int dead_end
    bint wraps  # on the foundation, for counting neighbours
    # The random numbers that Zobrist keys are made of
    Key card_keys[64]
    Key kin_keys[64]
    Key talon_keys[2 * TWIN]
    Key pile_keys[MOST_PILES]
    Key place_keys[MOST_PILES]  # odd for the piles that are `ordered`, and else 0
    Key redeal_keys[128]
    Key waste_keys[128]
    Key hidden_key
    Key ended_key


cdef inline u64 and_above(u64 cards) noexcept nogil:
    """With every higher card of their suits."""
    cdef u64 stopped = cards | ACES << RANKS
    return (~(stopped - ACES) | stopped) & ACES * SUIT


cdef inline u64 other_colour(u64 cards) noexcept nogil:
    """Clubs for hearts and diamonds for spades, and the other way round."""
    return cards << 32 | cards >> 32


cdef inline u64 kin_of(u64 cards) noexcept nogil:
    """Each card's fellow of the same rank and colour."""
    return cards << 48 | cards >> 48 | (cards & 0xFFFF0000ULL) << 16 | cards >> 16 & 0xFFFF0000ULL


cdef inline u64 either_kin(u64 cards) noexcept nogil:
    return cards | kin_of(cards)


cdef inline u64 both_kin(u64 cards) noexcept nogil:
    return cards & kin_of(cards)


cdef void read_rules(Rules* rules, tables, prunings) except *:
    cdef int at, other
    if len(tables.piles) > MOST_PILES or len(tables.ways) > MOST_WAYS:
        raise ValueError("the game is too large for the kernel")
    if len(tables.takes) > MOST_TAKES:
        raise ValueError("the game has too many builds for the kernel")
    if tables.cards > MOST_CARDS:
        raise ValueError("the game has too many cards for the kernel")
    memset(rules, 0, sizeof(Rules))
    rules.pile_count = len(tables.piles)
    for at, pile in enumerate(tables.piles):
        rules.piles[at] = pile._asdict()
        for other, way in enumerate(tables.way[at]):
            rules.way[at][other] = way
    for at, takes in enumerate(tables.takes):
        rules.takes[at] = takes
    for at, way in enumerate(tables.ways):
        rules.ways[at] = {**way._asdict(), "guarded": way.guarded}
    for at, action in enumerate(tables.actions):
        rules.actions[at] = action._asdict()
    rules.loosely = tables.loosely
    rules.homes = tables.homes
    rules.first_tableau, rules.end_tableau = tables.tableau.start, tables.tableau.stop
    rules.cells = tables.cells
    rules.stock, rules.waste = tables.stock, tables.waste
    rules.talon = tables.talon
    rules.heights_tell = tables.heights_tell and tables.homes < 15  # four bits to a height
    for card in tables.copies:
        rules.pack |= bit(card)
        rules.last_rank = max(rules.last_rank, card % 16)
    rules.next_rank[UNKNOWN_CARD] = UNKNOWN_CARD
    for at, rank in enumerate(tables.next_ranks):
        rules.next_rank[at] = rank
    rules.win, rules.full, rules.couples = tables.win, tables.full, tables.couples
    rules.collect, rules.partners = tables.collect, tables.partners
    rules.target_count = len(tables.targets)
    for at, target in enumerate(tables.targets):
        rules.targets[at] = target
        rules.sources |= rules.piles[target].sources
    rules.run_sources = tables.run_sources
    rules.uncovering_sources = tables.uncovering_sources

    for at, phase in enumerate(prunings.phases):
        for other, like in enumerate(phase.like):
            rules.phases[at].like[other] = like
        rules.phases[at].idle_sources = phase.idle_sources
        rules.phases[at].any_move = phase.any_move
        rules.phases[at].commuting = phase.commuting
        rules.phases[at].safe_sources = phase.safe_sources
        rules.phases[at].splitting = phase.splitting
    rules.by_stock, rules.refiller = prunings.by_stock, prunings.refiller
    rules.keyed_apart = prunings.tops_only | (rules.run_sources if prunings.shifting else 0)
    rules.one_order = prunings.one_order
    rules.has_sequel = rules.collect or rules.by_stock
    rules.in_groups = prunings.in_groups
    rules.leans = prunings.leans
    rules.suit_homes = prunings.suit_homes
    for at, lacking in enumerate(prunings.lacking):
        rules.lacking[at] = lacking
    rules.suitless = prunings.suitless
    rules.eager = prunings.eager
    rules.lazy = prunings.lazy
    rules.dead_end = prunings.dead_end
    rules.wraps = prunings.wraps
    rules.shifting = prunings.shifting
    for at in range(64):
        rules.kin[at] = prunings.kin[at]
    for at, like in enumerate(prunings.phases[1].like if rules.by_stock else ()):
        if like != rules.phases[0].like[at]:
            rules.phases[0].ordered |= bit(at) | bit(like)
    index_rules(rules)
    make_keys(rules)


cdef void index_rules(Rules* rules) noexcept:
    cdef const u64* builds = rules.takes[rules.piles[rules.first_tableau].takes]
    cdef const KernelRoute* way
    cdef int source, target, card, lower
    for source in range(rules.pile_count):
        if not (rules.collect or source == rules.stock or (rules.talon and source == rules.waste)):
            rules.quick_sources |= bit(source)
        if rules.sources >> source & 1 and not (rules.lazy and source == rules.waste):
            rules.source_list[rules.source_count] = source
            rules.source_count += 1
        for target in range(rules.pile_count):
            if not rules.way[source][target]:
                continue
            way = &rules.ways[rules.way[source][target]]
            if way.pairs:
                rules.pair_sources |= bit(source) | bit(target)
            elif way.guarded or rules.piles[source].covers:
                rules.guarded_sources[target] |= bit(source)
            elif not (way.runs or way.uncovering or way.refill >= 0 or rules.collect):
                rules.plain_sources[target] |= bit(source)
            if way.runs:
                rules.run_targets |= bit(target)
            if not way.fits_both:
                rules.any_fit[target] = ~(<u64>0)
    rules.sources |= rules.pair_sources
    for card in range(64):
        for lower in range(64):
            if lower != NO_CARD and builds[lower] >> card & 1:
                rules.bearers[card] |= bit(lower)


cdef void make_keys(Rules* rules) noexcept:
    cdef int at
    cdef Key key
    for at in range(64):
        rules.card_keys[at] = random_key(at & 15 if rules.suitless else at)
        rules.kin_keys[at] = random_key(100 + rules.kin[at])
        rules.pile_keys[at] = random_key(200 + at)
        if rules.phases[0].ordered >> at & 1:
            key = random_key(910 + at)
            rules.place_keys[at] = Key(key.low | 1, key.high | 1)
    for at in range(128):
        rules.talon_keys[at] = random_key(300 + at)
        rules.redeal_keys[at] = random_key(500 + at)
        rules.waste_keys[at] = random_key(700 + at)
    rules.hidden_key = random_key(900)
    rules.ended_key = random_key(901)
