"""What is added to Typer's parse of every command line."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from ...engine.translation import _, quote
from ..output import streams
from ..output.exits import UsageError

if TYPE_CHECKING:
    from typer._click import Context

_FILE_WORDS = ("FILE", "DEAL")  # what the help calls an argument that names a file
_REPEATED = "patience.repeated"


class Group(TyperGroup):
    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        _note_repeats(ctx, args)
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Context) -> str:
        from .help import translated_help

        return translated_help(self, ctx)


class Command(TyperCommand):
    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        _note_repeats(ctx, args)
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Context) -> str:
        from .help import translated_help

        return translated_help(self, ctx)

    def get_short_help_str(self, limit: int = 45) -> str:
        """Uncut where it is translated, as the catalogue has it only whole."""
        from .help import paragraphs

        summary = paragraphs(self.help or "")[0]
        return summary if _(summary) != summary else super().get_short_help_str(limit)

    def invoke(self, ctx: Context) -> Any:
        """Warn here and not while parsing, which completion does too."""
        for flag, value in ctx.meta.get(_REPEATED, {}).items():
            warning = _("patience: warning: {flag} is given more than once; using {value}")
            streams.say(warning.format(flag=flag, value=quote(streams.as_typed(value))))
        if streams.WINDOWS:
            _expand_files(ctx)
        return super().invoke(ctx)


def _note_repeats(ctx: Context, args: list[str]) -> None:
    """Typer's parser keeps a flag's last value, so it is run again and told to keep them all."""
    parser = ctx.command.make_parser(ctx)
    single = [
        each
        for each in ctx.command.params
        if isinstance(each, TyperOption) and not (each.is_flag or each.multiple or each.count)
    ]
    for option in single:
        parser.add_option(option, option.opts, option.name, "append", option.nargs)
    given = parser.parse_args(args.copy())[0]
    for option in single:
        if len(set(values := given.get(option.name or "", ()))) > 1:
            ctx.meta.setdefault(_REPEATED, {})[max(option.opts, key=len)] = values[-1]


def _expand_files(ctx: Context) -> None:
    """Windows shells expand no wildcards. Other arguments, such as a seed, stay as typed."""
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
