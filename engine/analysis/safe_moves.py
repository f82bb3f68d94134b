"""Moves that cannot lose anything, by the proofs that the search uses. None reads a hidden card."""

from __future__ import annotations

from functools import lru_cache

from ..moves import Move
from ..referee import card_moves
from ..referee.position import Position
from ..referee.unknown import waiting
from ..referee.variant import Variant
from ..rules.piles import STOCK
from ..solver.proofs.prunings import Phase, Pruning, Prunings, prunings_of
from ..solver.tables import CODES, Tables, bits, codes_from, members, tables_of
from ..solver.tables.constants import Collect


@lru_cache(maxsize=16)
def _proofs(variant: Variant) -> tuple[Tables, Prunings] | None:
    try:
        tables = tables_of(variant)
    except NotImplementedError:
        return None
    return tables, prunings_of(tables, Pruning.SAFE_HOME | Pruning.ANY_MOVE)


def has_safe_moves(variant: Variant) -> bool:
    """Whether these rules ever make a move safe."""
    if not (proofs := _proofs(variant)):
        return False
    prunings = proofs[1]
    never_ends = variant.redeals is None and not prunings.by_stock  # so no last phase comes
    phases = prunings.phases[:1] if never_ends else prunings.phases
    return any(each.safe_sources or each.any_move for each in phases)


def safe_move(position: Position) -> Move | None:
    """Return a move that takes a card off and leaves the game as winnable as it was, if any."""
    proofs = _proofs(position.variant)
    if not proofs or waiting(position):
        return None
    tables, prunings = proofs
    phase = _phase(position, tables, prunings)
    if phase.any_move:
        return next(card_moves(position), None)
    sources = _sources(position, tables, prunings, phase)
    homes = position.variant.foundations
    moves = [move for move in card_moves(position, sources) if move.target in homes]
    if not moves or tables.collect == Collect.PAIRS:
        return next(iter(moves), None)
    codes = codes_from(position.base_rank(), tables.ranks) if tables.from_base else CODES
    safe = _safe_cards(position, tables, prunings, codes)
    return next((move for move in moves if safe >> codes[move.card] & 1), None)


def _phase(position: Position, tables: Tables, prunings: Prunings) -> Phase:
    if prunings.by_stock:
        return prunings.phases[not position.piles[STOCK]]
    return prunings.phases[position.redeals_left == 0 and not tables.ordered_stock]


def _sources(position: Position, tables: Tables, prunings: Prunings, phase: Phase) -> list[str]:
    """Return the piles that a safe move may come from.

    While a reserve fills spaces, no safe move may change what it will fill.
    """
    piles, tableau = position.piles, position.variant.tableau
    names = [tables.names[number] for number in members(phase.safe_sources)]
    if prunings.refiller < 0 or not piles[reserve := tables.names[prunings.refiller]]:
        return names
    if not all(position.row(tableau)):
        return []
    return [n for n in names if n != reserve and not (n in tableau and len(piles[n]) == 1)]


def _safe_cards(
    position: Position, tables: Tables, prunings: Prunings, codes: dict[str, int]
) -> int:
    """Return, as bits, the cards that can safely go home: the set S of `proofs.safe_home`."""
    ready = out = 0
    for homes in filter(None, prunings.suit_homes):
        lowest = min(
            (tables.names[at] for at in members(homes)), key=lambda n: len(position.piles[n])
        )
        ready |= bits(codes[card] for card in position.next_for(lowest))
        suit = position.variant.kinds[lowest].suits
        lacking = {rank + suit for rank in tables.ranks}.difference(position.piles[lowest])
        out |= bits(codes[card] for card in lacking)
    if prunings.in_groups:
        return bits(card for card in members(ready) if not prunings.dependants[card] & out)
    while needed := bits(
        card for card in members(ready) if prunings.dependants[card] & out & ~ready
    ):
        ready &= ~needed
    return ready
