"""Puts a review together: playouts while cards are unseen, and proofs once none is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ....moves import Move
from ....referee import is_won, status
from ....referee.position import Position
from ....referee.unknown import waiting
from ....solver.outcome import Backend, Limits
from ....unseen.views import any_world, hides_nothing, random_for
from ...budget import Budget
from ...losing_move import find_losing_move
from ...results import AnalysisResult
from ..availability import player_for
from ..chances import LEAST_WORLDS
from ..player import FairPlayer
from ..reasons import why_worse
from ..review_results import FairAnalysisResult, Mistake
from .candidates import LEAST_COST, confirmed_mistakes
from .playouts import Playouts
from .stages import StagedGame
from .survey import steadied, survey, worlds_played

# Where cards were unseen, the proofs get so many positions a search, and this share of the time.
_PROOF_EFFORT = {"compiled": 2_000_000, "plain": 20_000}
_PROOF_SHARE = 0.3
_PLANNING_SHARE = 0.5  # Planning may take this share of the time, but seldom does.
# The survey gets this share of the playouts. The rest test the likely mistakes.
_SURVEY_SHARE = 0.45


def review_game(
    views: Sequence[Position],
    moves: Sequence[Move],
    limits: Limits,
    *,
    jobs: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> FairAnalysisResult:
    """Review a game by what its player could see.

    `views` are those before the first move and after each. `progress` is told the share done.
    """
    played_by = player_for(views[0], limits)
    clock, variant = Budget(limits), views[0].variant
    player = FairPlayer(variant, limits._replace(seconds=None))
    # From this position on the player knew every card, if only by counting.
    known = next((at for at, view in enumerate(views) if hides_nothing(view)), len(views))
    proofs = Budget(_for_proofs(limits, player.backend) if known else limits)
    ending = None
    if known < len(views):
        ending = find_losing_move(any_world(views[known]), moves[known:], proofs)
    is_unproved = ending is not None and not ending.complete and proofs.is_late

    def is_late() -> bool:
        return limits.seconds is not None and clock.seconds > limits.seconds * _PLANNING_SHARE

    # A record may end before it names the card that its last move turned up.
    waits = bool(moves and waiting(views[-1])) and not ending
    staged = StagedGame(views, moves, known - waits, player, is_late)
    left = None if limits.seconds is None else limits.seconds - clock.seconds
    limits_left = limits._replace(seconds=left)
    choices, random = staged.choices, random_for(views[0])
    with Playouts(player, variant, limits_left, len(choices), jobs, progress) as playouts:
        survey(staged.stages, playouts, random, _SURVEY_SHARE)
        confirmed = confirmed_mistakes(choices, playouts)
        # What is left steadies the graph. Unless the caller limits the work, it gets enough worlds.
        survey(staged.stages, playouts, random, 1, 1 if limits.positions else LEAST_WORLDS)
    confirmed = [
        each for each in confirmed if each.planned.chance - each.taken.chance >= LEAST_COST
    ]

    level = steadied(staged.stages, {g for each in confirmed for g in (each.planned, each.taken)})
    chances = [
        level.get(node) if stage.is_judged else None
        for stage in staged.stages
        for node in stage.nodes
    ]
    mistakes = [
        _mistake(views, moves, each.number, each.line, level[each.planned] - level[each.taken])
        for each in confirmed
    ]
    if waits:
        chances.append(level.get(staged.stages[-1].steps[-1]))
    won, lost, line = _proved(views, staged, known, ending)
    chances += [None] * (len(views) - known)  # with every card known, only a proof gives a chance
    for at in range(len(views)):
        if lost is not None and at >= lost:
            chances[at] = 0.0
        elif won is not None and min(known, won) <= at <= won:
            chances[at] = 1.0
    losing = lost if won is not None and lost == won + 1 else None
    # By the move's number, the chance of each that showed a card, before the card was seen.
    risked = {
        each.first + len(each.nodes): level.get(each.exit) for each in staged.stages if each.exit
    }
    if losing and losing not in [each.move for each in mistakes]:
        kept = risked.get(losing, 0.0)
        if kept is not None and 1 - kept >= LEAST_COST:
            mistakes.append(_mistake(views, moves, losing, line, 1 - kept))
    end = any_world(views[-1])
    return FairAnalysisResult(
        verdict="winnable" if won is not None else "unwinnable" if lost == 0 else "unknown",
        positions=proofs.positions + player.budget.positions + playouts.positions,
        seconds=clock.seconds,
        backend=player.backend,
        sees_every_card=False,
        played_by=played_by,
        last_winnable=won,
        first_lost=lost,
        winning_line=line,
        losing_move=losing,
        played_move=moves[losing - 1] if losing else None,
        reason=next((each.reason for each in mistakes if each.move == losing), None),
        moves=len(moves),
        status="playing" if waits else status(end),
        cards_home=end.cards_home(),
        cards_needed=variant.goal.cards_needed(variant.cards_needed),
        chances=tuple(chances),
        mistakes=tuple(sorted(mistakes, key=lambda each: each.move)),
        luck=_luck(risked, chances),
        samples=worlds_played(staged.stages),
        all_seen_at=known if ending else None,
        cut_short=playouts.ran_out_of_time or not staged.is_whole or is_unproved,
    )


def _luck(risked: Mapping[int, float | None], chances: Sequence[float | None]) -> float | None:
    """Add up the changes that turned cards made to the chance, unless one of them is not known."""
    luck = 0.0
    for number, before in risked.items():
        if before is None or (after := chances[number]) is None:
            return None
        luck += after - before
    return luck


def _for_proofs(limits: Limits, backend: Backend) -> Limits:
    return limits._replace(
        seconds=limits.seconds and limits.seconds * _PROOF_SHARE,
        positions=limits.positions or _PROOF_EFFORT[backend],
    )


def _proved(
    views: Sequence[Position], staged: StagedGame, known: int, ending: AnalysisResult | None
) -> tuple[int | None, int | None, tuple[Move, ...]]:
    """Return the last position proved winnable, the first proved lost, and a win from the former.

    Each holds however the unseen cards lie.
    """
    wins: dict[int, tuple[Move, ...]] = {}
    losses = [] if staged.first_lost is None else [staged.first_lost]
    for at, plan in staged.plans.items():
        if plan.verdict == "winnable":
            wins[at] = plan.moves
    if is_won(views[-1]):
        wins[len(views) - 1] = ()
    if ending and ending.last_winnable is not None:
        wins[known + ending.last_winnable] = ending.winning_line
    if ending and ending.first_lost is not None:
        losses.append(known + ending.first_lost)
    won = max(wins, default=None)
    return won, min(losses, default=None), () if won is None else wins[won]


def _mistake(
    views: Sequence[Position],
    moves: Sequence[Move],
    number: int,
    line: tuple[Move, ...],
    cost: float,
) -> Mistake:
    played = moves[number - 1]
    reason = why_worse(views[number - 1], played, line)
    return Mistake(move=number, played=played, better=line[0], cost=cost, reason=reason, line=line)
