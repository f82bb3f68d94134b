from __future__ import annotations

import sys
from typing import Annotated, Literal

import typer

from ... import engine
from ...engine.translation import _
from ...formats.json import hint_report, json_line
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
from ..input.limits import (
    DEFAULT_MEMORY,
    DEFAULT_TIME,
    Fair,
    MaxPositions,
    Memory,
    SlowSearchNotice,
    Threads,
    Time,
    chosen_limit,
)
from ..input.records import entries, whether_several
from ..output.exits import DONE, OF_VERDICT
from ..output.progress import Progress
from ..output.streams import say, write
from ..render.hints import advice, move_table


def hint(
    files: FilesOrGame = None,
    every_move: Annotated[
        bool, typer.Option("--all", help="List the moves best first, with verdicts or chances.")
    ] = False,
    fair: Fair = False,
    at: At = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    time: Time = DEFAULT_TIME,
    memory: Memory = DEFAULT_MEMORY,
    max_positions: MaxPositions = None,
    threads: Threads = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Give a move that keeps the win.

    The search sees every card. The move alone goes to standard output, so that it can be added to
    the record. Status 1 means that the game is lost, and 3 that the search could not tell.

    With --fair, or in a record with unknown cards, it uses only the cards that have been seen, and
    gives the move's chance and a reason.

    \b
    Examples:
      patience hint freecell --seed ms:1
      patience hint backbone --seed 1 --all
      patience hint klondike --seed 1 --fair
    """
    answers = Answers(chosen_format(output, json), ascii_only)
    records = entries(files, game, seed, rule, encoding=encoding)
    limit = chosen_limit(time, memory, max_positions, threads)
    notice, screen = SlowSearchNotice(), answers.screen
    is_labelled = False
    if answers.output == "text":
        records, is_labelled = whether_several(records, files)
    for source, played in answers.named(answers.sound(records, at)):
        assert played.sheet.start
        notice.before_searching(played.sheet.start.variant, limit)
        board = played.board()
        with Progress(_("searching")):
            found = engine.hint(board, limit, all_moves=every_move, fair=fair)
        answers.note(DONE if found.move else OF_VERDICT[found.verdict])
        if answers.output == "json":
            write(json_line(hint_report(source, played, found)))
            continue
        name = f"{source}:{played.sheet.number}" if is_labelled else source
        # As a comment, so that the move is still the first word, and the line still a record's.
        end = f"  # {screen.verbatim(name)}\n" if is_labelled else "\n"
        if found.all_moves is not None:
            write(answers.gap() + "".join(row + end for row in move_table(board, found, screen)))
        elif found.move:
            write(screen.move(found.move) + end)
        say(f"{name}: {screen.words(advice(board, found), sys.stderr)}")
    return answers.status
