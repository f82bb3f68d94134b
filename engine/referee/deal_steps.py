"""Carries out a step of a deal, or of a redeal."""

from __future__ import annotations

from collections.abc import Iterable

from ..rules.actions import DealStep
from .conditions import first_unmet
from .position import Position


def lay(position: Position, step: DealStep, cards: list[str]) -> list[str]:
    """Lay cards from the front of the list, and return the rest."""
    how, row = step.how, position.row(step.piles)
    if step.looks_at_cards:
        return _lay_looking(position, step, cards)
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
    if how == "take-first":
        for pile, rank in zip(row, step.ranks, strict=True):
            pile.append(cards.pop([each[0] for each in cards].index(rank)))
        return cards
    if how == "base-rank":
        return _lay_base_rank(position, step, cards)
    laid = 0
    for first in range(len(row)):
        for pile in row[first:]:
            if laid < len(cards):
                pile.append(cards[laid])
                laid += 1
    return cards[laid:]


def _lay_base_rank(position: Position, step: DealStep, cards: list[str]) -> list[str]:
    piles, kinds, rank = position.piles, position.variant.kinds, cards[0][0]
    piles[step.piles[0]].append(cards[0])
    for card in cards[1:]:
        if card[0] == rank:
            homes = [name for name in step.piles[1:] if card[1] in kinds[name].suits]
            piles[next(name for name in homes if not piles[name])].append(card)
    return [card for card in cards if card[0] != rank]


def _lay_looking(position: Position, step: DealStep, cards: list[str]) -> list[str]:
    for name in step.turns(len(cards)):
        if step.keeps_apart:
            held = [card[0] for card in position.piles[name]]
            passed = next((at for at, card in enumerate(cards) if card[0] not in held), 0)
            cards = cards[passed:] + cards[:passed]
        card = cards.pop(0)
        position.piles[(step.sends_home and _home_for(position, card, name)) or name].append(card)
    for pile in position.row(step.piles):
        pile.sort(key=lambda card: card[0] not in step.sinks)
    return cards


def _home_for(position: Position, card: str, source: str) -> str:
    """Return the first foundation that would take the card from the top of this pile, if any."""
    pile, ways = position.piles[source], position.variant.ways[source]
    homes = [name for name in position.homes_for(card) if name in ways]
    pile.append(card)
    homes = [n for n in homes if first_unmet(ways[n].checks, position, card, source, n) is None]
    pile.pop()
    return homes[0] if homes else ""


def turn_face_down(position: Position, names: Iterable[str]) -> None:
    """Leave face down the cards that the rules deal so, in those of these piles that have any."""
    for name in names:
        if name in position.unturned:
            kind, covered = position.variant.kinds[name], max(len(position.piles[name]) - 1, 0)
            position.unturned[name] = kind.highest_face_down(min(kind.face_down, covered))


def close_up(position: Position) -> None:
    """Move the tableau's piles along, so that its spaces are all at the end."""
    row, kept = position.row(position.variant.tableau), 0
    for at, pile in enumerate(row):
        if pile:
            if kept < at:
                row[kept] += pile
                pile.clear()
            kept += 1
