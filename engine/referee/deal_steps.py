"""Carries out a step of a deal, or of a redeal."""

from __future__ import annotations

from ..rules.actions import DealStep
from .position import Position


def lay(position: Position, step: DealStep, cards: list[str]) -> list[str]:
    """Lay cards from the front of the list, and return the rest."""
    how, row = step.how, position.row(step.piles)
    if how == "rounds":
        dealt = cards[: step.cards]
        for place, pile in enumerate(row):
            pile += dealt[place :: len(row)]
        return cards[len(dealt) :]
    if how == "packets":
        laid, size = 0, step.cards
        for pile in row:
            pile += cards[laid : laid + size]
            laid += size
        return cards[laid:]
    if how == "take-out":
        for pile, card in zip(row, step.taken, strict=True):
            pile.append(cards.pop(cards.index(card)))
        return cards
    if how == "base-card":
        kinds = position.variant.kinds
        homes = [name for name in step.piles if cards[0][1] in kinds[name].suits]
        position.piles[homes[0]].append(cards[0])
        return cards[1:]
    hand = iter(cards)
    for first in range(len(row)):
        for pile in row[first:]:
            pile.append(next(hand))
    return list(hand)
