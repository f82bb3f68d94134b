"""A fair analysis in sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....engine.translation import _, ngettext
from ..findings import progress, turning_point, whose_figures

if TYPE_CHECKING:
    from ....engine import FairAnalysisResult, Mistake
    from ....formats.records.checking import Played

_SLIGHT, _NOISY, _GREAT = 0.1, 0.15, 0.25  # These are sizes of a change in the chance.


def points(share: float) -> int:
    return round(share * 100)


def _shown(chance: float) -> int:
    """Return a chance in per cent, never rounded to 0 or 100."""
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
    """Say how far the game got and how it stands, and last whether play or luck decided it."""
    assert played.position
    return [
        *whose_figures(review.played_by),
        progress(played.position, review),
        *_standing(review),
        *_figures(review),
        *_gaps(review),
        _decider(review),
    ]


def _standing(review: FairAnalysisResult) -> list[str]:
    if review.status == "won" or review.losing_move or review.first_lost == 0:
        return []
    if review.last_winnable == review.moves or (review.all_seen_at == 0 and not review.complete):
        return turning_point(review)
    if review.first_lost is not None:
        return [_("After move {number} it was certainly lost.").format(number=review.first_lost)]
    if review.chances[-1] != 0 or review.status != "playing":
        return []
    if review.played_by == "simple":
        return [_("The simple player finds no win from here, though none is ruled out.")]
    return [_("The fair player finds no win from here, though none is ruled out.")]


def _figures(review: FairAnalysisResult) -> list[str]:
    start, end = review.chances[0], review.chances[-1]
    if start is None or end is None or review.luck is None:
        return []
    if review.all_seen_at == 0:
        return []
    if not review.moves:
        return [_("The chance of winning is {chance}.").format(chance=percent(start))]
    change = _shown(end) - _shown(start)
    play = change - points(review.luck) if abs(start + review.luck - end) > 0.005 else 0
    luck = change - play  # so that the rounded figures add up
    sentence = _("The chance went from {start} to {end}. In points: luck {luck}, play {play}.")
    return [
        sentence.format(
            start=percent(start), end=percent(end), luck=_signed(luck), play=_signed(play)
        )
    ]


def _gaps(review: FairAnalysisResult) -> list[str]:
    if not (review.moves and (count := review.chances.count(None))):
        return []
    sentence = ngettext(
        "The chance is not known in {count} position.",
        "The chance is not known in {count} positions.",
        count,
    )
    return [sentence.format(count=count)]


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _is_rough(review: FairAnalysisResult) -> bool:
    from ....engine.analysis.fair.chances import LEAST_WORLDS  # `replay` must not load the solver

    return review.all_seen_at != 0 and review.samples < LEAST_WORLDS


def _had_little_chance(review: FairAnalysisResult) -> bool:
    return all(chance is not None and chance < _SLIGHT for chance in review.chances)


def _is_within_noise(review: FairAnalysisResult, lost: float, luck: float) -> bool:
    """Whether the samples are too few to tell if play or luck counted for more."""
    noise, gap = review.samples**-0.5, abs(abs(lost) - abs(luck))
    return not review.mistakes and noise > _NOISY and gap < noise and not _had_little_chance(review)


def _decider(review: FairAnalysisResult) -> str:
    if review.all_seen_at == 0:
        return _with_nothing_hidden(review)
    start, end, luck = review.chances[0], review.chances[-1], review.luck
    too_soon = _("The time ran out too soon to tell play from luck; try a longer --time.")
    too_few = _("There were too few samples to tell play from luck.")
    if _is_rough(review):
        return too_soon if review.cut_short else too_few
    if review.all_seen_at is not None and None in (review.chances[review.all_seen_at], end):
        return _("The search could not settle the ending, so it cannot say what decided the game.")
    if start is None or end is None or luck is None:
        return too_soon
    lost = start + luck - end  # This much was lost by play.
    if review.status == "won":
        return _of_a_win(review, lost, luck)
    if _is_within_noise(review, lost, luck):
        return too_few
    if review.first_lost is not None or review.status == "stuck":
        return _of_a_loss(review, lost, luck)
    return _so_far(review, abs(lost), abs(luck))


def _with_nothing_hidden(review: FairAnalysisResult) -> str:
    if review.first_lost == 0:
        return _("The deal decided the game: it could not be won.")
    if review.status == "won" or None not in (review.last_winnable, review.first_lost):
        return _("Play decided the game: no card was hidden, and the deal could be won.")
    if review.last_winnable is None:
        return _("No card was hidden, but the search could not tell whether the deal can be won.")
    return _("No card is hidden, so play alone decides the game.")


def _of_a_win(review: FairAnalysisResult, lost: float, luck: float) -> str:
    if review.mistakes and lost > 0:
        return _("Luck decided the game: the cards made up for what play had lost.")
    if review.mistakes:
        return _("Play decided the game: good moves made up for the bad.")
    if luck < _GREAT:
        return _("Play decided the game: it needed little luck, and no mistake was found.")
    return _("Play and luck won the game together: no mistake was found, and the cards fell well.")


def _so_far(review: FairAnalysisResult, play: float, luck: float) -> str:
    if max(play, luck) < _SLIGHT and not review.mistakes:
        return _("The game is not decided, and so far neither play nor luck has changed much.")
    if play > luck:
        return _("The game is not decided; so far play has counted for more than luck.")
    return _("The game is not decided; so far luck has counted for more than play.")


def _of_a_loss(review: FairAnalysisResult, lost: float, luck: float) -> str:
    if lost >= max(_SLIGHT, -luck):
        if review.mistakes:
            return _("Play decided the game: it lost more than bad luck did.")
        return _("Play decided the game, by small slips rather than by one clear mistake.")
    if lost >= _GREAT or review.mistakes:
        return _("Luck had the greater part in the loss, but play had a part too.")
    if _had_little_chance(review) or luck >= 0:
        return _("Luck decided the game: the deal gave little chance, and no mistake was found.")
    return _("Luck decided the game: the cards fell badly, and no mistake was found.")
