"""The plain search: every legal move, as the referee lists them, and no pruning of moves.

It serves where the kernel is not built, and it is the oracle that the tests hold the kernel to.
"""

from __future__ import annotations

from collections import Counter
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from .. import referee
from ..cards import RANKS
from ..moves import Move
from ..referee.position import Position
from ..rules.piles import STOCK, WASTE, followers
from .deadline import Deadline
from .outcome import Finding, Limits, Shortage

# What a position costs beyond its cards' names: a node, a move, and slots in a set and a heap.
_OVERHEAD = 560
_GRAIN = 8  # the cards home that make a stage
_CROWDING = 4  # the cost of each doubling of the positions that look alike
_UNLIKELY = 100  # the cost of turning to the moves that are seldom of use
_TURNS = 8  # the positions taken from a stage before going on to the next


class _Node(NamedTuple):
    """Ordered by cost, and among equals the newest first."""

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
    root = _Node(0, 0, _pack(start), None, None)
    seen = {root.packed}
    room = limits.memory // (_OVERHEAD + len(root.packed))
    crowds: Counter[tuple[tuple[int, int], int]] = Counter()
    queues = {_stage(start): [root]}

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
            position = _unpack(start, node.packed)
            moves = referee.legal_moves(position)
            if not node.again and (likely := _likely(position, moves)) != moves:
                heappush(queues[stage], node._replace(cost=node.cost + _UNLIKELY, again=True))
                moves = likely
            if not queues[stage]:
                del queues[stage]
            for move in moves:
                after = position.copy()
                referee.make(after, move)
                if (packed := _pack(after)) in seen:
                    continue
                if short := shortage():
                    return Finding("unknown", (), len(seen), short)
                seen.add(packed)
                cost = _cost(after)
                # Else the shufflings of one good position, which cost the same, take every turn.
                crowds[_stage(after), cost] += 1
                cost += _CROWDING * crowds[_stage(after), cost].bit_length()
                child = _Node(cost, -len(seen), packed, move, node)
                if referee.is_won(after):
                    return Finding("winnable", _line_to(child), len(seen))
                heappush(queues.setdefault(_stage(after), []), child)
            if queues and deadline.has_passed():  # near its end, a search meets nothing new
                return Finding("unknown", (), len(seen), "time")
    except MemoryError:
        queues.clear()
        return Finding("unknown", (), len(seen), "memory")
    return Finding("unwinnable", (), len(seen))


def _likely(position: Position, moves: list[Move]) -> list[Move]:
    """A move home if there is one, with any action; or else all that break up no run."""
    homes = position.variant.foundations
    home = [move for move in moves if move.target in homes and move.source not in homes]
    if home:
        return [*home[:2], *(move for move in moves if move.action)]
    return [move for move in moves if move.action or not _undoes(position, move)]


def _undoes(position: Position, move: Move) -> bool:
    pile, roles = position.piles[move.source], position.variant.roles
    if roles[move.source] == "foundation":
        return True
    if not roles[move.source] == roles[move.target] == "tableau":
        return False
    place = position.depth_of(move.card, move.source)
    if not place:
        return not position.piles[move.target]
    return (
        place > position.unturned.get(move.source, 0)
        and move.source in position.variant.run_builds
        and move.card in position.variant.run_builds[move.source][pile[place - 1]]
        and not position.homes_for(pile[place - 1])
    )


def _line_to(node: _Node) -> tuple[Move, ...]:
    moves = []
    while node.move and node.parent:
        moves.append(node.move)
        node = node.parent
    return tuple(reversed(moves))


def _pack(position: Position) -> str:
    counts = (position.redeals_left or 0, int(position.ended), *position.unturned.values())
    piles = position.piles
    if WASTE in piles and WASTE not in position.variant.targets and STOCK not in piles:
        # No move takes a card from such a waste, and no action can, so no rule reads its order.
        piles = {**piles, WASTE: sorted(piles[WASTE])}
    return "/".join([*map("".join, piles.values()), " ".join(map(str, counts))])


def _unpack(start: Position, packed: str) -> Position:
    *piles, counts = packed.split("/")
    redeals, ended, *unturned = map(int, counts.split())
    position = Position(start.variant)
    for name, cards in zip(start.piles, piles, strict=True):
        position.piles[name] = [cards[at : at + 2] for at in range(0, len(cards), 2)]
    position.unturned = dict(zip(start.unturned, unturned, strict=True))
    position.redeals_left = None if start.redeals_left is None else redeals
    position.ended = bool(ended)
    return position


def _stage(position: Position) -> tuple[int, int]:
    """How far the game has gone: by its redeals, and its stock or else the cards home."""
    stock = position.piles.get(STOCK)
    if stock and position.redeals_left is not None:
        return -position.redeals_left, -len(stock)
    return -(position.redeals_left or 0), position.cards_home() // _GRAIN


def _cost(position: Position) -> int:
    """Lower is more hopeful: few cards out, in runs, in order, and the next ones near the top."""
    variant = position.variant
    cost = 12 * sum(position.unturned.values()) - 10 * position.cards_home()
    wanted = {card for name in variant.foundations for card in position.next_for(name)}
    first = next((pile[0][0] for pile in position.row(variant.foundations) if pile), RANKS[0])
    order = RANKS[RANKS.index(first) :] + RANKS
    for name, pile in position.piles.items():
        kind = variant.kinds[name]
        if not pile or kind.role in ("foundation", "stock"):
            continue
        if kind.role != "tableau":
            cost += (4 if name == WASTE else 10) * len(pile)
            continue
        builds = followers(kind.build if kind.build and kind.build.steps else None)
        cost += 8 + 4 * sum(upper not in builds[lower] for lower, upper in pairwise(pile))
        lowest = len(RANKS)
        for above, card in zip(range(len(pile) - 1, -1, -1), pile, strict=True):
            rank = order.index(card[0])
            cost += 3 * (rank > lowest) + 2 * above * (card in wanted)
            lowest = min(lowest, rank)
    return cost
