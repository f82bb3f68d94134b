"""A game's options, and the values that each takes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..errors import RulesError
from ..translation import N_, _, did_you_mean, either, quote

Value = int | str
Options = Mapping[str, Value]

UNLIMITED = "unlimited"


class Option(NamedTuple):
    name: str
    default: Value
    about: str
    words: tuple[Value, ...] = ()
    numbers: range = range(0)

    def takes(self) -> str:
        """The values, as a phrase."""
        values = [str(word) for word in self.words]
        if self.numbers:
            span = _("{low} to {high}").format(low=self.numbers[0], high=self.numbers[-1])
            values.insert(0, span)
        return either(values)

    def read(self, given: Value) -> Value:
        text = str(given).strip().lower()
        value = int(text) if text.isascii() and text.isdigit() and len(text) < 10 else text
        if value in self.words or (isinstance(value, int) and value in self.numbers):
            return value
        reason = _("{option} takes {values}, not {value}")
        raise RulesError(
            reason.format(option=self.name, values=self.takes(), value=quote(str(given)))
            + did_you_mean(text, map(str, self.words))
        )


def choice(name: str, *words: Value, about: str) -> Option:
    """An option whose first word is the default."""
    return Option(name, words[0], about, words)


def redeals(default: Value) -> Option:
    return Option("redeals", default, N_("How many redeals there are."), (UNLIMITED,), range(100))


REDEAL_WHEN = choice(
    "redeal-when",
    "stuck",
    "any",
    about=N_("With stuck, you redeal only when no card can move; with any, whenever you like."),
)
TAKE_BACK = choice(
    "take-back",
    "yes",
    "no",
    about=N_("Whether a foundation's top card may come back to the tableau."),
)
