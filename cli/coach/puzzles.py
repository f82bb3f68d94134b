"""Makes a puzzle of each mistake whose better move is clear."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from ... import engine
from ...engine import Board, FairAnalysisResult, Limit, Mistake, Move
from ...engine.translation import _
from ...formats import parse_records
from ...formats.errors import kind_of
from ...formats.records.checking import Played
from ...formats.records.text.tags import ANSWER, COST, PLAYED, is_puzzle_move
from ...formats.records.writer import write_position
from ..input.answers import Answers
from ..input.records import Entry
from ..play.puzzles.puzzle import TOLERANCE, Puzzle
from ..workers.pool import jobs_that_fit
from .cache import Cache
from .games import PastGame, Selection
from .reviews import cached_or_worked_out, game_key, reviews

_CLEAR_COST = 0.1  # A smaller cost is too near the evaluation's own error.


def puzzles_of(
    games: Sequence[PastGame], answers: Answers, limit: Limit, jobs: int | None = None
) -> Iterator[tuple[PastGame, list[Puzzle]]]:
    """Yield each game with its puzzles. A record that is a puzzle already gives itself."""
    boards = {at: game.played.board() for at, game in enumerate(games) if _has_moves(game.played)}
    found = list(reviews(list(boards.values()), limit, jobs))
    tasks = {
        at: (f"{game_key(board)}{_moves_and_costs(review)}", (board, review))
        for (at, board), review in zip(boards.items(), found, strict=True)
        if review.mistakes
    }
    made = cached_or_worked_out(
        partial(_puzzle_texts, limit),
        list(tasks.values()),
        Cache("puzzles", limit),
        jobs or jobs_that_fit(limit.memory),
        _("making puzzles"),
    )
    texts = dict(zip(tasks, made, strict=True))
    for at, game in enumerate(games):
        if at in boards or game.played.fault:
            yield game, [Puzzle.of(next(parse_records(text))) for text in texts.get(at, ())]
        else:
            yield game, _as_written(game, answers)


def why_no_puzzle(selection: Selection, games: Sequence[PastGame]) -> str:
    if not games:
        return selection.why_no_game()
    return _("There is no puzzle: no mistake with a clear better move was found.")


def _has_moves(played: Played) -> bool:
    return bool(played.moves) and not played.fault


def _moves_and_costs(review: FairAnalysisResult) -> list[tuple[int, Move, float]]:
    return [(each.move, each.better, each.cost) for each in review.mistakes]


def _puzzle_texts(limit: Limit, task: tuple[Board, FairAnalysisResult]) -> list[str]:
    board, review = task
    views, texts = board._views(), []
    for mistake in review.mistakes:
        if mistake.cost < _CLEAR_COST:
            continue
        view = views[mistake.move - 1]
        tags = {ANSWER: mistake.better, PLAYED: mistake.played, COST: f"{mistake.cost:g}"}
        text = write_position(view, view, {name: str(value) for name, value in tags.items()})
        is_proved = review.all_seen_at is not None and mistake.move > review.all_seen_at
        if is_proved or _holds_alone(next(parse_records(text)).board(), mistake, limit):
            texts.append(text)
    return texts


def _holds_alone(board: Board, mistake: Mistake, limit: Limit) -> bool:
    """Say whether the position, with no past, is judged as it was in the review.

    A review keeps to a plan that the game's moves were following, which a puzzle knows nothing of.
    """
    worse = engine.judge_move(board, mistake.played, limit)
    if worse.cost is None or abs(worse.cost - mistake.cost) > TOLERANCE:
        return False
    if worse.better == mistake.better:
        return True
    cost = engine.judge_move(board, mistake.better, limit).cost
    return cost is not None and cost <= TOLERANCE


def _as_written(game: PastGame, answers: Answers) -> list[Puzzle]:
    """Return the puzzle that a record with no moves is, if any. An illegal answer is reported."""
    played, sheet = game.played, game.played.sheet
    tags = {
        name: value
        for name, value in sheet.tags.items()
        if name == COST or is_puzzle_move(sheet.variant, name, value)
    }
    if ANSWER not in tags:
        return []
    view = played.board().view()._position
    record = next(parse_records(write_position(view, view, tags)))
    try:
        return [Puzzle.of(record)]
    except engine.PatienceError as error:
        reason = _("a move in this puzzle's tags cannot be made: {reason}").format(reason=error)
        fault = sheet.fault_at(kind_of(error), reason, ANSWER)
        answers.refuse(Entry(game.source, played._replace(fault=fault)))
        return []
