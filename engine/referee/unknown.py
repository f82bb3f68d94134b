"""What can be said of a position in which some cards are `UNKNOWN`."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from typing import TYPE_CHECKING

from ..cards import UNKNOWN
from ..moves import Move
from ..rules.piles import STOCK, WASTE

if TYPE_CHECKING:  # the compiled referee imports this module before it has a `Position`
    from .position import Position


class NamedMove(Move):
    """A move with the names of the cards that it turned up. It equals the bare move.

    Making it writes them into the position, so whatever replays a game learns them on the way.
    """

    names: tuple[str, ...]  # as they were given
    places: tuple[tuple[str, int, str], ...]  # pile, depth and card, as they lay before the move
    dealt: tuple[str, ...] = ()  # the cards of a redeal that shuffles, in dealing order

    def write_names(self, position: Position) -> None:
        if self.dealt:
            position.shuffles = position.shuffles.naming({position.next_redeal(): self.dealt})
        for name, depth, card in self.places:
            pile = position.piles[name]
            if pile[depth : depth + 1] == [UNKNOWN]:
                pile[depth] = card


def bare(move: Move) -> Move:
    return move if type(move) is Move else Move(*move)


def as_kept(move: Move, has_unknown: bool) -> Move:
    """Drop a move's names, unless they told something: an unknown card, or a shuffle's order."""
    return move if isinstance(move, NamedMove) and (has_unknown or move.dealt) else bare(move)


def names_of(move: Move) -> tuple[str, ...]:
    return move.names if isinstance(move, NamedMove) else ()


def shuffle_names(move: Move) -> tuple[str, ...]:
    """Return the names that decide the order of a shuffle, if the move carries any."""
    return move.names if isinstance(move, NamedMove) and move.dealt else ()


def waiting(position: Position) -> tuple[str, ...]:
    """The piles where a card shows that has no name. In the waste, only the top one needs one."""
    piles = [
        name
        for name, pile in position.piles.items()
        if UNKNOWN in pile and UNKNOWN in pile[-1 if name == WASTE else position.hidden(name) :]
    ]
    return tuple(sorted(piles, key=STOCK.__eq__))  # a draw's cards show before the stock's next


def unseen(position: Position) -> Counter[str]:
    """The cards of the pack that lie nowhere under their own names."""
    rules = position.variant.rules
    if rules.left_out:  # Such a game hides no card that takes part in it.
        return Counter()
    return Counter(rules.cards) - Counter(chain(*position.piles.values()))


def holds_only(position: Position, ranks: str) -> bool | None:
    """Whether the tableau has no other ranks; None if that depends on how the unknown cards lie."""
    unknown = 0
    for name in position.variant.tableau:
        for card in position.piles[name]:
            if card == UNKNOWN:
                unknown += 1
            elif card[0] not in ranks:
                return False
    if not unknown:
        return True
    fits = [card[0] in ranks for card in unseen(position).elements()]
    return False if sum(fits) < unknown else all(fits) or None
