"""Puts the best of a move's merits and faults together."""

from __future__ import annotations

from collections.abc import Sequence

from ....moves import Move
from ....referee.position import Position
from ....rules.leaving import Chains
from ....translation import _, keeps_english
from ..review_results import MistakeKind
from ..steps import LineStep, steps_of
from .faults import faults
from .merits import merits, plainly

# What a line gains later than this says little about its first move.
_MOST_CARD_MOVES = 12
_MOST_MOVES = 100  # This count includes the draws.


@keeps_english
def reason_for(view: Position, line: Sequence[Move]) -> str:
    """Return words to follow the first move's name, as "turns up a card in t6, under 6♦"."""
    return _best_merits(_first_steps(view, line))


@keeps_english
def why_worse(view: Position, played: Move, better_line: Sequence[Move]) -> str:
    """Say why the move is worse than the line, with no capital or full stop.

    An example is "it buries 5♥ …, while 7C@w-t2 lets …".
    """
    (step,) = steps_of(view, [played])
    better = _first_steps(view, better_line)
    # Two moves of one card may differ only in their piles.
    is_alike = played.card == better_line[0].card and step.partner == better[0].partner
    fault = next((words for _kind, words in faults(step, better)), None) or plainly(step, is_alike)
    return _("it {fault}, while {better} {merit}").format(
        fault=fault, better=better_line[0], merit=_best_merits(better)
    )


def kind_of_fault(view: Position, played: Move, better_line: Sequence[Move]) -> MistakeKind:
    """Return the kind of the fault that `why_worse` names."""
    (step,) = steps_of(view, [played])
    return next((kind for kind, _words in faults(step, _first_steps(view, better_line))), "other")


def _first_steps(view: Position, line: Sequence[Move]) -> list[LineStep]:
    if isinstance(view.variant.leaving, Chains):  # a chain is counted to its end
        return steps_of(view, line[:_MOST_MOVES])
    card_moves = [at for at, move in enumerate(line[:_MOST_MOVES]) if move.card]
    return steps_of(view, line[: min(card_moves[_MOST_CARD_MOVES:], default=_MOST_MOVES)])


def _best_merits(steps: Sequence[LineStep]) -> str:
    first, *others = merits(steps)
    return _("{first}, and {second}").format(first=first, second=others[0]) if others else first
