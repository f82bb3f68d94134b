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


@dataclass(frozen=True, kw_only=True)
class FairAnalysisResult(AnalysisResult):
    """The fields of `AnalysisResult` hold only what is so however the unseen cards lay."""

    chances: tuple[float, ...]  # one a position, from the start
    mistakes: tuple[Mistake, ...]  # in the order of play
    luck: float  # the sum of the changes that turned cards made to the chance
