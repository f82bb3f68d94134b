"""Which of the moves that left the plan were mistakes, and not sampling noise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from ....unseen.views import random_for
from .playouts import Playouts, Trial
from .stages import Choice
from .worlds import cards_of

LEAST_COST = 0.1  # a smaller one is not worth a player's attention
# A mistake is confirmed beyond so many standard errors. With many moves tested, two are too few.
_SURE = 3.25
_BATCH = 16  # worlds
_ENOUGH, _MOST = 128, 320  # A confirmed mistake, and a doubtful move, get so many worlds.
_AT_ONCE = 3


@dataclass
class Difference:
    """How many more worlds one node wins than another, both played on the same worlds."""

    worlds: int = 0
    net: int = 0
    unlike: int = 0  # the worlds that only one of them won

    def add(self, first: Sequence[bool], second: Sequence[bool]) -> Difference:
        for one, other in zip(first, second, strict=False):
            self.worlds += 1
            self.net += one - other
            self.unlike += one != other
        return self

    @property
    def mean(self) -> float:
        return self.net / max(self.worlds, 1)

    @property
    def error(self) -> float:
        """The one added keeps a few worlds that agree from looking like certainty."""
        return sqrt(self.unlike - self.net * self.mean + 1) / max(self.worlds, 1)

    def is_beyond(self, errors: float) -> bool:
        """McNemar's test."""
        return self.net != 0 and abs(self.net) >= errors * sqrt(self.unlike)


@dataclass
class _Candidate:
    """A move that left the plan, and so may be a mistake."""

    choice: Choice
    random: Random
    seen: Difference  # on all worlds, which picks the candidates
    fresh: Difference = field(default_factory=Difference)  # on those that had no part in that

    @property
    def is_confirmed(self) -> bool:
        return self.fresh.mean >= LEAST_COST and self.fresh.is_beyond(_SURE)

    @property
    def is_open(self) -> bool:
        if self.fresh.worlds >= (_ENOUGH if self.is_confirmed else _MOST):
            return False
        return self.seen.mean + 2 * self.seen.error >= LEAST_COST

    @property
    def urgency(self) -> float:
        """A confirmed mistake's exact cost matters less than testing another move."""
        return LEAST_COST if self.is_confirmed else self.seen.mean + self.seen.error

    def next_trials(self) -> list[Trial]:
        planned, taken = self.choice.planned, self.choice.taken
        trials = []
        for _ in range(_BATCH):
            world = planned.unseen.shuffled(self.random)
            trials += [(planned, cards_of(world)), (taken, cards_of(taken.unseen.carried(world)))]
        return trials

    def note(self, results: list[bool]) -> None:
        planned, taken = results[0::2], results[1::2]
        self.seen.add(planned, taken)
        self.fresh.add(planned, taken)
        self.choice.planned.fresh += planned
        self.choice.taken.fresh += taken


def confirmed_mistakes(choices: Sequence[Choice], playouts: Playouts) -> list[Choice]:
    """Spend the rest of the allowance on the likeliest mistakes, and return those confirmed."""
    candidates = [
        _Candidate(
            each,
            random_for(each.planned.view),
            Difference().add(each.planned.shared, each.taken.shared),
        )
        for each in choices
    ]
    while (waiting := [each for each in candidates if each.is_open]) and not playouts.has_spent(1):
        for candidate in sorted(waiting, key=lambda each: -each.urgency)[:_AT_ONCE]:
            candidate.note(playouts.run(candidate.next_trials()))
    return [each.choice for each in candidates if each.is_confirmed]
