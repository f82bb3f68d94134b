"""The flags of the commands that search."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.referee.variant import Variant
from ...engine.translation import _, did_you_mean, quote
from ...formats.records.own_rules import game_phrase
from ..output.exits import UsageError
from ..output.streams import say

if TYPE_CHECKING:  # `deal` takes a flag from here, and must start quickly
    from ...engine import Limit
    from ...engine.solver.outcome import Shortage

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
Fair = Annotated[bool, typer.Option("--fair", help="Use only the cards that the player has seen.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", min=1, max=1024, help="Deals to search at once."),
]
Threads = Annotated[
    int | None,
    typer.Option(
        "--threads",
        metavar="N",
        min=1,
        max=1024,
        help="Threads for one hard deal; by default, one for each core.",
    ),
]

DEFAULT_TIME = 10.0
DEFAULT_MEMORY = "1G"

_BACKENDS = ("compiled", "plain")


def chosen_limit(
    time: float = DEFAULT_TIME,
    memory: str = DEFAULT_MEMORY,
    positions: int | None = None,
    threads: int | None = 1,
) -> Limit:
    """A command that works through many deals leaves `threads` at one, and has `--jobs`."""
    from ...engine import Limit

    if not time >= 0:  # written so as to catch nan
        raise UsageError(_("--time takes a number of seconds, from 0 up"))
    wanted = os.environ.get("PATIENCE_BACKEND", "").strip().lower() or "compiled"
    if wanted not in _BACKENDS:
        reason = _("PATIENCE_BACKEND is compiled or plain, not {text}").format(text=quote(wanted))
        raise UsageError(reason + did_you_mean(wanted, _BACKENDS))
    size, plain = _bytes(memory), wanted == "plain"
    return Limit(time, positions=positions, memory=size, plain=plain, threads=threads)


class SlowSearchNotice:
    """Says, once a run, that the plain search stands in for the compiled one, and why."""

    def __init__(self) -> None:
        self._is_given = False
        self._last: Variant | None = None

    def before_searching(self, variant: Variant, limit: Limit) -> None:
        if self._is_given or limit.plain or variant is self._last:
            return
        from ...engine.solver.search import backend, how_to_get_kernel

        self._last = variant
        if backend(variant=variant) == "compiled":
            return
        self._is_given = True
        if backend() == "compiled":
            message = _(
                "patience: using the plain search, which is far slower: the compiled one does not "
                "cover {game}"
            ).format(game=game_phrase(variant))
        else:
            message = _(
                "patience: using the plain search, which is far slower: the compiled one was not "
                "built. {remedy}"
            ).format(remedy=how_to_get_kernel())
        say(message)


class ScaleNotice:
    """Refuses rules that cannot be graded, and says when a scale must first be measured."""

    def __init__(self) -> None:
        self._met: set[Variant] = set()

    def before_grading(self, variant: Variant) -> None:
        from ...engine.analysis.grades.ease import check_gradable
        from ...engine.analysis.grades.scales import has_shipped_scale

        if variant not in self._met:
            self._met.add(variant)
            check_gradable(variant)
            if not has_shipped_scale(variant):
                say(_("patience: first grading 100 other deals under these rules, for a scale"))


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
