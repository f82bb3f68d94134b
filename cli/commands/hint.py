from __future__ import annotations

from typing import Annotated, Literal

import typer

from ...engine.analysis.budget import Budget
from ...engine.analysis.hints import Hint, find_hint
from ...engine.translation import _
from ...formats.json import json_line, search_report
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
from ..input.limits import DEFAULT_MEMORY, DEFAULT_TIME, MaxPositions, Memory, Time, chosen_limits
from ..input.records import entries
from ..output.exits import OF_VERDICT
from ..output.progress import Progress
from ..output.streams import say, write
from ..render.findings import advice, verdict_word


def hint(
    files: FilesOrGame = None,
    every_move: Annotated[
        bool, typer.Option("--all", help="Give a verdict on each legal move.")
    ] = False,
    at: At = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    time: Time = DEFAULT_TIME,
    memory: Memory = DEFAULT_MEMORY,
    max_positions: MaxPositions = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Give a move that keeps the win.

    The search sees every card. The move alone goes to standard output, so that it can be added to
    the record. Status 1 means that the game is lost, and 3 that the search could not tell.

    \b
    Examples:
      patience hint freecell --seed ms:1
      patience hint backbone --seed 1 --all
    """
    answers = Answers(chosen_format(output, json), ascii_only)
    records = entries(files, game, seed, rule, encoding=encoding)
    limits = chosen_limits(time, memory, max_positions)
    for source, played in answers.sound(records, at):
        assert played.sheet.start
        budget = Budget(limits)
        with Progress(_("searching")):
            found = find_hint(played.sheet.start, played.moves, budget, every_move=every_move)
        answers.note(OF_VERDICT[found.verdict])
        if answers.output == "json":
            write(json_line(search_report(played, _report(found, every_move), budget)))
            continue
        if every_move:
            lines = (f"{move!s:12}{verdict_word(each)}\n" for move, each in found.verdicts.items())
            write(answers.gap() + "".join(lines))
        elif found.line:
            write(f"{found.line[0]}\n")
        say(f"{source}: {advice(found)}")
    return answers.status


def _report(found: Hint, every_move: bool) -> dict[str, object]:
    moves = [{"move": str(move), "verdict": verdict} for move, verdict in found.verdicts.items()]
    return {
        "verdict": found.verdict,
        "move": str(found.line[0]) if found.line else None,
        "all": moves if every_move else None,
    }
