"""What a search is allowed, and what it found."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..moves import Move

Verdict = Literal["winnable", "unwinnable", "unknown"]
Backend = Literal["compiled", "plain"]
Shortage = Literal["time", "memory", "positions"]

GIB = 1 << 30


class Limits(NamedTuple):
    """For one search. None is no limit."""

    seconds: float | None = 10.0
    positions: int | None = None
    memory: int = GIB  # bytes
    plain: bool = False  # use the plain search even where the kernel is built


class Outcome(NamedTuple):
    verdict: Verdict
    solution: tuple[Move, ...]  # empty unless winnable, and from a game already won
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


class Reach(NamedTuple):
    """How far the fair player searches: in positions, but for `margin`."""

    positions: int  # for a plan, once some way to show a card is known
    margin: int  # in 1024ths of log-odds: it leaves out what is so much worse than its best
    ending: int = 0  # in a playout, once every card has been seen; 0 plays on short-sighted
    most_positions: int = 3000  # for a plan, while no way to show a card is known
    crowd: int = 0  # the cost of each doubling of similar positions, in the units of `margin`
    turns: int = 0  # in a playout, the plans to make before it stops; 0 is no limit


class PlayedOut(NamedTuple):
    won: bool
    positions: int
    value: int | None = None  # of the last plan, in 1024ths of log-odds, if the turns ran out
    most_home: int = 0  # cards home, in suit or cleared, in the game or in the search of its ending
    face_down: int = 0  # cards left so in the tableau
    samples: bytes = b""  # for training: see `keep_sample` in the kernel
