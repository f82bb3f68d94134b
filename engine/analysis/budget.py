"""One allowance of time, spent over several searches."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from time import monotonic

from ..referee.position import Position
from ..referee.variant import Variant
from ..solver.outcome import Backend, Limits, Outcome
from ..solver.search import backend, solve

_FIRST_EFFORT = {"compiled": 50_000, "plain": 500}  # positions
_GROWTH = 6


class Budget:
    """`limits.seconds` is for all the searches together; the other limits are for each."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.positions = 0
        self._began = monotonic()
        self._has_searched = False
        self._wants_more = False
        self._too_big: dict[Hashable, Outcome] = {}

    @property
    def seconds(self) -> float:
        return monotonic() - self._began

    def backend(self, variant: Variant) -> Backend:
        return backend(self.limits, variant)

    def _left(self) -> float | None:
        return None if self.limits.seconds is None else self.limits.seconds - self.seconds

    def limits_left(self) -> Limits:
        left = self._left()
        return self.limits._replace(seconds=left and max(left, 0))

    @property
    def is_late(self) -> bool:
        left = self._left()
        return left is not None and left <= 0

    @property
    def is_spent(self) -> bool:
        """The first search is always made, for it settles an easy position in a moment."""
        return self._has_searched and self.is_late

    def efforts(self, variant: Variant, growth: int = _GROWTH) -> Iterator[int]:
        """Growing limits on positions, so that one hard search cannot starve the easy ones."""
        effort, most = _FIRST_EFFORT[self.backend(variant)], self.limits.positions
        while True:
            self._wants_more = False
            yield effort if most is None else min(effort, most)
            if not self._wants_more or self.is_spent or (most and effort >= most):
                return
            effort *= growth

    def solve(
        self,
        position: Position,
        *,
        effort: int | None = None,
        share: float = 1,
        held: int = 0,
    ) -> Outcome:
        """Search up to `effort` positions, for up to a `share` of the time left.

        `held` is the memory that a backward search has meanwhile, along with one of the threads.
        """
        if known := self._too_big.get(position.key()):
            return known
        if self.is_spent:
            return Outcome("unknown", (), 0, 0, self.backend(position.variant), "time")
        left = self._left()
        limits = self.limits._replace(
            seconds=None if left is None else max(left, 0) * share,
            positions=effort or self.limits.positions,
            memory=self.limits.memory - held,
            threads=max(self.limits.threads - bool(held), 1),
        )
        outcome = self.count(solve(position, limits))
        if outcome.ran_out_of == "memory" and not held:
            self._too_big[position.key()] = outcome
        return outcome

    def ask_for_more(self) -> None:
        """Have `efforts` go on, even if no search has run out of positions."""
        self._wants_more = True

    def count(self, outcome: Outcome) -> Outcome:
        self._has_searched = True
        self.positions += outcome.positions
        self._wants_more |= outcome.ran_out_of == "positions"
        return outcome
