"""The plain search: every legal move, as the referee lists them, and no pruning of moves.

It serves where the kernel is not built, and it is the oracle that the tests hold the kernel to.
"""

from __future__ import annotations

from collections import Counter
from heapq import heappop, heappush
from typing import NamedTuple

from .. import referee
from ..moves import Move
from ..referee.position import Position
from ..referee.variant import Variant
from ..rules.piles import STOCK, WASTE
from .deadline import Deadline
from .outcome import Finding, Limits, Shortage
from .plain_order import cost_of, likely_moves, stage_of

# A position takes this many bytes beside its cards' names: a node, a move, and a slot each in a set
# and a heap.
OVERHEAD = 560
_CROWDING = 4  # the cost of each doubling of the positions that look alike
_UNLIKELY = 100  # the cost of turning to the moves that are seldom of use
_TURNS = 8  # the positions taken from a stage before going on to the next


class _Node(NamedTuple):
    """A queued position. Nodes are ordered by cost, and among equal costs the newest is first."""

    cost: int
    age: int
    packed: str
    move: Move | None
    parent: _Node | None
    again: bool = False  # its likely moves have been tried, and the rest are next


def search(start: Position, limits: Limits) -> Finding:
    """Keep a best-first queue for each stage of the game, and take from each in turn."""
    if referee.is_won(start):
        return Finding("winnable", (), 0)
    deadline = Deadline(limits.seconds)
    root = _Node(0, 0, pack(start), None, None)
    seen = {root.packed}
    room = limits.memory // (OVERHEAD + len(root.packed))
    crowds: Counter[tuple[tuple[int, int], int]] = Counter()
    queues = {stage_of(start): [root]}

    def shortage() -> Shortage | None:
        if limits.positions is not None and len(seen) >= limits.positions:
            return "positions"
        if deadline.has_passed():
            return "time"
        return "memory" if len(seen) >= room else None

    stage, turns = min(queues), 0
    try:
        while queues:
            if not turns or stage not in queues:
                stage = min((later for later in queues if later > stage), default=min(queues))
                turns = _TURNS
            turns -= 1
            node = heappop(queues[stage])
            position = unpack(start, node.packed)
            moves = referee.legal_moves(position)
            if not node.again and (likely := likely_moves(position, moves)) != moves:
                heappush(queues[stage], node._replace(cost=node.cost + _UNLIKELY, again=True))
                moves = likely
            if not queues[stage]:
                del queues[stage]
            for move in moves:
                after = position.copy()
                referee.make(after, move)
                if (packed := pack(after)) in seen:
                    continue
                if short := shortage():
                    return Finding("unknown", (), len(seen), short)
                seen.add(packed)
                cost = cost_of(after)
                # Without this, rearrangements of one good position would take every turn.
                crowds[stage_of(after), cost] += 1
                cost += _CROWDING * crowds[stage_of(after), cost].bit_length()
                child = _Node(cost, -len(seen), packed, move, node)
                if referee.is_won(after):
                    return Finding("winnable", _line_to(child), len(seen))
                heappush(queues.setdefault(stage_of(after), []), child)
            if queues and deadline.has_passed():  # near its end, a search meets nothing new
                return Finding("unknown", (), len(seen), "time")
    except MemoryError:
        queues.clear()
        return Finding("unknown", (), len(seen), "memory")
    return Finding("unwinnable", (), len(seen))


def _line_to(node: _Node) -> tuple[Move, ...]:
    moves = []
    while node.move and node.parent:
        moves.append(node.move)
        node = node.parent
    return tuple(reversed(moves))


def pack(position: Position) -> str:
    """Write a position as short text, which leaves out the orders that no rule reads."""
    counts = (position.redeals_left or 0, int(position.ended), *position.unturned.values())
    piles = position.piles
    if WASTE in piles and STOCK not in piles and not _gives_cards(position.variant, WASTE):
        # No move takes a card from such a waste, and no action can, so no rule reads its order.
        piles = {**piles, WASTE: sorted(piles[WASTE])}
    leaving, sources = position.variant.leaving, position.variant.targets
    for name in leaving.homes if leaving.is_chosen else leaving.heaps:
        if name not in sources:  # no card leaves it again, so most of its order cannot matter
            pile, kept = piles[name], int(leaving.is_built)  # a first card may set the base rank
            piles = {**piles, name: pile[:kept] + leaving.in_standard_order(pile[kept:])}
    return "/".join([*map("".join, piles.values()), " ".join(map(str, counts))])


def _gives_cards(variant: Variant, name: str) -> bool:
    return name in variant.targets or any(name in route.refill for route in variant.rules.routes)


def unpack(start: Position, packed: str) -> Position:
    *piles, counts = packed.split("/")
    redeals, ended, *unturned = map(int, counts.split())
    position = Position(start.variant)
    for name, cards in zip(start.piles, piles, strict=True):
        position.piles[name] = [cards[at : at + 2] for at in range(0, len(cards), 2)]
    position.unturned = dict(zip(start.unturned, unturned, strict=True))
    position.redeals_left = None if start.redeals_left is None else redeals
    position.ended, position.shuffles = bool(ended), start.shuffles
    return position
