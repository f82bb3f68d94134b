"""Sampled worlds that change as little as they can from one position of a game to the next.

If each position had samples of its own, most of the difference between two would be noise.
"""

from __future__ import annotations

from collections import Counter
from random import Random

from ....cards import UNKNOWN
from ....referee.position import Position
from ....unseen.views import unseen_cards

_Place = tuple[str, int]  # a pile, and a depth in it
_Card = tuple[str, int]  # with its number among its twins

# Where each unseen card lies, in the order in which `filled` takes them.
Arrangement = dict[_Place, _Card]


class Unseen:
    """The unknown places of a view, and the cards that lie in them."""

    def __init__(self, view: Position) -> None:
        self.places = [
            (name, depth)
            for name, pile in view.piles.items()
            for depth, card in enumerate(pile)
            if card == UNKNOWN
        ]
        counts = Counter(unseen_cards(view))
        self.cards = {(card, twin) for card, count in counts.items() for twin in range(count)}

    def shuffled(self, random: Random) -> Arrangement:
        cards = sorted(sorted(self.cards), key=lambda _: random.random())
        return dict(zip(self.places, cards, strict=True))

    def carried(self, earlier: Arrangement) -> Arrangement:
        """A card that has shown since changes places with the one sampled where it showed.

        No card is favoured, so the result is as evenly random as the earlier arrangement was.
        """
        unseen = {place: card for place, card in earlier.items() if card in self.cards}
        kept = {place: unseen.pop(place, None) for place in self.places}
        spare = iter(unseen.values())
        return {place: card or next(spare) for place, card in kept.items()}


def cards_of(arrangement: Arrangement) -> tuple[str, ...]:
    return tuple(card for card, _twin in arrangement.values())
