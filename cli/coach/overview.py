"""The review of several games as text: a line a game, the trend, and the commonest mistakes."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from math import ceil
from statistics import fmean

from ...engine import FairAnalysisResult
from ...engine.translation import _, clip, ngettext
from ..output.streams import can_show_suits
from ..render.findings import as_sentence, whose_figures
from ..render.play.history import ending_text, game_title
from ..render.review.figures import NO_CHANCE, accuracy_cell, luck_cell
from ..render.review.graph import graph_lines
from ..render.review.kinds import KIND_NAMES
from ..render.review.wording import blame, hides_a_mistake, points
from ..render.screen import Screen
from ..render.spans import aligned
from .games import PastGame
from .totals import totals

_GRAPH_ROWS, _MOST_BARS = 3, 72
_LEAST_TO_COMPARE = 6  # So many games are needed to set the later half against the earlier.
_MOST_KINDS = 3


def overview(
    games: Sequence[PastGame], reviews: Sequence[FairAnalysisResult], screen: Screen
) -> str:
    parts = [
        _table(games, reviews, screen),
        _graphs(reviews, screen),
        screen.paragraph(" ".join(_whole(reviews))),
        _commonest(games, reviews, screen),
    ]
    return "\n".join(filter(None, parts))


def _place(game: PastGame) -> str:
    sheet = game.played.sheet
    is_alone = sheet.number == 1 and not sheet.passage.is_followed
    return game.source if is_alone else f"{game.source}:{sheet.number}"


def _table(games: Sequence[PastGame], reviews: Sequence[FairAnalysisResult], screen: Screen) -> str:
    rows = [["", _("game"), "", "", _("accuracy"), _("luck"), _("mistakes")]]
    for game, review in zip(games, reviews, strict=True):
        board = game.played.board()
        rows.append(
            [
                f"{game.when:%Y-%m-%d}" if game.when else _place(game),
                game_title(board),
                clip(board.seed or "", 10),
                ending_text(_outcome(game, review)),
                accuracy_cell(review),
                luck_cell(review.luck),
                f"{len(review.mistakes)}{'+' * (review.cut_short or hides_a_mistake(review))}",
            ]
        )
    return aligned([list(map(screen.verbatim, row)) for row in rows], (4, 5, 6))


def _outcome(game: PastGame, review: FairAnalysisResult) -> str:
    if review.status == "won":
        return "won"
    is_lost = review.status == "stuck" or review.first_lost is not None
    return "lost" if is_lost or game.played.sheet.result == "lost" else "unfinished"


def _graphs(reviews: Sequence[FairAnalysisResult], screen: Screen) -> str:
    """Draw the accuracy of the games that have one, and the luck of those that hid a card."""
    accuracies = _bars([each.accuracy for each in reviews])
    lucks = _bars([each.luck for each in reviews if each.all_seen_at != 0])
    text = ""
    if len(accuracies) > 1:
        heading = _("Accuracy, from the first game to the last:")
        text += _graph(heading, accuracies, ("0%", "100%"), screen)
    if len(lucks) > 1:
        most = ceil(max(map(abs, lucks)) * 10) / 10 or 0.1
        heights = [(luck / most + 1) / 2 for luck in lucks]
        heading = _("Luck, in points; half the height is neither good nor bad:")
        text += _graph(heading, heights, (luck_cell(-most), luck_cell(most)), screen)
    return text


def _bars(figures: Sequence[float | None]) -> list[float]:
    """Return the known figures; or if they are too many to draw, the means of neighbours."""
    known = [figure for figure in figures if figure is not None]
    count = min(len(known), _MOST_BARS)
    return [
        fmean(known[at * len(known) // count : (at + 1) * len(known) // count])
        for at in range(count)
    ]


def _graph(heading: str, heights: list[float], scale: tuple[str, str], screen: Screen) -> str:
    ascii_only = screen.ascii_only or not can_show_suits(sys.stdout)
    *lines, _numbers = graph_lines(heights, (), _GRAPH_ROWS, ascii_only=ascii_only, scale=scale)
    return screen.paragraph(heading) + "\n".join(lines) + "\n"


def _whole(reviews: Sequence[FairAnalysisResult]) -> Iterator[str]:
    whole = totals(reviews)
    count = whole.games
    yield ngettext("{count} game in all.", "{count} games in all.", count).format(count=count)
    if whole.accuracy is not None:
        yield _("Mean accuracy: {share}.").format(share=accuracy_cell(*reviews))
    if whole.luck is not None and any(each.all_seen_at != 0 for each in reviews):
        yield _("Mean luck, in points: {luck}.").format(luck=luck_cell(whole.luck))
    rated = [each for each in reviews if each.accuracy is not None]
    if len(rated) >= _LEAST_TO_COMPARE:
        half = len(rated) // 2
        sentence = _("Accuracy was {earlier} in the earlier half, and {later} in the later.")
        earlier, later = accuracy_cell(*rated[:half]), accuracy_cell(*rated[half:])
        yield sentence.format(earlier=earlier, later=later)
    if count := sum(accuracy_cell(each) == NO_CHANCE for each in reviews):
        yield ngettext(
            "{count} game had no chance from the start, so it has no accuracy (-).",
            "{count} games had no chance from the start, so they have no accuracy (-).",
            count,
        ).format(count=count)
    if count := sum(map(hides_a_mistake, reviews)):
        yield ngettext(
            "In {count} game the search could not tell which move lost a certain win (+).",
            "In {count} games the search could not tell which move lost a certain win (+).",
            count,
        ).format(count=count)
    if count := sum(each.cut_short for each in reviews):
        yield ngettext(
            "The time ran out in {count} review (+); try --time inf.",
            "The time ran out in {count} reviews (+); try --time inf.",
            count,
        ).format(count=count)
    if any(each.played_by == "simple" for each in reviews):
        yield from whose_figures("simple")


def _commonest(
    games: Sequence[PastGame], reviews: Sequence[FairAnalysisResult], screen: Screen
) -> str:
    """Name the commonest kinds, each with its costliest mistake. `other` teaches least."""
    kinds = sorted(totals(reviews).kinds, key=lambda kind: kind == "other")[:_MOST_KINDS]
    if not kinds:
        return (
            ""
            if any(map(hides_a_mistake, reviews))
            else screen.paragraph(_("No mistake was found."))
        )
    text = screen.heading(_("The commonest mistakes"))
    for kind in kinds:
        found = [
            (game, mistake)
            for game, review in zip(games, reviews, strict=True)
            for mistake in review.mistakes
            if mistake.kind == kind
        ]
        game, worst = max(reversed(found), key=lambda pair: pair[1].cost)
        count, cost = len(found), points(fmean(mistake.cost for _game, mistake in found))
        times = ngettext("{count} time", "{count} times", count).format(count=count)
        sentence = ngettext(
            "{kind}: {times}, at a mean cost of {count} point.",
            "{kind}: {times}, at a mean cost of {count} points.",
            cost,
        )
        name = _(KIND_NAMES[worst.kind])
        text += screen.paragraph(sentence.format(kind=name, times=times, count=cost))
        text += f"  {screen.verbatim(_place(game))}\n"
        text += screen.paragraph(f"  {blame(worst)} {as_sentence(worst.reason)}", "  ")
    advice = _("To try these positions again, use patience play --puzzles.")
    return f"{text}\n{screen.paragraph(advice)}"
