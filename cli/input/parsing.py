"""What is added to Typer's parse of every command line."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from ...engine.errors import RulesError
from ...engine.games.register import bare_name, find_game
from ...engine.translation import _, quote
from ..output import streams
from ..output.exits import UsageError
from .typer_internals import Context, convert_only_if_needed

_FILE_WORDS = ("FILE", "DEAL")  # The help calls an argument one of these if it names a file.
# Any other flag that is given twice keeps its last value.
_NAMING_THE_DEAL = ("--seed", "--seeds", "--game", "--board")
_LONGEST_NAME = 3  # words, as in First and Last


class Group(TyperGroup):
    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        for parameter in self.get_params(ctx):
            convert_only_if_needed(parameter)
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Context) -> str:
        from .help import translated_help

        return translated_help(self, ctx)


class _OneValueOption(TyperOption):
    """A flag that may be repeated only with the same value."""

    def add_to_parser(self, parser: Any, ctx: Context) -> None:
        parser.add_option(self, self.opts, self.name, "append")

    def consume_value(self, ctx: Context, opts: Mapping[str, Any]) -> Any:
        value, *others = dict.fromkeys(opts.get(self.name or "") or [None])
        if others and not ctx.resilient_parsing:
            reason = _("{flag} is given two values, {first} and {second}; give one")
            first, second = (quote(streams.as_typed(str(each))) for each in (value, others[0]))
            raise UsageError(reason.format(flag=self.opts[0], first=first, second=second))
        return super().consume_value(ctx, {self.name or "": value})


class Command(TyperCommand):
    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        for option in self.get_params(ctx):
            convert_only_if_needed(option)
            if option.opts[0] in _NAMING_THE_DEAL:
                option.__class__ = _OneValueOption  # Typer has no setting for an option's class.
        options = (each for each in self.params if isinstance(each, TyperOption))
        valued = {flag for each in options if not each.is_flag for flag in each.opts}
        return super().parse_args(ctx, _with_names_joined(args, valued - {"--game"}))

    def get_help(self, ctx: Context) -> str:
        from .help import translated_help

        return translated_help(self, ctx)

    def get_short_help_str(self, limit: int = 45) -> str:
        """Return the summary, uncut if it is to be translated, as the catalogue has it whole."""
        from .help import paragraphs

        summary = paragraphs(self.help or "")[0]
        return summary if _(summary) != summary else super().get_short_help_str(limit)

    def invoke(self, ctx: Context) -> Any:
        if streams.WINDOWS:
            _expand_files(ctx)
        return super().invoke(ctx)


def _with_names_joined(words: list[str], valued_flags: set[str]) -> list[str]:
    """Make one argument of a game's name that was typed in several words, with no quotes.

    The value of one of these flags never begins a name.
    """
    joined: list[str] = []
    at = 0
    while at < len(words):
        is_value = bool(joined) and joined[-1] in valued_flags
        runs = (words[at : at + count] for count in range(_LONGEST_NAME, 1, -1) if not is_value)
        run = next(filter(_is_name_of_game, runs), words[at : at + 1])
        joined.append(" ".join(run))
        at += len(run)
    return joined


def _is_name_of_game(words: list[str]) -> bool:
    """Whether these words together name a game. Where any is a file's name, they do not."""
    name = streams.as_typed(" ".join(words))
    if not words[1:] or re.search(r"(?:^| )-|[./\\]", name) or any(map(os.path.isfile, words)):
        return False
    try:
        find_game(name)
    except RulesError:
        return False
    return all(map(bare_name, words))


def _expand_files(ctx: Context) -> None:
    """Expand wildcards in the names of files, as Windows shells do not. A seed stays as typed."""
    from ..output.windows import matching_files

    for parameter in ctx.command.params:
        name = parameter.name or ""
        typed = ctx.params.get(name)
        if not typed or not any(word in (parameter.metavar or "") for word in _FILE_WORDS):
            continue
        if not isinstance(typed, str):
            ctx.params[name] = [path for each in typed for path in matching_files(each)]
            continue
        ctx.params[name], *others = matching_files(typed)
        if others:
            reason = _("{pattern} matches several files, and only one is taken here")
            raise UsageError(reason.format(pattern=quote(typed)))
