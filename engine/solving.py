"""The searches that programs and the commands call. Each leaves its board as it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, overload

from .analysis.budget import Budget
from .analysis.hints import find_hint
from .analysis.limit import Limit, search_limits
from .analysis.losing_move import find_losing_move
from .analysis.results import AnalysisResult, HintResult, SolveResult, StatsResult
from .board import Board
from .dealing.shuffle import seed_text
from .dealing.start import read_seed
from .errors import PatienceError
from .moves import Move
from .referee.variant import variant_of
from .rule_file import AnyGame, name_or_game
from .solver import search
from .solver.outcome import Limits
from .translation import _
from .view import View

if TYPE_CHECKING:
    from .analysis.fair.review_results import FairAnalysisResult, MoveJudgement
    from .analysis.grades import GradeResult

_Progress = Callable[[float], None]

_DEFAULT = Limit()


def solve(
    board: Board,
    limit: Limit = _DEFAULT,
    *,
    shorten: bool = True,
    fair: bool = False,
    solution: bool = True,
    shortest: bool = False,
    best: bool = False,
) -> SolveResult:
    """Win the game from this position, or prove that it is lost. The search sees every card.

    Without `shorten` it is quicker, but the line may wander; without `solution` it gives the
    verdict alone. With `fair` the fair player plays on to the end instead, and takes no move back.

    With `shortest` it seeks shorter wins, and with `best`, if it has no win, the line that gets
    most cards home. Each goes on until it has a proof or the limit ends it.
    """
    limits = _checked(board, limit)
    if (shortest or best) and (fair or not solution):
        raise PatienceError(_("shortest and best cannot be used with fair, or without solution"))
    if board.has_unknown_cards:
        raise PatienceError(needs_every_card())
    if fair:
        from .analysis.fair.advice import play_fairly

        return play_fairly(board._views()[-1], board._position, limits, shortening=shorten)
    if shortest or best:
        return _best_play(board, limits, shortening=shorten, shortest=shortest, best=best)
    outcome = search.solve(board._position, limits, shortening=shorten, with_line=solution)
    return SolveResult._of(outcome, solution)


def _best_play(board: Board, limits: Limits, **asked: bool) -> SolveResult:
    from .solver.best_play.counting import Counted
    from .solver.best_play.solving import solve_for_best

    found = solve_for_best(Counted.of(board._start_as_played(), board.move_stack), limits, **asked)
    return replace(
        SolveResult._of(found.outcome),
        line=found.line,
        shortest=found.shortest,
        best=found.best,
        cards_home=found.cards_home,
    )


def hint(
    board: Board | View, limit: Limit = _DEFAULT, *, all_moves: bool = False, fair: bool = False
) -> HintResult:
    """Find a move that keeps the win, and with `all_moves` a verdict on each legal move.

    With `fair`, for a `View`, or if cards are unknown, it gives the fair player's move, its chance
    and a reason. A `View` has no past, so play the whole `line` before asking again.
    """
    limits = _limits(limit) if isinstance(board, View) else _checked(board, limit)
    if isinstance(board, Board) and not (fair or board.has_unknown_cards):
        start = board._start_as_played()
        return find_hint(start, board.move_stack, Budget(limits), every_move=all_moves)
    from .analysis.fair.advice import fair_hint
    from .unseen.naming import ask_for_names

    if isinstance(board, View):
        ask_for_names(board._position)
        return fair_hint([board._position], (), limits, every_move=all_moves)
    board._ask_for_cards()
    return fair_hint(board._views(), board.move_stack, limits, every_move=all_moves)


def judge_move(board: Board, move: Move, limit: Limit = _DEFAULT) -> MoveJudgement:
    """Give the cost of a move that is still to be made, the best line, and the reason.

    It judges only by the cards that have been seen. An illegal move raises `IllegalMoveError`.
    """
    from .analysis.fair.advice import judge_one_move

    limits = _checked(board, limit)
    board._ask_for_cards()
    board.copy().push(move)
    return judge_one_move(board._views(), board.move_stack, Move(*move), limits)


@overload
def analyze(
    board: Board, limit: Limit = ..., *, fair: Literal[True], progress: _Progress | None = ...
) -> FairAnalysisResult: ...
@overload
def analyze(
    board: Board, limit: Limit = ..., *, fair: bool = ..., progress: _Progress | None = ...
) -> AnalysisResult: ...
def analyze(
    board: Board, limit: Limit = _DEFAULT, *, fair: bool = False, progress: _Progress | None = None
) -> AnalysisResult:
    """Find whether the board's deal could be won, and which of its moves lost it.

    Of a deal that cannot be won, it finds how many cards could have gone home, and which move gave
    most of them away.

    With `fair`, or if cards are unknown, it gives the chance through the game, the mistakes and the
    luck. It then tells `progress`, now and then, the share of its work that is done.
    """
    limits = _checked(board, limit)
    if fair or board.has_unknown_cards:
        from .analysis.fair.review import review_game

        return review_game(board._views(), board.move_stack, limits, progress=progress)
    budget, start = Budget(limits), board._start_as_played()
    analysis = find_losing_move(start, board.move_stack, budget)
    if analysis.verdict != "unwinnable":
        return analysis
    from .analysis.costliest_move import with_most_home

    return with_most_home(analysis, start, board.move_stack, budget)


def grade(board: Board) -> GradeResult:
    """Grade the board's deal, whatever moves have been made. Every machine grades alike."""
    from .analysis.grades import grade_deal

    _checked(board, _DEFAULT)
    if board._start.has_unknown():
        raise PatienceError(grade_needs_every_card())
    return grade_deal(board._start)


def stats(
    game: AnyGame,
    seeds: Iterable[str | int],
    rules: Mapping[str, int | str] | None = None,
    limit: Limit = _DEFAULT,
    *,
    fair: bool = False,
) -> StatsResult:
    """Measure how many of these deals can be won, or with `fair` how many the fair player wins.

    The limit is for each deal. A deal that is named twice counts once.
    """
    from .analysis.distinct_deals import distinct_deals
    from .analysis.win_rates import measure_deals

    if isinstance(seeds, str | bytes) or not isinstance(seeds, Iterable):
        raise TypeError(f"stats takes several seeds, as range(1, 101), not {type(seeds).__name__}")
    variant = variant_of(name_or_game(game), rules)
    deals = distinct_deals(read_seed(variant, seed_text(seed)) for seed in seeds)
    return measure_deals(variant, _limits(limit), deals, fair=fair)


def check_fair_play(board: Board, limit: Limit) -> None:
    """Refuse, as `solve` with `fair` would, if the fair player needs a kernel that it lacks."""
    from .analysis.fair.availability import player_for

    player_for(board.view()._position, _limits(limit))


def grade_needs_every_card() -> str:
    return _("a grade needs every card of the deal, and some here are unknown")


def needs_every_card() -> str:
    return _("solve needs every card, and some here are unknown; hint can do without them")


def _checked(board: Board, limit: Limit) -> Limits:
    if not isinstance(board, Board):
        raise TypeError(f"a search takes a Board, not {type(board).__name__}")
    return _limits(limit)


def _limits(limit: Limit) -> Limits:
    if not isinstance(limit, Limit):
        raise TypeError(f"a search takes a Limit, as Limit(seconds=1), not {type(limit).__name__}")
    return search_limits(limit)
