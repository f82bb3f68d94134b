from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from ... import engine
from ...engine import Board, GradeResult
from ...engine.solving import grade_needs_every_card
from ...engine.translation import N_, _
from ...formats.json import grade_report, json_line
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
from ..output.progress import Progress
from ..output.streams import write
from ..render.screen import Screen
from ..workers.pool import local_pool

_WORDS = {
    "easy": N_("easy"),
    "medium": N_("medium"),
    "hard": N_("hard"),
    "expert": N_("expert"),
    "unwinnable": N_("unwinnable"),
    "unknown": N_("unknown"),
}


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
        for result in pool.map(_graded, _boards(found, waiting), batched=False):
            entry = waiting.popleft()
            progress.advance()
            if result is None:
                answers.refuse(entry)
            elif answers.output == "json":
                write(json_line(grade_report(entry.source, entry.played, result)))
            else:
                write(_line(entry, result, answers.screen))
    return answers.status


def _boards(found: Iterable[Entry], waiting: deque[Entry]) -> Iterator[Board | None]:
    """Only the board goes to a worker; its record waits here for the answer."""
    notice = ScaleNotice()
    for source, played in found:
        start = played.sheet.start
        if not played.fault and start and start.has_unknown():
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
    """The seed comes first, for `cut`; a deal with none goes by its file."""
    sheet = entry.played.sheet
    name = f"{entry.source}:{sheet.number}" if sheet.seed is None else sheet.seed
    number = "" if result.difficulty is None else f"\t{result.difficulty}"
    return f"{screen.verbatim(name)}\t{_(_WORDS[result.grade])}{number}\n"
