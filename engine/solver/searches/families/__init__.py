"""The families of games that have a search of their own, which is quicker than the general ones.

To add one, write a module in this folder with a `FamilySearcher`, which has the interface of
`searcher.pxd`, and list it in `_FAMILIES`. Like a pruning, it is switched on by the rules and never
by a game's name. Its weights are a part of a profile, and the struct that reads them explains each.
"""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from itertools import permutations, product
from typing import NamedTuple

from ....cards import RANKS, SUITS
from ....profiles import profile_for
from ....referee.variant import Variant
from ...proofs.conditions import builds_up_in_suit, has_usual_actions
from ...proofs.dead_ends.digging import may_test_digging
from ...proofs.lazy_draws import may_draw_lazily
from ...tables import (
    ALL_CARDS,
    CODES,
    KernelAction,
    KernelRoute,
    Tables,
    cards_of,
    members,
    tables_of,
)
from ...tables.constants import NO_CARD, Effect, Runs, Start, Win
from ...tables.coverage import words

_PLAIN = KernelRoute()
_SINGLE_CARDS = words(
    pile="role=foundation role=tableau start=fixed facing=up facing=down facing=top facing=turned"
    " build collects=cards",
    build="steps= steps=1 steps=-1 match=suit match=alternate match=any wrap from_base",
    route="load=one room=none",
    goal="kind=foundations",
)


class Family(NamedTuple):
    module: str
    goes_first: bool  # The search ends soon, so the others wait for it.
    weights: dict[str, int]

    def searcher(self) -> object:
        """Load the family's extension, and return its search with these weights."""
        return import_module(f".{self.module}", __name__).FamilySearcher(self.weights)


def family_of(variant: Variant) -> Family | None:
    tables = tables_of(variant)
    for suits, module, goes_first in _FAMILIES:
        if tables.tableau and suits(tables):
            return Family(module, goes_first, profile_for(variant, module).read(module)["weights"])
    return None


def is_like_klondike(tables: Tables) -> bool:
    """Whether a position may be known by its *layout*, and moves be listed from that alone.

    A layout has the cards planted in each pile (see `may_test_digging`), the foundations' heights,
    and the stock with its waste, which are here called the stock. This search may say `unwinnable`.
    It is used only where the redeals cannot run out, and the face-up cards of each pile are a run.

    Proof. The other cards lie face up, each on one of two kin, or if a king in a pile with nothing
    planted. By `may_skip_shifts`, which of the two does not matter. So two kin can take a card, and
    either can go home, just when more of them lie face up than bear one; and there is a space just
    when the piles with nothing planted outnumber those kings. Every move but a shift, or that of a
    king between spaces, then takes a head, or a card of the stock or a foundation, or sends one
    home. Draws are lazy, safe cards go home, and dead ends are dropped, all as in `proofs/`.

    Two things more are left out. A line's first play from the stock leaves the same waste whatever
    that was before. So a position is skipped if, but for the waste, it has been met with one that
    offers all of its plays. And where the waste offers only the plays of a redeal, a safe card at
    the very end of the stock goes home: that moves no other card from its place in a draw, and the
    line's own play of it, which we skip, leaves a waste that offers no more than ours.
    """
    homes, tableau = range(tables.homes), tables.tableau
    routes = {(source, target): route for source, target, route in tables.each_route()}
    usual = dict.fromkeys(permutations(tableau, 2), KernelRoute(runs=Runs.WHOLE))
    usual |= dict.fromkeys(product((*tableau, tables.waste), homes), _PLAIN)
    usual |= dict.fromkeys(product([tables.waste], tableau), _PLAIN)
    return (
        may_test_digging(tables)
        and may_draw_lazily(tables)
        and _has_packs(tables, 1)
        and builds_up_in_suit(tables)
        and len(tableau) <= 8
        and 1 <= tables.actions[0].number <= 3
        and routes in (usual, usual | dict.fromkeys(product(homes, tableau), _PLAIN))
    )


def is_like_freecell(tables: Tables) -> bool:
    """Whether every move of FreeCell is legal under these rules, and a win there is a win here.

    This search only looks for a win.
    """
    homes, tableau = range(tables.homes), tables.tableau
    cells = [pile for pile in range(len(tables.piles)) if tables.cells >> pile & 1]
    colours = {suit: "DH" if suit in "CS" else "CS" for suit in SUITS}
    followers = {
        code: cards_of(RANKS[: code % 16][-1:], colours[card[1]]) for card, code in CODES.items()
    }
    runs = KernelRoute(runs=Runs.BY_SPACE)
    proved = words(pile="role=cell", route="load=runs room=cells-and-spaces")
    return (
        tables.words <= _SINGLE_CARDS | proved
        and _has_packs(tables, 1)
        and builds_up_in_suit(tables)
        and all(tables.piles[home].start == Start.FIXED for home in homes)
        and all(
            tables.takes[tables.piles[home].takes][NO_CARD] & ~cards_of("A") == 0 for home in homes
        )
        and len(tableau) <= 8
        and _builds(tables, followers)
        and all(tables.piles[pile].run_takes == tables.piles[pile].takes for pile in tableau)
        and all(tables.piles[cell].capacity == 1 for cell in cells)
        and all(tables.takes[tables.piles[cell].takes][NO_CARD] == ALL_CARDS for cell in cells)
        and _has_routes(tables, permutations(tableau, 2), runs)
        and _has_routes(tables, product(tableau, (*homes, *cells)), _PLAIN)
        and _has_routes(tables, product(cells, (*homes, *tableau)), _PLAIN)
    )


def is_one_pass(tables: Tables) -> bool:
    """Whether two packs are built down in suit, a card at a time, as they are drawn by ones.

    This search only looks for a win, and only once no redeal is left.
    """
    homes, tableau = range(tables.homes), tables.tableau
    below = {code: 1 << code - code % 16 + (code % 16 - 1) % len(RANKS) for code in CODES.values()}
    takes = tables.takes[tables.piles[tableau[0]].takes]
    followers = {card: takes[card] & lower for card, lower in below.items()}
    between = tables.routes[tables.route[tableau[0]][tableau[-1]]]
    loosely = {card: cards_of(RANKS[card % 16 - 1]) for card in below if followers[card]}
    proved = words(
        pile="role=stock role=waste start=base",
        route="uncovering",
        restriction="test=target-holds test=keep-first",
        draw="effect=to-pile test=occupied",
        redeal="effect=turn-waste test=empty test=occupied",
    )
    return (
        tables.words <= _SINGLE_CARDS | proved
        and _has_packs(tables, 2)
        and builds_up_in_suit(tables)
        and tables.ordered_stock
        and has_usual_actions(tables)
        and tables.actions[0][:2] == (Effect.TO_PILE, 1)
        and all(
            tables.piles[home].start == Start.BASE_RANK
            or tables.takes[tables.piles[home].takes][NO_CARD] & ~cards_of("A") == 0
            for home in homes
        )
        and 2 <= len(tableau) <= 12
        and _builds(tables, followers)
        and len(loosely) >= len(CODES) - len(SUITS)
        and between._replace(uncovering=False) in (_PLAIN, KernelRoute(target_least=1))
        and (not between.uncovering or loosely.items() <= set(enumerate(tables.loosely)))
        and _has_routes(tables, permutations(tableau, 2), between)
        and _has_routes(tables, product(tableau, homes), _PLAIN)
        and _has_routes(tables, product([tables.waste], (*homes, *tableau)), _PLAIN)
    )


def is_like_crescent(tables: Tables) -> bool:
    """Whether two packs go up from the aces and down from the kings, out of piles that a redeal
    rotates and that take both neighbours in suit. This search only looks for a win.

    It would be poor where there are spaces or free cells, which it never uses, or few tall piles.
    """
    homes, tableau = range(tables.homes), tables.tableau
    takes = tables.takes[tables.piles[tableau[0]].takes]
    neighbours = {
        CODES[rank + suit]: cards_of(RANKS[at - 1] + RANKS[(at + 1) % len(RANKS)], suit)
        for at, rank in enumerate(RANKS)
        for suit in SUITS
    }
    suits = [[CODES[rank + suit] for rank in RANKS] for suit in SUITS]
    proved = words(
        pile="role=cell",
        build="steps=1,-1",
        restriction="test=fits-two test=keep-first",
        redeal="effect=bottom-to-top",
    )
    return (
        tables.words <= _SINGLE_CARDS | proved
        and _has_packs(tables, 2)
        and sorted(_cards_taken(tables, home) for home in homes)
        == sorted([*suits, *(cards[::-1] for cards in suits)])
        and tables.actions[1] == KernelAction(Effect.BOTTOM_TO_TOP)
        and 12 <= len(tableau) <= 16
        and all(
            route.fits_both
            for _, target, route in tables.each_route()
            if tables.cells >> target & 1
        )
        and _builds(
            tables, {card: takes[card] & both for card, both in neighbours.items()}, in_space=0
        )
        and all(takes[card] == neighbours[card] for card in members(cards_of(RANKS[1:-1])))
        and _has_routes(tables, permutations(tableau, 2), _PLAIN)
        and _has_routes(tables, product(tableau, homes), _PLAIN)
    )


# A row has a condition, the search's module, and `goes_first`. The first row that holds is used.
_FAMILIES = (
    (is_like_klondike, "klondike", True),
    (is_like_freecell, "freecell", True),
    (is_one_pass, "beam", False),
    (is_like_crescent, "crescent", False),
)


def _cards_taken(tables: Tables, home: int) -> list[int]:
    """Return the cards that a foundation takes from its start, while it has no choice."""
    pile, cards = tables.piles[home], [NO_CARD]
    while (
        len(cards) <= pile.capacity
        and len(taken := members(tables.takes[pile.takes][cards[-1]])) == 1
    ):
        cards += taken
    return cards[1:]


def _has_packs(tables: Tables, packs: int) -> bool:
    """Whether the game has so many whole packs, all of which must go home."""
    return (
        tables.copies == dict.fromkeys(CODES.values(), packs)
        and tables.win == Win.FOUNDATIONS
        and tables.full == tables.cards
    )


def _builds(tables: Tables, followers: dict[int, int], in_space: int = ALL_CARDS) -> bool:
    """Whether each tableau pile takes just these followers on each card, and these in a space."""
    wanted = {**followers, NO_CARD: in_space}
    return all(
        pile.capacity >= tables.cards and wanted.items() <= set(enumerate(tables.takes[pile.takes]))
        for pile in map(tables.piles.__getitem__, tables.tableau)
    )


def _has_routes(tables: Tables, ends: Iterable[tuple[int, ...]], route: KernelRoute) -> bool:
    return all(tables.routes[tables.route[source][target]] == route for source, target in ends)
