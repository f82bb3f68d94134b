"""Asking a player for the cards that have turned up."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.rules.piles import spans
from ...engine.translation import _, ngettext
from ...engine.unseen.naming import Shown
from ...formats.notation.moves import tokens
from ...formats.notation.names import bare_name
from .game import GameInPlay


def question(shown: Sequence[Shown]) -> str:
    piles = list(dict.fromkeys(each.pile for each in shown))
    words = {"count": len(shown), "piles": ", ".join(spans(piles))}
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
    """One that asks for a card ends in the plus of a name, so the player types only the card."""
    if not (shown := game.to_name()):
        return f"{len(game.moves) + 1}> "
    pile = shown[0].pile
    if len(shown) == 1:
        return _("card on {pile}").format(pile=pile) + "> +"
    return _("card on {pile} ({count} to go)").format(pile=pile, count=len(shown)) + "> +"


def with_plus(typed: str, count: int) -> str:
    """An answer to that prompt: the cards that begin it are names, up to the number asked for."""
    starts = []
    for at, token in list(tokens(typed))[:count]:
        if bare_name(token):
            starts.append(at)
        elif not token.startswith("+"):
            break
    for at in reversed(starts):
        typed = f"{typed[:at]}+{typed[at:]}"
    return typed
