"""Chances: how often the fair player wins in worlds sampled from a view.

The worlds follow from the view alone, and their number from the work done, so equal views get equal
chances on any machine. The clock can only cut the sampling short.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from ...moves import Move
from ...referee import is_won, objection
from ...referee.position import Position
from ...solver.outcome import Verdict
from ...unseen.views import hides_nothing, make_seen, random_for, sample
from .player import FairPlayer
from .steps import steps_of

Line = tuple[Move, ...]

LEAST_WORLDS = 8  # Fewer give no chance, so these are played however little work is allowed.
PROVED = {"winnable": 1.0, "unwinnable": 0.0}


class Comparison:
    """Lines from one view, each played on to the end in the same worlds, so that they compare well.

    A line counts up to its first move that shows a card. The empty line is the view itself.
    """

    def __init__(self, player: FairPlayer, view: Position, lines: Iterable[Sequence[Move]]) -> None:
        self.worlds = 0
        self._player, self._view = player, view
        self._random = random_for(view)
        self._wins: dict[Line, list[bool]] = {tuple(line): [] for line in lines}
        self._verdicts = {line: self._proof(line) for line in self._wins}
        self._met: dict[Hashable, int] = {}  # with few cards unseen, worlds repeat
        self._work = 0  # the positions that the first open line has taken

    def run(self, worlds: int, positions: int | None = None) -> Comparison:
        """Go on until there are so many worlds in all, or one line has taken so many positions.

        Call it again with more to look closer. The first world is played whatever the clock says.
        """
        budget = self._player.budget
        lines = [line for line, verdict in self._verdicts.items() if verdict == "unknown"]
        if hides_nothing(self._view):
            worlds = 1
        while lines and self.worlds < worlds and not (self.worlds and budget.is_late):
            if positions is not None and self._work >= positions and self.worlds >= LEAST_WORLDS:
                break
            world = sample(self._view, self._random)
            first = self._met.setdefault(world.key(), self.worlds)
            for line in lines:
                wins, before = self._wins[line], budget.positions
                wins.append(wins[first] if first < self.worlds else self._wins_after(line, world))
                if line is lines[0]:
                    self._work += budget.positions - before
            self.worlds += 1
        return self

    def verdict(self, line: Sequence[Move] = ()) -> Verdict:
        """Return the verdict after the line.

        It is unknown unless it holds however the cards lie.
        """
        return self._verdicts[tuple(line)]

    def chance(self, line: Sequence[Move] = ()) -> float:
        """Return the share of worlds won after the line, or exactly 0 or 1 where that is proved."""
        if (proved := PROVED.get(self.verdict(line))) is not None:
            return proved
        wins = self.run(1)._wins[tuple(line)]
        return sum(wins) / len(wins)

    def _proof(self, line: Line) -> Verdict:
        steps = steps_of(self._view, line)
        view = steps[-1].after if steps else self._view
        if is_won(view):
            return "winnable"
        return "unknown" if steps and steps[-1].shown else self._player.plan(view).verdict

    def _wins_after(self, line: Line, world: Position) -> bool:
        view, world = self._view.copy(), world.copy()
        for move in line:
            # A rare rule looks at a face-down card, so a move may be legal in some worlds only.
            if objection(world, move) is not None or make_seen(view, world, move):
                break
        return is_won(world) or self._player.wins(view, world)
