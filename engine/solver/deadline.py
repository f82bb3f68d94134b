"""When a search must end."""

from __future__ import annotations

from time import monotonic


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._end = None if seconds is None else monotonic() + seconds

    def has_passed(self) -> bool:
        return self._end is not None and monotonic() >= self._end

    def seconds_left(self) -> float | None:
        return None if self._end is None else max(self._end - monotonic(), 0)
