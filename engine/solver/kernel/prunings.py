"""What the exhaustive search leaves out, for which rules, and why no win is lost by it.

Each pruning is switched on by what the tables say, never by a game's name.

They hold together as well as alone. Call a winning line's *weight* the number of its moves that are
not to a foundation, not draws or turns of a talon's waste, and not shifts. Positions that share a
Zobrist key have lines of the same weight, and each proof below turns a winning line into one that
is no heavier and begins with a move that is kept. That move lightens the line, or sends a card
home, or draws a card, so following such moves ends in a win and never goes round in a circle.
"""

from __future__ import annotations

from enum import Flag, auto
from typing import NamedTuple

from ...cards import RANKS, SUITS
from ...rules.piles import DOWN, UP, Build, followers
from .constants import NO_CARD, Effect, Runs, Start
from .tables import (
    ALL_CARDS,
    CODES,
    KernelAction,
    KernelRoute,
    Tables,
    bits,
    cards_of,
    members,
)


class Pruning(Flag):
    LIKE_PILES = auto()
    SUITLESS = auto()
    ANY_MOVE = auto()
    SAFE_HOME = auto()
    LAZY_DRAWS = auto()
    SHIFTS = auto()
    DIGGING = auto()
    COMMUTING = auto()


NO_PRUNING = Pruning(0)
EVERY_PRUNING = ~NO_PRUNING


class Phase(NamedTuple):
    """The prunings that may change when the last redeal has been made."""

    like: tuple[int, ...]  # for each pile, the first that is interchangeable with it
    any_move: bool  # one card move is as good as another, and better than an action
    commuting: bool  # of two moves that do not touch, one order is enough
    safe_sources: int  # the piles whose top card goes home as soon as that is safe


class Prunings(NamedTuple):
    phases: tuple[Phase, Phase]  # with redeals left, and without
    leans: tuple[int, ...]  # for each card, those that could need it out of the foundations
    kin: tuple[int, ...]  # for each card, the first that takes the same cards on it
    suitless: bool
    lazy: bool
    shifting: bool
    digging: bool
    eager: bool = False  # take every card for safe: unsound, and so for the best-first search alone


def prunings_of(tables: Tables, wanted: Pruning = EVERY_PRUNING) -> Prunings:
    redeal = tables.actions[1].effect
    # A turn of the waste is covered by the proofs, and is the same with redeals left or not.
    last = redeal if tables.talon else Effect.NONE
    first, second = (
        Phase(
            like_piles(tables, effect)
            if Pruning.LIKE_PILES in wanted
            else tuple(range(len(tables.piles))),
            Pruning.ANY_MOVE in wanted and any_move_will_do(tables, effect),
            Pruning.COMMUTING in wanted and moves_commute(tables, effect),
            safe_sources(tables, effect) if Pruning.SAFE_HOME in wanted else 0,
        )
        for effect in (redeal, last)
    )
    builds = tables.takes[tables.piles[tables.tableau[0]].takes]
    return Prunings(
        (first, second),
        leaning_cards(tables),
        tuple(builds.index(uppers) for uppers in builds),
        Pruning.SUITLESS in wanted and is_suitless(tables),
        Pruning.LAZY_DRAWS in wanted and may_draw_lazily(tables),
        Pruning.SHIFTS in wanted and may_skip_shifts(tables),
        Pruning.DIGGING in wanted and may_test_digging(tables),
    )


def like_piles(tables: Tables, redeal: Effect) -> tuple[int, ...]:
    """Piles whose cards can be exchanged without changing whether the game can be won.

    Proof. If exchanging two piles' numbers leaves every table as it is, it maps legal moves to
    legal moves and wins to wins. Two kinds of rule escape the tables' rows and columns: those that
    name a pile, and actions that go through the tableau in order, so neither may touch the two.
    A king drawn to the first empty pile is no such action: any other empty pile is like that one.

    So the Zobrist key ignores the order of like piles, only the first empty one is played to, and
    a whole pile is not moved to an empty one like it.
    """
    draw, again, pair = tables.actions
    in_order = (
        draw.effect == Effect.TO_EACH_PILE
        or pair.effect != Effect.NONE
        or (redeal != Effect.NONE and again.when_stuck)
        or redeal not in (Effect.NONE, Effect.TURN_WASTE, Effect.BOTTOM_TO_TOP)
    )
    apart = {tables.stock, tables.waste, tables.aside, *(pile.mate for pile in tables.piles)}
    apart.update(tables.tableau if in_order else ())
    for action in tables.actions:
        apart.update(members(action.emptied | action.occupied))
    for way in tables.ways:
        apart.update(members(way.emptied | way.occupied | way.started))

    def alike(one: int, other: int) -> bool:
        way = tables.way
        return (
            tables.names[one][0] == tables.names[other][0]
            and apart.isdisjoint((one, other))
            and tables.piles[one]._replace(sources=0) == tables.piles[other]._replace(sources=0)
            and way[one][other] == way[other][one]
            and all(
                way[one][third] == way[other][third] and way[third][one] == way[third][other]
                for third in range(len(way))
                if third not in (one, other)
            )
        )

    return tuple(
        next((earlier for earlier in range(pile) if alike(earlier, pile)), pile)
        for pile in range(len(tables.piles))
    )


def is_suitless(tables: Tables) -> bool:
    """Whether the Zobrist key may ignore suits.

    Proof. No table tells cards of one rank apart, and nor does the goal or any action, so two
    positions with the same ranks in the same places have the same moves to positions of that kind.
    """
    rows = (*tables.takes, tables.loosely)
    sets = {cards for row in rows for cards in row} | {way.cards for way in tables.ways}
    sets |= {pile.suits for pile in tables.piles}
    return (
        tables.couples < 0
        and all(cards == (cards & cards_of(suits=SUITS[0])) * cards_of(RANKS[0]) for cards in sets)
        and all(row[code] == row[code % 16] for row in rows for code in CODES.values())
    )


def any_move_will_do(tables: Tables, redeal: Effect) -> bool:
    """Whether the first legal card move is the only move that need be tried."""
    return _only_discards(tables, redeal) or _only_picks(tables, redeal)


def _only_discards(tables: Tables, redeal: Effect) -> bool:
    """Every card move is a discard that hangs on the card alone, and actions wait for them all.

    Proof. One discard never stops another, so all orders reach the same tableau before any action
    is legal, and nothing reads the order of the discards.
    """
    draw, again, pair = tables.actions
    ways = tables.each_way()
    return (
        tables.couples >= 0
        and draw.effect == Effect.NONE
        and (redeal == Effect.NONE or (redeal == Effect.IN_ROUNDS and again.when_stuck))
        and tables.piles[tables.waste].capacity >= tables.cards
        and {tables.takes[tables.piles[tables.waste].takes][c] for c in (NO_CARD, *CODES.values())}
        == {ALL_CARDS}
        and all(
            source in tables.tableau
            and target == tables.waste
            and way == KernelRoute(cards=way.cards)
            and pair.only
            and not way.cards & pair.only
            for source, target, way in ways
        )
    )


def _only_picks(tables: Tables, redeal: Effect) -> bool:
    """Cards lie one to a pile, go only to foundations in suit, and no action is left.

    Proof. After any n moves the cards in reach are those there now and the stock's first n, less
    those played. If a card can go home now, a winning line plays it or its twin to that height of
    that suit at some time. Play it first instead: every move that came earlier still finds its
    card in reach and a foundation at the right height, and from then on the same cards are home.
    """
    return (
        redeal == tables.actions[0].effect == tables.actions[2].effect == Effect.NONE
        and _builds_up_in_suit(tables)
        and all(tables.piles[pile].capacity == 1 for pile in tables.tableau)
        and tables.each_way()
        == [(t, f, KernelRoute(refills=True)) for t in tables.tableau for f in range(tables.homes)]
    )


def _builds_up_in_suit(tables: Tables) -> bool:
    """The foundations take the suits in turn, and all climb the same ranks."""
    homes = tables.piles[: tables.homes]
    ladder = followers(Build(UP, wrap=True))
    for number, pile in enumerate(homes):
        suit, takes = SUITS[number % len(SUITS)], tables.takes[pile.takes]
        if pile.suits != cards_of(suits=suit) or pile.start == Start.RANK_ABOVE:
            return False
        if pile.start == Start.FIXED and takes[NO_CARD] != cards_of(RANKS[0], suit):
            return False
        for rank in RANKS[:-1] if pile.start == Start.FIXED else RANKS:
            if takes[CODES[rank + suit]] != bits(CODES[card] for card in ladder[rank + suit]):
                return False
    return len({(pile.start, pile.capacity) for pile in homes}) == 1 and not len(homes) % len(SUITS)


def safe_sources(tables: Tables, redeal: Effect) -> int:
    """The piles from which a safe card goes home, with no other move tried.

    A card is *ready* when the lowest foundation of its suit takes it, so that every copy still out
    could go home at once. It is *safe* when it lies in a set S of cards, each ready or home, such
    that only cards of S can ever be put on a card of S: see `leaning_cards`.

    Proof. Send the safe card home, then follow a winning line, but whenever that moves a card of
    S, send it home instead, with any run on it, unless it is there already. Our position is always
    the line's own, less some cards of S that are home early. A card outside S is never put on one
    inside, so each of its moves finds the same card, or the same space, to go on; we have as many
    empty cells and piles, and as many cards face up; and a card that it uncovers fits a foundation
    if it did in the line. So we win too, by a line that is no heavier.

    That needs rules under which a missing card changes nothing else. A redeal that gathers the
    tableau, a refill, a deal to each pile, and a pile that must stay occupied all forbid it. So
    does a draw of three, but only for the waste: there we wait until the line plays the card.
    Drawing by ones, we skip the draws of a card that has left, and any redeal of an empty waste.
    """
    draw = tables.actions[0]
    ways = tables.each_way()
    if (
        not _builds_up_in_suit(tables)
        or redeal not in (Effect.NONE, Effect.TURN_WASTE)
        or draw.effect == Effect.TO_EACH_PILE
        or any(way.refills or way.occupied or way.started or way.fits_both for *_, way in ways)
    ):
        return 0
    for source, target, way in ways:
        if target < tables.homes and source < tables.homes:
            return 0
        # Whatever lets a card leave a pile must let it go to any foundation that it fits.
        for home in range(tables.homes) if source >= tables.homes else ():
            road = tables.ways[tables.way[source][home]]
            if road != KernelRoute(
                emptied=road.emptied & way.emptied, source_least=way.source_least
            ):
                return 0
        # A lower bound on the target must ask no more than that it has a card.
        if way.target_least > 1:
            return 0
    sources = {source for source, *_ in ways if source >= tables.homes}
    return bits(sources - {tables.waste} if draw.number > 1 else sources)


def leaning_cards(tables: Tables) -> tuple[int, ...]:
    """For each card, those that must be in S with it, unless they are home.

    These are the cards that can be put on it. Where a card can come back from a foundation, being
    home is no excuse: S then takes in all that can be put on those in turn, and every lower card of
    their suits, so that a card outside S never lies under one inside on a foundation.
    """
    leans = [0] * 64
    ways = tables.each_way()
    for target, way in {(target, way) for _, target, way in ways if target >= tables.homes}:
        pile = tables.piles[target]
        # A pile that takes a card only on its first has there a king that no foundation wants.
        on_kings = tables.actions[0].effect == Effect.SORT and way.target_most == 1
        for card in () if pile.capacity == 1 or on_kings else CODES.values():
            leans[card] |= tables.takes[pile.takes][card] | tables.loosely[card] * way.uncovering
    if any(source < tables.homes for source, *_ in ways):
        for card in CODES.values():
            leans[card] |= bits(range(card - card % 16, card))
        for link in CODES.values():
            for card in CODES.values():
                leans[card] |= leans[link] * (leans[card] >> link & 1)
    return tuple(leans)


def moves_commute(tables: Tables, redeal: Effect) -> bool:
    """Whether, after a plain move, to skip plain moves of lower ranks between two other piles.

    A plain move is of one card, on no condition but that it fits, so two that share no pile can be
    made in either order. This leaves out no position, only second ways to one.

    Proof. We show that if X is searched and m is legal there, then X+m is met: by induction down
    the ranks of m's card, and within that on X's depth. If m is skipped, X is P+n for a plain move
    n of a higher rank, and m was legal at P. So P+m is met, as P is less deep, and then P+m+n is,
    as n is higher; that is X+m. It needs every position met to be searched with all its moves, so
    this is off wherever another pruning picks among them.
    """
    return not (
        tables.talon
        or safe_sources(tables, redeal)
        or any_move_will_do(tables, redeal)
        or any(pile.start == Start.RANK_ABOVE for pile in tables.piles)
    )


def may_draw_lazily(tables: Tables) -> bool:
    """Whether to draw, and turn the waste, only on the way to playing a card from it.

    Proof. Draws and turns touch the talon alone, and no other move reads it, so they can be put
    off until just before the next play from the waste; a win leaves none over, as it needs the
    talon empty. A second turn before that play only shows again what the first one showed, and a
    card that can be reached without a turn leaves the same position with a redeal more, which is
    never worse. So each redeal goes with a card of the talon, and when there are as many redeals as
    cards their number is left out of the Zobrist key, as is any place in the talon that offers the
    same plays as its start.
    """
    draw, redeal, _ = tables.actions
    stock, waste = 1 << max(tables.stock, 0), 1 << max(tables.waste, 0)
    return (
        tables.talon
        and tables.full == tables.cards
        and draw == KernelAction(Effect.TO_WASTE, draw.number, occupied=stock)
        and redeal
        in (KernelAction(), KernelAction(Effect.TURN_WASTE, emptied=stock, occupied=waste))
        and all(
            way == KernelRoute()
            if source == tables.waste
            else not (way.emptied | way.occupied | way.started) & (stock | waste)
            for source, _, way in tables.each_way()
        )
    )


def may_skip_shifts(tables: Tables) -> bool:
    """Whether a run leaves a face-up card that it is built on only to let that card go home.

    Such a move, a *shift*, can only be to the one other card that takes the same cards: its kin.

    Proof. Runs of any length move, so two positions that differ only in which of two kin bears
    which run have the same moves: a card put on one is put on whichever is bare, and a run takes
    along whatever it bears. The results differ only in that way again. The one exception is a card
    that goes home when its kin is the bare one, and then a shift first makes it bare. So the
    Zobrist key does not tell kin apart as bearers, and a shift is tried only with that move home.
    """
    first = tables.piles[tables.tableau[0]]
    takes = tables.takes[first.takes]
    bearing = [takes[card] for card in CODES.values() if takes[card]]
    built = bits(card for uppers in bearing for card in members(uppers))
    whole, plain = KernelRoute(runs=Runs.WHOLE), KernelRoute()
    outward = [(s, t, way) for s, t, way in tables.each_way() if s in tables.tableau]
    return (
        tables.talon
        and first.capacity >= tables.cards
        and not takes[NO_CARD] & built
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


def may_test_digging(tables: Tables) -> bool:
    """Whether a position is lost if its piles cannot be dug out even under easier rules.

    Call a card *planted* if it is face down or the lowest face up in its pile, unless it is a king
    with nothing under it; the top planted card is its pile's *head*. All others are *loose*. To
    win, the planted cards must leave, one at a time, each while it is a head.

    Proof. Look at the table just after a head has left, before what it uncovered bears anything. A
    loose card that was not in the talon, and has a lower card of its suit still planted, cannot be
    home, so it lies in the tableau. There it hangs by a run of loose cards from another head, or
    from a king in a pile with nothing planted. Going down the ranks in each of the two sequences of
    colours, the cards of a rank that can lie so are at most the bearers of the rank above, and the
    bearers of a rank are at most those cards and its heads. The test searches every order of
    leaving for one in which the bearers always suffice. A winning line would give such an order.
    """
    takes = tables.takes[tables.piles[tables.tableau[0]].takes]
    runs = followers(Build(DOWN, "alternate"))
    return (
        may_skip_shifts(tables)
        and _builds_up_in_suit(tables)
        and tables.piles[0].start == Start.FIXED
        and tables.full == tables.cards == len(CODES)
        and tables.targets == (*range(tables.homes), *tables.tableau)
        and len(tables.piles) == len(tables.targets) + 2
        and takes[NO_CARD] == cards_of(RANKS[-1])
        and all(takes[code] == bits(map(CODES.__getitem__, runs[c])) for c, code in CODES.items())
    )
