from __future__ import annotations

from typing import Annotated, Literal

from ...formats.json import json_line, moves_report
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Ascii,
    At,
    Encoding,
    FilesOrGame,
    GameFlag,
    Json,
    Rules,
    Seed,
    chosen_format,
)
from ..input.records import entries
from ..output.streams import write


def moves(
    files: FilesOrGame = None,
    at: At = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """List the legal moves after the last move, or after move N.

    \b
    Examples:
      patience moves game.txt
      patience moves mill --seed 42 --json
    """
    answers = Answers(chosen_format(output, json), ascii_only)
    found = entries(files, game, seed, rule, encoding=encoding)
    for source, played in answers.named(answers.sound(found, at)):
        board = played.board()
        if answers.output == "json":
            write(json_line(moves_report(source, played, board.legal_moves)))
        else:
            names = sorted(map(str, board.legal_moves))
            write(answers.gap() + "".join(f"{answers.screen.words(name)}\n" for name in names))
    return answers.status
