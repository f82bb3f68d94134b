"""The help and the usage errors that Typer words, in the language that is spoken.

Typer has no catalogue of ours, so its text is translated piece by piece on its way to the page.
A command's docstring and its flags' `help` need no marking: `help_messages` finds them.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator, Sequence

from typer._click import Command, Context, HelpFormatter

from ...engine.translation import N_, _

_UNWRAPPED = "\b\n"  # begins a paragraph that keeps its lines
_PLACEHOLDER = r"\b[A-Z]{3,}\b|<str>|<list\[str\]>"
_NOTES = r"(.*?)(?:(?:^|  )\[([^][]*)\])?"

# Typer's and Pydantic's own words. A {reason} is one of these again.
_TEMPLATES = (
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


def translated_help(command: Command, ctx: Context) -> str:
    return _page(command, ctx, _)


def help_messages(program: Command) -> Iterator[str]:
    """All that the help of the program and of its commands would ask of a catalogue."""
    found: list[str] = []

    def note(message: str) -> str:
        found.append(message)
        return message

    for command in (program, *getattr(program, "commands", {}).values()):
        ctx = Context(command, info_name=command.name, terminal_width=1000)
        _page(command, ctx, note)
    return filter(None, found)


def translated_message(message: str) -> str:
    for template in _TEMPLATES:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*?)", re.escape(template))
        if match := re.fullmatch(pattern, message, re.DOTALL):
            parts = match.groupdict()
            if "reason" in parts:
                parts["reason"] = translated_message(parts["reason"])
            if template.startswith("Missing argument"):
                parts["name"] = _with_placeholders(parts["name"], _)
            return _(template).format(**parts)
    return message


def paragraphs(text: str) -> list[str]:
    """Each on one line, unless it keeps its own."""
    parts = inspect.cleandoc(text).split("\n\n")
    return [part if part.startswith(_UNWRAPPED) else " ".join(part.split()) for part in parts]


def _page(command: Command, ctx: Context, translate: Callable[[str], str]) -> str:
    formatter = _Formatter(ctx, translate)
    command.format_help(ctx, formatter)
    return formatter.getvalue().rstrip("\n")


def _with_placeholders(text: str, translate: Callable[[str], str]) -> str:
    return re.sub(_PLACEHOLDER, lambda word: translate(word[0]), text)


class _Formatter(HelpFormatter):
    """Translates each piece before it is wrapped."""

    def __init__(self, ctx: Context, translate: Callable[[str], str]) -> None:
        super().__init__(width=ctx.terminal_width, max_width=ctx.max_content_width)
        self._translate = translate

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        args = _with_placeholders(args, self._translate)
        super().write_usage(prog, args, self._translate("Usage:") + " ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(self._translate(heading))

    def write_text(self, text: str) -> None:
        super().write_text("\n\n".join(map(self._paragraph, paragraphs(text))))

    def write_dl(
        self, rows: Sequence[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = [
            (_with_placeholders(term, self._translate), self._description(about))
            for term, about in rows
        ]
        super().write_dl(rows, col_max, col_spacing)

    def _paragraph(self, text: str) -> str:
        if not text.startswith(_UNWRAPPED):
            return self._translate(text)
        block = text.removeprefix(_UNWRAPPED)
        heading, newline, commands = block.partition("\n")
        if heading.startswith("Example"):
            return _UNWRAPPED + self._translate(heading) + newline + commands
        return _UNWRAPPED + self._translate(block)

    def _description(self, text: str) -> str:
        """Typer ends it with notes, as `[default: 10]`."""
        match = re.fullmatch(_NOTES, text, re.DOTALL)
        assert match
        about = self._translate(" ".join(match[1].split()))
        if not match[2]:
            return about
        notes = "; ".join(map(translated_message, match[2].split("; ")))
        return f"{about}  [{notes}]".lstrip()
