from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import Annotated, Literal

import typer

from ... import engine
from ...engine import Board, Limit, SolveResult
from ...engine.solving import check_fair_play, needs_every_card
from ...engine.translation import _, ngettext, speaking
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
)
from ..input.limits import (
    DEFAULT_MEMORY,
    DEFAULT_TIME,
    Fair,
    Jobs,
    MaxPositions,
    Memory,
    SlowSearchNotice,
    Threads,
    Time,
    chosen_limit,
    ran_out,
)
from ..input.records import Entry
from ..input.seeds import entries_or_deals
from ..output.exits import BAD_INPUT, DONE, NO, OF_VERDICT, forbid_together
from ..output.progress import Progress
from ..output.streams import write, write_users_text
from ..render.findings import most_home, whose_figures
from ..render.hints import has_unseen_cards
from ..render.screen import Screen
from ..workers.pool import local_pool


def solve(
    files: FilesOrGame = None,
    game: GameFlag = None,
    seed: Seed = None,
    seeds: Seeds = None,
    rule: Rules = None,
    fair: Fair = False,
    no_solution: Annotated[
        bool, typer.Option("--no-solution", help="Give the verdict alone, which is quicker.")
    ] = False,
    shortest: Annotated[
        bool,
        typer.Option("--shortest", help="Seek shorter wins, until a proof or a limit ends it."),
    ] = False,
    best: Annotated[
        bool, typer.Option("--best", help="With no win, give the line that gets most cards home.")
    ] = False,
    time: Time = DEFAULT_TIME,
    memory: Memory = DEFAULT_MEMORY,
    max_positions: MaxPositions = None,
    threads: Threads = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
    output: Annotated[Literal["record", "json"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Win a game from its last move, or prove that it is lost.

    The search sees every card, face down or not. The record is written again with the winning
    moves; a lost one (status 1) or an undecided one (status 3) gets a comment that says so.

    With --fair the game is played on to its end by a player who sees only the cards that turn up,
    and takes no move back. Status 1 then means that it did not win.

    \b
    Examples:
      patience solve freecell --seed ms:1
      patience solve tripeaks --seed 106 --shortest
      patience solve mill --seed 6 --best
      patience deal backbone --seeds 1..4 | patience solve --jobs 2 --json
    """
    forbid_together(fair=fair, no_solution=no_solution, shortest=shortest)
    forbid_together(fair=fair, no_solution=no_solution, best=best)
    answers = Answers(chosen_format(output, json, "record"), ascii_only)
    found, total = entries_or_deals(
        files, game, seed, rule, seeds, encoding=encoding, writes_records=True
    )
    limit = chosen_limit(time, memory, max_positions, threads)
    waiting: deque[Entry] = deque()
    boards = _boards(found, waiting, limit, fair)
    with local_pool(jobs or 1) as pool, Progress(_("solving"), total) as progress:
        search = partial(
            _search, limit, fair=fair, solution=not no_solution, shortest=shortest, best=best
        )
        for result in pool.map(search, boards, batched=False):
            entry = waiting.popleft()
            progress.advance()
            if result is None:
                _refuse(entry, answers)
                continue
            answers.note((DONE if result.won else NO) if fair else OF_VERDICT[result.verdict])
            if answers.output == "json":
                write(
                    json_line(solve_report(entry.source, entry.played, result, shortest=shortest))
                )
            else:
                write_users_text(answers.gap() + _record(entry.played, result, answers.screen))
    return answers.status


def _boards(
    found: Iterable[Entry], waiting: deque[Entry], limit: Limit, fair: bool
) -> Iterator[Board | None]:
    """Yield each entry's board for a worker, or None.

    The entry stays in `waiting` for its answer.
    """
    notice = SlowSearchNotice()
    for entry in found:
        waiting.append(entry)
        played = entry.played
        if played.fault or not played.position or (board := played.board()).has_unknown_cards:
            yield None
        else:
            if fair:  # A worker would refuse too, but not always in the user's language.
                check_fair_play(board, limit)
            notice.before_searching(played.position.variant, limit)
            yield board


def _search(limit: Limit, board: Board | None, **asked: bool) -> SolveResult | None:
    return engine.solve(board, limit, **asked) if board else None


def _refuse(entry: Entry, answers: Answers) -> None:
    """Refuse a record that has a fault, or else unknown cards."""
    played = entry.played
    if not played.fault:
        played = played._replace(fault=played.sheet.fault_at("deal", needs_every_card()))
        answers.note(BAD_INPUT)
    answers.refuse(Entry(entry.source, played))


def _record(played: Played, result: SolveResult, screen: Screen) -> str:
    """Write the record with the search's moves. Only on a terminal is it in the user's language."""
    if _ends_won(played, result):
        played.sheet.result = "won"
    moves, is_read = [*played.moves, *result.line], sys.stdout.isatty()
    with nullcontext() if is_read else speaking(None):
        (_remark if result.sees_every_card else _remark_on_fair_play)(played, result)
    return write_record(played.sheet, moves, screen.move if is_read else None)


def _ends_won(played: Played, result: SolveResult) -> bool:
    """Whether the search won the game, or it was won already."""
    return result.won or played.board().status == "won"


def _remark(played: Played, result: SolveResult) -> None:
    sheet, count = played.sheet, len(played.moves)
    if _ends_won(played, result):
        if result.line:
            sheet.remark("\n".join([_found_by_search(), *_about_length(result)]), count)
        return
    if result.verdict == "winnable":
        sheet.remark(_("winnable from here: found by a search that sees every card"), count)
    elif result.verdict == "unwinnable":
        sheet.remark(_("unwinnable from here: proved by a search that sees every card"), count)
    else:
        words = _("{reason} (it sees every card)").format(reason=ran_out(result.ran_out_of))
        sheet.remark(words, count)
    if result.cards_home is not None:
        assert played.position
        if result.line:
            sheet.remark(_found_by_search(), count)
        sentences = most_home(played.position, result.cards_home, is_proved=bool(result.best))
        sheet.remark("\n".join(sentences), count + len(result.line))


def _found_by_search() -> str:
    return _("The moves from here on were found by a search that sees every card.")


def _about_length(result: SolveResult) -> Iterator[str]:
    if not result.shortened:
        yield _("The line is not shortened: the time or the memory ran out first.")
    if result.shortest is not None:
        count = len(result.line)
        sentence = ngettext(
            "The win takes {count} move.", "The win takes {count} moves.", count
        ).format(count=count)
        proof = _("None is shorter.") if result.shortest else _("A shorter one is not ruled out.")
        yield f"{sentence} {proof}"


def _remark_on_fair_play(played: Played, result: SolveResult) -> None:
    sheet, count = played.sheet, len(played.moves)
    is_simple = result.played_by == "simple"
    for words in whose_figures(result.played_by):
        sheet.remark(words, count)
    if result.line and is_simple:
        words = _("The moves from here on were found by a search or that player; neither peeked.")
        sheet.remark(words, count)
    elif result.line:
        words = _("The moves from here on are the fair player's, which saw no hidden card.")
        sheet.remark(words, count)
    if result.won:
        return
    if result.verdict == "unwinnable" and not has_unseen_cards(played.board()):
        sheet.remark(_("unwinnable from here"), count)
    elif result.verdict == "unwinnable":
        sheet.remark(_("unwinnable from here, however any unseen cards lie"), count)
    elif result.ran_out_of:
        sheet.remark(ran_out(result.ran_out_of), count + len(result.line))
    elif is_simple:
        sheet.remark(_("not won: the simple player finds no way on"), count + len(result.line))
    else:
        sheet.remark(_("not won: the fair player finds no way on"), count + len(result.line))
