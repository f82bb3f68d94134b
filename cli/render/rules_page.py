"""A game's rules, laid out to be read."""

from __future__ import annotations

from ...engine.referee.refusals import span
from ...engine.referee.variant import Variant
from ...engine.translation import _
from .screen import Screen

SAMPLE_SEED = "42"


def pile_names(variant: Variant) -> dict[str, str]:
    """What each row of piles is called, by its names."""
    return {span(row): _(variant.kinds[row[0]].title) for row in variant.rows.values()}


def rules_page(variant: Variant, screen: Screen) -> str:
    game = variant.game
    parts = [screen.paragraph(f"{_(game.title)} ({game.name})")]
    parts += (screen.paragraph(_(paragraph)) for paragraph in game.text)
    if game.reconstructed:
        parts.append(
            screen.paragraph(_("Reconstructed: {text}").format(text=_(game.reconstructed)))
        )
    piles = (f"  {names:9}{title}\n" for names, title in pile_names(variant).items())
    parts.append(_("Piles:") + "\n" + "".join(piles))
    options = (
        screen.paragraph(
            f"  {option.name}={variant.options[option.name]} ({option.takes()}). {_(option.about)}",
            " " * 6,
        )
        for option in game.options
    )
    parts.append(_("Options (set with --rule NAME=VALUE):") + "\n" + "".join(options))
    return "\n".join(parts)
