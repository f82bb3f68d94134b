from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Literal

from ...formats.json import position_line
from ...formats.records.writer import write_position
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
from ..output.streams import write, write_users_text
from ..render.screen import last_scene


def show(
    files: FilesOrGame = None,
    at: At = None,
    reveal: Reveal = False,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "record", "json", "svg"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Draw the board after the last move, or after move N.

    \b
    Examples:
      patience show game.txt
      patience show game.txt --at 0 --reveal
      patience show game.txt --at -2 --format record > puzzle.txt
      patience show game.txt --format svg > board.svg
    """
    answers = Answers(chosen_format(output, json), ascii_only)
    found: Iterable[Entry] = entries(files, game, seed, rule, encoding=encoding)
    if answers.output == "svg":
        found = only_one(found, "--format svg")
    found = answers.sound(found, at)
    if answers.output == "record":
        for _source, played in answers.named(found):
            assert played.position
            record = write_position(played.position, played.view(), played.sheet.tags)
            write_users_text(answers.gap() + record)
        return answers.status
    for source, played in found:
        view = last_scene(played, reveal)
        if answers.output == "json":
            write(position_line(source, played.sheet, view.position, view.moves, played.view()))
        elif answers.output == "svg":
            from ...engine.drawing.svg.board import svg_board

            write(svg_board(view))
        else:
            write(answers.gap() + answers.screen.board(view))
    return answers.status
