"""Puts the best of a move's merits and faults together."""

from __future__ import annotations

from collections.abc import Sequence

from ....cards import UNKNOWN, face
from ....moves import Move
from ....referee import after, is_won
from ....referee.position import Position
from ....rules.goals import Arrangement
from ....rules.leaving import Chains
from ....rules.piles import STOCK
from ....translation import _, keeps_english, ngettext, pgettext
from ....unseen.views import any_world, ends_by_showing, hides_nothing
from ..review_results import MistakeKind
from .fault_kinds import Fault
from .faults import faults
from .merits import merits, plainly
from .steps import LineStep, is_free_look, steps_of
from .terms import own_terms

# What a line gains later than this says little about its first move.
_MOST_CARD_MOVES = 12
_MOST_MOVES = 100  # This count includes the draws.


@keeps_english
def reason_for(view: Position, line: Sequence[Move]) -> str:
    """Return words to follow the first move's name, as "turns up a card in t6, under 6♦"."""
    return _both(merits(_first_steps(view, line)))


@keeps_english
def why_worse(
    view: Position, played: Move, better_line: Sequence[Move], *, proved: bool = False
) -> str:
    """Say why the move is worse than the line, with no capital or full stop.

    An example is "it buries 5♥ …, while 7C@w-t2 lets …". `proved` says that a search which saw
    every card compared the two, and no evaluation.
    """
    (step,), better = steps_of(view, [played]), _first_steps(view, better_line)
    kind, fault = _worst_fault(step, better_line)
    if kind == "look-skipped":
        return _skipping_the_look(step, fault)
    move, found = better_line[0], _further_merits(better, step, kind, fault)
    # Translators: an action's word, such as draw, as the subject of a sentence.
    name = pgettext("an action", "{move}").format(move=move) if move.action else str(move)
    if fault:
        phrase = _("it {fault}, while {better} {merit}") if found else _("it {fault}")
        return phrase.format(fault=fault, better=name, merit=_both(found))
    if proved or hides_nothing(view):
        words = _("no simple reason was found, so this evaluation rests on the search alone")
    else:
        words = _("no simple reason was found, so the figure is the evaluation's")
    return f"{words}; {name} {_both(found)}" if found else words


def _further_merits(
    better: Sequence[LineStep], played: LineStep, kind: MistakeKind, fault: str
) -> list[str]:
    """Return the better move's merits, but none that only repeats that move or the fault."""
    first = better[0]
    if kind == "shallow-pile":
        return [] if first.turns_up else merits(better, played)[-1:]
    if first.move.card and own_terms(first.before.variant):
        return merits(better, played)
    is_news = (first.goes_home or first.takes_off) and face(first.move.card) not in fault
    return [each for each in merits(better, played) if is_news or each != plainly(first)]


def _skipping_the_look(played: LineStep, fault: str) -> str:
    count = played.before.piles[STOCK].count(UNKNOWN)
    look = ngettext(
        "a free look at the stock's {count} unseen card",
        "a free look at the stock's {count} unseen cards",
        count,
    ).format(count=count)
    if fault:
        return _("it {fault}, and does so before {look}").format(fault=fault, look=look)
    return _("it moves {card} before {look}").format(card=face(played.move.card), look=look)


def kind_of_fault(view: Position, played: Move, better_line: Sequence[Move]) -> MistakeKind:
    """Return the kind of the fault that `why_worse` names."""
    (step,) = steps_of(view, [played])
    return _worst_fault(step, better_line)[0]


def _worst_fault(played: LineStep, line: Sequence[Move]) -> Fault:
    """Return the kind of the mistake, and its harm in words if any was found."""
    view = played.before
    # A draw may cover a card that the line needs only at its end.
    better = steps_of(view, line[:_MOST_MOVES]) if played.move.action else _first_steps(view, line)
    kind, words = next(faults(played, better), ("other", ""))
    return ("look-skipped" if played.move.card and is_free_look(view, line) else kind), words


@keeps_english
def how_it_ends(view: Position, line: Sequence[Move], shown: int) -> str:
    """Say why nothing follows so many moves of the line, with no capital or full stop."""
    count = len(line) - shown
    # A line that was proved may move a card that is known only by counting.
    if is_won(after(any_world(view) if hides_nothing(view) else view, *line)):
        if not count:
            return _("the game is won")
        phrase = ngettext(
            "from here {count} more move wins", "from here {count} more moves win", count
        )
    elif not ends_by_showing(view, *line):
        return _("from here no way was found to a new card or to a win")
    elif not count:
        return _("the rest depends on what turns up here")
    else:
        phrase = ngettext(
            "from here {count} more move leads to a new card",
            "from here {count} more moves lead to a new card",
            count,
        )
    return phrase.format(count=count)


def _first_steps(view: Position, line: Sequence[Move]) -> list[LineStep]:
    # A chain is counted to its end, and so is a line that only arranges the tableau.
    if isinstance(view.variant.leaving, Chains) or isinstance(view.variant.goal, Arrangement):
        return steps_of(view, line)
    card_moves = [at for at, move in enumerate(line[:_MOST_MOVES]) if move.card]
    return steps_of(view, line[: min(card_moves[_MOST_CARD_MOVES:], default=_MOST_MOVES)])


def _both(phrases: Sequence[str]) -> str:
    """Join the first two of the phrases, if there are so many."""
    if len(phrases) > 1:
        return _("{first}, and {second}").format(first=phrases[0], second=phrases[1])
    return "".join(phrases)
