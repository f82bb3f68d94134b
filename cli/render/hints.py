"""A hint in words, and its table of moves."""

from __future__ import annotations

from itertools import groupby

from ...engine import Board, HintResult, MoveVerdict, distinct_moves
from ...engine.translation import _
from ...engine.unseen.views import hides_nothing
from .findings import verdict_word, whose_figures
from .review.wording import FEW_SAMPLES, percent
from .screen import Screen

_MOVE_COLUMNS = 11


def has_unseen_cards(board: Board) -> bool:
    return not hides_nothing(board.view()._position)


def advice(board: Board, hint: HintResult) -> str:
    """Put the board's hint in a sentence, which speaks of unseen cards only if there are some."""
    if hint.verdict == "winnable" and not hint.move:
        return _("the game is already won")
    if hint.move and not hint.sees_every_card:
        return ". ".join([_fair_move(hint), *whose_figures(hint.played_by)])
    if not has_unseen_cards(board):
        return _with_nothing_unseen(hint)
    if hint.sees_every_card:
        return _with_sight(hint)
    return ". ".join([_no_fair_move(hint), *whose_figures(hint.played_by)])


def _with_nothing_unseen(hint: HintResult) -> str:
    if hint.move:
        return _("winnable: {move} keeps the win").format(move=hint.move)
    if hint.verdict == "unwinnable":
        return _("unwinnable: no move wins from here")
    return _("unknown: the search found no win within its limits")


def _with_sight(hint: HintResult) -> str:
    if hint.move:
        sentence = _("winnable: {move} keeps the win (the search sees every card)")
        return sentence.format(move=hint.move)
    if hint.verdict == "unwinnable":
        return _("unwinnable: no move wins from here (the search sees every card)")
    return _("unknown: the search, which sees every card, found no win within its limits")


def _fair_move(hint: HintResult) -> str:
    if hint.verdict == "winnable":
        sentence = _("{move} {reason}; the game can be won for certain")
    elif 0 < hint.samples < FEW_SAMPLES:
        sentence = _("{move} {reason}; from few samples, the chance of a win is about {chance}")
    else:
        sentence = _("{move} {reason}; the chance of a win is about {chance}")
    return sentence.format(move=hint.move, reason=hint.reason, chance=_percent(hint))


def _no_fair_move(hint: HintResult) -> str:
    if hint.verdict == "unwinnable":
        return _("unwinnable: no move wins from here, however any unseen cards lie")
    if hint.played_by == "simple":
        return _("unknown: no way was found to a new card or to a win")
    return _("unknown: the fair player finds no way to a new card or to a win")


def _percent(judged: HintResult | MoveVerdict) -> str:
    """Write a chance as a percentage. Only a proof gives 0 or 100, though all samples may agree."""
    if judged.chance is None:
        return ""
    is_proved = judged.verdict != "unknown"
    return percent(judged.chance if is_proved else min(max(judged.chance, 0.01), 0.99))


def _chance_cell(row: MoveVerdict) -> str:
    """Write a move's chance, and its verdict too if that is proved or there is no chance."""
    chance = _percent(row)
    verdict = "" if chance and row.verdict == "unknown" else verdict_word(row.verdict)
    return f"{chance:>4}  {verdict}".rstrip()


def choices_of(board: Board, hint: HintResult) -> list[MoveVerdict]:
    """Return the hint's table with like moves once, unless they were judged differently."""
    choices: list[MoveVerdict] = []
    for _judgement, group in groupby(hint.all_moves or (), lambda row: (row.verdict, row.chance)):
        rows = {row.move: row for row in group}
        choices += (rows[move] for move in distinct_moves(board, list(rows)))
    return choices


def move_table(board: Board, hint: HintResult, screen: Screen) -> list[str]:
    """Return a line for each choice, best first, with a mark on the hint."""
    rows = choices_of(board, hint)
    moves = [screen.move(row.move) for row in rows]
    width = max([_MOVE_COLUMNS, *map(len, moves)])
    return [
        f"{move:{width}} "
        + (verdict_word(row.verdict) if hint.sees_every_card else _chance_cell(row))
        + ("  " + _("(hint)")) * (row.move == hint.move)
        for move, row in zip(moves, rows, strict=True)
    ]
