"""Plans play where every card shows, and only the order of a coming shuffle is unseen.

Each search is of the position with no redeal left, so that no shuffle can bear on it.
"""

from __future__ import annotations

from ...moves import Move
from ...referee.position import Position
from ...rules.goals import Arrangement, OrderedRows
from ...solver import search
from ...solver.best_play.counting import Counted
from ...solver.best_play.improving import most_home
from ..budget import Budget
from .longest_rows import longest_rows

_WIN = {"compiled": 30_000, "plain": 500}  # positions
_MOST_HOME = {"compiled": 3000, "plain": 200}  # positions


def cards_left(view: Position) -> int:
    """Count the cards that are not yet home, or not yet where the goal wants them."""
    variant = view.variant
    if isinstance(variant.goal, Arrangement):
        return variant.goal.shortfall(view.row(variant.tableau))
    return sum(map(len, view.piles.values())) - view.cards_home()


def furthest_line(view: Position, budget: Budget) -> tuple[Move, ...]:
    """Return a win that needs no redeal, or else the line that leaves fewest cards to shuffle."""
    last = view.copy()
    last.redeals_left = 0
    backend, limits = budget.backend(view.variant), budget.limits._replace(seconds=None)
    outcome = search.solve(last, limits._replace(positions=_WIN[backend]))
    budget.positions += outcome.positions
    if outcome.solution:
        return outcome.solution
    if isinstance(view.variant.goal, OrderedRows):
        line, positions = longest_rows(last)
    elif view.variant.foundations:
        root, limits = Counted.of(last), limits._replace(positions=_MOST_HOME[backend])
        line, _is_proved, positions = most_home(root, limits, root.ceiling())
    else:
        return ()
    budget.positions += positions
    return line
