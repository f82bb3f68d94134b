"""A game's rules, laid out to be read."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from ...engine.aids.game_advice import advice_on
from ...engine.referee.variant import Variant
from ...engine.rules.options import Option
from ...engine.rules.phrases import title_of
from ...engine.rules.piles import span
from ...engine.rules.wording import rules_text
from ...engine.spelling.shown import shown_text
from ...engine.translation import _, in_language
from .screen import Screen

SAMPLE_SEED = "42"


def pile_names(variant: Variant) -> dict[str, str]:
    """What each row of piles is called, by its names."""
    rows = groupby(variant.rules.piles, lambda pile: (pile.name[0], title_of(pile)))
    return {span([pile.name for pile in row]): title for (_letter, title), row in rows}


def _pile_lines(variant: Variant, screen: Screen) -> Iterator[str]:
    """List the piles. A pipe's board is in Latin letters, so in Russian it gets both names."""
    for names, title in pile_names(variant).items():
        both = dict.fromkeys([screen.words(names), shown_text(names)])
        about = "" if [*both] == [title] else title  # «сброс» needs no gloss
        yield f"  {' '.join(f'{each:8}' for each in both)} {about}".rstrip() + "\n"


def _about(option: Option) -> str:
    if (about := in_language(option.about)) or not option.sets:
        return about
    return _("It sets {key}.").format(key=option.sets)


def rules_page(variant: Variant, screen: Screen) -> str:
    game = variant.game
    title = in_language(game.title)
    parts = [screen.verbatim_paragraph(title if title == game.name else f"{title} ({game.name})")]
    paragraphs, users = rules_text(game, variant.rules), 0 if game.is_shipped else len(game.text)
    parts += map(screen.verbatim_paragraph, paragraphs[:users])
    parts += map(screen.paragraph, paragraphs[users:])
    if game.reconstructed:
        parts.append(
            screen.verbatim_paragraph(
                _("Reconstructed: {text}").format(text=in_language(game.reconstructed))
            )
        )
    if advice := advice_on(variant):
        lines = (screen.paragraph(f"  - {each}", " " * 4) for each in advice)
        parts.append(_("Advice:") + "\n" + "".join(lines))
    parts.append(_("Piles:") + "\n" + "".join(_pile_lines(variant, screen)))
    paragraph = screen.paragraph if game.is_shipped else screen.verbatim_paragraph
    options = (
        paragraph(
            f"  {option.name}={variant.options[option.name]} ({option.takes()}). " + _about(option),
            " " * 6,
        )
        for option in game.options
    )
    if game.options:
        parts.append(_("Options (set with --rule NAME=VALUE):") + "\n" + "".join(options))
    return "\n".join(parts)
