"""What a program allows a search."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from ..errors import PatienceError
from ..solver.outcome import GIB, Limits
from ..solver.threads import usual_threads
from ..translation import _

LEAST_MEMORY = 1 << 20
MOST_MEMORY = (1 << 60) - 1

# Beyond these, a limit is never reached, and might overflow in the kernel.
_LONGEST_TIME = 1e9
_MOST_POSITIONS = 10**15
_MOST_THREADS = 1024


@dataclass(frozen=True, slots=True)
class Limit:
    """`seconds` is for the whole call, the others for each search in it. None is no limit."""

    seconds: float | None = 10.0
    _: KW_ONLY
    positions: int | None = None
    memory: int = GIB  # bytes
    plain: bool = False  # use the plain search in place of the compiled one
    threads: int | None = None  # None is one for each core, or just one in a worker process.

    def __post_init__(self) -> None:
        _check_type("seconds", self.seconds, (int, float, type(None)), "a number or None")
        _check_type("positions", self.positions, (int, type(None)), "a whole number or None")
        _check_type("memory", self.memory, (int,), "a whole number of bytes")
        _check_type("threads", self.threads, (int, type(None)), "a whole number or None")
        if not isinstance(self.plain, bool):
            raise TypeError(f"plain is True or False, not {self.plain!r}")
        if self.seconds is not None and not self.seconds >= 0:  # written so as to catch nan
            reason = _("seconds is a number from 0 up, or None, not {value}")
            raise PatienceError(reason.format(value=self.seconds))
        if self.positions is not None and self.positions < 1:
            reason = _("positions is a number from 1 up, or None, not {value}")
            raise PatienceError(reason.format(value=self.positions))
        if self.threads is not None and self.threads < 1:
            reason = _("threads is a number from 1 up, or None, not {value}")
            raise PatienceError(reason.format(value=self.threads))
        if not LEAST_MEMORY <= self.memory <= MOST_MEMORY:
            reason = _("memory is in bytes, at least 2**20 and less than 2**60, not {value}")
            raise PatienceError(reason.format(value=self.memory))


def _check_type(name: str, value: object, types: tuple[type, ...], wanted: str) -> None:
    if isinstance(value, bool) or not isinstance(value, types):
        raise TypeError(f"{name} is {wanted}, not {value!r}")


def search_limits(limit: Limit) -> Limits:
    seconds, positions = limit.seconds, limit.positions
    return Limits(
        seconds if seconds is not None and seconds < _LONGEST_TIME else None,
        positions and min(positions, _MOST_POSITIONS),
        limit.memory,
        limit.plain,
        min(limit.threads or usual_threads(), _MOST_THREADS),
    )
