"""Where the fair player's plans come from: the kernel's search, or else the simple player."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from math import tanh
from typing import TYPE_CHECKING

from ...cards import RANKS
from ...fair.limits import Evaluation, Noise, PlanLimits
from ...fair.settings import PlayerSettings, Rivals, read_network, settings_for
from ...moves import REDEAL, Move
from ...referee import after, is_won, legal_moves, objection
from ...referee.position import Position
from ...referee.variant import Variant
from ...solver.outcome import Finding
from ...solver.tables.coverage import suits_fair_kernel
from ...unseen.views import any_world, ends_by_showing, make_seen
from ..budget import Budget
from ..simple_player import choose
from .before_shuffle import furthest_line

if TYPE_CHECKING:
    from ...fair.kernel import FairKernel

_MOST_MOVES = 500
_PLAIN_PROOF = 1000  # positions
_PROOF = PlanLimits(positions=0, margin=0, most_positions=100_000)
_SHORT_MARGIN = 1200  # The search of an evaluation has no wider margin than this.
# A plan in a closer look gets at most so many positions. With a search as short as an evaluation's,
# a move that puts off a long line would seem to lose it.
_PLAYING_ON = 300
_RIVAL_POSITIONS = 200  # The search for a rival line gets at most so many.


class Planner:
    """This planner follows the simple player, with stand-ins for the unseen cards.

    Where only a shuffle is unseen, it first gets as far as it can without one.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def line(self, view: Position) -> tuple[Move, ...]:
        """Return the moves up to the first that shows a card or wins.

        If none does, the line ends with the last move that sends a card home.
        """
        if not view.may_shuffle() or view.has_unknown():
            return self._simple_line(view)
        line = furthest_line(view, self._budget)
        end = after(view, *line)
        if is_won(end):
            return line
        return line + ((REDEAL,) if objection(end, REDEAL) is None else self._simple_line(end))

    def quick_line(self, view: Position) -> tuple[Move, ...]:
        return self.line(view)

    def _simple_line(self, view: Position) -> tuple[Move, ...]:
        view, world = view.copy(), any_world(view)
        shifted: set[Hashable] = set()
        met = {view.key()}
        line: list[Move] = []
        kept = 0
        while len(line) < _MOST_MOVES and (move := choose(world, shifted)):
            if move.action and objection(view, move) is not None:  # it may hang on an unseen card
                break
            self._budget.positions += 1
            line.append(move)
            home = view.cards_home()
            if make_seen(view, world, move) or is_won(world):
                return tuple(line)
            if view.cards_home() > home:
                kept = len(line)
            if view.key() in met:
                break
            met.add(view.key())
        return tuple(line[:kept])

    def is_dead_end(self, view: Position) -> bool:
        """Whether it is proved that no moves show another card, or win."""
        if view.variant.looks_at_hidden_cards:
            return False
        stack, met = [view], {view.key()}
        while stack and len(met) < _PLAIN_PROOF:
            view = stack.pop()
            stand_in = any_world(view)
            for move in legal_moves(stand_in):
                self._budget.positions += 1
                later, world = view.copy(), stand_in.copy()
                if make_seen(later, world, move) or is_won(world):
                    return False
                if later.key() not in met:
                    met.add(later.key())
                    stack.append(later)
        return not stack


class KernelPlanner(Planner):
    """This planner is the kernel's search, which a network guides."""

    def __init__(self, budget: Budget, kernel: FairKernel, settings: PlayerSettings) -> None:
        super().__init__(budget)
        self.settings, self._kernel, self._memory = settings, kernel, budget.limits.memory
        limits = settings.limits
        self._short = limits._replace(
            positions=min(limits.positions, settings.short_positions),
            margin=min(limits.margin, _SHORT_MARGIN),
            ending=settings.short_ending,
            turns=1,
        )

    def line(self, view: Position) -> tuple[Move, ...]:
        settings = self.settings
        first = self._search(view, settings.in_play or settings.limits)
        # A search of one position had no choice to make.
        if settings.rivals and first.positions > 1 and ends_by_showing(view, *first.solution):
            return self._best_rival(view, first.solution, settings.rivals)
        return first.solution

    def _best_rival(
        self, view: Position, first: tuple[Move, ...], rivals: Rivals
    ) -> tuple[Move, ...]:
        """Find other good lines, and return the one that fares best when it is played on."""
        if rivals.between and _rough_chance(self.evaluate(view)) not in range(*rivals.between):
            return first
        limits = self.settings.limits
        limits = limits._replace(positions=min(limits.positions, _RIVAL_POSITIONS))
        lines = {after(view, *first).key(): first}
        for seed in range(rivals.searches):
            line = self._search(view, limits, noise=Noise(seed << 16, rivals.noise)).solution
            if ends_by_showing(view, *line):
                lines.setdefault(after(view, *line).key(), line)
        if len(lines) == 1:
            return first
        return max(lines.values(), key=lambda line: self._worth(view, line, rivals))

    def quick_line(self, view: Position) -> tuple[Move, ...]:
        return self._search(view, self._short).solution

    def _worth(self, view: Position, line: tuple[Move, ...], rivals: Rivals) -> int:
        """Play the line on in worlds that all lines share, and add up the network's values."""
        limits = self._short._replace(
            positions=rivals.positions, ending=rivals.ending, turns=rivals.turns
        )
        found = self._sample(after(view, *line[:-1]), line[-1], 0, limits, rivals.worlds)
        return sum(map(_rough_chance, found))

    def _search(
        self,
        view: Position,
        limits: PlanLimits,
        proving: bool = False,
        noise: Noise | None = None,
    ) -> Finding:
        finding = self._kernel.plan(view, limits, self._memory, proving, noise)
        self._budget.positions += finding.positions
        return finding

    def is_dead_end(self, view: Position) -> bool:
        return self._search(view, _PROOF, proving=True).verdict == "unwinnable"

    def evaluate(self, view: Position) -> Evaluation:
        """Evaluate the best plan that a short search finds."""
        return self._evaluate(view, any_world(view), self._short)

    def evaluate_move(self, view: Position, move: Move, seed: int) -> list[Evaluation]:
        """Make a move that shows a card in sampled worlds, and evaluate the view in each."""
        return self._sample(view, move, seed, self._short, self.settings.worlds)

    def play_on(self, view: Position, move: Move, seed: int, turns: int) -> list[Evaluation]:
        """Make the move in 13 sampled worlds, play so many plans on, and evaluate each.

        With no `turns`, each world is played to its end as `play_out` would.
        """
        limits = self.settings.limits
        if turns:
            positions = min(limits.positions, _PLAYING_ON)
            limits = limits._replace(positions=positions, ending=self._short.ending, turns=turns)
        return self._sample(view, move, seed, limits, len(RANKS))

    def _sample(
        self, view: Position, move: Move, seed: int, limits: PlanLimits, worlds: int
    ) -> list[Evaluation]:
        evaluations, positions = self._kernel.evaluate_move(
            view, any_world(view), move, limits, self._memory, worlds, seed
        )
        self._budget.positions += positions
        return evaluations

    def play_out(self, view: Position, world: Position, ending: int) -> Evaluation:
        """Play the world to its end. The search of its ending gets so many positions."""
        return self._evaluate(view, world, self.settings.limits._replace(ending=ending))

    def _evaluate(self, view: Position, world: Position, limits: PlanLimits) -> Evaluation:
        evaluation, positions = self._kernel.evaluate(view, world, limits, self._memory)
        self._budget.positions += positions
        return evaluation


def _rough_chance(evaluation: Evaluation) -> int:
    """Return the network's own chance in 10,000ths, so that no machine's last digit decides.

    It cannot be the calibrated chance, which is fitted to this player's games.
    """
    if evaluation.kind in ("won", "lost"):
        return 10_000 * (evaluation.kind == "won")
    return round(5000 * (1 + tanh(evaluation.value / 2048)))


def planner_for(variant: Variant, budget: Budget) -> Planner:
    is_compiled = budget.backend(variant) == "compiled" and suits_fair_kernel(variant)
    if not is_compiled or variant.looks_at_hidden_cards:
        return Planner(budget)
    return KernelPlanner(budget, fair_kernel(variant), settings_for(variant))


@lru_cache(maxsize=16)
def fair_kernel(variant: Variant) -> FairKernel:
    from ...fair.build import build_fair_kernel

    settings = settings_for(variant)
    return build_fair_kernel(variant, read_network(settings.network), settings)
