"""Exit statuses, and the exceptions that end a command early."""

from __future__ import annotations

from ...engine.translation import _
from ...formats.errors import RecordError

DONE = 0
NO = 1
BAD_INPUT = 2
UNKNOWN = 3

OF_VERDICT = {"winnable": DONE, "unwinnable": NO, "unknown": UNKNOWN}

_MILDEST_FIRST = (DONE, UNKNOWN, NO, BAD_INPUT)


class UsageError(Exception):
    """The command cannot be carried out as given: status 2."""


class WorkerLostError(Exception):
    """A worker died, most often killed by a system that was short of memory: status 3."""

    def __str__(self) -> str:
        return super().__str__() or _(
            "a worker was killed, perhaps for want of memory; lower --jobs or --memory"
        )


def worst(*statuses: int) -> int:
    return max(statuses, key=_MILDEST_FIRST.index)


def of_fault(fault: RecordError | None) -> int:
    if fault is None:
        return DONE
    return BAD_INPUT if fault.kind in ("syntax", "ambiguous") else NO


def forbid_together(**given: object) -> None:
    """Flags that exclude each other; one that was not given is None or False."""
    used = [name for name, value in given.items() if value is not None and value is not False]
    if len(used) > 1:
        raise clash(*(f"--{name.replace('_', '-')}" for name in used[:2]))


def clash(first: str, second: str) -> UsageError:
    return UsageError(_("{first} cannot be used with {second}").format(first=first, second=second))
