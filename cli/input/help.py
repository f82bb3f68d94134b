"""The help that Typer lays out, in the language that is spoken.

Typer has no catalogue of ours, so its text is translated piece by piece on its way to the page.
A command's docstring and its flags' `help` need no marking: `help_messages` finds them.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator, Sequence

from ...engine.translation import _
from .typer_internals import (
    PLACEHOLDER,
    Command,
    Context,
    HelpFormatter,
    split_notes,
    translated_message,
)

_UNWRAPPED = "\b\n"  # This begins a paragraph that keeps its lines.


def translated_help(command: Command, ctx: Context) -> str:
    return _page(command, ctx, _)


def help_messages(program: Command) -> Iterator[str]:
    """Give all that the help of the program and of its commands would ask of a catalogue."""
    found: list[str] = []

    def note(message: str) -> str:
        found.append(message)
        return message

    for command in (program, *getattr(program, "commands", {}).values()):
        ctx = Context(command, info_name=command.name, terminal_width=1000)
        _page(command, ctx, note)
    return filter(None, found)


def paragraphs(text: str) -> list[str]:
    """Return the text's paragraphs, each on one line unless it is marked to keep its lines."""
    parts = inspect.cleandoc(text).split("\n\n")
    return [part if part.startswith(_UNWRAPPED) else " ".join(part.split()) for part in parts]


def _page(command: Command, ctx: Context, translate: Callable[[str], str]) -> str:
    formatter = _Formatter(ctx, translate)
    command.format_help(ctx, formatter)
    return formatter.getvalue().rstrip("\n")


def _with_placeholders(text: str, translate: Callable[[str], str]) -> str:
    return re.sub(PLACEHOLDER, lambda word: translate(word[0]), text)


class _Formatter(HelpFormatter):
    """This formatter translates each piece of the help before it is wrapped."""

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
        about, notes = split_notes(text)
        about = self._translate(" ".join(about.split()))
        if not notes:
            return about
        return f"{about}  [{'; '.join(map(translated_message, notes))}]".lstrip()
