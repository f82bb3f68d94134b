"""Dominance: a card that nothing can still need goes home, and no other move is tried."""

from __future__ import annotations

from functools import cache

from ...cards import RANKS
from ..tables import ALL_CARDS, CODES, KernelRoute, Tables, bits, members
from ..tables.constants import Collect, Effect, Start
from ..tables.coverage import words
from .conditions import (
    CLEARING,
    GROUPS,
    OTHER_BUILDS,
    PAIRS,
    RUNS,
    SHAPES,
    SINGLE_CARDS,
    STOCK_AND_WASTE,
    builds_up_in_suit,
    has_usual_actions,
    suit_homes,
    without_refill,
)


def safe_sources(tables: Tables) -> int:
    """Return the piles from which a safe card goes home, with no other move tried.

    The proofs are below. Where a reserve fills spaces, they hold as they are once that is empty.
    Until then the kernel sends no card from the reserve, none that would leave a space, and none
    while there is one. Every other card leaves its pile just when it does in the line, and none is
    moved to a space, so each refill comes as it does there.
    """
    if tables.collect == Collect.PAIRS:
        return _lone_sources(tables)
    return _safe_sources(unfilled) if (unfilled := without_refill(tables)) else 0


def _lone_sources(tables: Tables) -> int:
    """Return the safe sources in a game of pairs, where a card that leaves alone is safe.

    Proof. It has no partner, so it can only be in the way. Send it home and follow a winning line,
    less the move and the draws of that card, and any redeal of an empty waste. Each card that is
    free in the line is free for us too, as nothing is restricted or refilled. In a draw of several
    the card itself counts, so there it stays in the stock and the waste.
    """
    draw = tables.actions[0]
    is_proved = (
        tables.words <= SINGLE_CARDS | STOCK_AND_WASTE | CLEARING | SHAPES | PAIRS
        and has_usual_actions(tables)
        and not any(route.guarded for route in tables.routes[1:])
    )
    sources = {source for source, _, route in tables.each_route() if is_proved and not route.pairs}
    return bits(sources - {tables.stock, tables.waste} if draw.number > 1 else sources)


def _safe_sources(tables: Tables) -> int:
    """Return the safe sources in a game whose foundations are built card by card.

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
    routes = tables.each_route()
    proved = words(
        route="uncovering",
        restriction="test=empty test=target-holds test=not-ranks test=next-to",
        draw="effect=sort aside starters",
    )

    def leads_home(source: int, route: KernelRoute) -> bool:
        """Whatever lets a card leave a pile lets it go to any foundation that it fits."""
        homeward = (tables.routes[number] for number in set(tables.route[source][: tables.homes]))
        return all(
            each == KernelRoute(emptied=each.emptied & route.emptied, keeps_first=route.keeps_first)
            for each in homeward
        )

    def keeps_spaces(source: int, target: int, route: KernelRoute) -> bool:
        return (
            (source not in tables.tableau or route.keeps_first)
            and (target not in tables.tableau or route.target_least == 1)
            and not (route.runs or route.uncovering)
        )

    is_proved = (
        tables.words <= SINGLE_CARDS | RUNS | GROUPS | STOCK_AND_WASTE | OTHER_BUILDS | proved
        and builds_up_in_suit(tables)
        and has_usual_actions(tables)
        and all(
            len({tables.route[h][tables.homes :] for h in hs}) <= 1 for hs in suit_homes(tables)
        )
        and (draw.effect == Effect.TO_PILE or redeal.effect == Effect.NONE)
        and (not draw.starters or all(keeps_spaces(*each) for each in routes))
        and all(
            tables.roles[target] in ("foundation", "tableau", "cell")
            and route.target_least <= 1
            and not route.emptied % (1 << tables.homes)
            and not (route.keeps_first and source in (tables.waste, draw.pile))
            and (
                leads_home(source, route)
                if source >= tables.homes
                else target >= tables.homes and tables.piles[source].start == Start.FIXED
            )
            for source, target, route in routes
        )
    )
    sources = {source for source, *_ in routes if is_proved and source >= tables.homes}
    return bits(sources - {tables.waste} if draw.number > 1 else sources)


def leaning_cards(tables: Tables) -> tuple[int, ...]:
    """Return for each card those that must be in the set S with it, unless they are home.

    These are the cards that can be put on it, or leave with it in a run. Where a card can come back
    from a foundation, even one that is home must be in S. S then has all that can be put on those
    in turn, and every lower card of their suits, so that a card outside S never lies under one
    inside on a foundation.
    """
    dependants = [0] * 64
    routes = tables.each_route()
    for target, route in {(target, route) for _, target, route in routes if target >= tables.homes}:
        pile = tables.piles[target]
        bearers = tables.bottoms[target] if route.target_most == 1 else ALL_CARDS
        for card in members(bearers) if pile.capacity > 1 else ():
            dependants[card] |= (
                tables.takes[pile.takes][card] | tables.loosely[card] * route.uncovering
            )
    for source in members(0 if tables.words >= GROUPS else tables.run_sources):
        for card in CODES.values():
            dependants[card] |= tables.takes[tables.piles[source].run_takes][card]
    if any(source < tables.homes for source, *_ in routes):
        for card in CODES.values():
            dependants[card] |= bits(range(card - card % 16, card))
        for link in CODES.values():
            for card in CODES.values():
                dependants[card] |= dependants[link] * (dependants[card] >> link & 1)
    return tuple(dependants)


@cache
def lacking_ranks(pack_ranks: str) -> tuple[tuple[int, ...], ...]:
    """Return, by base rank and by height, the set of ranks that a foundation does not yet hold."""
    ranks, every = list(map(RANKS.index, pack_ranks)), range(len(RANKS))
    climbs = (sorted(ranks, key=lambda rank: (rank - base) % len(RANKS)) for base in every)
    return tuple(tuple(bits(climb[height:]) for height in (*every, len(RANKS))) for climb in climbs)
