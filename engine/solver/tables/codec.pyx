# Copies rules and positions into C data, and gives moves and positions back as Python has them.

from libc.string cimport memcpy, memset

from ..core.bits cimport ACES, FACE, TWIN, bit, i64, u64, u8
from ..core.memory cimport Buffer
from ..core.position cimport HEADING, Move, State, Step, in_ordered_stock
from ..core.rules cimport CARD, KernelRoute, Rules, route_of, tableau_build
from ..core.transpositions cimport Key, random_key
from .constants cimport (
    MOST_CARDS, MOST_PILES, MOST_ROUTES, MOST_TAKES, NO_CARD, START_BASE_RANK, UNKNOWN_CARD,
)

from weakref import WeakKeyDictionary

from ...moves import ACTIONS, Move as PlayersMove
from . import codes_from


cdef class Codec:
    def __init__(self, tables, exact, alike):
        read_rules(&self.exact, tables, exact)
        read_rules(&self.alike, tables, alike)
        self.names = tables.names
        ranks = tables.ranks
        bases = {base: base for base in ranks} if tables.from_base else {"": ranks[0]}
        self.codes = {key: codes_from(base, ranks) for key, base in bases.items()}
        self.moves = {}
        self.orders = WeakKeyDictionary()
        self.cards = {
            key: {code: card for card, code in codes.items()} for key, codes in self.codes.items()
        }

    cdef str base_of(self, position):
        return "" if "" in self.codes else position.base_rank()

    cdef bytes orders_of(self, position):
        """Return the orders of the position's shuffles. They last as long as the position does."""
        shuffles, variant = position.shuffles, position.variant
        if not position.may_shuffle():
            return b""
        if not shuffles.key:
            raise ValueError("the search needs the key of the redeals")
        if shuffles in self.orders:
            return self.orders[shuffles]
        cdef dict codes = self.codes[self.base_of(position)]
        orders = b""
        for number in range(variant.redeals, 0, -1):
            order = shuffles.sorted_copies(variant.rules.cards, number)
            orders += bytes([codes[card] | copy - 1 << 6 for card, copy in order]).ljust(MOST_CARDS)
        return self.orders.setdefault(shuffles, orders)

    cdef void read_position(self, u8* root, position) except *:
        cdef dict codes = self.codes[self.base_of(position)]
        cdef const Rules* rules = &self.exact
        cdef u8* packed = root + HEADING
        cdef u64 met = 0
        cdef int pile, card, base = -1
        cdef list cards
        cdef dict piles = position.piles, unturned = position.unturned
        if sum(map(len, piles.values())) > MOST_CARDS:
            raise ValueError("the position has too many cards")
        for pile in range(rules.pile_count):
            cards = piles[self.names[pile]]
            packed[0] = len(cards)
            packed[1] = unturned.get(self.names[pile], 0)
            packed += 2
            for name in cards:
                card = codes[name]
                if base < 0 and rules.piles[pile].start == START_BASE_RANK:
                    base = card & 15
                if in_ordered_stock(rules, pile):
                    card |= TWIN * (met >> card & 1)
                    met |= bit(card & FACE)
                packed[0] = card
                packed += 1
        root[0] = max(base, 0)
        root[1] = position.ended
        root[2] = 0
        # No search could use up so many redeals, so a larger number changes nothing.
        left = position.redeals_left
        cdef i64 redeals = -1 if left is None or left < 0 else min(left, 1 << 62)
        cdef const u8* orders
        if rules.shuffles:
            if not 0 <= redeals <= position.variant.redeals:
                raise ValueError("the position has more redeals than the rules give")
            kept = self.orders_of(position)
            root[3], orders = redeals, kept
            memcpy(root + 4, &orders, sizeof(orders))
        else:
            memcpy(root + 4, &redeals, sizeof(i64))

    cdef tuple moves_of(self, const Buffer* steps, start):
        cdef str base = self.base_of(start)
        cdef dict cards = self.cards[base]
        cdef size_t number, piles = len(self.names)
        if base not in self.moves:
            self.moves[base] = [None] * (64 * piles * piles)
        cdef list known = self.moves[base]
        cdef Step step
        cdef size_t at
        cdef list moves = []
        for at in range(steps.used // sizeof(Step)):
            step = (<Step*>steps.data)[at]
            if step.kind == CARD:
                number = (step.source * piles + step.target) * 64 + step.card
                move = known[number]
                if move is None:
                    fields = cards[step.card], self.names[step.source], self.names[step.target]
                    move = known[number] = PlayersMove(*fields)
                moves.append(move)
            else:
                moves.append(ACTIONS[step.kind])
        return tuple(moves)

    cdef position_of(self, const State* state, start):
        cdef int pile, place
        cdef dict cards = self.cards[self.base_of(start)]
        position = start.copy()
        for pile, name in enumerate(self.names):
            position.piles[name] = [
                cards[state.cards[pile][place + 1] & FACE] for place in range(state.size[pile])
            ]
            if name in position.unturned:
                position.unturned[name] = state.hidden[pile]
        position.redeals_left = None if state.redeals < 0 else state.redeals
        position.ended = state.ended
        return position


cdef void read_rules(Rules* rules, tables, prunings) except *:
    cdef int at, other
    if len(tables.piles) > MOST_PILES or len(tables.routes) > MOST_ROUTES:
        raise ValueError("the game is too large for the kernel")
    if len(tables.takes) > MOST_TAKES:
        raise ValueError("the game has too many builds for the kernel")
    if tables.cards > MOST_CARDS:
        raise ValueError("the game has too many cards for the kernel")
    memset(rules, 0, sizeof(Rules))
    rules.pile_count = len(tables.piles)
    for at, pile in enumerate(tables.piles):
        rules.piles[at] = pile._asdict()
        for other, route in enumerate(tables.route[at]):
            rules.route[at][other] = route
    for at, takes in enumerate(tables.takes):
        rules.takes[at] = takes
    for at, route in enumerate(tables.routes):
        rules.routes[at] = {
            **route._asdict(), "guarded": route.guarded, "looks_further": route.looks_further
        }
    for at, action in enumerate(tables.actions):
        rules.actions[at] = action._asdict()
    rules.loosely = tables.loosely
    rules.homes = tables.homes
    rules.first_tableau, rules.end_tableau = tables.tableau.start, tables.tableau.stop
    rules.cells = tables.cells
    rules.stock, rules.waste = tables.stock, tables.waste
    rules.ordered_stock = tables.ordered_stock
    rules.known_by_height = tables.known_by_height and tables.homes < 15  # four bits to a height
    for card in tables.copies:
        rules.pack |= bit(card)
        rules.last_rank = max(rules.last_rank, card % 16)
    rules.next_rank[UNKNOWN_CARD] = UNKNOWN_CARD
    for at, rank in enumerate(tables.next_ranks):
        rules.next_rank[at] = rank
        if rules.pack & ACES << at:
            rules.previous_rank[rank] = at
    rules.win, rules.full, rules.couples = tables.win, tables.full, tables.couples
    rules.collect, rules.partners = tables.collect, tables.partners
    rules.removes_suits = tables.removes_suits
    rules.target_count = len(tables.targets)
    for at, target in enumerate(tables.targets):
        rules.targets[at] = target
        rules.sources |= rules.piles[target].sources
    rules.run_sources = tables.run_sources
    rules.uncovering_sources = tables.uncovering_sources
    read_rarer_rules(rules, tables)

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
    rules.one_heap, rules.line_of_tops = prunings.one_heap, prunings.line_of_tops
    rules.one_order = prunings.one_order
    rules.has_after_effects = rules.collect or rules.by_stock
    rules.in_groups = prunings.in_groups
    rules.dependants = prunings.dependants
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


cdef void read_rarer_rules(Rules* rules, tables) except *:
    cdef int at
    rules.with_cover, rules.closes_up = tables.with_cover, tables.closes_up
    rules.moves_piles = any([route.whole_pile for route in tables.routes])
    rules.settles = rules.closes_up or any([route.more_refills[0] >= 0 for route in tables.routes])
    rules.shuffles = any([action.shuffles for action in tables.actions])
    rules.higher, rules.row_count = tables.higher, len(tables.row)
    for at, pile in enumerate(tables.row):
        rules.row[at] = pile
    for at, pile in enumerate(tables.turns):
        rules.turns[at] = pile
    for at, depth in enumerate(tables.dealt_down):
        rules.dealt_down[at] = depth
    for at, column in enumerate(tables.columns):
        rules.columns[at] = column


cdef void index_rules(Rules* rules) noexcept:
    cdef const u64* builds = tableau_build(rules)
    cdef const KernelRoute* route
    cdef int source, target, card, lower
    for source in range(rules.pile_count):
        if not (rules.collect or source == rules.stock or in_ordered_stock(rules, source)):
            rules.quick_sources |= 0 if rules.settles else bit(source)
        if rules.sources >> source & 1 and not (rules.lazy and source == rules.waste):
            rules.source_list[rules.source_count] = source
            rules.source_count += 1
        for target in range(rules.pile_count):
            if not rules.route[source][target]:
                continue
            route = route_of(rules, source, target)
            if route.pairs:
                rules.pair_sources |= bit(source) | bit(target)
            elif route.guarded or rules.piles[source].covers:
                rules.guarded_sources[target] |= bit(source)
            elif not (route.runs or route.uncovering or route.refill >= 0 or rules.collect):
                rules.plain_sources[target] |= bit(source)
            if route.runs:
                rules.run_targets |= bit(target)
            if not route.fits_both:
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
        rules.stock_keys[at] = random_key(300 + at)
        rules.redeal_keys[at] = random_key(500 + at)
        rules.waste_keys[at] = random_key(700 + at)
    rules.hidden_key = random_key(900)
    rules.ended_key = random_key(901)
