"""A game's rules, laid out to be read."""

from __future__ import annotations

from itertools import groupby

from ...engine.referee.variant import Variant
from ...engine.rules.options import Option
from ...engine.rules.phrases import title_of
from ...engine.rules.piles import span
from ...engine.rules.wording import rules_text
from ...engine.translation import _, in_language
from .screen import Screen

SAMPLE_SEED = "42"


def pile_names(variant: Variant) -> dict[str, str]:
    """What each row of piles is called, by its names."""
    rows = groupby(variant.rules.piles, lambda pile: (pile.name[0], title_of(pile)))
    return {span([pile.name for pile in row]): title for (_letter, title), row in rows}


def _about(option: Option) -> str:
    if (about := in_language(option.about)) or not option.sets:
        return about
    return _("It sets {key}.").format(key=option.sets)


def rules_page(variant: Variant, screen: Screen) -> str:
    game = variant.game
    title = in_language(game.title)
    parts = [screen.paragraph(title if title == game.name else f"{title} ({game.name})")]
    parts += map(screen.paragraph, rules_text(game, variant.rules))
    if game.reconstructed:
        parts.append(
            screen.paragraph(
                _("Reconstructed: {text}").format(text=in_language(game.reconstructed))
            )
        )
    piles = (f"  {names:9}{title}\n" for names, title in pile_names(variant).items())
    parts.append(_("Piles:") + "\n" + "".join(piles))
    options = (
        screen.paragraph(
            f"  {option.name}={variant.options[option.name]} ({option.takes()}). " + _about(option),
            " " * 6,
        )
        for option in game.options
    )
    if game.options:
        parts.append(_("Options (set with --rule NAME=VALUE):") + "\n" + "".join(options))
    return "\n".join(parts)
