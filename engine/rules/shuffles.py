"""The order that a redeal shuffles its cards into. Records rely on it: it may never change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from ..cards import UNKNOWN

KEY_DIGITS = 16


class Shuffles:
    """This decides the redeals of one game, which are numbered from 1. It is never changed.

    Without a key, as in a view, the order of a redeal is unknown unless its cards are named.
    """

    def __init__(self, key: str = "", named: Mapping[int, Sequence[str]] | None = None) -> None:
        self.key = key
        self.named = named or {}  # by a redeal's number, its cards in the order that they are dealt

    def naming(self, named: Mapping[int, Sequence[str]]) -> Shuffles:
        return Shuffles(self.key, {**self.named, **named})

    def ordered(self, cards: Sequence[str], number: int) -> list[str]:
        """Return the cards that a redeal has gathered, in the order in which it deals them."""
        if not self.key:
            return list(self.named.get(number) or [UNKNOWN] * len(cards))
        return [card for card, _copy in self.sorted_copies(cards, number)]

    def sorted_copies(self, cards: Iterable[str], number: int) -> list[tuple[str, int]]:
        """Give each card with its number among its twins. Fewer cards keep the order of more."""
        places = {copy: at for at, copy in enumerate(_copies(self.named.get(number, ())))}

        def sort_key(copy: tuple[str, int]) -> tuple[int, bytes]:
            text = f"{self.key} {number} {copy[0]} {copy[1]}"
            return places.get(copy, len(places)), sha256(text.encode()).digest()

        return sorted(_copies(cards), key=sort_key)


NO_KEY = Shuffles()


def _copies(cards: Iterable[str]) -> list[tuple[str, int]]:
    counts: Counter[str] = Counter()
    found = []
    for card in cards:
        counts[card] += 1
        found.append((card, counts[card]))
    return found


def key_from(text: str) -> str:
    """Return a key, whose digits are decimal so that any keyboard can type it."""
    return str(int.from_bytes(sha256(text.encode()).digest()))[-KEY_DIGITS:]


def key_of_start(piles: Mapping[str, Sequence[str]]) -> str:
    """Return the key of a game that starts from these piles."""
    return key_from(
        " ".join(f"{name}:{''.join(piles[name])}" for name in sorted(piles) if piles[name])
    )
