"""A form to fill in from real cards: a position, with its instructions in comments."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import wrap

from ...engine.cards import SUITS
from ...engine.dealing.start import from_pack
from ...engine.referee.position import Position
from ...engine.referee.variant import Variant
from ...engine.rules.building import BaseRank
from ...engine.rules.piles import STOCK, Piles
from .writer import WIDTH, options_text

_OPENING = (
    "Write down the cards as they lay before your first move: after each pile's name, its cards "
    "from the bottom one to the top one, with spaces between. A card is its rank (A 2 3 4 5 6 7 8 "
    "9 10 J Q K), then its suit (C D H S), such as 10H. `patience rules {game}` shows which pile "
    "is which.",
    "If you noted the order of the whole shuffled pack instead, replace the piles with one line "
    "that starts with `pack:` and lists it, the first card dealt first.",
)
_CLOSING = (
    "Write your moves below, such as t1-f or 9H-10H. Then run `patience verify` on this file: it "
    "names any card that is missing or doubled."
)


def blank_form(variant: Variant) -> str:
    sample = from_pack(variant, variant.rules.pack)
    lines = [f"game: {variant.game.name}"]
    if variant.changed_options:
        lines.append(f"rules: {options_text(variant)}")
    for paragraph in _OPENING:
        lines += _comment(paragraph.format(game=variant.game.name))
    for kind in variant.rules.piles:
        lines += _section(sample, kind)
    return "\n".join([*lines, "#", *_comment(_CLOSING)]) + "\n"


def _comment(text: str) -> list[str]:
    return wrap(text, WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def _section(sample: Position, kind: Piles) -> Iterator[str]:
    sizes = [len(sample.piles[name]) for name in kind.names]
    if not any(sizes):
        return
    names = kind.names
    if kind.dealt_first_card:
        advice = "these are the same in every deal"
    elif isinstance(kind.start, BaseRank):
        advice, names = "the base card alone, on its suit's pile (C D H S)", names[: len(SUITS)]
    elif kind.letter == STOCK:
        advice, names = f"{sizes[0]} cards, the first one drawn first", ("stock",)
    elif len(set(sizes)) > 1:
        advice = ", ".join(map(str, sizes)) + " cards"
    else:
        advice = ("one card" if sizes[0] == 1 else f"{sizes[0]} cards") + " each" * (len(sizes) > 1)
    if kind.facing == "turned":
        advice += "; write each face-down card in angle brackets, as <7H>"
    yield "#"
    yield from _comment(f"The {kind.title}: {advice}.")
    for name in names:
        yield " ".join([f"{name}:", *(sample.piles[name] if kind.dealt_first_card else ())])
