"""How hard a deal is, among its game's winnable deals. Nothing here depends on the clock."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from ...errors import PatienceError
from ...referee.position import Position
from ...translation import _
from .ease import judge
from .scales import scale_of

Quarter = Literal["easy", "medium", "hard", "expert"]
QUARTERS: tuple[Quarter, ...] = get_args(Quarter)


@dataclass(frozen=True)
class GradeResult:
    grade: Quarter | Literal["unwinnable", "unknown"]
    difficulty: int | None  # the per cent of winnable deals that are easier
    positions: int  # the work that it took


def grade_deal(start: Position) -> GradeResult:
    verdict, ease, positions = judge(start)
    if verdict != "winnable":
        return GradeResult(verdict, None, positions)
    if not (scale := scale_of(start.variant)):
        raise PatienceError(
            _("a grade compares winnable deals, and under these rules no other one was found")
        )
    difficulty = 100 * sum(other > ease for other in scale) // len(scale)
    return GradeResult(quarter_of(difficulty), difficulty, positions)


def quarter_of(difficulty: int) -> Quarter:
    return QUARTERS[min(difficulty // 25, 3)]
