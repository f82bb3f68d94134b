"""Four families of games have a search of their own, in `family_searches/`, which is many times
quicker than the general ones. Like a pruning, each is switched on by what the tables say.

Their weights are in `families.toml`, and the structs that read them say what each one is.
"""

from __future__ import annotations

import os
import tomllib
from collections.abc import Iterable
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from ...cards import RANKS, SUITS
from .constants import NO_CARD, Effect, FamilyKind, Runs, Start, Win
from .coverage import words
from .prunings import builds_up_in_suit, has_usual_actions, may_draw_lazily, may_test_digging
from .tables import ALL_CARDS, CODES, KernelAction, KernelRoute, Tables, cards_of, members

WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "families.toml")

_PLAIN = KernelRoute()
_SINGLE_CARDS = words(
    pile="role=foundation role=tableau start=fixed facing=up facing=down facing=top facing=turned"
    " build collects=cards",
    build="steps= steps=1 steps=-1 match=suit match=alternate match=any wrap from_base",
    route="load=one room=none",
    goal="kind=foundations",
)


class Family(NamedTuple):
    kind: FamilyKind
    label: str  # of its weights
    weights: dict[str, int]


@cache
def shipped_weights() -> dict[str, dict[str, int]]:
    with open(WEIGHTS_FILE, "rb") as file:
        return tomllib.load(file)


def family_of(tables: Tables) -> Family | None:
    if is_like_klondike(tables):
        kind, label = FamilyKind.KLONDIKE, "klondike"
    elif is_like_freecell(tables):
        kind, label = FamilyKind.FREECELL, "freecell"
    elif is_one_pass(tables):
        kind = FamilyKind.ONE_PASS
        is_wide = len(tables.tableau) > 8 and tables.piles[0].start == Start.FIXED
        label = "forty-thieves" if is_wide else "egyptian-pyramid"
    elif is_like_crescent(tables):
        kind, label = FamilyKind.CRESCENT, "crescent"
    else:
        return None
    return Family(kind, label, shipped_weights()[label])


def is_like_klondike(tables: Tables) -> bool:
    """Whether a position may be known by its *sketch*, and moves be listed from that alone.

    A sketch has the cards planted in each pile (see `may_test_digging`), the foundations' heights,
    and the talon. This search may say `unwinnable`. It is used only where the redeals cannot run
    out, and the face-up cards of each pile are a run.

    Proof. The other cards lie face up, each on one of two kin, or if a king in a pile with nothing
    planted. By `may_skip_shifts`, which of the two does not matter. So two kin can take a card, and
    either can go home, just when more of them lie face up than bear one; and there is a space just
    when the piles with nothing planted outnumber those kings. Every move but a shift, or that of a
    king between spaces, then takes a head, or a card of the talon or a foundation, or sends one
    home. Draws are lazy, safe cards go home, and dead ends are dropped, all as in `prunings.py`.

    Two things more are left out. A line's first play from the talon leaves the same waste whatever
    that was before. So a position is skipped if, but for the waste, it has been met with one that
    offers all of its plays. And where the waste offers only the plays of a redeal, a safe card at
    the very end of the talon goes home: that moves no other card from its place in a draw, and the
    line's own play of it, which we skip, leaves a waste that offers no more than ours.
    """
    homes, tableau = range(tables.homes), tables.tableau
    ways = {(source, target): way for source, target, way in tables.each_way()}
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
        and ways in (usual, usual | dict.fromkeys(product(homes, tableau), _PLAIN))
    )


def is_like_freecell(tables: Tables) -> bool:
    """Whether all the moves of FreeCell are legal, and win. This search only looks for a win."""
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
        and _has_ways(tables, permutations(tableau, 2), runs)
        and _has_ways(tables, product(tableau, (*homes, *cells)), _PLAIN)
        and _has_ways(tables, product(cells, (*homes, *tableau)), _PLAIN)
    )


def is_one_pass(tables: Tables) -> bool:
    """Whether two packs are built down in suit, a card at a time, as they are drawn by ones.

    This search only looks for a win, and only once no redeal is left.
    """
    homes, tableau = range(tables.homes), tables.tableau
    below = {code: 1 << code - code % 16 + (code % 16 - 1) % len(RANKS) for code in CODES.values()}
    takes = tables.takes[tables.piles[tableau[0]].takes]
    followers = {card: takes[card] & lower for card, lower in below.items()}
    between = tables.ways[tables.way[tableau[0]][tableau[-1]]]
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
        and tables.talon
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
        and _has_ways(tables, permutations(tableau, 2), between)
        and _has_ways(tables, product(tableau, homes), _PLAIN)
        and _has_ways(tables, product([tables.waste], (*homes, *tableau)), _PLAIN)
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
        and all(way.fits_both for _, target, way in tables.each_way() if tables.cells >> target & 1)
        and _builds(
            tables, {card: takes[card] & both for card, both in neighbours.items()}, in_space=0
        )
        and all(takes[card] == neighbours[card] for card in members(cards_of(RANKS[1:-1])))
        and _has_ways(tables, permutations(tableau, 2), _PLAIN)
        and _has_ways(tables, product(tableau, homes), _PLAIN)
    )


def _cards_taken(tables: Tables, home: int) -> list[int]:
    """By a foundation from its start, for as long as it takes just one."""
    pile, cards = tables.piles[home], [NO_CARD]
    while (
        len(cards) <= pile.capacity
        and len(taken := members(tables.takes[pile.takes][cards[-1]])) == 1
    ):
        cards += taken
    return cards[1:]


def _has_packs(tables: Tables, packs: int) -> bool:
    """Whole ones, all of which must go home."""
    return (
        tables.copies == dict.fromkeys(CODES.values(), packs)
        and tables.win == Win.FOUNDATIONS
        and tables.full == tables.cards
    )


def _builds(tables: Tables, followers: dict[int, int], in_space: int = ALL_CARDS) -> bool:
    """Each pile of the tableau takes just these on each card, and these in a space."""
    wanted = {**followers, NO_CARD: in_space}
    return all(
        pile.capacity >= tables.cards and wanted.items() <= set(enumerate(tables.takes[pile.takes]))
        for pile in map(tables.piles.__getitem__, tables.tableau)
    )


def _has_ways(tables: Tables, ends: Iterable[tuple[int, ...]], way: KernelRoute) -> bool:
    return all(tables.ways[tables.way[source][target]] == way for source, target in ends)
