"""A game cut into stages, with the moves that left the fair player's plans.

Until the next unseen card shows, the fair player follows a plan. A position's chance is therefore
that of the chance node where its plan ends. Many positions share one node, and only the nodes need
playouts.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from ....moves import DRAW, REDEAL, Move
from ....referee import after, is_won, objection
from ....referee.position import Position
from ....solver.move_facts import begins_with, other_spelling
from ....unseen.views import any_world, ends_by_showing, make_seen
from ..player import FairPlayer, Plan
from .worlds import Unseen


@dataclass(eq=False)
class ChanceNode:
    """A chance node is a view and a move that shows a card there, with its playouts' results."""

    view: Position
    move: Move | None  # None where the plan ends with no card to turn: won, or given up
    unseen: Unseen
    # These are wins in the worlds that all nodes share.
    shared: list[bool] = field(default_factory=list)
    # These are wins in worlds sampled to test a choice.
    fresh: list[bool] = field(default_factory=list)

    @property
    def chance(self) -> float:
        results = self.shared + self.fresh
        return sum(results) / len(results) if results else float(is_won(self.view))


@dataclass(frozen=True)
class Choice:
    """A choice is a move of the game that left the plan, and could not be undone."""

    number: int  # from 1
    line: tuple[Move, ...]  # the plan
    planned: ChanceNode
    taken: ChanceNode


@dataclass
class Stage:
    """A stage is a stretch of positions in which the player knew the same cards."""

    first: int
    nodes: list[ChanceNode]  # one a position
    exit: ChanceNode | None  # the move that ended it by showing a card
    is_judged: bool = True  # False if the time ended first, so that its positions have no chances

    @property
    def steps(self) -> list[ChanceNode]:
        return [*self.nodes, *([self.exit] if self.exit else [])]


class StagedGame:
    """This cuts a game's first `count` positions into stages, and compares them with the plans.

    Once `is_late()` is true, no further move is compared.
    """

    def __init__(
        self,
        views: Sequence[Position],
        moves: Sequence[Move],
        count: int,
        player: FairPlayer,
        is_late: Callable[[], bool],
    ) -> None:
        self._views, self._moves, self._player, self._is_late = views, moves, player, is_late
        self._nodes: dict[Hashable, ChanceNode] = {}
        self.plans: dict[int, Plan] = {}  # by position, where one was made
        self.choices: list[Choice] = []
        self.stages: list[Stage] = []
        self.is_whole = True
        self.first_lost: int | None = None  # however the unseen cards lie
        first = 0
        for at in range(count):
            shows = at < len(moves) and ends_by_showing(views[at], moves[at])
            if shows or at == count - 1:
                self._add_stage(first, at, shows)
                first = at + 1

    def _add_stage(self, first: int, last: int, shows: bool) -> None:
        views, moves = self._views, self._moves
        exit = self._node(views[last], moves[last]) if shows else None
        if exit and self._is_late():
            self.is_whole = False
            self.stages.append(Stage(first, [exit] * (last + 1 - first), exit, is_judged=False))
            return
        lines = self._lines_left(first, last)
        # This goes backwards, since a move that keeps to the plan is worth what comes after it.
        node, nodes, choices = exit, [], []
        for at in range(last, first - 1, -1):
            if at in lines:
                taken, node = node, self._end_of(views[at], lines[at])
                if taken and taken is not node and lines[at]:
                    choices.append(Choice(at + 1, lines[at], node, taken))
            assert node
            nodes.append(node)
        is_judged = self.is_whole or first == last
        self.choices += reversed(choices) if is_judged else ()
        self.stages.append(Stage(first, nodes[::-1], exit, is_judged))

    def _lines_left(self, first: int, last: int) -> dict[int, tuple[Move, ...]]:
        """Return the plan at the stage's last position, and wherever a move left it for good."""
        views, moves = self._views, self._moves
        latest = {views[at].key(): at for at in range(first, last + 1)}
        lines: dict[int, tuple[Move, ...]] = {}
        line: tuple[Move, ...] = ()
        at = first
        while at < last:
            at = latest[views[at].key()]  # moves that came back to a position cost nothing
            if at == last:
                break
            self.is_whole &= not self._is_late()
            if self.is_whole:
                line = line or self._plan(at)
            if begins_with(views[at], line, moves[at]):
                line = line[1:]
            else:
                if self.is_whole and not _can_be_undone(views[at], moves[at], views[at + 1]):
                    lines[at] = line
                line = ()
            at += 1
        return {**lines, last: line or self._plan(last)}

    def _plan(self, at: int) -> tuple[Move, ...]:
        if self.first_lost is not None:  # A lost game stays lost, so no new proof is needed.
            return ()
        self.plans[at] = self._player.plan(self._views[at])
        if self.plans[at].verdict == "unwinnable":  # It may have been lost earlier.
            first = sum(len(stage.nodes) for stage in self.stages)
            self.first_lost = bisect_left(self._views, True, first, at, key=self._is_lost)
        return self.plans[at].moves

    def _is_lost(self, view: Position) -> bool:
        """Whether the view is proved lost. Once time is short, no more proofs are tried."""
        self.is_whole &= not self._is_late()
        return self.is_whole and self._player.plan(view).verdict == "unwinnable"

    def _end_of(self, view: Position, line: tuple[Move, ...]) -> ChanceNode:
        before = after(view, *line[:-1])
        if ends_by_showing(before, *line[-1:]):
            return self._node(before, line[-1])
        return self._node(after(before, *line[-1:]), None)

    def _node(self, view: Position, move: Move | None) -> ChanceNode:
        """Return the node of this view and move. The order and spelling of pairs do not count."""
        tidy = view.copy()
        if not view.variant.leaving.keeps_order:
            tidy.piles[view.variant.foundations[0]].sort()
        key = tidy.key(), move and min(move, other_spelling(view, move) or move)
        if key not in self._nodes:
            self._nodes[key] = ChanceNode(view, move, Unseen(view))
        return self._nodes[key]


def _can_be_undone(before: Position, move: Move, view: Position) -> bool:
    """Whether moving the card back, or cycling the stock, undoes the move and shows no new card."""
    view, world = view.copy(), any_world(view)
    if move.action:
        ways, turns = (DRAW, REDEAL), len(view.variant.rules.pack) + 1
        ways_back = [way for way in ways if way.action in view.variant.actions]
    else:
        ways_back, turns = [Move(move.card, move.target, move.source)], 1
    for _ in range(turns):
        back = next((way for way in ways_back if objection(world, way) is None), None)
        if back is None or make_seen(view, world, back):
            return False
        if view.piles == before.piles:
            return view.key() == before.key()
    return False
