from __future__ import annotations

from typing import Annotated, Literal

from ...formats.json import json_line, position_line, verdict_report
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Encoding,
    FilesOrHistory,
    GameFlag,
    Json,
    Rules,
    Seed,
    chosen_format,
)
from ..input.limits import (
    DEFAULT_MEMORY,
    DEFAULT_TIME,
    Jobs,
    MaxPositions,
    Memory,
    Time,
    chosen_limit,
)
from ..output.exits import DONE
from ..output.streams import say, write, write_users_text


def puzzles(
    files: FilesOrHistory = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    time: Time = DEFAULT_TIME,
    memory: Memory = DEFAULT_MEMORY,
    max_positions: MaxPositions = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
    output: Annotated[Literal["record", "json"] | None, FORMAT] = None,
    json: Json = False,
) -> int:
    """Write your mistakes as puzzles.

    Each mistake whose better move is clear, in your history or in the files that you name, gives a
    record: the position before it, with no card that the player had not seen, and the tags answer,
    played and cost. To try them, use play --puzzles.

    \b
    Examples:
      patience puzzles > puzzles.txt
      patience puzzles game.txt --json
    """
    from ..coach.games import Selection
    from ..coach.puzzles import puzzles_of, why_no_puzzle

    answers = Answers("json" if chosen_format(output, json) == "json" else "record")
    limit = chosen_limit(time, memory, max_positions)
    selection = Selection(files, game, seed, rule, encoding)
    games = selection.games(answers, writes_records=True)
    count = 0
    for (source, played, _when), made in puzzles_of(games, answers, limit, jobs):
        if played.fault:
            write(json_line(verdict_report(source, played)))
        for puzzle in made:
            count += 1
            if answers.output == "json":
                sheet = puzzle.record._played.sheet
                assert sheet.start
                sheet.number = played.sheet.number
                write(position_line(source, sheet, sheet.start, 0, sheet.first_view))
            else:
                write_users_text(answers.gap() + puzzle.record.text())
    if not count and answers.status == DONE:
        say(why_no_puzzle(selection, games))
    return answers.status
