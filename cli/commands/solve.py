from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Literal

from ...engine.referee.position import Position
from ...engine.solver import search
from ...engine.solver.outcome import Limits, Outcome
from ...engine.translation import _, speaking
from ...formats.json import json_line, search_report
from ...formats.records.checking import Played
from ...formats.records.writer import write_record
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Ascii,
    Encoding,
    FilesOrGame,
    GameFlag,
    Json,
    Rules,
    Seed,
    Seeds,
    chosen_format,
    chosen_variant,
    seed_range,
)
from ..input.limits import (
    DEFAULT_MEMORY,
    DEFAULT_TIME,
    Jobs,
    MaxPositions,
    Memory,
    Time,
    chosen_limits,
    ran_out,
)
from ..input.records import Entry, entries
from ..output.exits import OF_VERDICT
from ..output.progress import Progress
from ..output.streams import write, write_users_text
from ..workers.pool import local_pool


def solve(
    files: FilesOrGame = None,
    game: GameFlag = None,
    seed: Seed = None,
    seeds: Seeds = None,
    rule: Rules = None,
    time: Time = DEFAULT_TIME,
    memory: Memory = DEFAULT_MEMORY,
    max_positions: MaxPositions = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
    output: Annotated[Literal["record", "json"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Win a game from its last move, or prove that it is lost.

    The search sees every card, face down or not. The record is written again with the winning
    moves; a lost one (status 1) or an undecided one (status 3) gets a comment that says so.

    \b
    Examples:
      patience solve freecell --seed ms:1
      patience deal backbone --seeds 1..4 | patience solve --jobs 2 --json
    """
    answers = Answers(chosen_format(output, json, "record"), ascii_only)
    found = entries(files, game, seed, rule, seeds, encoding=encoding, writes_records=True)
    total = None
    if files and seeds:
        total = seed_range(chosen_variant(files[0], rule), seeds, warns=False).size
    limits = chosen_limits(time, memory, max_positions)
    waiting: deque[Entry] = deque()
    with local_pool(jobs or 1) as pool, Progress(_("solving"), total) as progress:
        for outcome in pool.map(
            partial(_search, limits), _positions(found, waiting), batched=False
        ):
            entry = waiting.popleft()
            progress.advance()
            if outcome is None:
                answers.refuse(entry)
                continue
            answers.note(OF_VERDICT[outcome.verdict])
            if answers.output == "json":
                write(_json(entry.played, outcome))
            else:
                write_users_text(answers.gap() + _record(entry.played, outcome))
    return answers.status


def _positions(found: Iterable[Entry], waiting: deque[Entry]) -> Iterator[Position | None]:
    """Only the position goes to a worker; its record waits here for the answer."""
    for entry in found:
        waiting.append(entry)
        yield None if entry.played.fault else entry.played.position


def _search(limits: Limits, position: Position | None) -> Outcome | None:
    return search.solve(position, limits) if position else None


def _json(played: Played, outcome: Outcome) -> str:
    won = outcome.verdict == "winnable"
    found = {
        "verdict": outcome.verdict,
        "solution": list(map(str, outcome.solution)) if won else None,
        "shortened": outcome.shortened if won else None,
        "ran_out_of": outcome.ran_out_of,
    }
    return json_line(search_report(played, found, outcome))


def _record(played: Played, outcome: Outcome) -> str:
    sheet, count = played.sheet, len(played.moves)
    if outcome.verdict == "winnable":
        sheet.result = "won"
        if outcome.solution:
            words = "The moves from here on were found by a search that sees every card."
            if not outcome.shortened:
                words += "\nThe line is not shortened: the time or the memory ran out first."
            sheet.remark(words, count)
    elif outcome.verdict == "unwinnable":
        sheet.remark("unwinnable from here: proved by a search that sees every card", count)
    else:
        with speaking(None):  # a record is the same in any language
            sheet.remark(f"{ran_out(outcome.ran_out_of)} (it sees every card)", count)
    return write_record(sheet, [*played.moves, *outcome.solution])
