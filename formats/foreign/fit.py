"""Whether a board fits the game that it was read as. One that does not was probably misread."""

from __future__ import annotations

from collections.abc import Callable

from ...engine.cards import face, rank_after
from ...engine.dealing.reachable import why_unreachable
from ...engine.dealing.start import sample_deal
from ...engine.referee.position import Position
from ...engine.translation import _


def why_no_play_gives(position: Position) -> str | None:
    """Return a sign, if there is one, that no deal and no moves lead to this position."""
    if sign := why_unreachable(position):
        return sign[1]
    return why_piles_are_too_deep(position)


def why_piles_are_too_deep(position: Position) -> str | None:
    """Return a sign that piles hold more cards out of order than the deal gives, in any suits.

    The piles may be listed in any order. Where piles are built on, an ending is not doubted, for
    people compose those freely.
    """
    variant = position.variant
    if not variant.game.is_shipped:
        return None
    if all(ways.keys().isdisjoint(variant.tableau) for ways in variant.ways.values()):
        depth_of: Callable[[list[str]], int] = len
    elif variant.actions or variant.hiding or 2 * position.cards_home() > len(variant.rules.pack):
        return None
    else:
        depth_of = _unbuilt_depth
    dealt = sorted(map(len, sample_deal(variant).row(variant.tableau)))
    depths = sorted((depth_of(position.piles[name]), name) for name in variant.tableau)
    for (depth, name), most in zip(reversed(depths), reversed(dealt), strict=True):
        if depth > max(most, 1):
            under, card = map(face, position.piles[name][depth - 2 : depth])
            reason = _("{card} lies on {under} in {pile}, higher than the deal reaches")
            return reason.format(card=card, under=under, pile=name)
    return None


def is_built(under: str, card: str) -> bool:
    """Whether the card is one rank below the card under it, in any suit."""
    return rank_after(card[0]) == under[0]


def _unbuilt_depth(pile: list[str]) -> int:
    """Count the cards up to the highest one that no move could have put where it lies."""
    places = range(len(pile), 1, -1)
    return next((at for at in places if not is_built(*pile[at - 2 : at])), min(len(pile), 1))
