"""A fair hint, in words."""

from __future__ import annotations

from ...engine import HintResult, MoveVerdict
from ...engine.translation import _
from .findings import verdict_word, whose_figures
from .review.wording import FEW_SAMPLES, percent


def fair_advice(hint: HintResult) -> str:
    return ". ".join([_advice(hint), *whose_figures(hint.played_by)])


def _advice(hint: HintResult) -> str:
    if hint.move:
        if hint.verdict == "winnable":
            sentence = _("{move} {reason}; the game can be won for certain")
        elif 0 < hint.samples < FEW_SAMPLES:
            sentence = _("{move} {reason}; from few samples, the chance of a win is about {chance}")
        else:
            sentence = _("{move} {reason}; the chance of a win is about {chance}")
        return sentence.format(move=hint.move, reason=hint.reason, chance=_percent(hint))
    if hint.verdict == "winnable":
        return _("the game is already won")
    if hint.verdict == "unwinnable":
        return _("unwinnable: no move wins from here, however any unseen cards lie")
    if hint.chance is None:
        return _("unknown: no card is hidden, but the search found no win within its limits")
    if hint.played_by == "simple":
        return _("unknown: no way was found to a new card or to a win")
    return _("unknown: the fair player finds no way to a new card or to a win")


def _percent(judged: HintResult | MoveVerdict) -> str:
    """Write a chance as a percentage. Only a proof gives 0 or 100, though all samples may agree."""
    if judged.chance is None:
        return ""
    is_proved = judged.verdict != "unknown"
    return percent(judged.chance if is_proved else min(max(judged.chance, 0.01), 0.99))


def chance_row(row: MoveVerdict) -> str:
    """Write a move's chance, and its verdict too if that is proved or there is no chance."""
    chance = _percent(row)
    verdict = "" if chance and row.verdict == "unknown" else verdict_word(row.verdict)
    return f"{chance:>4}  {verdict}".rstrip()
