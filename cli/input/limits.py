"""The flags of the commands that search."""

from __future__ import annotations

import os
import re
from typing import Annotated

import typer

from ...engine.solver.outcome import Limits, Shortage
from ...engine.translation import _, did_you_mean, quote
from ..output.exits import UsageError
from ..output.streams import say

MIB = 1 << 20

Time = Annotated[
    float, typer.Option("--time", metavar="SEC", help="Seconds for each deal; inf is no limit.")
]
Memory = Annotated[
    str, typer.Option("--memory", metavar="SIZE", help="The cap on each search, as 512M or 2G.")
]
MaxPositions = Annotated[
    int | None,
    typer.Option(
        "--max-positions",
        metavar="N",
        min=1,
        help="Positions for each search: a limit that is the same on any machine.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", min=1, max=1024, help="Deals to search at once."),
]

DEFAULT_TIME = 10.0
DEFAULT_MEMORY = "1G"

_BACKENDS = ("compiled", "plain")
_LONGEST_TIME = 1e9
_MOST_POSITIONS = 10**15


def chosen_limits(
    time: float = DEFAULT_TIME, memory: str = DEFAULT_MEMORY, positions: int | None = None
) -> Limits:
    """Says so, too, when the slow search must stand in for the kernel."""
    from ...engine.solver.search import backend

    if not time >= 0:  # written so as to catch nan
        raise UsageError(_("--time takes a number of seconds, from 0 up"))
    wanted = os.environ.get("PATIENCE_BACKEND", "").strip().lower() or "compiled"
    if wanted not in _BACKENDS:
        reason = _("PATIENCE_BACKEND is compiled or plain, not {text}").format(text=quote(wanted))
        raise UsageError(reason + did_you_mean(wanted, _BACKENDS))
    seconds = time if time < _LONGEST_TIME else None
    limits = Limits(
        seconds, positions and min(positions, _MOST_POSITIONS), _bytes(memory), wanted == "plain"
    )
    if backend(limits) != wanted:
        say(
            _(
                "patience: using the plain search, which is far slower: the compiled one was not "
                "built. Install a C compiler, then patience again."
            )
        )
    return limits


def _bytes(text: str) -> int:
    match = re.fullmatch(
        r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?(?:([kmgt])i?)?(b?)", text.strip().lower()
    )
    size = 0
    if match:
        number = float(match[1])
        if match[2]:
            size = int(number * 1024 ** ("kmgt".index(match[2]) + 1))
        else:  # a bare number too small to be bytes is mebibytes
            size = int(number if match[3] or number >= MIB else number * MIB)
    if not MIB <= size < 1 << 60:
        reason = _("--memory takes a size of 1M or more, such as 512M or 2G, not {text}")
        raise UsageError(reason.format(text=quote(text)))
    return size


def ran_out(shortage: Shortage | None) -> str:
    if shortage == "memory":
        return _("unknown: the search ran out of memory; try a larger --memory")
    if shortage == "positions":
        return _("unknown: the search ran out of positions; try a larger --max-positions")
    return _("unknown: the search ran out of time; try a longer --time")
