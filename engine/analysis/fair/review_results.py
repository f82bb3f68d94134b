"""What a fair analysis of a game tells a program."""

from __future__ import annotations

from dataclasses import dataclass

from ...moves import Move
from ..results import AnalysisResult


@dataclass(frozen=True, kw_only=True)
class Mistake:
    move: int  # its number, from 1
    played: Move
    better: Move
    cost: float  # the better move's chance less this one's, before any card that they turn up
    reason: str
    line: tuple[Move, ...]  # the better move and those that follow it, up to the next unseen card


@dataclass(frozen=True, kw_only=True)
class FairAnalysisResult(AnalysisResult):
    """The fields of `AnalysisResult` hold only what is so however the unseen cards lay."""

    chances: tuple[float | None, ...]  # one a position, from the start; None where not known
    mistakes: tuple[Mistake, ...]  # in the order of play
    luck: float | None  # the sum of the changes that turned cards made, if each of them is known
    samples: int  # how many arrangements of the unseen cards each chance rests on, at least
    all_seen_at: int | None  # the first position with no card unseen; proofs take over there
    cut_short: bool  # the time ended before the work did
