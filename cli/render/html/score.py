"""The words that go with the page's list of moves."""

from __future__ import annotations

from itertools import groupby

from ....engine.cards import face
from ....engine.moves import Move
from ....engine.rules.phrases import title_of
from ....engine.rules.piles import span
from ....engine.spelling.russian import speaks_russian
from ....engine.spelling.shown import shown_pile
from ....engine.translation import _
from ..page_content import PageContent, Verdicts


def blame_of(verdicts: Verdicts | None) -> dict[int, str]:
    """Return the words that mark the losing move, the likeliest or the costliest, by its number."""
    blame = {}
    if verdicts and verdicts.losing_move:
        blame[verdicts.losing_move] = "?? " + _("the losing move")
    if verdicts and verdicts.likely_move:
        blame[verdicts.likely_move] = "? " + _("most likely the losing move; not proved")
    if verdicts and verdicts.costliest_move:
        blame[verdicts.costliest_move] = "? " + _("the move that gave most away")
    return blame


def notation(content: PageContent) -> str:
    """Explain the notation by the game's own first move or first pair, and its own piles."""
    variant = content.start.variant
    moves = [*content.moves, *(content.verdicts.line if content.verdicts else ())]
    words = []

    def pairs(move: Move) -> bool:
        return bool(variant.ways[move.source][move.target].route.pairs_to)

    if move := max((each for each in moves if not each.action), key=pairs, default=None):
        if pairs(move):
            example = _("{move} means: {card} from {source} pairs with the card on {target}.")
        else:
            example = _("{move} means: {card} goes from {source} to {target}.")
        source, target = shown_pile(variant, move.source), shown_pile(variant, move.target)
        words.append(example.format(move=move, card=face(move.card), source=source, target=target))
        if not speaks_russian():
            words.append(_("T is a ten."))
    groups = groupby(variant.rules.piles, lambda pile: (pile.name[0], title_of(pile)))
    rows = (
        f"{span([pile.name for pile in piles])}\N{NO-BREAK SPACE}{title}"
        for (_letter, title), piles in groups
    )
    words.append(_("Piles: {piles}.").format(piles=", ".join(rows)))
    return " ".join(words)
