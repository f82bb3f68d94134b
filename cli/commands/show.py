from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Literal

from ...formats.json import position_line
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Ascii,
    At,
    Encoding,
    FilesOrGame,
    GameFlag,
    Json,
    Reveal,
    Rules,
    Seed,
    chosen_format,
)
from ..input.records import Entry, entries, only_one
from ..output.streams import write
from ..render.screen import last_view


def show(
    files: FilesOrGame = None,
    at: At = None,
    reveal: Reveal = False,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json", "svg"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Draw the board after the last move, or after move N.

    \b
    Examples:
      patience show game.txt
      patience show game.txt --at 0 --reveal
      patience show game.txt --format svg > board.svg
    """
    answers = Answers(chosen_format(output, json), ascii_only)
    found: Iterable[Entry] = entries(files, game, seed, rule, encoding=encoding)
    if answers.output == "svg":
        found = only_one(found, "--format svg")
    for _source, played in answers.sound(found, at):
        view = last_view(played, reveal)
        if answers.output == "json":
            write(position_line(view.position, view.seed, view.moves))
        elif answers.output == "svg":
            from ..render.svg.board import svg_board

            write(svg_board(view))
        else:
            write(answers.gap() + answers.screen.board(view))
    return answers.status
