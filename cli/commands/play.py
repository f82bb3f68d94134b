from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.translation import _
from ...formats import Record
from ..input.answers import Answers
from ..input.completion import complete_game
from ..input.flags import (
    Ascii,
    Encoding,
    GameFlag,
    GradeFlag,
    Rules,
    Seed,
    chosen_seed,
    chosen_variant,
)
from ..input.records import (
    STDIN,
    dealt,
    file_entries,
    given_by_flags,
    names_a_game,
    only_one,
    source_name,
)
from ..output.exits import DONE, UsageError, forbid_together
from ..output.saving import stamp
from ..output.streams import input_is_keyboard, say, takes_escapes, write

if TYPE_CHECKING:
    from ..play.saved.savefile import SaveFile
    from ..workers.dealer import Dealer


def play(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME | FILE]",
            help="A game to deal, or a record to go on with; with neither, your last game.",
            autocompletion=complete_game,
        ),
    ] = None,
    seed: Seed = None,
    rule: Rules = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Play a deal that the search has won.")
    ] = False,
    grade: GradeFlag = None,
    daily: Annotated[
        bool, typer.Option("--daily", help="Play the deal whose seed is today's date.")
    ] = False,
    puzzles: Annotated[
        bool,
        typer.Option(
            "--puzzles", help="Try your mistakes again: those of your history, or of the files."
        ),
    ] = False,
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Where to keep the game; by default, your data folder."),
    ] = None,
    auto: Annotated[
        bool | None,
        typer.Option("--auto/--no-auto", help="Whether safe cards go home by themselves."),
    ] = None,
    prompt: Annotated[
        bool, typer.Option("--prompt", help="Print each board above a prompt, not full screen.")
    ] = False,
    game: GameFlag = None,
    encoding: Encoding = None,
    ascii_only: Ascii = False,
) -> int:
    """Play a game, saved as a record after every move.

    On a terminal it opens a table: click the cards or type moves, and type help for the rest.
    Moves that are piped in are played and saved; an illegal one is reported and passed over, and
    the status is then 1. In a record with unknown cards (??), each is asked for as it turns up:
    answer +7C.

    \b
    Examples:
      patience play klondike --winnable
      patience play backbone --daily
      patience play mill --seed 42 --save mill.txt
      patience play --puzzles
      echo 2H-f | patience play mill.txt
    """
    from ..play.saved.folder import list_in_history
    from ..play.saved.history import daily_game, daily_seed
    from ..play.saved.opening import opened
    from ..workers.dealer import Dealer

    what, more = (names[0], names[1:]) if names else (None, [])
    if STDIN in (what, *more, save):
        raise UsageError(_("play needs a real file: standard input brings the moves"))
    forbid_together(seed=seed, daily=daily)
    answers = Answers("text", ascii_only)
    dealer = Dealer(winnable, grade, answers)
    is_piped = not (input_is_keyboard() and sys.stdout.isatty())
    if puzzles:
        from ..coach.games import Selection
        from ..coach.practice import practise

        others = {"winnable": winnable, "grade": grade, "daily": daily, "save": save, "auto": auto}
        for name, value in others.items():
            forbid_together(puzzles=puzzles, **{name: value})
        selection = Selection(names, game, seed, rule, encoding)
        return practise(selection, answers, is_piped=is_piped, prompt=prompt)
    if more:
        raise UsageError(_("play takes one game or one file; only --puzzles takes several"))
    wants_deal = bool(seed is not None or rule or winnable or grade or daily)
    if what is None:
        what, game = game or _without_a_name(answers, wants_deal or bool(save), is_piped), None
        if what is None:
            return DONE
    is_seeded = seed is not None or daily
    is_new = game is None and names_a_game(what, is_seeded or not os.path.exists(what))
    path = save if is_new else save or what
    as_read = stamp(path) if path else None
    if is_new:
        variant = chosen_variant(what, rule)
        seed = daily_seed() if daily else None if seed is None else chosen_seed(variant, seed)
        resumes = daily and not (path or is_piped)
        if resumes and (begun := daily_game(dealt(variant, daily_seed()).board())):
            path, as_read = begun.path, stamp(begun.path)
        record = dealer.first(variant, seed)
    else:
        # A game under way keeps its deal and its rules.
        flags = {"--winnable": winnable, "--grade": grade, "--daily": daily}
        flags["--rule"] = bool(rule) and game is None
        if flag := next(filter(flags.get, flags), None):
            reason = _("{flag} goes with a game's name, not with a record")
            raise UsageError(reason.format(flag=flag))
        found = only_one(file_entries([what], given_by_flags(game, seed, rule, encoding)), "play")
        record = next((Record._of(entry.played) for entry in answers.sound(found)), None)
    if record is None:
        return answers.status
    source = None if is_new else what
    record, file = opened(record, source, path, as_read, encoding=encoding, is_piped=is_piped)
    if (save or not is_piped) and not file.read_only_notice():
        list_in_history(file.path)
    if is_piped and not path:
        say(_("patience: the game is saved in {file}").format(file=file.name))
    return _run(record, file, dealer, answers, auto=auto, is_piped=is_piped, prompt=prompt)


def _without_a_name(answers: Answers, is_new: bool, is_piped: bool) -> str | None:
    """Return the file of the last game, or else the game that the player chooses."""
    from ..input.game_choice import ask_for_game, listed_games
    from ..play.saved.opening import game_to_resume

    if not (is_new or is_piped) and (last := game_to_resume()):
        say(_("patience: going on with {file}").format(file=source_name(last.path)))
        return last.path
    if not is_piped:
        return ask_for_game(answers.screen)
    write(listed_games(answers.screen)[0])
    raise UsageError(_("say which game to play, as patience play backbone"))


def _run(
    record: Record,
    file: SaveFile,
    dealer: Dealer,
    answers: Answers,
    *,
    auto: bool | None,
    is_piped: bool,
    prompt: bool,
) -> int:
    """Play the game. A script never reads the player's setting, so it plays alike for everybody."""
    from ..play.saved.folder import auto_setting
    from ..play.session import Session

    if is_piped:
        from ..play.piped import PipeConsole, play_piped

        return play_piped(Session(record, file, PipeConsole(answers), dealer, bool(auto)), answers)
    auto = auto_setting() if auto is None else auto
    if prompt or not takes_escapes(sys.stdout):
        from ..play.console import Console
        from ..play.prompt import play_at_prompt

        play_at_prompt(Session(record, file, Console(answers.screen), dealer, auto))
    else:
        from ..play.table.application import play_at_table
        from ..play.table.messages import TableConsole

        console = TableConsole(answers.screen)
        play_at_table(Session(record, file, console, dealer, auto), console)
    return DONE
