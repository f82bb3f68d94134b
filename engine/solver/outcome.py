"""What a search is allowed, and what it found."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..moves import Move

Verdict = Literal["winnable", "unwinnable", "unknown"]
Backend = Literal["compiled", "plain"]
Shortage = Literal["time", "memory", "positions"]

GIB = 1 << 30


class Limits(NamedTuple):
    """The limits of one search. None is no limit."""

    seconds: float | None = 10.0
    positions: int | None = None
    memory: int = GIB  # bytes
    plain: bool = False  # use the plain search even where the kernel is built
    threads: int = 1  # No answer depends on this, unless the time ends the search.


class Outcome(NamedTuple):
    verdict: Verdict
    # This is empty unless the verdict is winnable, and also in a game already won.
    solution: tuple[Move, ...]
    positions: int
    seconds: float
    backend: Backend
    ran_out_of: Shortage | None = None  # set exactly when the verdict is unknown
    shortened: bool = False  # there is a solution, and no limit cut its shortening short


class Finding(NamedTuple):
    """What a back end reports, before the referee has seen it."""

    verdict: Verdict
    solution: tuple[Move, ...]
    positions: int
    ran_out_of: Shortage | None = None
    shortened: bool = False
