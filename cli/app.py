"""The Typer application. Only the command that is asked for is loaded."""

from __future__ import annotations

import os
from contextlib import suppress
from importlib import import_module
from itertools import islice
from typing import Annotated

import typer

from ..engine.errors import PatienceError
from ..engine.translation import Catalogue, _, clip, speaking
from .input.parsing import Command, Group
from .output import streams
from .output.catalogues import catalogue, language_code
from .output.exits import BAD_INPUT, DONE, UNKNOWN, UsageError, WorkerLostError
from .output.statuses import OUR_FAULT, PIPE_CLOSED

COMMANDS = (
    *("deal", "verify", "rank", "replay", "show", "moves", "fmt", "games", "rules"),
    *("solve", "hint", "analyze", "stats", "grade", "play", "history", "review", "puzzles"),
    "convert",
)
_COMPLETING = "_PATIENCE_COMPLETE"  # A shell sets this variable when Tab is pressed.

ABOUT = """Deal, record, check and analyse games of patience.

\b
Examples:
  patience deal mill --seed 42 > game.txt
  echo "2H-f 5D-6D" >> game.txt
  patience verify game.txt && patience replay game.txt
  patience deal backbone --seed 7 | patience solve | patience verify --require-win
  patience play klondike

\b
Exit status:
  0  done, and every record is legal
  1  no: an illegal move, a false result, an unwinnable deal
  2  bad usage, or input that cannot be read
  3  unknown: the search ran out of time or memory
"""


def _print_version(ctx: typer.Context, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        from importlib.metadata import version

        streams.write(f"patience {version('patience-cards')}\n")
        raise typer.Exit


def build_app(commands: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        name="patience",
        cls=Group,
        help=ABOUT,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def before_any_command(
        lang: Annotated[
            str,
            typer.Option(metavar="en|ru", envvar="PATIENCE_LANG", help="The language to speak."),
        ] = "en",
        version: Annotated[
            bool,
            typer.Option(
                "--version", callback=_print_version, is_eager=True, help="Show the version."
            ),
        ] = False,
    ) -> None:
        language_code(lang)  # This refuses an unknown language; `run` speaks a known one already.

    for name in commands:
        module = import_module(f".commands.{name}", __package__)
        app.command(name, cls=Command)(getattr(module, name))
    return app


def _split_language(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Part each --lang from the other arguments, since it may come after the command."""
    language: list[str] = []
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word == "--seed":  # Any text may follow it, even --lang.
            rest += [word, *islice(words, 1)]
        elif word.startswith("--lang="):
            language.append(word)
        elif word == "--lang" and (value := next(words, None)) is not None:
            language += [word, value]
        else:
            rest.append(word)
    return language, rest


def _chosen_catalogue(flags: list[str]) -> Catalogue | None:
    """Find the language before Typer parses anything, so that its help and errors speak it too."""
    name = flags[-1].removeprefix("--lang=") if flags else os.environ.get("PATIENCE_LANG", "")
    try:
        return catalogue(name)
    except UsageError:
        return None


def run(arguments: list[str]) -> int:
    """Carry out a command line, and return its exit status."""
    streams.prepare()
    language, rest = _split_language(arguments)
    needed = tuple(name for name in COMMANDS if name in rest[:1]) or COMMANDS
    try:
        with speaking(_chosen_catalogue(language)):
            return _guarded(build_app(needed), language + rest)
    except streams.ReaderGone:
        return PIPE_CLOSED


def _guarded(app: typer.Typer, arguments: list[str]) -> int:
    try:
        if os.environ.get(_COMPLETING) == "complete_bash":
            return _complete_in_bash(app)
        # Left to read them itself, Typer on Windows would expand ~, $ and % even in a seed.
        status = app(arguments, prog_name="patience", standalone_mode=False)
        return status if isinstance(status, int) else DONE
    except SystemExit as ending:  # Typer exits after a completion, and on a closed pipe.
        if isinstance(ending.__context__, BrokenPipeError):
            return PIPE_CLOSED
        return ending.code if isinstance(ending.code, int) else DONE
    except typer.TyperException as error:
        _refuse_usage(error, arguments)
        return BAD_INPUT
    except WorkerLostError as error:
        streams.say(f"patience: {error}")
        return UNKNOWN
    except (UsageError, PatienceError) as error:
        streams.say(f"patience: {error}")
        return BAD_INPUT
    except Exception as error:
        if os.environ.get("PATIENCE_TRACEBACK"):
            import traceback

            with suppress(OSError):
                traceback.print_exc()
        message = _("patience: a fault in patience itself, not in your input: {cause}")
        streams.say(message.format(cause=clip(f"{type(error).__name__}: {error}", 300)))
        streams.say(_("Please report it; PATIENCE_TRACEBACK=1 shows where it arose."))
        return OUR_FAULT


def _complete_in_bash(app: typer.Typer) -> int:
    from .input.typer_internals import WholeWordsInBash

    shell = WholeWordsInBash(typer.main.get_command(app), {}, "patience", _COMPLETING)
    streams.write(shell.complete() + "\n")
    return DONE


def _refuse_usage(error: typer.TyperException, arguments: list[str]) -> None:
    from .input.typer_internals import translated_message

    if not arguments:  # The message is then the whole help.
        for line in error.format_message().split("\n"):
            streams.say(line)
        return
    streams.say(f"patience: {clip(translated_message(error.format_message()), 300)}")
    command = getattr(getattr(error, "ctx", None), "command_path", "patience")
    streams.say(_("Try '{command} --help'.").format(command=command))
