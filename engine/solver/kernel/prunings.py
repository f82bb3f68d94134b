"""What the exhaustive search leaves out, for which rules, and why no win is lost by it.

Each pruning is switched on by what the tables say, never by a game's name. It lists the words of
`coverage.py` that its proof takes account of, and is off in a game that has any other.

They hold together as well as alone. Call a winning line's *weight* the number of its moves that are
not to a foundation, not draws or turns of a talon's waste, and not shifts. Positions that share a
Zobrist key have lines of the same weight, and each proof below turns a winning line into one that
is no heavier and begins with a move that is kept. That move lightens the line, or sends a card
home, or draws a card, so following such moves ends in a win and never goes round in a circle.
"""

from __future__ import annotations

from enum import Flag, auto
from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from ...cards import RANKS, SUITS
from ...rules.piles import DOWN, Build, followers
from .constants import NO_CARD, Collect, DeadEnd, Effect, Runs, Start, Win
from .coverage import words
from .tables import (
    ALL_CARDS,
    CODES,
    NO_PILE,
    KernelAction,
    KernelRoute,
    Tables,
    bits,
    cards_of,
    members,
)

# Words that several proofs share. One added to a group must hold in every proof that names it.
_SINGLE_CARDS = words(
    pile="role=foundation role=tableau role=cell role=reserve role=stock role=waste"
    " start=fixed start=base facing=up facing=down facing=top facing=turned build"
    " collects=cards face_up_rows",
    build="steps= steps=1 steps=-1 steps=1,-1 match=suit match=alternate match=colour match=any"
    " wrap from_base",
    route="load=one room=none",
    restriction="test=keep-first",
    goal="kind=foundations",
)
_RUNS = words(route="load=runs load=suit-runs room=cells room=cells-and-spaces")
_GROUPS = words(route="load=groups")
_TALON = words(
    draw="effect=to-pile test=occupied", redeal="effect=turn-waste test=empty test=occupied"
)
_OTHER_MOVES = words(
    pile="start=above",
    route="load=groups refill uncovering",
    restriction="test=empty test=occupied test=target-holds test=not-ranks test=next-to"
    " test=fits-two test=in-order",
)
_OTHER_ACTIONS = words(
    draw="effect=sort effect=row aside starters test=empty test=only-ranks test=not-only-ranks",
    redeal="effect=deal effect=bottom-to-top effect=restock step how=rounds how=packets"
    " only_when_stuck test=only-ranks test=not-only-ranks",
)
_COUPLES = words(
    pair="effect=deal ends_game step how=rounds"
    " test=empty test=occupied test=only-ranks test=not-only-ranks",
    goal="kind=couples",
)
_CLEARING = words(goal="kind=tableau")
_ANY_PLAY = _SINGLE_CARDS | _RUNS | _TALON | _OTHER_MOVES | _OTHER_ACTIONS
_SHAPES = words(pile="covered_by facing=uncovered", stock="top-shows")
_PAIRS = words(pile="collects=pairs", route="pairs_to")
_FULL_SUITS = words(pile="collects=suits")


class Pruning(Flag):
    LIKE_PILES = auto()
    SUITLESS = auto()
    ANY_MOVE = auto()
    SAFE_HOME = auto()
    LAZY_DRAWS = auto()
    SHIFTS = auto()
    DIGGING = auto()
    COMMUTING = auto()
    SPLITS = auto()
    TOPS_ONLY = auto()
    NEIGHBOURS = auto()
    PAIRING = auto()
    ROOM = auto()


NO_PRUNING = Pruning(0)
EVERY_PRUNING = ~NO_PRUNING


class Phase(NamedTuple):
    """The prunings that may change when the last redeal has been made, or the last row dealt."""

    like: tuple[int, ...]  # for each pile, the first that is interchangeable with it
    idle_sources: int  # the piles that are never moved whole to an empty one like them
    any_move: bool  # one card move is as good as another, and better than an action
    commuting: bool  # of two moves that do not touch, one order is enough
    safe_sources: int  # the piles whose top card goes home as soon as that is safe
    splitting: bool  # a run is split only to let a card go home


class Prunings(NamedTuple):
    phases: tuple[Phase, Phase]  # with redeals left, and without
    leans: tuple[int, ...]  # for each card, those that could need it out of the foundations
    suit_homes: tuple[int, ...]  # for each suit, its foundations
    lacking: tuple[tuple[int, ...], ...]  # by base rank and height, the ranks not on a foundation
    kin: tuple[int, ...]  # for each card, the first that takes the same cards on it
    suitless: bool
    lazy: bool
    shifting: bool
    dead_end: DeadEnd  # the test for one
    wraps: bool  # the highest rank and the lowest may follow each other on a foundation
    by_stock: bool  # the second phase begins when the stock is out
    refiller: int  # the reserve that fills spaces: some prunings wait until it is empty
    tops_only: int
    one_order: bool  # a pair is taken by the card of its earlier pile alone
    in_groups: bool  # a card is safe only if those that lean on it are home
    eager: bool = False  # take every card for safe: unsound, and so for the best-first search alone


def prunings_of(tables: Tables, wanted: Pruning = EVERY_PRUNING) -> Prunings:
    # A talon's keys do not change as its waste is turned, so it has one phase throughout.
    last = tables if tables.talon else _without(tables, "redeal")
    draw, redeal, pair = (action.effect for action in tables.actions)
    by_stock = (draw, redeal, pair) == (Effect.TO_EACH_PILE, Effect.NONE, Effect.NONE)
    by_stock &= tables.tableau[0] in tables.targets  # else a second phase gains too little
    last = _without_stock(last) if by_stock else last
    tops = tops_only(tables) if Pruning.TOPS_ONLY in wanted else 0
    builds = tables.takes[tables.piles[tables.tableau[0]].takes]
    return Prunings(
        (_phase(tables, wanted), _phase(last, wanted)),
        leaning_cards(tables),
        tuple(map(bits, _suit_homes(tables))),
        _lacking_ranks(tables.ranks),
        tuple(builds.index(uppers) for uppers in builds),
        Pruning.SUITLESS in wanted and is_suitless(tables),
        Pruning.LAZY_DRAWS in wanted and may_draw_lazily(tables),
        Pruning.SHIFTS in wanted and may_skip_shifts(tables),
        _dead_end_test(tables, wanted),
        _wraps(tables),
        by_stock,
        _refiller(last),
        tops,
        bool(tops) and all(way == KernelRoute(pairs=True) for way in tables.ways if way.pairs),
        tables.words >= _GROUPS,
    )


def _dead_end_test(tables: Tables, wanted: Pruning) -> DeadEnd:
    tests = {
        DeadEnd.DIGGING: may_test_digging,
        DeadEnd.NEIGHBOURS: may_count_neighbours,
        DeadEnd.PAIRING: may_test_pairing,
        DeadEnd.ROOM: may_test_room,
    }
    proved = (
        test for test, holds in tests.items() if Pruning[test.name] in wanted and holds(tables)
    )
    return next(proved, DeadEnd.NONE)


def _wraps(tables: Tables) -> bool:
    takes, ends = tables.takes[tables.piles[0].takes], (tables.ranks[0], tables.ranks[-1])
    return any(
        takes[card] & cards_of(other)
        for one, other in permutations(ends)
        for card in members(cards_of(one))
    )


def _without(tables: Tables, action: str) -> Tables:
    kept = frozenset(word for word in tables.words if not word.startswith(f"{action}."))
    draw, redeal, pair = (
        KernelAction() if name == action else each
        for name, each in zip(("draw", "redeal", "pair"), tables.actions, strict=True)
    )
    return tables._replace(words=kept, actions=(draw, redeal, pair))


def _without_stock(tables: Tables) -> Tables:
    """The same game once its stock is out for good."""
    ways = [
        way._replace(refill=NO_PILE) if way.refill == tables.stock else way for way in tables.ways
    ]
    return _without(tables, "draw")._replace(ways=tuple(ways))


def _refiller(tables: Tables) -> int:
    """The one reserve that fills spaces, if just the moves from the tableau bring that about."""
    refills = {(source in tables.tableau, way.refill) for source, _, way in tables.each_way()}
    piles = {pile for is_tableau, pile in refills if is_tableau}
    is_one = len(piles) == 1 and all(is_tableau or pile == NO_PILE for is_tableau, pile in refills)
    return min(piles) if is_one and tables.roles[min(piles)] == "reserve" else NO_PILE


def _without_refill(tables: Tables) -> Tables | None:
    """The same game once `_refiller` is empty; None if other cards could still fill a space."""
    runs_out = _refiller(tables) not in (NO_PILE, tables.actions[0].pile)
    if not runs_out and any(way.refill != NO_PILE for way in tables.ways):
        return None
    ways = tuple(way._replace(refill=NO_PILE) for way in tables.ways)
    return tables._replace(words=tables.words - words(route="refill"), ways=ways)


def _phase(tables: Tables, wanted: Pruning) -> Phase:
    is_symmetric = Pruning.LIKE_PILES in wanted
    return Phase(
        like_piles(tables) if is_symmetric else tuple(range(len(tables.piles))),
        idle_sources(tables) if is_symmetric else 0,
        Pruning.ANY_MOVE in wanted and any_move_will_do(tables),
        Pruning.COMMUTING in wanted and moves_commute(tables),
        safe_sources(tables) if Pruning.SAFE_HOME in wanted else 0,
        Pruning.SPLITS in wanted and may_skip_splits(tables),
    )


def like_piles(tables: Tables) -> tuple[int, ...]:
    """Symmetry: piles whose cards can be exchanged without changing whether the game can be won.

    Proof. If exchanging two piles' numbers leaves every table as it is, it maps legal moves to
    legal moves and wins to wins. Two kinds of rule escape the tables' rows and columns: those that
    name a pile, and actions that go through the tableau in order, so neither may touch the two.
    A card drawn to the first empty pile is no such action if all the tableau piles are alike.
    Full suits leave pile by pile, but the order tells only when the foundations run out, and with
    one for each suit they do not.

    So the Zobrist key ignores the order of like piles, and only the first empty one is played to.
    """
    every = range(len(tables.piles))
    if not tables.words <= _ANY_PLAY | _CLEARING | _COUPLES | _SHAPES | _PAIRS | _FULL_SUITS:
        return tuple(every)
    if tables.collect == Collect.SUITS and tables.full < tables.cards:
        return tuple(every)
    apart = {tables.stock, tables.waste, *(pile.mate for pile in tables.piles)}
    apart.update(cover for pile in tables.piles for cover in members(pile.covers))
    for action in tables.actions:
        apart.update((action.pile, *members(action.emptied | action.occupied)))
    for way in tables.ways:
        apart.update((way.refill, *members(way.emptied | way.occupied | way.started)))

    def alike(one: int, other: int) -> bool:
        way = tables.way
        return (
            tables.roles[one] == tables.roles[other]
            and apart.isdisjoint((one, other))
            and tables.piles[one]._replace(sources=0) == tables.piles[other]._replace(sources=0)
            and way[one][other] == way[other][one]
            and all(
                way[one][third] == way[other][third] and way[third][one] == way[third][other]
                for third in every
                if third not in (one, other)
            )
        )

    first, *rest = tables.tableau
    orderless = (Effect.NONE, Effect.TO_PILE, Effect.SORT, Effect.TURN_WASTE, Effect.BOTTOM_TO_TOP)
    if any(action.effect not in orderless for action in tables.actions) or (
        tables.actions[0].starters and not all(alike(first, pile) for pile in rest)
    ):
        apart.update(tables.tableau)
    return tuple(
        next((earlier for earlier in range(pile) if alike(earlier, pile)), pile) for pile in every
    )


def idle_sources(tables: Tables) -> int:
    """The piles that need not be moved whole to an empty pile like them.

    Proof. Such a move only exchanges two like piles, unless it brings a refill. But it is legal,
    so where an action waits until no card can move, it must be listed to hold that action back.
    """
    if any(action.when_stuck for action in tables.actions):
        return 0
    refilled = {source for source, _, way in tables.each_way() if way.refill != NO_PILE}
    return bits(set(range(len(tables.piles))) - refilled)


def is_suitless(tables: Tables) -> bool:
    """Whether the Zobrist key may ignore suits.

    Proof. No table tells cards of one rank apart, and nor does the goal or any action, so two
    positions with the same ranks in the same places have the same moves to positions of that kind.
    """
    rows = (*tables.takes, tables.loosely, tables.partners)
    sets = {cards for row in rows for cards in row} | {way.cards for way in tables.ways}
    sets |= {pile.suits for pile in tables.piles}
    return (
        tables.words <= _ANY_PLAY | _CLEARING | _SHAPES | _PAIRS
        and all(cards == (cards & cards_of(suits=SUITS[0])) * cards_of(RANKS[0]) for cards in sets)
        and all(row[code] == row[code % 16] for row in rows for code in CODES.values())
    )


def tops_only(tables: Tables) -> int:
    """The foundations that the Zobrist key may know by their height and their top card alone.

    Proof. No card leaves them, so no rule ever reads one beneath the top; the base rank is the same
    in every position of a search. What a foundation of pairs takes does not even hang on its top,
    and its height follows from the other piles. So the two orders of a pair lead to one key, if
    neither is restricted or brings a refill.
    """
    if tables.heights_tell or not tables.words <= _ANY_PLAY | _CLEARING | _SHAPES | _PAIRS:
        return 0
    return bits(home for home in range(tables.homes) if not any(tables.way[home]))


def any_move_will_do(tables: Tables) -> bool:
    """Dominance: whether the first legal card move is the only move that need be tried."""
    return _only_discards(tables) or _only_picks(tables)


def _only_discards(tables: Tables) -> bool:
    """Every card move is a discard that hangs on the card alone, and actions wait for them all.

    Proof. One discard never stops another, so all orders reach the same tableau before any action
    is legal, and nothing reads the order of the discards.
    """
    _, redeal, pair = tables.actions
    proved = words(
        restriction="test=not-ranks",
        redeal="effect=deal step how=rounds how=packets only_when_stuck"
        " test=only-ranks test=not-only-ranks",
    )
    return (
        tables.words <= _SINGLE_CARDS | _COUPLES | proved
        and tables.win == Win.COUPLES
        and tables.waste != NO_PILE
        and (redeal.effect == Effect.NONE or redeal.when_stuck)
        and tables.piles[tables.waste].capacity >= tables.cards
        and {tables.takes[tables.piles[tables.waste].takes][c] for c in (NO_CARD, *CODES.values())}
        == {ALL_CARDS}
        and all(
            source in tables.tableau
            and target == tables.waste
            and way == KernelRoute(cards=way.cards)
            and pair.only
            and not way.cards & pair.only
            for source, target, way in tables.each_way()
        )
    )


def _only_picks(tables: Tables) -> bool:
    """Cards lie one to a pile, go only to foundations in suit, and no action is left.

    Proof. After any n moves the cards in reach are those there now and the stock's first n, less
    those played. If a card can go home now, a winning line plays it or its twin to that height of
    that suit at some time. Play it first instead: every move that came earlier still finds its
    card in reach and a foundation at the right height, and from then on the same cards are home.
    """
    pick = KernelRoute(refill=tables.stock)
    return (
        tables.words <= _SINGLE_CARDS | words(route="refill")
        and builds_up_in_suit(tables)
        and all(tables.piles[pile].capacity == 1 for pile in tables.tableau)
        and tables.each_way() == [(t, f, pick) for t in tables.tableau for f in range(tables.homes)]
    )


def _suit_homes(tables: Tables) -> list[list[int]]:
    return [
        [home for home in range(tables.homes) if tables.piles[home].suits == cards_of(suits=suit)]
        for suit in SUITS
    ]


@cache
def _lacking_ranks(pack_ranks: str) -> tuple[tuple[int, ...], ...]:
    ranks, every = list(map(RANKS.index, pack_ranks)), range(len(RANKS))
    climbs = (sorted(ranks, key=lambda rank: (rank - base) % len(RANKS)) for base in every)
    return tuple(tuple(bits(climb[height:]) for height in (*every, len(RANKS))) for climb in climbs)


def builds_up_in_suit(tables: Tables) -> bool:
    """Each copy of a suit has a foundation, and all climb the same ranks, each at most once."""
    homes, suit_homes = tables.piles[: tables.homes], _suit_homes(tables)
    if len({(pile.start, pile.capacity) for pile in homes}) != 1:
        return False
    is_fixed, next_ranks = homes[0].start == Start.FIXED, tables.next_ranks
    for card, copies in tables.copies.items():
        suit, rank = divmod(card, 16)
        below = NO_CARD if is_fixed and RANKS[rank] == tables.ranks[-1] else card
        follows = [tables.takes[homes[home].takes][below] for home in suit_homes[suit]]
        if follows != [1 << 16 * suit + next_ranks[rank]] * copies:
            return False
    return (
        homes[0].start in (Start.FIXED, Start.BASE_RANK)
        and homes[0].capacity <= len(tables.ranks)
        and tables.homes * len(tables.ranks) == tables.cards
    )


def has_usual_actions(tables: Tables) -> bool:
    """A draw asks only for a card in the stock, and a redeal only for a waste and no stock."""
    draw, redeal, pair = tables.actions
    stock, waste = 1 << max(tables.stock, 0), 1 << max(tables.waste, 0)
    none = KernelAction()
    to_waste = KernelAction(Effect.TO_PILE, draw.number, tables.waste, occupied=stock)
    sort = KernelAction(
        Effect.SORT, pile=draw.pile, occupied=stock, aside=draw.aside, starters=draw.starters
    )
    turn = KernelAction(Effect.TURN_WASTE, emptied=stock, occupied=waste)
    return draw in (none, to_waste, sort) and redeal in (none, turn) and pair == none


def safe_sources(tables: Tables) -> int:
    """Dominance: the piles from which a safe card goes home, with no other move tried.

    The proofs are below. Where a reserve fills spaces, they hold as they are once that is empty.
    Until then the kernel sends no card from the reserve, none that would leave a space, and none
    while there is one. Every other card leaves its pile just when it does in the line, and none is
    moved to a space, so each refill comes as it does there.
    """
    if tables.collect == Collect.PAIRS:
        return _lone_sources(tables)
    return _safe_sources(unfilled) if (unfilled := _without_refill(tables)) else 0


def _lone_sources(tables: Tables) -> int:
    """In a game of pairs, a card that leaves alone is safe.

    Proof. It has no partner, so it can only be in the way. Send it home and follow a winning line,
    less the move and the draws of that card, and any redeal of an empty waste. Each card that is
    free in the line is free for us too, as nothing is restricted or refilled. In a draw of several
    the card itself counts, so there it stays in the stock and the waste.
    """
    draw = tables.actions[0]
    is_proved = (
        tables.words <= _SINGLE_CARDS | _TALON | _CLEARING | _SHAPES | _PAIRS
        and has_usual_actions(tables)
        and not any(way.guarded for way in tables.ways[1:])
    )
    sources = {source for source, _, way in tables.each_way() if is_proved and not way.pairs}
    return bits(sources - {tables.stock, tables.waste} if draw.number > 1 else sources)


def _safe_sources(tables: Tables) -> int:
    """For foundations that build.

    A card is *ready* when the lowest foundation of its suit takes it, so that every copy still out
    could go home at once. It is *safe* when it lies in a set S of cards, each ready or home, such
    that only cards of S can ever be put on a card of S: see `leaning_cards`.

    Proof. Send the safe card home, then follow a winning line, but whenever that moves a card of
    S, send it home instead, with any run on it, unless it is there already. Our position is always
    the line's own, less some cards of S that are home early. A card outside S is never put on one
    inside, so each of its moves finds the same card, or the same space, to go on; we have as many
    empty cells and piles, and as many cards face up; and a card that it uncovers fits a foundation
    if it did in the line. So we win too, by a line that is no heavier.

    That needs rules under which a missing card changes nothing else, so no condition may ask for
    an occupied pile, an empty foundation, or a game that is stuck. Only a draw can cover the place
    of a missing card, so the piles that it goes to may not count their cards. In a draw of several
    the card itself counts, so there we wait until the line plays it from the waste. Drawing by
    ones, we skip the draws of a card that has left, and any redeal of an empty waste. A draw that
    starts a pile must find the line's own spaces, so no move may make one or fill one. We may pick
    another of a suit's foundations than the line does, so cards must leave them all alike.

    Where groups move, a card of S could have others on it that cannot go home. So there S holds
    only the safe card, which is bare, and cards that are home.
    """
    draw, redeal, _ = tables.actions
    ways = tables.each_way()
    proved = words(
        route="uncovering",
        restriction="test=empty test=target-holds test=not-ranks test=next-to",
        draw="effect=sort aside starters",
    )

    def leads_home(source: int, way: KernelRoute) -> bool:
        """Whatever lets a card leave a pile lets it go to any foundation that it fits."""
        roads = (tables.ways[number] for number in set(tables.way[source][: tables.homes]))
        return all(
            road == KernelRoute(emptied=road.emptied & way.emptied, keeps_first=way.keeps_first)
            for road in roads
        )

    def keeps_spaces(source: int, target: int, way: KernelRoute) -> bool:
        return (
            (source not in tables.tableau or way.keeps_first)
            and (target not in tables.tableau or way.target_least == 1)
            and not (way.runs or way.uncovering)
        )

    is_proved = (
        tables.words <= _SINGLE_CARDS | _RUNS | _GROUPS | _TALON | proved
        and builds_up_in_suit(tables)
        and has_usual_actions(tables)
        and all(len({tables.way[h][tables.homes :] for h in hs}) <= 1 for hs in _suit_homes(tables))
        and (draw.effect == Effect.TO_PILE or redeal.effect == Effect.NONE)
        and (not draw.starters or all(keeps_spaces(*each) for each in ways))
        and all(
            tables.roles[target] in ("foundation", "tableau", "cell")
            and way.target_least <= 1
            and not way.emptied % (1 << tables.homes)
            and not (way.keeps_first and source in (tables.waste, draw.pile))
            and (
                leads_home(source, way)
                if source >= tables.homes
                else target >= tables.homes and tables.piles[source].start == Start.FIXED
            )
            for source, target, way in ways
        )
    )
    sources = {source for source, *_ in ways if is_proved and source >= tables.homes}
    return bits(sources - {tables.waste} if draw.number > 1 else sources)


def leaning_cards(tables: Tables) -> tuple[int, ...]:
    """For each card, those that must be in S with it, unless they are home.

    These are the cards that can be put on it, or leave with it in a run. Where a card can come back
    from a foundation, being home is no excuse: S then takes in all that can be put on those in
    turn, and every lower card of their suits, so that a card outside S never lies under one inside
    on a foundation.
    """
    leans = [0] * 64
    ways = tables.each_way()
    for target, way in {(target, way) for _, target, way in ways if target >= tables.homes}:
        pile = tables.piles[target]
        bearers = tables.bottoms[target] if way.target_most == 1 else ALL_CARDS
        for card in members(bearers) if pile.capacity > 1 else ():
            leans[card] |= tables.takes[pile.takes][card] | tables.loosely[card] * way.uncovering
    for source in members(0 if tables.words >= _GROUPS else tables.run_sources):
        for card in CODES.values():
            leans[card] |= tables.takes[tables.piles[source].run_takes][card]
    if any(source < tables.homes for source, *_ in ways):
        for card in CODES.values():
            leans[card] |= bits(range(card - card % 16, card))
        for link in CODES.values():
            for card in CODES.values():
                leans[card] |= leans[link] * (leans[card] >> link & 1)
    return tuple(leans)


def moves_commute(tables: Tables) -> bool:
    """Whether, after a plain move, to skip plain moves of lower ranks between two other piles.

    A plain move is of one card, on no condition but that it fits, so two that share no pile can be
    made in either order. This leaves out no position, only second ways to one.

    Proof. We show that if X is searched and m is legal there, then X+m is met: by induction down
    the ranks of m's card, and within that on X's depth. If m is skipped, X is P+n for a plain move
    n of a higher rank, and m was legal at P. So P+m is met, as P is less deep, and then P+m+n is,
    as n is higher; that is X+m. It needs every position met to be searched with all its moves, so
    this is off wherever another pruning picks among them.
    """
    return (
        tables.words <= _ANY_PLAY | _CLEARING | _COUPLES
        and all(pile.start in (Start.FIXED, Start.BASE_RANK) for pile in tables.piles)
        and not (tables.talon or safe_sources(tables) or any_move_will_do(tables))
        and not may_skip_splits(tables)
    )


def may_draw_lazily(tables: Tables) -> bool:
    """Whether to draw, and turn the waste, only on the way to playing a card from it.

    Proof. Draws and turns touch the talon alone, and no other move reads it, so they can be put
    off until just before the next play from the waste. A win leaves none over, as it needs the
    talon empty, or else ends with a move from the tableau. A second turn before that play only
    shows again what the first one showed, and a card that can be reached without a turn leaves the
    same position with a redeal more, which is never worse. So each redeal goes with a card of the
    talon, and when there are as many redeals as cards their number is left out of the Zobrist key,
    as is any place in the talon that offers the same plays as its start.
    """
    return (
        tables.words <= _SINGLE_CARDS | _RUNS | _OTHER_MOVES | _TALON | _CLEARING
        and tables.talon
        and has_usual_actions(tables)
        and (tables.win == Win.TABLEAU or tables.full == tables.cards)
        and all(
            way == KernelRoute()
            if source == tables.waste
            else not (way.emptied | way.occupied) & bits((tables.stock, tables.waste))
            for source, _, way in tables.each_way()
        )
    )


def _reach_every_pile_alike(tables: Tables) -> bool:
    """Whether a card from outside the tableau may go to all of its piles, if to any."""
    rows = (row for source, row in enumerate(tables.way) if source not in tables.tableau)
    return all(len({row[pile] for pile in tables.tableau}) == 1 for row in rows)


def may_skip_shifts(tables: Tables) -> bool:
    """Whether a run leaves a card that it is built on, for another, only to let the first go home.

    Such a move, a *shift*, can only be to the one other card that takes the same cards: its kin.

    Proof. Runs of any length move, so two positions that differ only in which of two kin bears
    which run have the same moves: a card put on one is put on whichever is bare, and a run takes
    along whatever it bears. The results differ only in that way again, and have the same spaces and
    refills. The one exception is a card that goes home when its kin is the bare one, and then a
    shift first makes it bare. So the Zobrist key does not tell kin apart as bearers, and a shift is
    tried only with that move home.

    A run under a card that is out of order cannot shift, but then it has never moved, so it has the
    same bearer wherever it is met. Among twins the key could not tell which run that is. And a
    shift names no foundation, so no card may have a choice of two. Either kin must be in reach of
    every source; and no card may turn up already built on another, as with face-down rows.
    """
    if not (unfilled := _without_refill(tables)):
        return False
    tables, first = unfilled, tables.piles[tables.tableau[0]]
    takes = tables.takes[first.takes]
    bearing = [takes[card] for card in CODES.values() if takes[card]]
    whole, plain = KernelRoute(runs=Runs.WHOLE), KernelRoute()
    outward = [(s, t, way) for s, t, way in tables.each_way() if s in tables.tableau]
    return (
        tables.words <= _SINGLE_CARDS | _TALON | words(route="load=runs")
        and not any(pile.face_up for pile in tables.piles)
        and _reach_every_pile_alike(tables)
        and tables.talon
        and has_usual_actions(tables)
        and set(tables.copies.values()) == {1}
        and not any(a.suits & b.suits for a, b in combinations(tables.piles[: tables.homes], 2))
        and all(
            pile.takes == pile.run_takes == first.takes and pile.capacity >= tables.cards
            for pile in map(tables.piles.__getitem__, tables.tableau)
        )
        and all(bearing.count(uppers) == 2 for uppers in bearing)
        and all(one == other or not one & other for one in bearing for other in bearing)
        and all(u % 16 < card % 16 for card in CODES.values() for u in members(takes[card]))
        and outward
        == [
            (source, target, whole if target >= tables.homes else plain)
            for source in tables.tableau
            for target in (*range(tables.homes), *tables.tableau)
            if source != target
        ]
        and not any(way.guarded for way in tables.ways[1:])
    )


def may_skip_splits(tables: Tables) -> bool:
    """Dominance: as for shifts, where a space takes any card or a card has several kin.

    A *split* takes a run from a face-up card X that it is built on, to another pile. Call it *idle*
    unless X goes home at the next move. Keys are left alone, and every split counts in the weight.
    A card may leave the tableau only for a foundation, and those of a suit must be alike both ways.

    Proof. Take a winning line's last idle split, of the run A from X to Y: a kin of X, or a space.
    Leave it out, and follow the line. Our position differs only in that X bears what Y bears in the
    line, and the other way round; either may be bare. Ranks fall along a run, so neither X nor Y
    can be put on those runs, and any length moves. So each move that leaves the two alone is ours
    too, and what the line puts on the one, we put on the other. When the line takes a run from X or
    Y to a third place, which then stands for it, we take the run that we have there, if any: it
    fits the same cards, and the same card goes home next. When the head of such a run goes
    home, we send that card; if that leaves us a run in a space where the line has it on a card,
    we move it there, and the positions are the same. When the line sends home a bare X or Y that
    for us bears a run, we first move that to the other, which is no idle split, and again the
    positions are the same. So one idle split is gone, and at most one move has taken its place.

    A reserve that fills spaces leaves none while it lasts, so Y is a space only once it is empty.
    A position can be written with both, and there the kernel tries every split.

    Where shifts are left out too, the key does not tell which of two kin a run lies on. There a
    split to a space is kept, as a move of its own, whenever either could go home. That keeps every
    split that is not idle, so a game with no other splits to spaces is won whenever ours is. The
    other proofs, with shifts weightless, are then of that game: positions of one key have the same
    such splits, and sending safe cards home early leaves those of all other cards as they were.
    """
    if not (unfilled := _without_refill(tables)):
        return False
    tables, first = unfilled, tables.piles[tables.tableau[0]]
    takes = tables.takes[first.takes]
    bearing = {takes[card] for card in CODES.values()}
    built = bits(card for uppers in bearing for card in members(uppers))
    whole, plain = KernelRoute(runs=Runs.WHOLE), KernelRoute()
    ways = {(source, target): way for source, target, way in tables.each_way()}
    others = [pile for pile in range(len(tables.piles)) if pile not in tables.tableau]
    return (
        tables.words <= _SINGLE_CARDS | _TALON | words(route="load=runs")
        and has_usual_actions(tables)
        and builds_up_in_suit(tables)
        and all(
            pile.takes == pile.run_takes == first.takes and pile.capacity >= tables.cards
            for pile in map(tables.piles.__getitem__, tables.tableau)
        )
        and takes[NO_CARD] & built in (0, built)
        and all(one == other or not one & other for one in bearing for other in bearing)
        and all(u % 16 < card % 16 for card in CODES.values() for u in members(takes[card]))
        and len(tables.tableau) > 1
        and all(ways.get(ends) == whole for ends in permutations(tables.tableau, 2))
        and all(ways.get(ends) == plain for ends in product(tables.tableau, range(tables.homes)))
        and not any(ends in ways for ends in product(tables.tableau, others[tables.homes :]))
        and all(len({row[h] for h in hs}) <= 1 for hs in _suit_homes(tables) for row in tables.way)
        and _reach_every_pile_alike(tables)
        and all(len({tables.way[home] for home in hs}) <= 1 for hs in _suit_homes(tables))
        and not any(way.guarded for way in tables.ways[1:])
    )


def may_test_digging(tables: Tables) -> bool:
    """Dead ends: whether a position is lost if its piles cannot be dug out even under easier rules.

    Call a card *planted* if it is face down or the lowest face up in its pile, unless it is a king
    with nothing under it; the top planted card is its pile's *head*. All others are *loose*. To
    win, the planted cards must leave, one at a time, each while it is a head. In a stripped pack,
    the highest rank stands for the king.

    Proof. Look at the table just after a head has left, before what it uncovered bears anything. A
    loose card that was not in the talon, and has a lower card of its suit still planted, cannot be
    home, so it lies in the tableau. There it hangs by a run of loose cards from another head, or
    from a king in a pile with nothing planted. Going down the ranks in each of the two sequences of
    colours, the cards of a rank that can lie so are at most the bearers of the rank above, and the
    bearers of a rank are at most those cards and its heads. The test searches every order of
    leaving for one in which the bearers always suffice. A winning line would give such an order.
    """
    takes = tables.takes[tables.piles[tables.tableau[0]].takes]
    runs = followers(Build(DOWN, "alternate", ranks=tables.ranks))
    return (
        may_skip_shifts(tables)
        and builds_up_in_suit(tables)
        and tables.piles[0].start == Start.FIXED
        and tables.full == tables.cards
        and RANKS.startswith(tables.ranks)
        and tables.targets == (*range(tables.homes), *tables.tableau)
        and len(tables.piles) == len(tables.targets) + 2
        and takes[NO_CARD] == cards_of(tables.ranks[-1])
        and all(takes[code] == bits(map(CODES.__getitem__, runs[c])) for c, code in CODES.items())
    )


def may_count_neighbours(tables: Tables) -> bool:
    """Dead ends: whether the tableau's cards must each follow a different card on one foundation.

    Proof. To win, each of them goes there, onto a card of a neighbouring rank that is now its top
    or is still to come. Nothing leaves it, so no two go on the same card. So no set of ranks has
    more cards in the tableau than there are such cards of the ranks next to them. The words
    admitted have no build that steps by more than one rank.
    """
    return (
        tables.words <= _SINGLE_CARDS | _TALON | _CLEARING | _SHAPES
        and tables.win == Win.TABLEAU
        and tables.homes == 1
        and tables.targets == (0,)
    )


def may_test_pairing(tables: Tables) -> bool:
    """Dead ends: whether a position is lost if its tableau cannot be cleared under easier rules.

    There, every card outside the tableau and the foundation is free, and cards go by rank alone.

    Proof. A winning line's moves that take cards from the tableau are legal there too, and clear
    it. The test tries every such line, but for one thing: a card goes first if it leaves alone, or
    if the cards to hand are enough for all of its rank and all of its partners' rank. No card then
    needs one of the tableau, and a card that has left is in nobody's way.
    """
    return (
        tables.words <= _SINGLE_CARDS | _TALON | _CLEARING | _SHAPES | _PAIRS
        and tables.collect == Collect.PAIRS
        and (tables.win == Win.TABLEAU or tables.full == tables.cards)
        and all(tables.piles[pile].capacity == 1 for pile in tables.tableau)
        and tables.cards < 16 * len(tables.ranks)  # the kernel counts a rank in four bits
    )


def may_test_room(tables: Tables) -> bool:
    """Dead ends: whether a position is lost if the tableau cannot hold what must leave the waste.

    Ranks are counted from the base, and go round. A card in the tableau is *tight* if it lies on
    the next higher of its suit, and *loose* if on the next rank of another, as a move that uncovers
    a card may put it. The test waits until no redeal is left and no card lies on another in any
    third way; that then stays so. In the easier game, the cards out of the talon lie as we please.

    Proof. To win, each card now in the waste must leave it, from the top down. Just after one has
    left, those above it have left too, and so have all the cards drawn since, which are the stock's
    first so many. Each of these, and each card now in the tableau, is then home or in the tableau.
    The test tries every number of draws, no fewer for a deeper card, and every height that the
    foundations could have reached with those cards. That says what the tableau holds.

    Its piles are its cards less those that lie on others. Of a suit and rank, no more are tight
    than that suit has of the next rank. Each of the rest needs a pile unless it can be loose, and
    no more cards of a rank lie on others than there are of the next. A card that is not loose now
    first becomes so by leaving the next higher of its suit, which is then in the tableau and fits a
    foundation. Unless the card is of the highest rank, that foundation ends in its twin, and so is
    the higher of the two: now it is not past the twin, and at the moment in question it holds it.
    """
    below = {card: card - card % 16 + (card % 16 - 1) % len(RANKS) for card in CODES.values()}
    builds = {tables.takes[tables.piles[pile].takes] for pile in tables.tableau}
    loosely = tables.loosely if tables.uncovering_sources else (0,) * 64
    proved = words(route="uncovering", restriction="test=target-holds")
    return (
        tables.words <= _SINGLE_CARDS | _TALON | proved
        and tables.talon
        and has_usual_actions(tables)
        and builds_up_in_suit(tables)
        and tables.ranks == RANKS
        and tables.copies == dict.fromkeys(CODES.values(), 2)
        and tables.full == tables.cards
        and len(tables.piles) == tables.homes + len(tables.tableau) + 2
        and all(takes[card] in (0, 1 << below[card]) for takes in builds for card in below)
        and not any(loosely[card] & ~cards_of(RANKS[below[card] % 16]) for card in below)
        and all(
            (source in tables.tableau or (source == tables.waste and not way.uncovering))
            and (target in tables.tableau or (target < tables.homes and not way.uncovering))
            for source, target, way in tables.each_way()
        )
    )
