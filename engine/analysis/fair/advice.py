"""The fair player's hint, and its game played to the end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...moves import Move
from ...referee import legal_moves
from ...referee.position import Position
from ...referee.short_forms import distinct
from ...solver import search
from ...solver.move_facts import is_same_move
from ...solver.outcome import Limits
from ...unseen.views import any_world, hides_nothing, make_seen
from ..budget import Budget
from ..hints import find_hint
from ..results import HintResult, MoveVerdict, SolveResult
from .availability import player_for
from .chances import LEAST_WORLDS, PROVED, Comparison, Line
from .player import FairPlayer
from .reasons import reason_for

# One chance is measured within these limits. Reaching either takes about a second.
_WORLDS = 400
_WORK = {"compiled": 350_000, "plain": 3000}  # positions
_MOST_WORLDS = 1000  # This limit holds when the caller sets the work.


def fair_hint(
    views: Sequence[Position], played: Sequence[Move], limits: Limits, *, every_move: bool = False
) -> HintResult:
    """Return the fair player's hint. `views` are those before the first move and after each."""
    view = views[-1]
    played_by = player_for(view, limits)
    if hides_nothing(view):
        found = _open_hint(views, played, limits, every_move)
    else:
        found = _sampled_hint(views, played, limits, every_move)
    reason = reason_for(view, found.line) if found.line else None
    return replace(found, reason=reason, sees_every_card=False, played_by=played_by)


def _open_hint(
    views: Sequence[Position], played: Sequence[Move], limits: Limits, every_move: bool
) -> HintResult:
    """Give a hint by the ordinary search, which is fair when no card is hidden."""
    first = len(played)
    while first and hides_nothing(views[first - 1]):
        first -= 1
    start = any_world(views[first])
    found = find_hint(start, played[first:], Budget(limits), every_move=every_move)
    rows = found.all_moves and tuple(
        replace(each, chance=PROVED.get(each.verdict)) for each in found.all_moves
    )
    return replace(found, chance=PROVED.get(found.verdict), all_moves=rows)


def _sampled_hint(
    views: Sequence[Position], played: Sequence[Move], limits: Limits, every_move: bool
) -> HintResult:
    view = views[-1]
    player = FairPlayer(view.variant, limits)
    line, verdict = player.advise(views, played)
    if verdict == "unwinnable":
        line = ()
    lines = _line_of_each_move(view, line) if every_move else {}
    # The plan comes first, so that it alone decides how many worlds there are.
    wanted = [line] if line and verdict == "unknown" else []
    if verdict != "unwinnable":
        wanted += lines.values()
    comparison = Comparison(player, view, wanted)
    if limits.positions:
        comparison.run(_MOST_WORLDS, limits.positions)
    else:
        comparison.run(_WORLDS, _WORK[player.backend])

    def judged(move: Move, its_line: Line) -> MoveVerdict:
        if verdict == "unwinnable" or (verdict == "winnable" and its_line == line):
            return MoveVerdict(move=move, verdict=verdict, chance=PROVED[verdict])
        its_verdict, chance = comparison.verdict(its_line), comparison.chance(its_line)
        is_known = its_verdict != "unknown" or comparison.worlds >= LEAST_WORLDS
        return MoveVerdict(move=move, verdict=its_verdict, chance=chance if is_known else None)

    return HintResult(
        verdict=verdict,
        line=line,
        chance=judged(line[0], line).chance if line else PROVED.get(verdict, 0.0),
        all_moves=tuple(judged(*each) for each in lines.items()) if every_move else None,
        samples=comparison.worlds,
        positions=player.budget.positions,
        seconds=player.budget.seconds,
        backend=player.backend,
    )


def _line_of_each_move(view: Position, plan: Line) -> dict[Move, Line]:
    """Return the line to play out for each legal move: the plan, or else the move alone.

    Moves that differ only in spelling, or in which of two like piles they use, share a line.
    """
    known = [plan] if plan else []
    lines = {}
    for move in legal_moves(view):
        like = (line for line in known if _are_alike(view, line[0], move))
        lines[move] = next(like, (move,))
        known.append(lines[move])
    return lines


def _are_alike(view: Position, move: Move, other: Move) -> bool:
    if move.action or other.action or move[:2] != other[:2]:
        return is_same_move(view, move, other)
    return len(distinct(view, [move, other])) == 1


def play_fairly(
    view: Position, world: Position, limits: Limits, *, shortening: bool = True
) -> SolveResult:
    """Play on from a view to the game's end, and take no move back."""
    played_by = player_for(view, limits)
    if hides_nothing(view):
        outcome = search.solve(world, limits, shortening=shortening)
        return replace(SolveResult._of(outcome), sees_every_card=False, played_by=played_by)
    player = FairPlayer(view.variant, limits)
    verdict = player.plan(view).verdict
    line, won = player.play(view, world)
    # The clock stops only the search of an ending with no card hidden.
    is_cut = not won and player.budget.is_late and _ends_open(view, world, line)
    return SolveResult(
        verdict=verdict,
        line=line,
        won=won,
        shortened=False,
        ran_out_of="time" if is_cut else None,
        positions=player.budget.positions,
        seconds=player.budget.seconds,
        backend=player.backend,
        sees_every_card=False,
        played_by=played_by,
    )


def _ends_open(view: Position, world: Position, line: Line) -> bool:
    view, world = view.copy(), world.copy()
    for move in line:
        make_seen(view, world, move)
    return hides_nothing(view)
