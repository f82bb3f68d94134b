"""A fair analysis in sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....engine.translation import _, ngettext
from ..findings import progress, turning_point, whose_figures

if TYPE_CHECKING:
    from ....engine import FairAnalysisResult, Mistake
    from ....formats.records.checking import Played

_HOPELESS, _SLIGHT, _GREAT = 0.01, 0.1, 0.25  # These are sizes of a chance, or of a change in it.
FEW_SAMPLES = 16  # A chance from fewer is rough.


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
        _decider(review, played.position.variant.looks_at_hidden_cards),
    ]


def hides_a_mistake(review: FairAnalysisResult) -> bool:
    """Whether a move lost a certain win with every card known, but the search cannot tell which."""
    known, won = review.all_seen_at, review.last_winnable
    was_won = known is not None and won is not None and won >= known
    return was_won and review.first_lost is not None and not review.losing_move


def _standing(review: FairAnalysisResult) -> list[str]:
    if review.status == "won" or review.losing_move or review.first_lost == 0:
        return []
    if review.last_winnable == review.moves or (review.all_seen_at == 0 and not review.complete):
        return turning_point(review)
    if hides_a_mistake(review):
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
    if start is None or review.luck is None or review.all_seen_at == 0:
        return []
    if not review.moves:
        return [_("The chance of winning is {chance}.").format(chance=percent(start))]
    luck, play = points(review.luck), points(review.play)
    words = {"start": percent(start), "luck": _signed(luck), "play": _signed(play)}
    if end is None:
        sentence = _("The chance began at {start}. In points: luck {luck}, play {play}.")
    else:
        rest = _shown(end) - _shown(start) - luck - play  # so that the rounded figures add up
        words |= {"end": percent(end), "rest": _signed(rest)}
        sentence = _(
            "The chance went from {start} to {end}. "
            "In points: luck {luck}, play {play}, unexplained {rest}."
        )
    if review.accuracy is None:
        return [sentence.format(**words)]
    last = next(each for each in reversed(review.chances) if each is not None)
    if start + review.luck + review.play - last > max(_GREAT, -review.play):
        accuracy = _("Accuracy: {share}, but that leaves out a large unexplained fall.")
    else:
        accuracy = _("Accuracy: {share}.")
    return [sentence.format(**words), accuracy.format(share=f"{points(review.accuracy)}%")]


def figures_of_move(review: FairAnalysisResult, number: int) -> dict[str, str] | None:
    """Split the change in the chance at one move into points of play, of luck and of the rest.

    There are none where a figure is not known, or where no card was hidden.
    """
    start, end = review.chances[number - 1 : number + 1]
    luck = review.lucks[number - 1]
    if start is None or end is None or luck is None or review.all_seen_at == 0:
        return None
    parts = {"play": -points(review.costs[number - 1]), "luck": points(luck)}
    parts["rest"] = _shown(end) - _shown(start) - sum(parts.values())
    figures = {name: _signed(part) for name, part in parts.items()}
    return {"start": percent(start), "end": percent(end), **figures}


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


def _had_little_chance(review: FairAnalysisResult) -> bool:
    return all((chance or 0) < _SLIGHT for chance in review.chances)


def _played_badly(review: FairAnalysisResult) -> bool:
    """Whether play lost most of the chance that it began with, however small that was."""
    start = review.chances[0] or 0
    return start >= _HOPELESS and review.kept(start / 2) < 1 / 2


def _misjudged() -> str:
    return _("The evaluation misjudged this game, so it cannot tell play from luck.")


def _decider(review: FairAnalysisResult, looks_at_hidden_cards: bool) -> str:
    if looks_at_hidden_cards and review.played_by == "fair" and review.all_seen_at != 0:
        return _("This game leaves no choice, so luck alone decides it.")
    if review.all_seen_at == 0:
        return _with_nothing_hidden(review)
    if hides_a_mistake(review):
        return _("Play decided the game: it could still be won when every card was known.")
    if review.luck is None or review.chances[0] is None:
        return _("The time ran out too soon to tell play from luck; try --time inf.")
    lost, luck = -review.play, review.luck
    if abs(review.unexplained or 0) > max(_GREAT, lost, abs(luck)) and not _played_badly(review):
        return _misjudged()
    if review.status == "won":
        return _of_a_win(review, lost, luck)
    if 0 < review.samples < FEW_SAMPLES and not (review.mistakes or _had_little_chance(review)):
        return _("There were too few samples to tell play from luck.")
    ending = () if review.all_seen_at is None else (review.all_seen_at, -1)
    if any(review.chances[at] is None for at in ending) and not _played_badly(review):
        return _("The search could not settle the ending, so it cannot say what decided the game.")
    if review.first_lost is not None or review.status == "stuck":
        return _of_a_loss(review, lost, luck)
    return _so_far(review, lost, abs(luck))


def _with_nothing_hidden(review: FairAnalysisResult) -> str:
    if review.first_lost == 0:
        return _("The deal decided the game: it could not be won.")
    if review.status == "won" or None not in (review.last_winnable, review.first_lost):
        return _("Play decided the game: no card was hidden, and the deal could be won.")
    if review.last_winnable is None:
        return _("No card was hidden, but the search could not tell whether the deal can be won.")
    return _("No card is hidden, so play alone decides the game.")


def _of_a_win(review: FairAnalysisResult, lost: float, luck: float) -> str:
    if review.mistakes or lost >= _GREAT:
        if luck >= lost / 2:
            return _("Luck decided the game: the cards made up for what play had lost.")
        return _("The game was won, though play had put it at risk.")
    if luck < _GREAT:
        return _("Play decided the game: it needed little luck, and no mistake was found.")
    return _("Play and luck won the game together: no mistake was found, and the cards fell well.")


def _so_far(review: FairAnalysisResult, play: float, luck: float) -> str:
    if max(play, luck) < _SLIGHT and not (review.mistakes or _played_badly(review)):
        if abs(review.unexplained or 0) >= _SLIGHT:
            return _misjudged()
        return _("The game is not decided, and so far neither play nor luck has changed much.")
    if play > luck or (_played_badly(review) and review.luck is not None and review.luck < 0):
        return _("The game is not decided; so far play has counted for more than luck.")
    return _("The game is not decided; so far luck has counted for more than play.")


def _of_a_loss(review: FairAnalysisResult, lost: float, luck: float) -> str:
    if lost >= max(_SLIGHT, -luck) or _played_badly(review):
        if review.mistakes and lost >= -luck:
            return _("Play decided the game: it lost more than bad luck did.")
        if review.mistakes:
            return _("Play decided the game: it lost most of the chance that it had.")
        return _("Play decided the game, by small slips rather than by one clear mistake.")
    if lost >= _GREAT or review.mistakes:
        return _("Luck had the greater part in the loss, but play had a part too.")
    if _had_little_chance(review):
        return _("Luck decided the game: the deal gave little chance, and no mistake was found.")
    if luck >= 0 or (review.unexplained or 0) < luck:
        return _misjudged()
    return _("Luck decided the game: the cards fell badly, and no mistake was found.")
