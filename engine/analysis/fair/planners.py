"""Where the fair player's plans come from: the kernel's search, or else the simple player."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING

from ...cards import UNKNOWN
from ...moves import Move
from ...referee import is_won, legal_moves, objection
from ...referee.position import Position
from ...referee.variant import Variant
from ...solver.networks import read_network, style_for
from ...solver.outcome import Reach
from ...unseen.views import filled, make_seen, unseen_cards
from ..budget import Budget
from ..simple_player import choose

if TYPE_CHECKING:
    from ...solver.kernel.core import FairKernel

_MOST_MOVES = 500
_PLAIN_PROOF = 1000  # positions
_PROOF = Reach(positions=0, margin=0, ending=0, most_positions=100_000)


class Planner:
    """Follows the simple player. Until a card shows, any cards will do for the unseen ones."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def line(self, view: Position) -> tuple[Move, ...]:
        """Moves up to the first that shows a card, or wins; failing that, some that go home."""
        view, world = view.copy(), filled(view, unseen_cards(view))
        shifted: set[Hashable] = set()
        met = {view.key()}
        line: list[Move] = []
        kept = 0
        while len(line) < _MOST_MOVES and (move := choose(world, shifted)):
            if not _is_surely_legal(view, move):
                break
            self._budget.positions += 1
            line.append(move)
            if make_seen(view, world, move) or is_won(world):
                return tuple(line)
            if move.target in view.variant.foundations:
                kept = len(line)
            if view.key() in met:
                break
            met.add(view.key())
        return tuple(line[:kept])

    def is_dead_end(self, view: Position) -> bool:
        """Whether it is proved that no moves show another card, or win."""
        if _ranks_asked_of(view.variant):
            return False
        cards, waiting, met = unseen_cards(view), [view], {view.key()}
        while waiting and len(met) < _PLAIN_PROOF:
            view = waiting.pop()
            for move in legal_moves(filled(view, cards)):
                self._budget.positions += 1
                later, world = view.copy(), filled(view, cards)
                if make_seen(later, world, move) or is_won(world):
                    return False
                if later.key() not in met:
                    met.add(later.key())
                    waiting.append(later)
        return not waiting

    def play_out(self, view: Position, world: Position) -> bool | None:
        """Whether its lines win in this world; None if it has no quick way to tell."""
        return None


class _KernelPlanner(Planner):
    def __init__(self, budget: Budget, kernel: FairKernel, reach: Reach) -> None:
        super().__init__(budget)
        self._kernel, self._reach = kernel, reach

    def line(self, view: Position) -> tuple[Move, ...]:
        finding = self._kernel.plan(view, self._reach, self._budget.limits.memory)
        self._budget.positions += finding.positions
        return finding.solution

    def is_dead_end(self, view: Position) -> bool:
        finding = self._kernel.plan(view, _PROOF, self._budget.limits.memory, proving=True)
        self._budget.positions += finding.positions
        return finding.verdict == "unwinnable"

    def play_out(self, view: Position, world: Position) -> bool:
        memory = self._budget.limits.memory
        won, positions, _home, _samples = self._kernel.play_out(view, world, self._reach, memory)
        self._budget.positions += positions
        return won


def planner_for(variant: Variant, budget: Budget) -> Planner:
    if budget.backend(variant) == "plain" or _ranks_asked_of(variant):
        return Planner(budget)
    return _KernelPlanner(budget, _fair_kernel(variant), style_for(variant).reach)


@lru_cache(maxsize=16)
def _fair_kernel(variant: Variant) -> FairKernel:
    from ...solver.kernel.build import build_fair_kernel

    return build_fair_kernel(variant, read_network(style_for(variant).network))


def _ranks_asked_of(variant: Variant) -> list[str]:
    """The ranks that actions ask the tableau for, if it hides cards.

    Only there can legality hang on an unseen card: a rule file may do so in no other way.
    """
    if set(variant.hiding).isdisjoint(variant.tableau):
        return []
    conditions = (each for action in variant.actions.values() for each in action.conditions)
    return [each.ranks for each in conditions if each.test in ("only-ranks", "not-only-ranks")]


def _is_surely_legal(view: Position, move: Move) -> bool:
    """Whether a move, legal in one world, is so with the most and the fewest of such ranks."""
    for ranks in _ranks_asked_of(view.variant) if move.action else ():
        for wanted in (True, False):
            cards = sorted(unseen_cards(view), key=lambda card: (card[0] in ranks) == wanted)
            world = view.copy()
            for pile in world.row(view.variant.tableau):
                pile[:] = [cards.pop() if card == UNKNOWN else card for card in pile]
            if objection(filled(world, cards), move) is not None:
                return False
    return True
