"""Where a game was lost. A game can be won up to some move and never after.

A quick bisection settles most games. In the others two searches close the gap: wins are sought
from its start onwards, and losses are proved from its end backwards. They hear of each other's
findings only between rounds, so the answer is the same whether they take turns or run at once.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from math import ceil

from ..moves import REDEAL, Move
from ..profiles.traits import traits_of
from ..referee import after, card_moves, is_won, make, objection, status
from ..referee.history import History
from ..referee.position import Position
from ..solver.outcome import Outcome, Verdict
from ..solver.search import BackwardSearch
from ..solver.threads import take_turns
from ..unseen.shuffled import with_named_shuffles
from .budget import Budget
from .results import AnalysisResult

_GROWTH = 2  # The effort is multiplied by this from one round to the next.
_PROVING = 6  # The backward search is faster, so it gets so many times the effort.
_STEPS = (2, 4, 8, 16)  # The positions so many moves past the last win get a short search.
_GLANCE = 4  # A short search gets the effort divided by this.
_PROOF_TURN = 20_000  # The backward search can be stopped after every so many positions.
# Under rules like those of Forty Thieves, a longer search overturns half of the guesses or more.
_MISLEADING = {
    "draw": "waste",
    "one_pass": True,
    "build": "suit",
    "runs": False,
    "start": "fixed",
    "reserve": False,
}


def find_losing_move(start: Position, moves: Sequence[Move], budget: Budget) -> AnalysisResult:
    history, variant = History(start, moves), start.variant
    gap = _Gap(history, budget)
    gap.close()
    won = gap.won if gap.won >= 0 else None
    lost, line = gap.lost if gap.lost <= len(moves) else None, gap.line
    losing = lost if won is not None and lost == won + 1 else None
    verdict: Verdict = "winnable" if won is not None else "unwinnable" if lost == 0 else "unknown"
    found = AnalysisResult(
        verdict=verdict,
        positions=budget.positions,
        seconds=budget.seconds,
        backend=budget.backend(variant),
        last_winnable=won,
        first_lost=lost,
        winning_line=with_named_shuffles(history.at(won or 0), line),
        losing_move=losing,
        played_move=moves[losing - 1] if losing else None,
        moves=len(moves),
        status=status(history.position),
        cards_home=history.position.cards_home(),
        cards_needed=variant.goal.cards_needed(variant.cards_needed),
        reason=_reason(start, moves[:losing], line) if losing else None,
    )
    if losing or _MISLEADING.items() <= traits_of(variant)._asdict().items():
        return found
    return replace(found, likely_move=first_suspect(found))


def first_suspect(analysis: AnalysisResult) -> int | None:
    """Return the move after the last win that was found, if the game is proved lost later.

    Wins are found far more easily than losses are proved, so the fault is often where they stop.
    """
    won, lost = analysis.last_winnable, analysis.first_lost
    return None if won is None or lost is None else won + 1


def _reason(start: Position, moves: Sequence[Move], better: Sequence[Move]) -> str:
    """Say why the last move was worse than the better line, by what the player could see."""
    from ..unseen.views import last_view
    from .fair.reasons import why_worse

    if start.variant.shuffles and REDEAL in better:  # The rest depends on an unseen order.
        better = better[: better.index(REDEAL) + 1]
    return why_worse(last_view(start, moves[:-1]), moves[-1], better, proved=True)


class _Gap:
    """The positions between the last that is proved winnable and the first that is proved lost."""

    def __init__(self, history: History, budget: Budget) -> None:
        self._history, self._budget = history, budget
        self._end = len(history.moves)
        self.won = self._end if is_won(history.position) else -1
        self.lost = self._end + 1
        self.line: tuple[Move, ...] = ()  # a win from `won`
        self._failed: dict[int, int] = {}  # for each position, the most effort spent in vain
        self._backward: _Backward | None = None

    @property
    def _is_open(self) -> bool:
        return self.lost - self.won > 1 and not self._budget.is_spent

    def close(self) -> None:
        start, limits = self._history.at(0), self._budget.limits
        is_compiled = self._budget.backend(start.variant) == "compiled"
        for number, effort in enumerate(self._budget.efforts(start.variant, _GROWTH)):
            proving = min(effort * _PROVING, limits.positions or effort * _PROVING)
            if self._backward:
                self._play_round(self._backward, effort, proving)
            else:
                self._bisect(effort)
            if number == 0 and is_compiled and self._is_open:
                self._backward = _Backward(self._history, self._budget)
                self._play_round(self._backward, 0, proving)
            if not self._is_open:
                return

    def _play_round(self, backward: _Backward, finding: int, proving: int) -> None:
        """Seek wins and prove losses, each with this effort, and on two threads if allowed."""
        backward.begin_round(self.won, self.lost, proving)

        def take(turn: int) -> bool:
            if turn:
                return backward.search_on()
            if finding:
                self._seek_wins(finding)
            return self._is_open

        plan = ["wins", *["losses"] * ceil(proving / _PROOF_TURN)]
        take_turns(plan, take, self._budget.limits.threads if finding else 1)
        # If the wins have closed the gap, one thread would not have searched backwards at all.
        for number, outcome in backward.findings if self.lost - self.won > 1 else ():
            self._budget.count(outcome)
            if self.won < number < self.lost:
                self._note(number, outcome)
            if outcome.ran_out_of == "memory":  # The bisection goes on, with all of it.
                self._backward = None
            if outcome.ran_out_of == "memory" or outcome.verdict == "unwinnable":
                self._budget.ask_for_more()

    def _bisect(self, effort: int) -> None:
        undecided: list[int] = []
        while self._is_open:
            if (probe := _next_probe(self.won, self.lost, self._end, undecided)) is None:
                return
            if self._solve(probe, effort) == "unknown":
                undecided.append(probe)
            undecided = [each for each in undecided if self.won < each < self.lost]

    def _seek_wins(self, effort: int) -> None:
        """Seek wins from later and later positions, until a round of searches finds none.

        A later win is often easier to find, so each round tries several positions.
        """
        while self._is_open:
            if self._rejoin():
                continue
            won, last = self.won, self.lost - 1
            ahead = sorted({min(won + step, last) for step in _STEPS} - {won + 1} | {last})
            tries = [*((each, effort // _GLANCE + 1) for each in ahead), (won + 1, effort)]
            for number, its_effort in tries:
                is_new = its_effort > self._failed.get(number, 0)
                if is_new and self._is_open and self.won < number < self.lost:
                    self._solve(number, its_effort)
            if self.won == won:
                return

    def _rejoin(self) -> bool:
        """Try to adapt the known win to the game's next move, and say whether that worked."""
        if self.won < 0:
            return False
        before, move = self._history.at(self.won), self._history.moves[self.won]
        for line in _adapted(before, move, self.line):
            if _wins(after(before, move), line):
                self._note_win(self.won + 1, line)
                return True
        return False

    def _solve(self, number: int, effort: int) -> Verdict:
        held = self._backward.memory if self._backward else 0
        outcome = self._budget.solve(self._history.at(number), effort=effort, held=held)
        self._note(number, outcome)
        if outcome.verdict == "unknown":
            self._failed[number] = effort
        return outcome.verdict

    def _note(self, number: int, outcome: Outcome) -> None:
        if outcome.verdict == "winnable":
            self._note_win(number, outcome.solution)
        elif outcome.verdict == "unwinnable":
            self.lost = number

    def _note_win(self, number: int, line: tuple[Move, ...]) -> None:
        """Record a win from this position, and onwards for as long as the game follows it."""
        pairs = zip(self._history.moves[number:], line, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        self.won, self.line = number + shared, line[shared:]


class _Backward:
    """Proves positions lost, from the end of a gap backwards. Another thread may run a round."""

    def __init__(self, history: History, budget: Budget) -> None:
        self._history, self._budget = history, budget
        self.memory = budget.limits.memory * 3 // 4
        self._search = BackwardSearch(history.at(0), self.memory)
        self.findings: list[tuple[int, Outcome]] = []  # this round's, with the positions' numbers
        self._won = self._lost = self._effort = 0

    def begin_round(self, won: int, lost: int, effort: int) -> None:
        self._won, self._lost, self._effort, self.findings = won, lost, effort, []

    def search_on(self) -> bool:
        """Take one turn, and return whether another could find more."""
        left = min(self._effort, _PROOF_TURN)
        while left > 0:
            if self._lost - self._won <= 1 or self._budget.is_late:
                return False
            limits = self._budget.limits_left()._replace(positions=left)
            outcome = self._search.solve(self._history.at(self._lost - 1), limits)
            self.findings.append((self._lost - 1, outcome))
            left, self._effort = left - outcome.positions, self._effort - outcome.positions
            if outcome.verdict != "unwinnable":
                return outcome.ran_out_of == "positions"
            self._lost -= 1
        return True


def _adapted(before: Position, move: Move, line: tuple[Move, ...]) -> Iterator[tuple[Move, ...]]:
    """Yield lines that may win after the move, given a line that wins before it."""
    yield line
    # The line may make the same move later, or move the same card elsewhere.
    for at, later in enumerate(line):
        if later == move:
            yield line[:at] + line[at + 1 :]
            break
        if move.card and (later.card, later.source) == (move.card, move.source):
            yield (*line[:at], Move(move.card, move.target, later.target), *line[at + 1 :])
            break
    position = after(before, move)
    for back in card_moves(position):
        if after(position, back).key() == before.key():
            yield (back, *line)


def _wins(position: Position, line: Sequence[Move]) -> bool:
    for move in line:
        if objection(position, move) is not None:
            return False
        make(position, move)
    return is_won(position)


def _next_probe(won: int, lost: int, end: int, undecided: list[int]) -> int | None:
    """Return the position to search next, or None when none is left.

    The end comes first, then the deal, then the middle of a gap beside what is proved.
    """
    for corner in (end, 0):
        if won < corner < lost and corner not in undecided:
            return corner
    inner = [each for each in undecided if each not in (0, end)]
    gaps = [(won, min(inner)), (max(inner), lost)] if inner else [(won, lost)]
    for low, high in gaps:
        low, high = max(low, 0), min(high, end)  # The deal and the end have been tried.
        if high - low > 1:
            return (low + high) // 2
    return None
