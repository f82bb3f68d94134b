"""How far the fair player searches, and how a playout ended."""

from __future__ import annotations

from typing import NamedTuple


class PlanLimits(NamedTuple):
    """How far the fair player searches."""

    positions: int  # the most for a plan, once some way to show a card is known
    margin: int  # it leaves out what is so many 1024ths of log-odds worse than its best plan
    ending: int = 0  # the solver's positions once a playout has seen every card; 0 plays greedily
    most_positions: int = 3000  # the most for a plan, while no way to show a card is known
    crowd: int = 0  # the cost of each doubling of similar positions, in the units of `margin`
    turns: int = 0  # in a playout, the plans to make before it stops; 0 is no limit


class PlayedOut(NamedTuple):
    won: bool
    positions: int
    value: int | None = None  # of the last plan, in 1024ths of log-odds, if the turns ran out
    most_home: int = 0  # cards home, in suit or cleared, in the game or in the search of its ending
    face_down: int = 0  # cards left so in the tableau
    samples: bytes = b""  # for training: see `keep_sample` in `playout.pxd`
