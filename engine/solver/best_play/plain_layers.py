"""The search of `searches/layers.pyx` in plain Python: every legal move, as the referee lists them.

It serves for the rules that the kernel does not play, and where that is not built.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from ... import referee
from ...moves import Move
from ...referee.history import drawn_after, foundation_drawn_to
from ...referee.position import Position
from ..deadline import Deadline
from ..outcome import Limits, Shortage
from ..plain import OVERHEAD, pack, unpack
from ..plain_order import cost_of, stage_of
from ..shorten import shorten_line
from .attempt import Attempt, Task
from .counting import Counted

# A search for cards that can prove nothing ends after so many layers a card without a gain.
_IDLE_LAYERS = 2


class _Node(NamedTuple):
    packed: str
    drawn: tuple[bool, ...]
    move: Move | None = None
    parent: _Node | None = None

    def line(self) -> tuple[Move, ...]:
        moves, node = [], self
        while node.move and node.parent:
            moves.append(node.move)
            node = node.parent
        return tuple(reversed(moves))


def search(root: Counted, task: Task, limits: Limits, is_for_length: bool) -> Attempt:
    """Try to beat the task's line, from a position that is not won."""
    deadline = Deadline(limits.seconds)
    layers = _Layers(root, task, limits, is_for_length)
    shortage: Shortage | None
    try:
        shortage = layers.run()
    except MemoryError:
        shortage = "memory"
    line = layers.best.line() if layers.best else None
    if line and is_for_length and not layers.is_proved:
        line, _is_finished = shorten_line(root.position, line, deadline)
    return Attempt(line, layers.is_proved and not shortage, len(layers.seen), shortage)


class _Layers:
    def __init__(self, root: Counted, task: Task, limits: Limits, is_for_length: bool) -> None:
        self._root, self._task, self._limits = root, task, limits
        self._is_for_length, variant = is_for_length, root.position.variant
        self._deadline = Deadline(limits.seconds)
        self._first = _Node(pack(root.position), root.drawn)
        self._room = limits.memory // (OVERHEAD + len(self._first.packed) + 8 * len(root.drawn))
        self._may_return = foundation_drawn_to(variant) in variant.targets
        self.seen = {self._key(self._first)}
        self.best: _Node | None = None
        self.is_proved = True

    def _key(self, node: _Node) -> Hashable:
        """Which cards were drawn home matters only if a card can leave that foundation again."""
        if self._is_for_length or not node.drawn:
            return node.packed
        return node.packed, node.drawn if self._may_return else sum(node.drawn)

    def run(self) -> Shortage | None:
        start, to_beat, last_gain = self._root.position, self._task.to_beat, 0
        layer, idle = [self._first], _IDLE_LAYERS * len(start.variant.rules.pack)
        for depth in count(1):
            stages: defaultdict[Hashable, list[tuple[int, _Node]]] = defaultdict(list)
            for node in layer:
                position = unpack(start, node.packed)
                if self._is_for_length and depth - 1 + _moves_left(position) >= to_beat:
                    continue
                for move in referee.legal_moves(position):
                    after = referee.after(position, move)
                    child = _Node(pack(after), drawn_after(node.drawn, move, after), move, node)
                    if self._key(child) in self.seen:
                        continue
                    if shortage := self._shortage():
                        return shortage
                    self.seen.add(self._key(child))
                    if referee.is_won(after):
                        self.best = child
                        self.is_proved &= self._is_for_length
                        return None
                    gain = Counted(after, child.drawn).home - self._root.home
                    if not self._is_for_length and gain > to_beat:
                        self.best, to_beat, last_gain = child, gain, depth
                        if gain >= self._task.enough:
                            self.is_proved = True
                            return None
                    stages[stage_of(after)].append((cost_of(after), child))
                if self._deadline.has_passed():
                    return "time"
            layer = [node for rivals in stages.values() for node in self._most_hopeful(rivals)]
            if not layer or not (self._is_for_length or self.is_proved or depth < last_gain + idle):
                break
        return None

    def _most_hopeful(self, rivals: list[tuple[int, _Node]]) -> list[_Node]:
        self.is_proved &= len(rivals) <= self._task.width
        rivals.sort(key=lambda rival: rival[0])
        return [node for _cost, node in rivals[: self._task.width]]

    def _shortage(self) -> Shortage | None:
        if self._limits.positions is not None and len(self.seen) >= self._limits.positions:
            return "positions"
        return "memory" if len(self.seen) >= self._room else None


def _moves_left(position: Position) -> int:
    """Count a move for each card that must still go home, where only such a move can take it."""
    variant = position.variant
    is_one_by_one = (
        variant.leaving.is_built
        and variant.goal.fills == "foundation"
        and not foundation_drawn_to(variant)
        and all(
            route.load == "one" or set(route.targets).isdisjoint(variant.foundations)
            for route in variant.rules.routes
        )
    )
    return max(variant.cards_needed - position.cards_home() if is_one_by_one else 0, 1)
