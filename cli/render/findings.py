"""What a search found, in words."""

from __future__ import annotations

from ...engine.analysis.hints import Hint
from ...engine.analysis.losing_move import Analysis
from ...engine.referee.position import Position
from ...engine.solver.outcome import Verdict
from ...engine.translation import _, ngettext
from ...formats.records.checking import Played


def cards_needed(position: Position) -> int:
    variant = position.variant
    return sum(variant.kinds[name].capacity for name in variant.foundations)


def findings(played: Played, analysis: Analysis) -> list[str]:
    """The story in sentences. It names no card that the player has not seen."""
    return [*_verdict(analysis), *_turning_point(played, analysis), *_reach(played)]


def _verdict(analysis: Analysis) -> list[str]:
    if analysis.verdict == "winnable":
        return [_("The deal could be won, by a player who sees every card.")]
    if analysis.verdict == "unwinnable":
        return [_("The deal could not be won, even by a player who sees every card.")]
    return [_("The search, which sees every card, could not tell whether the deal can be won.")]


def _turning_point(played: Played, analysis: Analysis) -> list[str]:
    won, lost, line = analysis.last_winnable, analysis.first_lost, analysis.winning_line
    if number := analysis.losing_move:
        sentence = _("Move {number}, {move}, lost it; {better} would have won.")
        return [sentence.format(number=number, move=played.moves[number - 1], better=line[0])]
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


def _reach(played: Played) -> list[str]:
    position, count = played.position, len(played.moves)
    if not position or not position.variant.foundations:
        return [
            ngettext("The record has {count} move.", "The record has {count} moves.", count).format(
                count=count
            )
        ]
    sentence = ngettext(
        "After {count} move, the foundations hold {home} of their {needed} cards.",
        "After {count} moves, the foundations hold {home} of their {needed} cards.",
        count,
    )
    return [sentence.format(count=count, home=position.cards_home(), needed=cards_needed(position))]


def verdict_word(verdict: Verdict) -> str:
    words = {"winnable": _("winnable"), "unwinnable": _("unwinnable"), "unknown": _("unknown")}
    return words[verdict]


def advice(hint: Hint) -> str:
    if hint.line:
        sentence = _("winnable: {move} keeps the win (the search sees every card)")
        return sentence.format(move=hint.line[0])
    if hint.verdict == "winnable":
        return _("the game is already won")
    if hint.verdict == "unwinnable":
        return _("unwinnable: no move wins from here (the search sees every card)")
    return _("unknown: the search, which sees every card, found no win within its limits")
