"""The cards of a pile as text, with the short ways to give them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, groupby

from ...engine.cards import UNKNOWN
from ...engine.dealing.contents import fixed_first_card
from ...engine.errors import DealError
from ...engine.moves import DRAW
from ...engine.referee.variant import Variant
from ...engine.rules.piles import STOCK
from ...engine.translation import _
from ..errors import NotationError
from .cards import read_card

REST = "unknown"  # in the stock: every card that is not placed elsewhere
# This word stands for the cards named nowhere else, on a foundation whose order does not matter.
GONE = "rest"
SEEN = "+"  # before a face-down card that the player has seen

_IN_RUSSIAN = dict.fromkeys(("неизвестна", "неизвестно", "неизвестны"), REST)
_IN_RUSSIAN |= dict.fromkeys(("остальные", "остальное"), GONE)

_UNKNOWN_CARDS = r"\?\?(?:[*xх×]([0-9]{1,3}))?"


def read_pile_word(word: str, tag: str) -> list[str]:
    meaning = _IN_RUSSIAN.get(word.lower(), word.lower())
    if meaning == REST and tag != "pack":
        if tag not in ("stock", STOCK):
            raise NotationError(_("only the stock can be unknown; write ?? for each unknown card"))
        return [REST]
    if meaning == GONE and tag != "pack":
        return [GONE]
    if not word.startswith("?"):
        return [read_card(word)]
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
    """Replace the stock's `REST` with an unknown card for each one that no pile holds."""
    at = stock.index(REST)
    left = len(variant.rules.pack) - sum(map(len, piles)) + 1
    return [*stock[:at], *[UNKNOWN] * left, *stock[at + 1 :]]


def with_those_gone(variant: Variant, name: str, piles: Mapping[str, list[str]]) -> list[str]:
    """Return the pile that begins with `GONE`, with the cards that no pile names in its place."""
    pile, cards = piles[name], Counter(chain(*piles.values()))
    if name not in variant.heaps or pile[0] != GONE or cards[GONE] > 1:
        reason = _("rest stands only first on a foundation whose order does not matter, as Golf's")
        raise DealError(reason, name)
    if cards[UNKNOWN] or cards[REST]:
        reason = _("rest cannot be worked out beside unknown cards; list those of {pile}")
        raise DealError(reason.format(pile=name), name)
    if len(pile) == 1 and variant.leaving.is_built:
        raise DealError(_("name the top card of {pile} after rest").format(pile=name), name)
    gone = list((Counter(variant.rules.pack) - cards).elements())
    first = fixed_first_card(variant, name)
    starts = variant.kinds[name].first if variant.leaving.is_built else ""
    return [*sorted(gone, key=lambda card: (card != first, card[0] not in starts)), *pile[1:]]


def up_to(variant: Variant, name: str, top: str) -> list[str]:
    """Fill in a foundation from its top card, if it builds in suit from a fixed rank.

    A full suit may be given by either end.
    """
    if suits := variant.leaving.full_suits.values():
        return next((suit.copy() for suit in suits if top in (suit[0], suit[-1])), [top])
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
