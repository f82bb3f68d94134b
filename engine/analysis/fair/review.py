"""A game judged by what its player could see: its chances, each move's cost and each card's luck.

The evaluation judges the positions in which cards were unseen, and proofs judge the rest.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence

from ...moves import Move
from ...referee import is_won, status
from ...referee.position import Position
from ...referee.unknown import waiting
from ...solver.move_facts import begins_with
from ...solver.outcome import Limits
from ...unseen.views import any_world, hides_nothing, unseen_count
from ..budget import Budget
from ..losing_move import find_losing_move, first_suspect
from ..results import AnalysisResult
from .availability import player_for
from .costs import DIGITS, Judge
from .evaluation.base import ChanceNode
from .evaluation.evaluators import effort_of
from .mistakes import find_mistakes
from .player import Plan
from .review_results import FairAnalysisResult

# Where cards were unseen, the proofs get so many positions a search, and this share of the time.
_PROOF_WORK = {"compiled": 100_000, "plain": 5000}
_PROOF_SHARE = 0.3


def review_game(
    views: Sequence[Position],
    moves: Sequence[Move],
    limits: Limits,
    *,
    progress: Callable[[float], None] | None = None,
) -> FairAnalysisResult:
    """Review a game by what its player could see.

    `views` are those before the first move and after each. `progress` is told the share done.
    """
    played_by = player_for(views[0], limits)
    game = _Review(views, moves, limits)
    game.prove_ending()
    for at in range(game.known):
        game.judge_position(at)
        if progress:
            progress((at + 1) / game.known)
    won, lost, losing = game.apply_proofs()
    mistakes = find_mistakes(game.judge, views, moves, game.chances, game.costs, game.best_lines())
    variant, end, budget = views[0].variant, any_world(views[-1]), game.judge.player.budget
    return FairAnalysisResult(
        verdict="winnable" if won is not None else "unwinnable" if lost == 0 else "unknown",
        positions=budget.positions,
        seconds=budget.seconds,
        backend=budget.backend(variant),
        sees_every_card=False,
        played_by=played_by,
        last_winnable=won,
        first_lost=lost,
        winning_line=() if won is None else game.wins[won],
        losing_move=losing,
        played_move=moves[losing - 1] if losing else None,
        reason=next((each.reason for each in mistakes if each.move == losing), None),
        moves=len(moves),
        status="playing" if game.waits else status(end),
        cards_home=end.cards_home(),
        cards_needed=variant.goal.cards_needed(variant.cards_needed),
        chances=tuple(game.chances),
        costs=tuple(game.costs),
        mistakes=mistakes,
        lucks=tuple(game.lucks),
        samples=game.judge.evaluator.samples if game.known else 0,
        all_seen_at=game.known if game.known < len(views) else None,
        cut_short=game.is_cut_short,
    )


class _Review:
    """A position's number is that of the moves that lead to it."""

    def __init__(self, views: Sequence[Position], moves: Sequence[Move], limits: Limits) -> None:
        self._views, self._moves, self._limits = views, moves, limits
        self.judge = Judge(views[0], limits)
        self._budget = self.judge.player.budget
        self._unseen = list(map(unseen_count, views))
        # From this position on the player knew every card, if only by counting.
        self.known = bisect_left(views, True, key=hides_nothing)
        # A record may end before it names the card that its last move turned up.
        self.waits = bool(moves and waiting(views[-1])) and self.known == len(views)
        self.chances: list[float | None] = [None] * len(views)
        self.costs = [0.0] * len(moves)
        self.lucks: list[float | None] = [0.0] * len(moves)
        self.is_cut_short = False
        self.wins: dict[int, tuple[Move, ...]] = {}  # a win from each position proved winnable
        self._lost = len(views)  # This is the first position that is proved lost.
        self._plans: dict[int, Plan] = {}

    def prove_ending(self) -> None:
        if is_won(self._views[-1]):
            self.wins[len(self._moves)] = ()
        if self.known == len(self._views):
            return
        limits, known = self._limits, self.known
        if known:
            work = _PROOF_WORK[self.judge.player.backend] * effort_of(limits)
            seconds = limits.seconds and limits.seconds * _PROOF_SHARE
            limits = limits._replace(seconds=seconds, positions=limits.positions or work)
        proofs = Budget(limits)
        ending = find_losing_move(any_world(self._views[known]), self._moves[known:], proofs)
        self._budget.positions += proofs.positions
        self.is_cut_short = not ending.complete and proofs.is_late
        self._note_ending(ending)

    def _note_ending(self, ending: AnalysisResult) -> None:
        if ending.last_winnable is not None:
            self.wins[self.known + ending.last_winnable] = ending.winning_line
        if ending.first_lost is not None:
            self._lost = self.known + ending.first_lost
        # A win was certainly thrown away, so its cost goes to the likeliest move if none is proved.
        if number := first_suspect(ending):
            self.costs[self.known + number - 1] = 1.0

    def judge_position(self, at: int) -> None:
        """Find the chance at a position with cards unseen, and the cost and luck of its move."""
        view, judge = self._views[at], self.judge
        if at >= self._lost:
            return
        if self._budget.is_late:
            self.is_cut_short = True
            if self._shows_a_named_card(at):
                self.lucks[at] = None
            return
        if self.waits and at == len(self._moves):
            self.chances[at] = judge.chance(self._views[at - 1], Plan((self._moves[-1],)))
            return
        plan = self._plans[at] = judge.or_certain_win(view, self._plan(at))
        self.chances[at] = judge.chance(view, plan)
        if plan.verdict == "winnable":
            self.wins[at] = plan.moves
        elif plan.verdict == "unwinnable":
            self._lost = at
        if at < len(self._moves):
            self.costs[at] = judge.cost(view, plan, self._moves[at])
        if self._shows_a_named_card(at):
            luck = judge.evaluator.luck(ChanceNode(view, self._moves[at]), self._views[at + 1])
            self.lucks[at] = round(luck, DIGITS)

    def _shows_a_named_card(self, at: int) -> bool:
        return at < len(self._moves) - self.waits and self._unseen[at + 1] < self._unseen[at]

    def _plan(self, at: int) -> Plan:
        """Return the plan that a hint would give, which keeps to one that the moves follow."""
        last = self._plans.get(at - 1, Plan(()))
        if last.moves[1:] and begins_with(self._views[at - 1], last.moves, self._moves[at - 1]):
            return last._replace(moves=last.moves[1:])
        return self.judge.plan(self._views[at])

    def apply_proofs(self) -> tuple[int | None, int | None, int | None]:
        """Let the proofs outrank the estimates.

        Return the last position proved winnable, the first proved lost, and the move between them.
        """
        self._carry_wins_back()
        won = max(self.wins, default=None)
        lost = self._lost if self._lost < len(self._views) else None
        for at in range(len(self._views)):
            if at >= self._lost:
                self.chances[at] = 0.0
            elif won is not None and min(self.known, won) <= at <= won:
                self.chances[at] = 1.0
        return won, lost, lost if won is not None and lost == won + 1 else None

    def _carry_wins_back(self) -> None:
        """Before a shuffle the search may miss a win that the moves played go on to prove."""
        for at in reversed(range(len(self._moves))):
            shows_nothing = self._unseen[at] == self._unseen[at + 1]
            if at + 1 in self.wins and shows_nothing and self._views[at].may_shuffle():
                self.wins.setdefault(at, (self._moves[at], *self.wins[at + 1]))
                self.chances[at], self.costs[at] = 1.0, 0.0

    def best_lines(self) -> dict[int, tuple[Move, ...]]:
        """Return the best line from each position whose move could be named as a mistake."""
        lines = {at: plan.moves for at, plan in self._plans.items()}
        if (at := self._lost - 1) >= self.known and at in self.wins:
            lines[at] = self.wins[at]
        return lines
