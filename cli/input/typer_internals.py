"""All that the program knows of Typer's private modules and of its English.

Typer offers no way to translate what it words, and most of its errors carry only their text. So
that text is matched here. `pyproject.toml` allows only the versions of Typer that this was tested
with; before raising the bound, run `tests/cli` with the new one.
"""

from __future__ import annotations

import re
from math import inf
from typing import Any

from typer._click import Command as Command
from typer._click import Context as Context
from typer._click import HelpFormatter as HelpFormatter
from typer._completion_classes import BashComplete

from ...engine.translation import N_, _

# These are Typer's and Pydantic's own words. A {reason} is one of them again.
MESSAGES = (
    N_("required"),
    N_("default: {value}"),
    N_("env var: {name}"),
    N_("Missing command."),
    N_("Missing argument {name}."),
    N_("Missing option {name}."),
    N_("No such command {name}. Did you mean {others}?"),
    N_("No such command {name}."),
    N_("No such option: {name} (Possible options: {others})"),
    N_("No such option: {name}"),
    N_("Got unexpected extra argument(s) ({words})"),
    N_("Option {name} requires an argument."),
    N_("Option {name} does not take a value."),
    N_("Invalid value for {name}: {reason}"),
    N_("{value} is not one of {others}."),
    N_("Input should be a valid integer, unable to parse string as an integer"),
    N_("Unable to parse input string as an integer, exceeded maximum size"),
    N_("Input should be a valid number, unable to parse string as a number"),
    N_("Input should be greater than or equal to {number}"),
    N_("Input should be less than or equal to {number}"),
)
# A placeholder is one of ours, such as FILE, or one that Typer makes of a type.
PLACEHOLDER = r"\b[A-Z]{3,}\b|<str>|<list\[str\]>"


def translated_message(message: str) -> str:
    """Translate one of Typer's errors or notes. One that is not known stays in English."""
    message = message.replace("Value error, ", "")  # Pydantic puts this before a reason of ours.
    for template in MESSAGES:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*?)", re.escape(template))
        if match := re.fullmatch(pattern, message, re.DOTALL):
            parts = match.groupdict()
            if "reason" in parts:
                parts["reason"] = translated_message(parts["reason"])
            if template.startswith("Missing argument"):
                parts["name"] = re.sub(PLACEHOLDER, lambda word: _(word[0]), parts["name"])
            return _(template).format(**parts)
    return message


def split_notes(description: str) -> tuple[str, list[str]]:
    """Part a flag's help from the notes that Typer ends it with, as `[default: 10]`."""
    match = re.fullmatch(r"(.*?)(?:(?:^|  )\[([^][]*)\])?", description, re.DOTALL)
    assert match
    return match[1], match[2].split("; ") if match[2] else []


def convert_only_if_needed(parameter: Any) -> None:
    """Keep text, defaults and plain counts away from Pydantic, with which Typer converts values.

    It takes as long to load as all the rest of a short command.
    """
    parameter.get_runtime_param = _Converter


class _Converter:
    def coerce(self, value: Any, param: Any, ctx: Context) -> Any:
        kind, choices = param.type_descriptor.validation_annotation, param.type_descriptor.choices
        if value is None or value is param.default or kind is str or value in (choices or ()):
            return value
        if kind == list[str]:
            return list(value)
        if kind in (int, float) and re.fullmatch("[1-9][0-9]{0,8}", str(value)):
            least, most = param.min or 0, inf if param.max is None else param.max
            if least <= int(value) <= most:
                return kind(value)
        return type(param).get_runtime_param(param).coerce(value, param=param, ctx=ctx)


class WholeWordsInBash(BashComplete):
    """Bash cuts `draw=3` and `ms:1` into three words, and replaces only what follows the sign."""

    def complete(self) -> str:
        before, last = self.get_completion_args()
        words: list[str] = []
        for word in [*before, last]:
            if words and word and (word in ("=", ":") or words[-1].endswith(("=", ":"))):
                words[-1] += word
            else:
                words.append(word)
        *before, last = words
        value = last.partition("=")[2] if last.startswith("--") else last
        kept = "".join(value.rpartition("=")[:2])
        offers = self.get_completions(before, last)
        return "\n".join(str(offer.value).removeprefix(kept) for offer in offers)
