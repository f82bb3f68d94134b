from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from ... import engine
from ...engine import Board, GradeResult
from ...engine.solving import grade_needs_every_card
from ...engine.translation import _
from ...formats.json import grade_report, json_line
from ...formats.records.own_rules import game_phrase
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Encoding,
    FilesOrGame,
    GameFlag,
    Json,
    Rules,
    Seed,
    Seeds,
    chosen_format,
)
from ..input.limits import Jobs, ScaleNotice
from ..input.records import Entry
from ..input.seeds import entries_or_deals
from ..output.exits import BAD_INPUT
from ..output.progress import Progress
from ..output.streams import write
from ..render.grades import grade_word
from ..render.screen import Screen
from ..workers.pool import local_pool


def grade(
    files: FilesOrGame = None,
    game: GameFlag = None,
    seed: Seed = None,
    seeds: Seeds = None,
    rule: Rules = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
) -> int:
    """Say how hard a deal is: easy, medium, hard or expert.

    A deal is hard when fallible players, who see no hidden card, seldom win it. The number is the
    per cent of the game's winnable deals that are easier. Of a record, its deal is graded.

    \b
    Examples:
      patience grade klondike --seeds 1..5 --rule draw=1
      patience grade game.txt --json
    """
    answers = Answers(chosen_format(output, json))
    found, total = entries_or_deals(files, game, seed, rule, seeds, encoding=encoding)
    waiting: deque[Entry] = deque()
    with local_pool(jobs or 1) as pool, Progress(_("grading"), total) as progress:
        for result in pool.map(_graded, _boards(found, waiting, answers), batched=False):
            entry = waiting.popleft()
            progress.advance()
            if result is None:
                answers.refuse(entry)
            elif answers.output == "json":
                write(json_line(grade_report(entry.source, entry.played, result)))
            else:
                write(_line(entry, result, answers.screen))
    return answers.status


def _boards(
    found: Iterable[Entry], waiting: deque[Entry], answers: Answers
) -> Iterator[Board | None]:
    """Only the board goes to a worker; its record waits here for the answer."""
    notice = ScaleNotice()
    for source, played in found:
        start = played.sheet.start
        if not played.fault and start and start.has_unknown():
            answers.note(BAD_INPUT)
            played = played._replace(fault=played.sheet.fault_at("deal", grade_needs_every_card()))
        waiting.append(Entry(source, played))
        if played.fault or not start:
            yield None
        else:
            notice.before_grading(start.variant)
            yield played.board()


def _graded(board: Board | None) -> GradeResult | None:
    return engine.grade(board) if board else None


def _line(entry: Entry, result: GradeResult, screen: Screen) -> str:
    number = "" if result.difficulty is None else f"\t{result.difficulty}"
    return f"{screen.verbatim(_label(entry))}\t{grade_word(result.grade)}{number}\n"


def _label(entry: Entry) -> str:
    """A deal that no file holds goes by its bare seed, for `cut`."""
    sheet = entry.played.sheet
    assert sheet.start
    deal = game_phrase(sheet.start.variant)
    if sheet.seed is not None:
        if not sheet.passage.text:
            return sheet.seed
        deal = _("{game}, seed {seed}").format(game=deal, seed=sheet.seed)
    return f"{entry.source}:{sheet.number} ({deal})"
