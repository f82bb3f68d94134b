from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Literal

from ... import engine
from ...engine import Board, Limit, SolveResult
from ...engine.translation import _, speaking
from ...formats.json import json_line, solve_report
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
    SlowSearchNotice,
    Time,
    chosen_limit,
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
    limit = chosen_limit(time, memory, max_positions)
    waiting: deque[Entry] = deque()
    boards = _boards(found, waiting, limit)
    with local_pool(jobs or 1) as pool, Progress(_("solving"), total) as progress:
        for result in pool.map(partial(_search, limit), boards, batched=False):
            entry = waiting.popleft()
            progress.advance()
            if result is None:
                answers.refuse(entry)
                continue
            answers.note(OF_VERDICT[result.verdict])
            if answers.output == "json":
                write(json_line(solve_report(entry.played, result)))
            else:
                write_users_text(answers.gap() + _record(entry.played, result))
    return answers.status


def _boards(found: Iterable[Entry], waiting: deque[Entry], limit: Limit) -> Iterator[Board | None]:
    """Only the board goes to a worker; its record waits here for the answer."""
    notice = SlowSearchNotice()
    for entry in found:
        waiting.append(entry)
        played = entry.played
        if played.fault or not played.position:
            yield None
        else:
            notice.before_searching(played.position.variant, limit)
            yield played.board()


def _search(limit: Limit, board: Board | None) -> SolveResult | None:
    return engine.solve(board, limit) if board else None


def _record(played: Played, result: SolveResult) -> str:
    sheet, count = played.sheet, len(played.moves)
    if result.verdict == "winnable":
        sheet.result = "won"
        if result.line:
            words = "The moves from here on were found by a search that sees every card."
            if not result.shortened:
                words += "\nThe line is not shortened: the time or the memory ran out first."
            sheet.remark(words, count)
    elif result.verdict == "unwinnable":
        sheet.remark("unwinnable from here: proved by a search that sees every card", count)
    else:
        with speaking(None):  # a record is the same in any language
            sheet.remark(f"{ran_out(result.ran_out_of)} (it sees every card)", count)
    return write_record(sheet, [*played.moves, *result.line])
