"""Asking a player for the cards that have turned up."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine import Board, CardToName
from ...engine.translation import _, ngettext
from ...formats import split_line, word_kind
from ..render.play.game import piles_text
from .game import GameInPlay


def question(shown: Sequence[CardToName]) -> str:
    piles = list(dict.fromkeys(each.pile for each in shown))
    words = {"count": len(shown), "piles": piles_text(piles)}
    if len(shown) == 1:
        return _("Which card turned up on {piles}? Name it, as +7C.").format(**words)
    if shown[0].is_covered and len(piles) == 1:
        return ngettext(
            "Which {count} card was drawn? The top one comes last; +?? passes over another.",
            "Which {count} cards were drawn? The top one comes last; +?? passes over another.",
            len(shown),
        ).format(**words)
    return ngettext(
        "Which {count} card turned up on {piles}? Name them pile by pile, as +7C +8D.",
        "Which {count} cards turned up on {piles}? Name them pile by pile, as +7C +8D.",
        len(shown),
    ).format(**words)


def prompt_text(game: GameInPlay) -> str:
    """Return the prompt. One that asks for a card ends in a plus, so only the card is typed."""
    if not (shown := game.board.to_name):
        return f"{len(game.line) + 1}> "
    pile = shown[0].pile
    if len(shown) == 1:
        return _("card on {pile}").format(pile=pile) + "> +"
    return _("card on {pile} ({count} to go)").format(pile=pile, count=len(shown)) + "> +"


def with_plus(typed: str, board: Board) -> str:
    """Put a plus before the cards that begin an answer to that prompt, as many as it asks for."""
    starts = []
    for word in split_line(typed)[0][: len(board.to_name)]:
        if word_kind(board, word.text) == "card":
            starts.append(word.offset)
        elif not word.text.startswith("+"):
            break
    for at in reversed(starts):
        typed = f"{typed[:at]}+{typed[at:]}"
    return typed
