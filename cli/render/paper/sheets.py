"""Deals as a page to print, one to a sheet.

A player's sheet has what a player may see, the rules, and lines for the moves. A revealed one is
the dealer's: it names every card, in the order for laying them out. A seed would tell a player
the hidden cards, so an entry then cites its deal by number.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ....engine.drawing.captions import captions_of, stock_phrase
from ....engine.drawing.scene import Scene
from ....engine.drawing.svg.deck import definitions
from ....engine.drawing.svg.fans import Fan, layout_of
from ....engine.referee.variant import Variant
from ....engine.rules.piles import STOCK
from ....engine.rules.wording import rules_text
from ....engine.spelling.shown import shown_text
from ....engine.translation import _, clip, in_language
from ....formats.records.scoresheet import Scoresheet
from ....formats.records.writer import write_record
from ..html.templates import template
from .laying import WrittenCard, WrittenPile, written_piles, written_stock
from .picture import picture

_LONGEST_RULES, _MOST_PARAGRAPHS = 2600, 20  # More would crowd out the picture.
_LONGEST_TITLE = 60


class _Sheet(NamedTuple):
    number: int
    title: str
    facts: list[str]
    picture: str
    piles: list[WrittenPile]
    is_dealers: bool
    has_face_down: bool
    has_unnamed_piles: bool
    stock: list[WrittenCard]  # Only the dealer's sheet has the stock.
    rules: list[str]  # Only a player's sheet has the rules, and the lines that begin an entry.
    entry: list[str]


def deal_sheets(deals: Iterable[Scene]) -> Iterator[str]:
    """Give the page in pieces, each as soon as its deal has come. With no deal there is no page."""
    cards: set[str] = set()
    hints: set[str] = set()

    def sheets() -> Iterator[_Sheet]:
        for number, scene in enumerate(deals, 1):
            fans = [fan for fan in layout_of(scene).fans if fan.pile]
            cards.update(card.name for fan in fans for card in fan.cards if card.name)
            hints.update(fan.shape.wants for fan in fans)
            yield _sheet(scene._replace(seed=shown_seed(scene)), number, fans)

    rest = sheets()
    if first := next(rest, None):
        yield from template("paper/sheets.html").generate(
            sheets=chain([first], rest), pack=lambda: definitions(cards, hints)
        )


def shown_seed(scene: Scene) -> str | None:
    """Return the seed, unless it would give away cards that the game hides."""
    return scene.seed if scene.reveal or not scene.position.variant.hiding else None


def _sheet(scene: Scene, number: int, fans: list[Fan]) -> _Sheet:
    position, words = scene.position, captions_of(scene)
    # The first count is of the moves, and the stock's is in the picture.
    told = [stock_phrase(position)] if STOCK in position.piles else []
    return _Sheet(
        number,
        title=clip(words.title, _LONGEST_TITLE),
        facts=[*words.deal, *(count for count in words.counts[1:] if count not in told)],
        picture=picture(fans),
        piles=written_piles(scene),
        is_dealers=scene.reveal,
        has_face_down=bool(position.face_down()),
        has_unnamed_piles=any(fan.shape.is_covered for fan in fans),
        stock=written_stock(position) if scene.reveal else [],
        rules=[] if scene.reveal else _rules(position.variant),
        entry=[] if scene.reveal else _entry(scene, number),
    )


def _rules(variant: Variant) -> list[str]:
    game = variant.game
    paragraphs = rules_text(game, variant.rules)
    # A game's prose is of its usual rules.
    paragraphs += [
        f"{option.name}={variant.options[option.name]}. {in_language(option.about)}"
        for option in game.options
    ]
    if sum(map(len, paragraphs)) > _LONGEST_RULES or len(paragraphs) > _MOST_PARAGRAPHS:
        return [_("The rules are too long for this sheet; patience rules prints them.")]
    return list(map(shown_text, paragraphs)) if game.is_shipped else paragraphs


def _entry(scene: Scene, number: int) -> list[str]:
    """Return the lines that a player's entry begins with."""
    game = scene.position.variant.game
    if scene.seed is None or not game.is_shipped:
        return [f"game: {game.name}", f"deal: {number}"]
    return [*filter(None, write_record(Scoresheet(scene.position, scene.seed)).splitlines())]
