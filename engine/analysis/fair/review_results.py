"""What a fair analysis of a game tells a program."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod
from typing import Literal

from ...moves import Move
from ..results import AnalysisResult, SearchResult, short_repr

MistakeKind = Literal[
    "no-move-left", "redeal-spent", "passed-over", "place-taken", "buried", "room-spent",
    "stock-order", "home-too-soon", "stranded", "chain-shortened", "out-of-suit", "shallow-pile",
    "look-skipped", "other",
]  # fmt: skip

_LOW_CHANCE = 0.1
_LONGEST_LINE, _CUT_LINE = 15, 12  # A line of more moves than the first is cut to the second.


@dataclass(frozen=True, kw_only=True)
class Mistake:
    move: int  # its number, from 1
    played: Move
    better: Move
    cost: float  # the better move's chance less this one's, before any card that they turn up
    reason: str
    line: tuple[Move, ...]  # the better move and those that follow it, up to the next unseen card
    kind: MistakeKind = "other"
    ending: str = ""  # why nothing follows `short_line`

    def __repr__(self) -> str:
        moves = {"move": self.move, "played": self.played, "better": self.better}
        return short_repr(self, self.kind, **moves, cost=self.cost)

    @property
    def short_line(self) -> tuple[Move, ...]:
        """This is as much of the line as a reader can follow. A cut comes after a card move."""
        if len(self.line) <= _LONGEST_LINE:
            return self.line
        ends = (count for count, move in enumerate(self.line[:_CUT_LINE], 1) if move.card)
        return self.line[: max(ends, default=_CUT_LINE)]


@dataclass(frozen=True, kw_only=True)
class MoveJudgement(SearchResult):
    """The verdict is that of the position after the move, however the unseen cards lie."""

    played: Move
    is_best: bool  # no move is rated above it: it is the fair player's own, or it wins for certain
    can_be_undone: bool  # moving the card back, or turning the stock, restores the position
    chance: float | None  # before the move, with best play; None where not known
    cost: float | None  # as in a review; None where a search could not settle it
    line: tuple[Move, ...]  # the best play, up to the next unseen card; empty if none was found
    reason: str  # with a cost, why the move is worse; otherwise what it does, to follow its name
    kind: MistakeKind | None  # None unless it has a cost

    def __repr__(self) -> str:
        return short_repr(self, self.played, cost=self.cost, better=self.better)

    @property
    def better(self) -> Move | None:
        """This is the move to have played, if this one has a cost."""
        return self.line[0] if self.cost else None


@dataclass(frozen=True, kw_only=True)
class FairAnalysisResult(AnalysisResult):
    """The fields of `AnalysisResult` hold only what is so however the unseen cards lay."""

    chances: tuple[float | None, ...]  # one a position, from the start; None where not known
    costs: tuple[float, ...]  # one a move
    lucks: tuple[float | None, ...]  # of the cards that each move turned up; None if not known
    mistakes: tuple[Mistake, ...]  # in the order of play
    samples: int  # A chance is the mean over so many arrangements, or over all if they are fewer.
    all_seen_at: int | None  # the first position with no card unseen; proofs take over there
    cut_short: bool  # the time ended before the work did

    def __repr__(self) -> str:
        figures = {"mistakes": len(self.mistakes), "accuracy": self.accuracy, "luck": self.luck}
        return short_repr(self, status=self.status, moves=self.moves, **figures)

    @property
    def play(self) -> float:
        """This is what the moves did to the chance: minus the sum of their costs."""
        return 0.0 - sum(self.costs)

    @property
    def luck(self) -> float | None:
        """This is what the cards did to the chance, or None if the time ended too soon to tell."""
        return None if None in self.lucks else sum(filter(None, self.lucks), 0.0)

    @property
    def unexplained(self) -> float | None:
        """This is the change in the chance that is neither play nor luck."""
        first, last = self.chances[0], self.chances[-1]
        if first is None or last is None or self.luck is None:
            return None
        return last - first - self.play - self.luck

    @property
    def accuracy(self) -> float | None:
        """This is the share of its chance that the play kept, or None if it never had one."""
        return self.kept(_LOW_CHANCE) if self.chances[0] and self.luck is not None else None

    def kept(self, least: float) -> float:
        """Return the share of its chance that the play kept. Lower chances count as `least`."""
        pairs = zip(self.costs, self.chances, strict=False)
        return prod(1 - cost / max(chance or 0, least) for cost, chance in pairs if cost) + 0.0
