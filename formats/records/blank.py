"""A form to fill in from real cards: a position, with its instructions in comments."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap

from ...engine.cards import UNKNOWN
from ...engine.dealing.contents import fixed_first_card
from ...engine.dealing.start import sample_deal
from ...engine.referee.position import Position
from ...engine.referee.variant import Variant
from ...engine.rules.phrases import all_of_piles, title_of
from ...engine.rules.piles import Pile
from ...engine.translation import speaking
from ...engine.unseen.views import first_view
from ..notation.piles import REST, pile_text
from .own_rules import carried_lines
from .text.tags import FORMAT
from .writer import WIDTH, options_text

_OPENING = (
    "Write down the cards as they lay before your first move: after each pile's name, its cards "
    "from the bottom one to the top one, with spaces between. A card is its rank (A 2 3 4 5 6 7 8 "
    "9 10 J Q K), then its suit (C D H S), such as 10H. `patience rules {game}` shows which pile "
    "is which.",
    "If you noted the order of the whole shuffled pack instead, replace the piles with one line "
    "that starts with `pack:` and lists it, the first card dealt first.",
)
_UNKNOWN = (
    "You need not look at a card that lies face down: write ?? for it, or ??*5 for five. Then name "
    "each card after the move that turns it up, as in {move} +7C; or run `patience play` on this "
    "file, which asks for them."
)
_CLOSING = (
    "Write your moves below, such as t1-f or 9H-10H. Then run `patience verify` on this file: it "
    "names any card that is missing or doubled."
)


def blank_form(variant: Variant) -> str:
    sample = sample_deal(variant)
    lines = [f"game: {variant.game.name}"]
    if not variant.game.is_shipped:
        lines += [f"format: {FORMAT}", *carried_lines(variant.game)]
    if variant.changed_options:
        lines.append(f"rules: {options_text(variant)}")
    for paragraph in _OPENING:
        lines += _comment(
            paragraph.format(game=variant.game.name if variant.game.is_shipped else "FILE.toml")
        )
    if sample.face_down():
        lines += _comment(_UNKNOWN.format(move="draw" if "draw" in variant.actions else "t1-f"))
    with speaking(None):  # the rest of the form is English
        for _like, row in groupby(variant.rules.piles, _likeness):
            lines += _section(sample, list(row))
    return "\n".join([*lines, "#", *_comment(_CLOSING)]) + "\n"


def _comment(text: str) -> list[str]:
    return wrap(text, WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def _likeness(pile: Pile) -> object:
    return pile.name[0], pile.title, pile.build, pile.facing.replace("uncovered", "up")


def _section(sample: Position, row: list[Pile]) -> Iterator[str]:
    kind, names = row[0], [pile.name for pile in row]
    sizes = [len(sample.piles[name]) for name in names]
    if not any(sizes):
        return
    is_fixed = all(fixed_first_card(sample.variant, name) for name in names)
    if is_fixed:
        advice = "these are the same in every deal"
    elif kind.start == "base":
        by_suit = {pile.suits: pile.name for pile in reversed(row)}
        names = [name for name in names if name in by_suit.values()]
        suits = " ".join(sample.variant.kinds[name].suits for name in names)
        advice = "the base card alone" + f", on its suit's pile ({suits})" * (len(names) > 1)
    elif kind.role == "stock":
        advice, names = f"{sizes[0]} cards, the first one drawn first", ["stock"]
        advice += "; or, if you have not seen them, "
        advice += "the top card and then " * (kind.facing == "top") + f"the word {REST}"
    elif len(set(sizes)) > 1:
        advice = ", ".join(map(str, sizes)) + " cards"
    else:
        advice = ("one card" if sizes[0] == 1 else f"{sizes[0]} cards") + " each" * (len(sizes) > 1)
    if any(pile.covered_by for pile in row):
        advice += ", row by row from the farthest, and each row from the left"
    if covered := [pile.name for pile in row if pile.facing == "uncovered"]:
        advice += f". Those of {all_of_piles(covered)} lie face down, and may be written {UNKNOWN}"
    if kind.facing == "turned":
        advice += "; write each face-down card in angle brackets, as <7H>"
    hiding = [name for name in names if kind.role != "stock" and sample.hidden(name)]
    if hiding and not covered:
        cards = pile_text(first_view(sample).piles[hiding[-1]])
        advice += f". With those face down unknown, {hiding[-1]} might be `{cards}`"
    yield "#"
    yield from _comment(f"The {title_of(kind)}: {advice}.")
    for name in names:
        yield " ".join([f"{name}:", *(sample.piles[name] if is_fixed else ())])
