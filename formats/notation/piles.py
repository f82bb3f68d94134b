"""The cards of a pile as text, with the short ways to give them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby

from ...engine.cards import UNKNOWN
from ...engine.moves import DRAW
from ...engine.referee.variant import Variant
from ...engine.rules.piles import STOCK
from ...engine.translation import _
from ..errors import NotationError
from .cards import read_card

REST = "unknown"  # in the stock: every card that is not placed elsewhere

_UNKNOWN_CARDS = r"\?\?(?:[*x×]([0-9]{1,3}))?"


def read_pile_word(word: str, tag: str) -> list[str]:
    if word.lower() == REST and tag != "pack":
        if tag not in ("stock", STOCK):
            raise NotationError(_("only the stock can be unknown; write ?? for each unknown card"))
        return [REST]
    if not word.startswith("?"):
        return [read_card(word)]
    if tag == "pack":
        raise NotationError(_("a pack lists every card; with unknown ones, give the piles instead"))
    match = re.fullmatch(_UNKNOWN_CARDS, word)
    if not match or not (count := int(match[1] or 1)):
        raise NotationError(_("an unknown card is written ??, and five of them ??*5"))
    return [UNKNOWN] * count


def pile_text(cards: list[str]) -> str:
    words = []
    for card, same in groupby(cards):
        count = len(list(same))
        words += [f"{card}*{count}"] if card == UNKNOWN and count > 1 else [card] * count
    return " ".join(words)


def with_the_rest(stock: list[str], variant: Variant, piles: Iterable[list[str]]) -> list[str]:
    """The stock, with as many unknown cards for its `REST` as the piles, itself one, leave over."""
    at = stock.index(REST)
    left = len(variant.rules.pack) - sum(map(len, piles)) + 1
    return [*stock[:at], *[UNKNOWN] * left, *stock[at + 1 :]]


def up_to(variant: Variant, name: str, top: str) -> list[str]:
    """A whole foundation from its top card, if it builds in suit from a fixed rank."""
    kind, draw = variant.kinds[name], variant.actions.get(DRAW.action)
    build = kind.build
    if (
        not build
        or (kind.start, len(kind.first), build.match, len(build.steps)) != ("fixed", 1, "suit", 1)
        or kind.capacity > len(build.ranks)
        or (draw and draw.pile == name)
        or top[1] not in kind.suits
    ):
        return [top]
    cards = [
        build.rank_after(kind.first, build.steps[0] * n) + top[1] for n in range(kind.capacity)
    ]
    return cards[: cards.index(top) + 1] if top in cards else [top]
