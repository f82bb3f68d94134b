"""Conditions that a game puts on a route or an action, beyond what fits where.

Each carries `why`, the game's own words for the rule. They may name {card}, {source}, {target},
and {blocker}, the top card of the condition's `pile`. An action has no source or target.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .building import Build, followers
from .piles import TABLEAU

if TYPE_CHECKING:
    from ..referee.position import Position


class Never(NamedTuple):
    """For a route that exists only to say why it is closed."""

    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        return False


class Emptied(NamedTuple):
    pile: str
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        return not position.piles[self.pile]


class Occupied(NamedTuple):
    pile: str
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        return bool(position.piles[self.pile])


class TargetHolds(NamedTuple):
    """The target has from `least` to `most` cards."""

    least: int
    most: int
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        return self.least <= len(position.piles[target]) <= self.most


class LeavesFirstCard(NamedTuple):
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        return len(position.piles[source]) > 1


class NotOfRank(NamedTuple):
    ranks: str
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        return position.piles[source][-1][0] not in self.ranks


class Neighbours(NamedTuple):
    """The piles lie side by side or one above the other, in rows of `width`."""

    width: int
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        row, column = divmod(int(source[1:]) - 1, self.width)
        other_row, other_column = divmod(int(target[1:]) - 1, self.width)
        return abs(row - other_row) + abs(column - other_column) == 1


class StartedInOrder(NamedTuple):
    """An empty target waits until the pile numbered before it has a card."""

    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        piles = position.piles
        return bool(piles[target] or piles.get(f"{target[0]}{int(target[1:]) - 1}", True))


class FitsBothFoundations(NamedTuple):
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        return len(position.homes_for(position.piles[source][-1])) > 1


class TableauOnlyHolds(NamedTuple):
    """Whether the tableau is down to these ranks alone is as `wanted`."""

    ranks: str
    wanted: bool
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        return self.wanted == all(
            card[0] in self.ranks for pile in position.row(TABLEAU) for card in pile
        )


Condition = (
    Never
    | Emptied
    | Occupied
    | TargetHolds
    | LeavesFirstCard
    | NotOfRank
    | Neighbours
    | StartedInOrder
    | FitsBothFoundations
    | TableauOnlyHolds
)


class Uncovering(NamedTuple):
    """A looser build, allowed when the card uncovered could go to a foundation."""

    build: Build
    why: str

    def holds(self, position: Position, source: str, target: str) -> bool:
        giver = position.piles[source]
        return (
            len(giver) > 1
            and giver[-1] in followers(self.build)[position.piles[target][-1]]
            and bool(position.homes_for(giver[-2]))
        )
