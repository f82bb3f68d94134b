"""A fair analysis in sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....engine.translation import _, ngettext
from ..findings import progress, turning_point

if TYPE_CHECKING:
    from ....engine import FairAnalysisResult, Mistake
    from ....formats.records.checking import Played

_FEW_SAMPLES = 8
_SLIGHT, _NOISY, _GREAT = 0.1, 0.15, 0.25  # changes in the chance


def points(share: float) -> int:
    return round(share * 100)


def _shown(chance: float) -> int:
    """Rounding never makes a chance look certain."""
    return min(max(points(chance), 1), 99) if 0 < chance < 1 else points(chance)


def percent(chance: float) -> str:
    return f"{_shown(chance)}%"


def blame(mistake: Mistake) -> str:
    cost = points(mistake.cost)
    sentence = ngettext(
        "Move {number}, {move}, cost {count} point; {better} was better.",
        "Move {number}, {move}, cost {count} points; {better} was better.",
        cost,
    )
    return sentence.format(
        number=mistake.move, move=mistake.played, count=cost, better=mistake.better
    )


def cost_in_words(mistake: Mistake) -> str:
    cost = points(mistake.cost)
    return ngettext("cost {count} point", "cost {count} points", cost).format(count=cost)


def summary(played: Played, review: FairAnalysisResult) -> list[str]:
    """How far the game got and how it stands, and last whether play or luck decided it."""
    assert played.position
    return [
        progress(played.position, review),
        *_standing(review),
        *_figures(review),
        _decider(review),
    ]


def _standing(review: FairAnalysisResult) -> list[str]:
    if review.status == "won" or review.losing_move or review.first_lost == 0:
        return []
    if review.last_winnable == review.moves or (review.all_seen_at == 0 and not review.complete):
        return turning_point(review)
    if review.first_lost is not None:
        return [_("After move {number} it was certainly lost.").format(number=review.first_lost)]
    if review.chances[-1] == 0 and review.status == "playing" and not _is_rough(review):
        return [_("The fair player finds no win from here, though none is ruled out.")]
    return []


def _figures(review: FairAnalysisResult) -> list[str]:
    start, end = review.chances[0], review.chances[-1]
    if review.all_seen_at == 0 or (review.moves and _is_rough(review)):
        return []
    if not review.moves:
        return [_("The chance of winning is {chance}.").format(chance=percent(start))]
    change = _shown(end) - _shown(start)
    play = change - points(review.luck) if abs(_lost_by_play(review)) > 0.005 else 0
    luck = change - play  # so that the rounded figures add up
    sentence = _("The chance went from {start} to {end}. In points: luck {luck}, play {play}.")
    return [
        sentence.format(
            start=percent(start), end=percent(end), luck=_signed(luck), play=_signed(play)
        )
    ]


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _lost_by_play(review: FairAnalysisResult) -> float:
    return review.chances[0] + review.luck - review.chances[-1]


def _is_rough(review: FairAnalysisResult) -> bool:
    return review.all_seen_at != 0 and review.samples < _FEW_SAMPLES


def _is_within_noise(review: FairAnalysisResult) -> bool:
    """Play's part and luck's differ by less than two standard errors, and that is not slight."""
    noise = review.samples**-0.5
    gap = abs(abs(_lost_by_play(review)) - abs(review.luck))
    return not review.mistakes and noise > _NOISY and gap < noise and max(review.chances) >= _SLIGHT


def _decider(review: FairAnalysisResult) -> str:
    if review.all_seen_at == 0:
        return _with_nothing_hidden(review)
    if _is_rough(review) and review.cut_short:
        return _("The time ran out too soon to tell play from luck; try a longer --time.")
    if _is_rough(review):
        return _("These chances are rough: there were too few samples to tell play from luck.")
    if review.status == "won":
        return _of_a_win(review)
    if _is_within_noise(review):
        return _("These chances are rough: there were too few samples to tell play from luck.")
    if review.first_lost is not None or review.status == "stuck":
        return _of_a_loss(review)
    if review.all_seen_at is not None and review.last_winnable != review.moves:
        return _("The search could not settle the ending, so it cannot say what decided the game.")
    return _so_far(review)


def _with_nothing_hidden(review: FairAnalysisResult) -> str:
    if review.first_lost == 0:
        return _("The deal decided the game: it could not be won.")
    if review.status == "won" or None not in (review.last_winnable, review.first_lost):
        return _("Play decided the game: no card was hidden, and the deal could be won.")
    if review.last_winnable is None:
        return _("No card was hidden, but the search could not tell whether the deal can be won.")
    return _("No card is hidden, so play alone decides the game.")


def _of_a_win(review: FairAnalysisResult) -> str:
    if review.mistakes and _lost_by_play(review) > 0:
        return _("Luck decided the game: the cards made up for what play had lost.")
    if review.mistakes:
        return _("Play decided the game: good moves made up for the bad.")
    if review.luck < _GREAT:
        return _("Play decided the game: it needed little luck, and no mistake was found.")
    return _("Play and luck won the game together: no mistake was found, and the cards fell well.")


def _so_far(review: FairAnalysisResult) -> str:
    play, luck = abs(_lost_by_play(review)), abs(review.luck)
    if max(play, luck) < _SLIGHT and not review.mistakes:
        return _("The game is not decided, and so far neither play nor luck has changed much.")
    if play > luck:
        return _("The game is not decided; so far play has counted for more than luck.")
    return _("The game is not decided; so far luck has counted for more than play.")


def _of_a_loss(review: FairAnalysisResult) -> str:
    lost = _lost_by_play(review)
    if lost >= max(_SLIGHT, -review.luck):
        if review.mistakes:
            return _("Play decided the game: it lost more than bad luck did.")
        return _("Play decided the game, by small slips rather than by one clear mistake.")
    if lost >= _GREAT or review.mistakes:
        return _("Luck had the greater part in the loss, but play had a part too.")
    if max(review.chances) < _SLIGHT or review.luck >= 0:
        return _("Luck decided the game: the deal gave little chance, and no mistake was found.")
    return _("Luck decided the game: the cards fell badly, and no mistake was found.")
