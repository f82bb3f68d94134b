from __future__ import annotations

import os
import sys
from contextlib import closing
from itertools import islice
from typing import Annotated

import typer

from ...engine.dealing.start import random_seed
from ...engine.translation import _
from ...formats.records.checking import Played, other_deal
from ..input.answers import Answers
from ..input.flags import (
    Ascii,
    Encoding,
    GameFlag,
    Rules,
    Seed,
    chosen_seed,
    chosen_variant,
    complete_game,
)
from ..input.limits import SlowSearchNotice
from ..input.records import (
    STDIN,
    dealt,
    file_entries,
    given_by_flags,
    names_a_game,
    only_one,
    source_name,
)
from ..output.exits import DONE, UsageError
from ..output.saving import stamp
from ..output.streams import input_is_keyboard, say


def play(
    what: Annotated[
        str,
        typer.Argument(
            metavar="GAME|FILE",
            help="A game to deal, or a record to go on with.",
            autocompletion=complete_game,
        ),
    ],
    seed: Seed = None,
    rule: Rules = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Play a deal that the search has won.")
    ] = False,
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Where to keep the game; by default, your data folder."),
    ] = None,
    game: GameFlag = None,
    encoding: Encoding = None,
    ascii_only: Ascii = False,
) -> int:
    """Play a game, saved as a record after every move.

    Type help at the prompt for the commands. Moves that are piped in are played and saved; an
    illegal one is reported and passed over, and the status is then 1. In a record with unknown
    cards (??), each is asked for as it turns up: answer +7C.

    \b
    Examples:
      patience play klondike --winnable
      patience play mill --seed 42 --save mill.txt
      echo 2H-f | patience play mill.txt
    """
    from ..play.game import GameInPlay
    from ..play.piped import play_piped
    from ..play.savefile import SaveFile
    from ..play.session import Session

    if STDIN in (what, save):
        raise UsageError(_("play needs a real file: standard input brings the moves"))
    answers = Answers("text", ascii_only)
    notice = SlowSearchNotice()
    is_new = game is None and names_a_game(what, seed is not None or not os.path.exists(what))
    path = save if is_new else save or what
    as_read = stamp(path) if path else None
    if is_new:
        played = _new_game(what, seed, rule, winnable, answers, notice)
    else:
        if winnable or (rule and game is None):  # a game under way keeps its rules
            reason = _("{flag} goes with a game's name, not with a record")
            raise UsageError(reason.format(flag="--winnable" if winnable else "--rule"))
        found = only_one(file_entries([what], given_by_flags(game, seed, rule, encoding)), "play")
        played = next((entry.played for entry in answers.sound(found)), None)
    if played is None:
        return answers.status
    holds_game = bool(path and as_read and (os.path.getsize(path) or not os.path.isfile(path)))
    if path and holds_game and (is_new or not os.path.samefile(what, path)):
        played = _resumed(path, played, is_new, encoding)
    if played.sheet.encoding_in_doubt:
        raise UsageError(_("saving the game would make that guess final, so give --encoding"))
    session = Session(GameInPlay(played), answers.screen, notice)
    file = SaveFile(path, as_read) if path else SaveFile.in_data_folder(session.game.board.game)
    if not holds_game:
        file.save_or_stop(played.sheet, played.moves)
    if input_is_keyboard() and sys.stdout.isatty():
        from ..play.keyboard import play_at_prompt

        play_at_prompt(session, file)
        return DONE
    if not path:
        say(_("patience: the game is saved in {file}").format(file=file.name))
    return play_piped(session, file)


def _new_game(
    game: str,
    seed: str | None,
    rules: list[str] | None,
    winnable: bool,
    answers: Answers,
    notice: SlowSearchNotice,
) -> Played | None:
    variant = chosen_variant(game, rules)
    seed = None if seed is None else chosen_seed(variant, seed)
    if winnable:
        from ..workers.winnable import WinnableDeals

        deals = WinnableDeals(variant, None if seed is None else [seed], notice)
        with closing(deals.winnable()) as winners:
            seed = next(winners, None)
        if seed is None:
            answers.note(deals.none_found())
            return None
    return dealt(variant, seed or random_seed())


def _resumed(path: str, wanted: Played, is_new: bool, encoding: str | None) -> Played:
    """The game that the file holds, if it is a game of the very deal asked for."""
    assert wanted.sheet.start
    given = given_by_flags(None, None, None, encoding)
    found = [entry.played for entry in islice(file_entries([path], given), 2)]
    is_sound = len(found) == 1 and not found[0].fault
    if is_new and is_sound and not other_deal(found[0].sheet, wanted.sheet.start):
        message = _("patience: {file} holds this deal already; going on with it")
        say(message.format(file=source_name(path)))
        return found[0]
    reason = _("{file} holds something else, and is never overwritten; choose another --save")
    raise UsageError(reason.format(file=source_name(path)))
