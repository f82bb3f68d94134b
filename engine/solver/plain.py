"""The plain search: every legal move, as the referee lists them, and no pruning at all.

It serves where the kernel is not built, and it is the oracle that the tests hold the kernel to.
"""

from __future__ import annotations

from heapq import heappop, heappush
from time import monotonic
from typing import NamedTuple

from .. import referee
from ..cards import RANKS
from ..moves import Move
from ..piles import FOUNDATION, STOCK, TABLEAU, WASTE
from ..position import Position
from .outcome import Finding, Limits, Shortage

# What a position costs beyond its cards' names: a node, a move, and slots in a set and a heap.
_OVERHEAD = 560


class _Node(NamedTuple):
    """Ordered by cost, and among equals the newest first."""

    cost: int
    age: int
    packed: str
    move: Move | None
    parent: _Node | None


def search(start: Position, limits: Limits) -> Finding:
    """Keep a best-first queue for each stage of the game, and take from each in turn."""
    if referee.is_won(start):
        return Finding("winnable", (), 0)
    deadline = None if limits.seconds is None else monotonic() + limits.seconds
    root = _Node(0, 0, _pack(start), None, None)
    seen = {root.packed}
    room = limits.memory // (_OVERHEAD + len(root.packed))
    queues = {_stage(start): [root]}

    def shortage() -> Shortage | None:
        if limits.positions is not None and len(seen) >= limits.positions:
            return "positions"
        if deadline is not None and monotonic() >= deadline:
            return "time"
        return "memory" if len(seen) >= room else None

    stage = min(queues)
    try:
        while queues:
            stage = min((later for later in queues if later > stage), default=min(queues))
            node = heappop(queues[stage])
            if not queues[stage]:
                del queues[stage]
            position = _unpack(start, node.packed)
            for move in referee.legal_moves(position):
                after = position.copy()
                referee.make(after, move)
                if (packed := _pack(after)) in seen:
                    continue
                if short := shortage():
                    return Finding("unknown", (), len(seen), short)
                seen.add(packed)
                child = _Node(_cost(after), -len(seen), packed, move, node)
                if referee.is_won(after):
                    return Finding("winnable", _line_to(child), len(seen))
                heappush(queues.setdefault(_stage(after), []), child)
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


def _pack(position: Position) -> str:
    counts = (position.redeals_left or 0, int(position.paired), *position.unturned.values())
    return "/".join([*map("".join, position.piles.values()), " ".join(map(str, counts))])


def _unpack(start: Position, packed: str) -> Position:
    *piles, counts = packed.split("/")
    redeals, paired, *unturned = map(int, counts.split())
    position = Position(start.variant)
    for name, cards in zip(start.piles, piles, strict=True):
        position.piles[name] = [cards[at : at + 2] for at in range(0, len(cards), 2)]
    position.unturned = dict(zip(start.unturned, unturned, strict=True))
    position.redeals_left = None if start.redeals_left is None else redeals
    position.paired = bool(paired)
    return position


def _stage(position: Position) -> tuple[int, int]:
    """How far the game has gone: by its redeals and its stock, or else by the cards home."""
    if position.redeals_left is None or not position.variant.rules.draw:
        return -(position.redeals_left or 0), position.cards_home() // 2
    return -position.redeals_left, -len(position.piles[STOCK])


def _cost(position: Position) -> int:
    """Lower is more hopeful: few cards out, few that cover an earlier one, and room to move."""
    cost = 3 * sum(position.unturned.values()) - 4 * position.cards_home()
    first = next((pile[0][0] for pile in position.row(FOUNDATION) if pile), RANKS[0])
    order = RANKS[RANKS.index(first) :] + RANKS
    for name, pile in position.piles.items():
        if not pile or name[0] in (FOUNDATION, STOCK):
            continue
        cost += 2 * len(pile) if name == WASTE else 2
        lowest = len(RANKS)
        for card in pile if name[0] == TABLEAU else ():
            rank = order.index(card[0])
            cost += 2 * (rank > lowest)
            lowest = min(lowest, rank)
    return cost
