"""The cards that a move brings into sight, in the order in which they are named."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, cast

from ..cards import UNKNOWN
from ..moves import DRAW, REDEAL, Move
from ..referee.making import after, gathered_piles, make_in_stages
from ..referee.position import Position
from ..referee.unknown import bare
from ..rules.piles import STOCK, WASTE
from ..rules.shuffles import Shuffles
from ..translation import ngettext


class TracedCard(str):
    """A card that remembers where it lay."""

    pile: str
    depth: int


class Shown(NamedTuple):
    """A card that a move brings into sight, whether or not it has been seen before."""

    card: str
    lay: tuple[str, int]  # its pile and depth before the move
    pile: str  # where it shows
    is_covered: bool = False  # by another card of the same draw, so it needs no name
    time: int = 0  # of an action that is made several times, how many came before


def wrong_count(shown: int, named: int) -> str:
    return ngettext(
        "the move turns up {count} card, not {named}",
        "the move turns up {count} cards, not {named}",
        shown,
    ).format(count=shown, named=named)


def is_shuffle(position: Position, move: Move) -> bool:
    return move == REDEAL and position.variant.shuffles


def shuffled_cards(position: Position) -> list[str]:
    """Return the cards that a redeal would shuffle now."""
    names = gathered_piles(position, position.variant.actions[REDEAL.action].effect)
    return [card for name in names for card in position.piles[name]]


def shown_by_shuffle(position: Position) -> list[Shown]:
    """List the cards that a shuffle would show, as unknown. `lay` has each one's turn."""
    hand = [TracedCard(UNKNOWN) for _card in shuffled_cards(position)]
    for turn, card in enumerate(hand):
        card.pile, card.depth = "", turn
    traced = position.copy()
    traced.shuffles = Shuffles(named={position.next_redeal(): hand})
    traced = after(traced, REDEAL)
    return [
        Shown(UNKNOWN, _lay(card), name)
        for name in sorted(traced.piles, key=STOCK.__eq__)
        for card in traced.showing(name)
        if isinstance(card, TracedCard)
    ]


def with_traces(position: Position) -> Position:
    traced = position.copy()
    for name, pile in traced.piles.items():
        for depth, card in enumerate(pile):
            pile[depth] = twin = TracedCard(card)
            twin.pile, twin.depth = name, depth
    return traced


def shown_by(position: Position, move: Move) -> list[Shown]:
    """List the cards that a legal move shows, and then each that a full suit uncovers as it leaves.

    Its own go in the order of the piles, the stock last, and in each from the bottom up.
    """
    return listing(position, move, 1)[0]


def listing(position: Position, move: Move, times: int) -> tuple[list[Shown], bool]:
    """Return the cards shown by making the move so many times, and whether the list is whole.

    It stops where an unknown card might complete a suit.
    """
    if is_shuffle(position, move):
        return shown_by_shuffle(position), True
    variant, traced = position.variant, with_traces(position)
    shown: list[Shown] = []
    for time in range(min(times, len(variant.rules.pack))):
        if move == DRAW and not traced.piles[STOCK]:
            break
        for stage in _stages(traced, bare(move)):
            shown += (each._replace(time=time) for each in stage)
            if variant.leaving.is_automatic and any(
                each.card == UNKNOWN and each.pile in variant.tableau for each in stage
            ):
                return shown, False
    return shown, True


def _stages(traced: Position, move: Move) -> Iterator[list[Shown]]:
    """Make the move in `traced`, and yield the cards that come into sight at each stage of it."""
    variant, piles = traced.variant, traced.piles
    effect = variant.actions[move.action].effect if move.action else None
    seen = {_lay(card) for name in piles for card in traced.showing(name)}
    seen -= set(map(_lay, _shown_anew(traced, move)))
    if effect == "sort" and variant.kinds[STOCK].facing == "down":  # it shows before it is laid
        seen.add(lay := _lay(piles[STOCK][-1]))
        yield [Shown(str(piles[STOCK][-1]), lay, WASTE)]
    for _stage in make_in_stages(traced, move):
        stage = [
            Shown(str(card), _lay(card), name, name == WASTE and card is not piles[name][-1])
            for name in sorted(piles, key=STOCK.__eq__)
            for card in piles[name][traced.hidden(name) :]
            if _lay(card) not in seen
        ]
        seen.update(each.lay for each in stage)
        yield stage


def _shown_anew(position: Position, move: Move) -> list[str]:
    """Return the face-up cards that count as turned up, if they show after the move."""
    variant, piles = position.variant, position.piles
    if not move.action:
        if WASTE not in piles:
            return []
        return piles[WASTE][max(len(after(position, move).piles[WASTE]) - 1, 0) : -1]
    gathered = {
        "deal": (STOCK, *variant.tableau),
        "repeat": (STOCK, *variant.tableau),
        "turn-waste": (WASTE,),
        "restock": (WASTE, *variant.tableau),
    }.get(variant.actions[move.action].effect, ())
    return [card for name in gathered for card in piles.get(name, ())]


def _lay(card: str) -> tuple[str, int]:
    traced = cast(TracedCard, card)
    return traced.pile, traced.depth
