"""Deals as a page to print, one to a sheet.

A player's sheet has what a player may see, the rules, and lines for the moves. A revealed one is
the dealer's: it names every card, in the order for laying them out. A seed would tell a player
the hidden cards, so an entry then cites its deal by number.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ....engine.referee.variant import Variant
from ....engine.rules.piles import STOCK
from ....engine.rules.wording import rules_text
from ....engine.translation import _, clip, in_language
from ....formats.records.scoresheet import Scoresheet
from ....formats.records.writer import write_record
from ..captions import captions_of, stock_phrase
from ..svg.deck import definitions
from ..svg.fans import Fan, layout_of
from ..view import Scene
from .document import CLOSING, opening, tagged
from .laying import covered_cards, every_card
from .picture import picture

_RULED = "<i></i>" * 26  # as many lines for moves as could ever fit
_LONGEST_RULES, _MOST_PARAGRAPHS = 2600, 20  # more would crowd out the picture
_LONGEST_TITLE = 60


def deal_sheets(deals: Iterable[Scene]) -> Iterator[str]:
    """The page in pieces, each as soon as its deal has come. With no deal there is no page."""
    cards: set[str] = set()
    hints: set[str] = set()
    number = 0
    for number, view in enumerate(deals, 1):
        if number == 1:
            yield opening(_("The deals"), "sheets.css") + "\n"
        fans = [fan for fan in layout_of(view).fans if fan.pile]
        cards.update(card.name for fan in fans for card in fan.cards if card.name)
        hints.update(fan.shape.wants for fan in fans)
        yield "\n".join(['<section class="sheet">', *_sheet(view, number, fans), "</section>\n"])
    if number:
        yield f'<svg id="pack" aria-hidden="true">{definitions(cards, hints)}</svg>\n{CLOSING}'


def shown_seed(view: Scene) -> str | None:
    """Return the seed, unless it would give away cards that the game hides."""
    return view.seed if view.reveal or not view.position.variant.hiding else None


def _sheet(view: Scene, number: int, fans: list[Fan]) -> Iterator[str]:
    view = view._replace(seed=shown_seed(view))
    position, words = view.position, captions_of(view)
    # The first count is of the moves, and the stock's is in the picture.
    told = [stock_phrase(position)] if STOCK in position.piles else []
    facts = [*words.deal, *(count for count in words.counts[1:] if count not in told)]
    name = _("Deal {number}, for the dealer") if view.reveal else _("Deal {number}")
    yield "<header>{}{}{}</header>".format(
        tagged("h1", clip(words.title, _LONGEST_TITLE)),
        tagged("p", " · ".join(facts)),
        tagged("b", name.format(number=number)),
    )
    yield picture(fans)
    if view.reveal:
        yield from every_card(position)
        yield f'<div class="lines spare">{_RULED}</div>'  # for a game on paper alone
        return
    yield from covered_cards(view)
    if position.face_down():
        note = _("The face-down cards are on the dealer's sheet, which --reveal prints.")
        yield tagged("p", note)
    yield f'<div class="rules">{"".join(tagged("p", p) for p in _rules(position.variant))}</div>'
    yield _entry(view, number, any(fan.shape.is_covered for fan in fans))
    yield f'<div class="lines">{_RULED}</div>'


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
    return paragraphs


def _entry(view: Scene, number: int, has_unnamed_piles: bool) -> str:
    """Tell the player which lines an entry begins with, and how to write its moves."""
    game = view.position.variant.game
    if view.seed is not None and game.is_shipped:
        lines = write_record(Scoresheet(view.position, view.seed)).splitlines()
    else:
        lines = [f"game: {game.name}", f"deal: {number}"]
    how = _("Your entry is these lines, with your name, and then your moves.")
    if has_unnamed_piles:
        how += " " + _(
            "Covered piles are not named here, so write moves by cards: a card and the card that "
            "it is played on, as 5S-8H, or a card and a pile, as KS-f."
        )
    else:
        how += " " + _("A move names two piles, as t1-t2, or a card and a pile, as 7H-f.")
    tags = "".join(tagged("span", line) for line in [*filter(None, lines), "player:"])
    return f'<div>{tagged("p", how)}<div class="entry">{tags}</div></div>'
