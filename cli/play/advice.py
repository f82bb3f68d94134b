"""The searches that a player asks for, and the help."""

from __future__ import annotations

from typing import NamedTuple

from ... import engine
from ...engine import Board, HintResult, Move, MoveJudgement, PatienceError
from ...engine.translation import _
from ..render.hints import advice, choices_of, has_unseen_cards, move_table
from ..render.play.game import (
    about_finish,
    analysis_sentences,
    how_to_move,
    is_open_game,
    review_text,
)
from ..workers.dealer import Dealer
from .console import Console
from .game import GameInPlay, Step
from .words import VERBS, spoken

_SEARCH_SECONDS = 5.0


class _GivenHint(NamedTuple):
    game: GameInPlay
    line: list[Step]  # These moves had been made.
    found: HintResult


class Adviser:
    def __init__(self, console: Console, dealer: Dealer) -> None:
        self._console = console
        self._limit = dealer.search_limit
        self._last_hint: _GivenHint | None = None

    def hint(self, game: GameInPlay, *, fair: bool, all_moves: bool = False) -> Move | None:
        board, console = game.board, self._console
        if board.has_unknown_cards and not fair:
            raise PatienceError(_("peek needs every card, and some here are unknown; try hint"))
        fair = fair or not has_unseen_cards(board)
        limit = self._limit(board, _SEARCH_SECONDS)
        with console.progress(_("searching")):
            found = engine.hint(board, limit, fair=fair, all_moves=all_moves)
        if board.status == "playing":
            game.count_hint()
        self._last_hint = _GivenHint(game, game.line.copy(), found)
        console.show("".join(f"  {row}\n" for row in move_table(board, found, console.screen)))
        console.tell(advice(board, found))
        return found.move

    def why(self, game: GameInPlay) -> Move | None:
        """Explain the hint for this position and return its move, or else explain the last move."""
        from ..render.play import why

        given = self._last_hint
        hint = given.found if given and given[:2] == (game, game.line) else None
        with self._console.progress(_("searching")):
            if hint and hint.move and hint.sees_every_card:
                said = why.of_peek(self._judge(game.board, hint.move))
            elif hint and hint.move:
                said = why.of_hint(hint, self._next_best(game.board, hint))
            elif turn := game.before_last_turn():
                said = why.of_move(len(turn[0].move_stack) + 1, self._judge(*turn))
            else:
                said = [_("There is nothing to explain yet: make a move, or ask for a hint.")]
        for sentence in said:
            self._console.tell(sentence)
        return hint.move if hint else None

    def _judge(self, board: Board, move: Move) -> MoveJudgement:
        return engine.judge_move(board, move, self._limit(board, _SEARCH_SECONDS))

    def _next_best(self, board: Board, hint: HintResult) -> MoveJudgement | None:
        ranked = hint
        if hint.all_moves is None:
            limit = self._limit(board, _SEARCH_SECONDS)
            ranked = engine.hint(board, limit, fair=True, all_moves=True)
        others = (row.move for row in choices_of(board, ranked) if row.move != hint.move)
        return next((self._judge(board, move) for move in others), None)

    def analyze(self, game: GameInPlay) -> dict[int, str]:
        """Tell the analysis. Return what to say on going back to the worst move, by its number."""
        if game.board.has_unknown_cards:
            return self.review(game)
        limit = self._limit(game.board, _SEARCH_SECONDS * 2)
        with self._console.progress(_("analysing")):
            analysis = engine.analyze(game.board, limit)
        for sentence in analysis_sentences(game.record(), analysis):
            self._console.tell(sentence)
        if analysis.costliest_move:
            return {analysis.costliest_move: _("It gave most cards away.")}
        if analysis.likely_move:
            return {analysis.likely_move: _("It most likely lost the game; that is not proved.")}
        return {analysis.losing_move: _("It lost the game.")} if analysis.losing_move else {}

    def review(self, game: GameInPlay) -> dict[int, str]:
        """Tell the review. Return what to say on going back to each mistake, by its number."""
        from ..render.review.wording import cost_in_words

        limit = self._limit(game.board, _SEARCH_SECONDS * 2)
        with self._console.progress(_("analysing"), is_measured=True) as progress:
            found = engine.analyze(game.board, limit, fair=True, progress=progress)
        self._console.show(review_text(game.record(), found, self._console.screen))
        sentence = _("That move {cost}.")
        return {each.move: sentence.format(cost=cost_in_words(each)) for each in found.mistakes}


def tell_help(game: GameInPlay, console: Console) -> None:
    for sentence in (*how_to_move(game.board), *console.controls(game)):
        console.tell(sentence)
    is_open = is_open_game(game.board)
    abouts = {name: _((is_open and verb.about_open) or verb.about) for name, verb in VERBS.items()}
    abouts["finish"] = about_finish(game.board) or abouts["finish"]
    forms = {name: f"{spoken(name)} {_(verb.takes)}" for name, verb in VERBS.items()}
    column = max(map(len, forms.values())) + 1
    for name, about in abouts.items():
        console.tell(f"  {forms[name]:{column}}{about}", " " * (column + 2))
