from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Annotated, Literal

import typer

from ... import engine
from ...engine import AnalysisResult, FairAnalysisResult, Limit, Move
from ...engine.translation import _, speaking
from ...formats.json import analysis_report, json_line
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
    Reveal,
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
from ..input.records import Entry, cut_at, entries, only_one
from ..output.exits import DONE, UNKNOWN, forbid_together
from ..output.progress import Progress
from ..output.streams import write, write_users_text
from ..render.findings import as_sentence, findings, hindsight
from ..render.page_content import Verdicts
from ..render.screen import Screen, last_scene, listed

_MOVES_A_COMMENT = 6


def analyze(
    files: FilesOrGame = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    fair: Fair = False,
    line: Annotated[
        bool,
        typer.Option("--line", help="Give the winning or best line too, and its first board."),
    ] = False,
    time: Time = DEFAULT_TIME,
    memory: Memory = DEFAULT_MEMORY,
    max_positions: MaxPositions = None,
    threads: Threads = None,
    reveal: Reveal = False,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json", "record", "html"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Tell whether a deal could be won, and which move lost it.

    The search sees every card. --time is for the whole record. Status 0 means that the story is
    whole, won or lost, and 3 that part of it is unknown.

    With --fair, or where the record has unknown cards, it judges by what the player could see:
    the chance of winning through the game, the mistakes, and the luck. The status is then 0.

    \b
    Examples:
      patience analyze game.txt
      patience analyze game.txt --line
      patience analyze game.txt --fair
      patience analyze game.txt --format record > annotated.txt
      patience analyze game.txt --format html > game.html
    """
    forbid_together(fair=fair, line=line)
    answers = Answers(chosen_format(output, json), ascii_only)
    found: Iterable[Entry] = entries(
        files, game, seed, rule, encoding=encoding, writes_records=True
    )
    limit = chosen_limit(time, memory, max_positions, threads)
    notice = SlowSearchNotice()
    if answers.output == "html":
        found = map(partial(_show_fault, reveal=reveal), only_one(found, "--format html"))
    for source, played in answers.sound(found):
        assert played.sheet.start
        notice.before_searching(played.sheet.start.variant, limit)
        if fair or played.board().has_unknown_cards:
            _answer_fairly(source, played, limit, answers, reveal)
        else:
            _answer(source, played, limit, answers, reveal, line)
    return answers.status


def _show_fault(entry: Entry, reveal: bool) -> Entry:
    """A faulty record is not analysed, but has the page that `replay` gives it."""
    from ..render.html.record_page import record_page

    if entry.played.fault and entry.played.sheet.start:
        write(record_page(entry.played, reveal=reveal))
    return entry


def _language(answers: Answers) -> AbstractContextManager[None]:
    """A record is the same in any language."""
    return speaking(None) if answers.output == "record" else nullcontext()


def _answer(
    source: str, played: Played, limit: Limit, answers: Answers, reveal: bool, with_line: bool
) -> None:
    with Progress(_("analysing")), _language(answers):
        analysis = engine.analyze(played.board(), limit)
    answers.note(DONE if analysis.complete else UNKNOWN)
    if answers.output == "json":
        write(json_line(analysis_report(source, played, analysis)))
    elif answers.output == "record":
        write_users_text(answers.gap() + _record(played, analysis))
    elif answers.output == "html":
        write(_page(played, analysis, reveal))
    else:
        write(answers.gap() + _story(played, analysis, answers.screen, reveal, with_line))


def _answer_fairly(
    source: str, played: Played, limit: Limit, answers: Answers, reveal: bool
) -> None:
    from ..render.review.record import review_record
    from ..render.review.terminal import review_screen

    with Progress(_("analysing"), total=100) as bar, _language(answers):

        def show(share: float) -> None:
            bar.done = int(share * 100)

        review = engine.analyze(played.board(), limit, fair=True, progress=show)
    if answers.output == "json":
        write(json_line(analysis_report(source, played, review)))
    elif answers.output == "record":
        write_users_text(answers.gap() + review_record(played, review))
    elif answers.output == "html":
        write(_fair_page(played, review, reveal))
    else:
        write(answers.gap() + review_screen(played, review, answers.screen))


def _story(
    played: Played, analysis: AnalysisResult, screen: Screen, reveal: bool, with_line: bool
) -> str:
    """Give the findings. A board and a line would push them off the screen, so those are extra."""
    line, begins = analysis.winning_line, analysis.last_winnable
    offer, words = _("--line gives the winning line."), _("A win from the board above: {moves}")
    if analysis.best_line:
        line, begins = analysis.best_line, analysis.best_line_from
        offer = _("--line gives the best line found.")
        words = _("The best line found from the board above: {moves}")
    sentences = [*findings(played, analysis), *hindsight(played)]
    if line and not with_line:
        sentences.append(offer)
    parts = ["".join(map(screen.paragraph, sentences))]
    if with_line or reveal:
        shown = cut_at(played, begins) if line else played
        parts.append(screen.board(last_scene(shown, reveal)))
    if with_line and line:
        parts.append(screen.paragraph(words.format(moves=listed(line)), "  "))
    return "\n".join(parts)


def _record(played: Played, analysis: AnalysisResult) -> str:
    sheet, line = played.sheet, analysis.winning_line
    with speaking(None):
        sheet.remark("\n".join([*findings(played, analysis), *hindsight(played)]), 0)
    if line and analysis.last_winnable is not None:
        number, opening = analysis.losing_move or analysis.likely_move, "A win from here:"
        if analysis.losing_move:
            opening = f"Move {number} lost the game. A win in its place:"
        elif number:
            opening = f"Move {number} most likely lost the game (not proved). A win in its place:"
        sheet.remark(_comment(opening, line), number or analysis.last_winnable)
    if analysis.best_line and analysis.best_line_from is not None:
        number, opening = analysis.costliest_move, "The best line found from here:"
        if number:
            opening = f"Move {number} gave most away. The best line in its place:"
        sheet.remark(_comment(opening, analysis.best_line), number or analysis.best_line_from)
    return write_record(sheet, played.moves)


def _comment(opening: str, line: Sequence[Move]) -> str:
    rows = (
        listed(line[at : at + _MOVES_A_COMMENT]) for at in range(0, len(line), _MOVES_A_COMMENT)
    )
    return "\n  ".join([opening, *rows])


def _page(played: Played, analysis: AnalysisResult, reveal: bool) -> str:
    from ..render.html.record_page import record_page

    branch_at = analysis.last_winnable or analysis.best_line_from or 0
    sentences = [*findings(played, analysis), *hindsight(played)]
    verdicts = Verdicts(
        sentences,
        analysis.losing_move,
        branch_at,
        analysis.winning_line or analysis.best_line,
        analysis.likely_move,
        as_sentence(analysis.reason) if analysis.reason else "",
        "best" if analysis.best_line else "winning",
        analysis.costliest_move,
    )
    return record_page(played, reveal=reveal, opens_at=branch_at, verdicts=verdicts)


def _fair_page(played: Played, review: FairAnalysisResult, reveal: bool) -> str:
    from ..render.html.record_page import review_page

    return review_page(played, review, reveal=reveal)
