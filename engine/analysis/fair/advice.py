"""The fair player's hint, its judgement of one move, and its game played to the end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...moves import Move
from ...referee import after, legal_moves
from ...referee.position import Position
from ...referee.short_forms import distinct
from ...solver import search
from ...solver.move_facts import begins_with, is_same_move
from ...solver.outcome import Limits
from ...unseen.views import any_world, hides_nothing, make_seen
from ..budget import Budget
from ..hints import best_first, find_hint
from ..results import HintResult, MoveVerdict, SolveResult
from .availability import player_for
from .costs import DIGITS, PROVED, Judge, can_be_undone
from .mistakes import explain
from .player import FairPlayer, Plan
from .reasons import reason_for
from .review_results import MoveJudgement


def fair_hint(
    views: Sequence[Position], played: Sequence[Move], limits: Limits, *, every_move: bool = False
) -> HintResult:
    """Return the fair player's hint. `views` are those before the first move and after each."""
    view = views[-1]
    played_by = player_for(view, limits)
    if hides_nothing(view):
        found = _open_hint(views, played, limits, every_move)
    else:
        found = _evaluated_hint(views, played, limits, every_move)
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


def _evaluated_hint(
    views: Sequence[Position], played: Sequence[Move], limits: Limits, every_move: bool
) -> HintResult:
    view = views[-1]
    judge = Judge(view, limits)
    plan, budget = _advised(judge, views, played), judge.player.budget
    rows = _table(judge, view, plan) if every_move else None
    return HintResult(
        verdict=plan.verdict,
        line=plan.moves,
        chance=judge.chance(view, plan),
        all_moves=rows,
        samples=judge.evaluator.samples if plan.verdict == "unknown" else 0,
        positions=budget.positions,
        seconds=budget.seconds,
        backend=judge.player.backend,
    )


def _advised(judge: Judge, views: Sequence[Position], played: Sequence[Move]) -> Plan:
    plan = judge.or_certain_win(views[-1], judge.player.advise(views, played))
    return plan._replace(moves=()) if plan.verdict == "unwinnable" else plan


def _table(judge: Judge, view: Position, plan: Plan) -> tuple[MoveVerdict, ...]:
    """Judge each legal move against the plan.

    Moves that differ only in spelling, or in which of two like piles they use, are judged once.
    """
    budget, moves = judge.player.budget, legal_moves(view)
    if plan.verdict == "unwinnable":
        return tuple(MoveVerdict(move=m, verdict="unwinnable", chance=0.0) for m in moves)
    plans = {plan.moves[0]: plan} if plan.moves else {}
    judged_as = {}
    for move in moves:
        judged_as[move] = like = next((m for m in plans if _are_alike(view, m, move)), move)
        if like not in plans and not budget.is_late:
            plans[like] = judge.plan_after(view, like)
    chance, rows = judge.chance(view, plan), []
    for move, like in judged_as.items():
        verdict = plans[like].verdict if like in plans else "unknown"
        its_chance = PROVED.get(verdict)
        if its_chance is None and (like in plan.moves[:1] or not budget.is_late):
            its_chance = round(chance - judge.cost(view, plan, like), DIGITS)
        rows.append(MoveVerdict(move=move, verdict=verdict, chance=its_chance))
    return best_first(rows, plan.moves)


def _are_alike(view: Position, move: Move, other: Move) -> bool:
    if move.action or other.action or move[:2] != other[:2]:
        return is_same_move(view, move, other)
    return len(distinct(view, [move, other])) == 1


def judge_one_move(
    views: Sequence[Position], played: Sequence[Move], move: Move, limits: Limits
) -> MoveJudgement:
    """Judge a legal move in the last view. `views` are those before and after each move played."""
    view = views[-1]
    played_by, judge = player_for(view, limits), None
    if hides_nothing(view):
        budget = Budget(limits)
        best, own = _proved_plans(any_world(view), move, budget)
        chance = PROVED.get(best.verdict)
        cost = (
            chance - PROVED[own.verdict] if chance is not None and own.verdict in PROVED else None
        )
    else:
        judge = Judge(view, limits)
        budget, best = judge.player.budget, _advised(judge, views, played)
        own = best if begins_with(view, best.moves, move) else judge.plan_after(view, move)
        if own.verdict == "winnable":
            best = own
        chance, cost = judge.chance(view, best), judge.cost(view, best, move)
    mistake = explain(judge, view, best.moves, move, cost, len(views)) if cost else None
    return MoveJudgement(
        verdict="unwinnable" if best.verdict == "unwinnable" else own.verdict,
        positions=budget.positions,
        seconds=budget.seconds,
        backend=budget.backend(view.variant),
        sees_every_card=False,
        played_by=played_by,
        played=move,
        is_best=begins_with(view, best.moves, move),
        can_be_undone=can_be_undone(view, move),
        chance=chance,
        cost=cost,
        line=mistake.line if mistake else best.moves,
        reason=mistake.reason if mistake else reason_for(view, own.moves),
        kind=mistake.kind if mistake else None,
    )


def _proved_plans(position: Position, move: Move, budget: Budget) -> tuple[Plan, Plan]:
    """Return the best plan and the move's own, in a position that hides no card."""
    later = budget.solve(after(position, move), share=0.5)
    own = Plan((move, *later.solution), later.verdict)
    if own.verdict == "winnable":
        return own, own
    now = budget.solve(position)
    best = Plan(now.solution, now.verdict)
    if begins_with(position, best.moves, move):
        return best, best
    return best, own._replace(verdict="unwinnable") if now.verdict == "unwinnable" else own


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


def _ends_open(view: Position, world: Position, line: Sequence[Move]) -> bool:
    view, world = view.copy(), world.copy()
    for move in line:
        make_seen(view, world, move)
    return hides_nothing(view)
