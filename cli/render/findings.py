"""What a search found, in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.referee.history import foundation_drawn_to
from ...engine.referee.position import Position
from ...engine.rules.goals import Arrangement
from ...engine.translation import _, ngettext
from ...formats.records.checking import Played

if TYPE_CHECKING:  # a page needs some of these words, but not the solver
    from ...engine import AnalysisResult
    from ...engine.analysis.results import PlayedBy
    from ...engine.solver.outcome import Verdict


def findings(played: Played, analysis: AnalysisResult) -> list[str]:
    """Put the analysis in sentences. They name no card that the player has not seen."""
    assert played.position
    turn = _guess(played, analysis) or turning_point(analysis)
    turn += _how_far(played, analysis)
    return [_verdict(played, analysis), *turn, progress(played.position, analysis)]


def hides_cards(start: Position) -> bool:
    """Say whether the deal hides anything. One card alone is known by counting."""
    return sum(start.face_down().values()) > 1


def hindsight(played: Played) -> list[str]:
    """Return a warning, if the search saw cards that the player could not."""
    assert played.sheet.start
    if not hides_cards(played.sheet.start):
        return []
    return [_("This is hindsight: analyze --fair judges by what the player could see.")]


def whose_figures(player: PlayedBy | None) -> list[str]:
    """Say so, where the simple player has played in the fair one's place."""
    if player != "simple":
        return []
    return [
        _(
            "The fair player does not cover these rules, so this is by a simple player, which is "
            "far weaker."
        )
    ]


def as_sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _verdict(played: Played, analysis: AnalysisResult) -> str:
    assert played.sheet.start
    if hides_cards(played.sheet.start):
        return {
            "winnable": _("The deal could be won, by a player who sees every card."),
            "unwinnable": _("The deal could not be won, even by a player who sees every card."),
            "unknown": _(
                "The search, which sees every card, could not tell whether the deal can be won."
            ),
        }[analysis.verdict]
    return {
        "winnable": _("The deal could be won."),
        "unwinnable": _("The deal could not be won."),
        "unknown": _("The search could not tell whether the deal can be won."),
    }[analysis.verdict]


def _guess(played: Played, analysis: AnalysisResult) -> list[str]:
    if not (number := analysis.likely_move):
        return []
    guess = _("Move {number}, {move}, most likely lost it, but that is not proved.")
    known = _("In its place {better} would have won; after move {lost} it was certainly lost.")
    return [
        guess.format(number=number, move=played.moves[number - 1]),
        known.format(better=analysis.winning_line[0], lost=analysis.first_lost),
    ]


def turning_point(analysis: AnalysisResult) -> list[str]:
    won, lost, line = analysis.last_winnable, analysis.first_lost, analysis.winning_line
    if number := analysis.losing_move:
        sentence = _("Move {number}, {move}, lost it; {better} would have won.")
        blame = sentence.format(number=number, move=analysis.played_move, better=line[0])
        return [blame, *([as_sentence(analysis.reason)] if analysis.reason else [])]
    if won == analysis.moves:
        if not line:
            return [_("It was won.")]
        return [_("It can still be won: {move} keeps the win.").format(move=line[0])]
    if won is not None and lost is not None:
        sentence = _("One of moves {first} to {last} lost it; the search could not tell which.")
        return [sentence.format(first=won + 1, last=lost)]
    if won:
        sentence = _("It could still be won after move {number}; the search could tell no more.")
        return [sentence.format(number=won)]
    if won == 0:
        return [_("The search could not tell whether it can still be won.")]
    return [_("After move {number} it was certainly lost.").format(number=lost)] if lost else []


def most_home(position: Position, count: int, *, is_proved: bool) -> list[str]:
    """Say how many cards the best line that was found gets home."""
    if not position.variant.foundations:
        return [_("This game has no foundations, so no line gets a card home.")]
    if is_proved:
        sentence = ngettext(
            "The best play gets {count} card home.", "The best play gets {count} cards home.", count
        )
    else:
        sentence = ngettext(
            "The best play found gets {count} card home; more are not ruled out.",
            "The best play found gets {count} cards home; more are not ruled out.",
            count,
        )
    drawn = [_("Cards drawn from the stock are not counted.")]
    return [sentence.format(count=count), *(drawn if foundation_drawn_to(position.variant) else ())]


def _how_far(played: Played, analysis: AnalysisResult) -> list[str]:
    """Say how far a deal that cannot be won could have got, and which move gave most away."""
    assert played.position
    count, cost = analysis.most_home_found, analysis.cards_given_away
    if count is None or not played.position.variant.foundations:
        return []
    sentences = most_home(played.position, count, is_proved=analysis.most_home is not None)
    own = analysis.played_home or 0
    # In any other game, `progress` gives this same count.
    if analysis.moves and (analysis.cards_needed is None or own != analysis.cards_home):
        told = ngettext(
            "This game got {count} card home.", "This game got {count} cards home.", own
        )
        sentences.append(told.format(count=own))
    if (number := analysis.costliest_move) and cost:
        blame = ngettext(
            "Move {number}, {move}, gave most away: {count} card.",
            "Move {number}, {move}, gave most away: {count} cards.",
            cost,
        )
        sentences.append(blame.format(number=number, move=played.moves[number - 1], count=cost))
        if analysis.best_line:
            better = _("In its place {better} would have given none away.")
            sentences.append(better.format(better=analysis.best_line[0]))
    elif analysis.moves and cost == 0:
        sentences.append(_("No move gave a card away."))
    elif analysis.moves:
        sentences.append(_("The search could not tell which move gave most away."))
    return sentences


def progress(position: Position, analysis: AnalysisResult) -> str:
    """Say how near the game came to its goal."""
    count, needed = analysis.moves, analysis.cards_needed
    goal, tableau = position.variant.goal, position.row(position.variant.tableau)
    if isinstance(goal, Arrangement):  # The cards stay on the tableau even in a win.
        sentence = ngettext("After {count} move: {state}.", "After {count} moves: {state}.", count)
        return sentence.format(count=count, state=goal.progress(tableau, "")[0])
    if needed is None:
        left = sum(map(len, tableau))
        sentence = ngettext(
            "After {count} move, the tableau still holds {cards}.",
            "After {count} moves, the tableau still holds {cards}.",
            count,
        )
        cards = ngettext("{count} card", "{count} cards", left).format(count=left)
        if left:
            return sentence.format(count=count, cards=cards)
    if not needed:
        sentence = ngettext("The record has {count} move.", "The record has {count} moves.", count)
        return sentence.format(count=count)
    sentence = ngettext(
        "After {count} move, the foundations hold {home} of their {needed} cards.",
        "After {count} moves, the foundations hold {home} of their {needed} cards.",
        count,
    )
    return sentence.format(count=count, home=analysis.cards_home, needed=needed)


def verdict_word(verdict: Verdict) -> str:
    words = {"winnable": _("winnable"), "unwinnable": _("unwinnable"), "unknown": _("unknown")}
    return words[verdict]
