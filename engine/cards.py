"""Cards and packs. A card is its two-letter name, rank then suit: `9H`, `TS`."""

from __future__ import annotations

from collections.abc import Iterable
from sys import intern

RANKS = "A23456789TJQK"
SUITS = "CDHS"
RED_SUITS = "DH"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))

UNKNOWN = "??"  # stands for a card that nobody has seen

# Interned, here and wherever a card is read or looked up, so that they compare by identity.
ONE_PACK = tuple(intern(rank + suit) for suit in SUITS for rank in RANKS)


def rank_after(rank: str, step: int = 1) -> str:
    """The rank so many steps up, going round from king to ace."""
    return RANKS[(RANKS.index(rank) + step) % len(RANKS)]


def is_red(card: str) -> bool:
    return card[1] in RED_SUITS


def rank_face(rank: str) -> str:
    return "10" if rank == "T" else rank


def face(card: str) -> str:
    """The card as a person sees it: `10♥`."""
    return card if card == UNKNOWN else rank_face(card[0]) + SUIT_SYMBOLS[card[1]]


def faces(cards: Iterable[str]) -> str:
    return " ".join(map(face, cards))
