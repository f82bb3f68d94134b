"""A game's options, and the values that each takes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..errors import RulesError
from ..translation import Text, _, did_you_mean, either, quote

Value = int | str
Options = Mapping[str, Value]

UNLIMITED = "unlimited"


class Option(NamedTuple):
    name: str
    default: Value
    about: Text
    words: tuple[Value, ...] = ()
    numbers: range = range(0)
    sets: str = ""  # the key of the rule file that takes its value

    def takes(self) -> str:
        """The values, as a phrase."""
        values = [str(word) for word in self.words]
        if self.numbers:
            span = _("{low} to {high}").format(low=self.numbers[0], high=self.numbers[-1])
            values.insert(0, span)
        return either(values)

    def read(self, given: Value) -> Value:
        text = str(given).strip().lower()
        if isinstance(given, bool):
            text = "yes" if given else "no"
        value = int(text) if text.isascii() and text.isdigit() and len(text) < 10 else text
        if value in self.words or (isinstance(value, int) and value in self.numbers):
            return value
        reason = _("{option} takes {values}, not {value}")
        raise RulesError(
            reason.format(option=self.name, values=self.takes(), value=quote(str(given)))
            + did_you_mean(text, map(str, self.words))
        )
