"""A sitting of puzzles. A move is judged and not made, since the card under it is not known."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Sequence

from .... import engine
from ....engine import Move, MoveJudgement, PatienceError
from ....engine.translation import N_, Text, _, in_language, ngettext
from ...render.play.game import move_text
from ...workers.dealer import Dealer
from ..console import Console
from ..game import GameInPlay
from ..orders import Order
from ..saved.savefile import SaveFile
from ..session import Session
from ..typed_moves import TypedMoves
from ..words import VERBS, spoken
from .attempts import Attempts
from .puzzle import TOLERANCE, Puzzle
from .wording import covered_cards, right_answer, seen_cards, shown_answer, task, wrong_answer

_SEARCH_SECONDS = 10.0
_NEXT, _SEEN = Text("next", "дальше"), Text("seen", "карты")
_ABOUT = {
    _NEXT: N_("go on to the next puzzle"),
    _SEEN: N_("list the covered cards that you had seen, and those that you had not"),
}
_AS_IN_A_GAME = ("moves", "board", "rules")


class PuzzleSession(Session):
    """Only a puzzle's first answer in a sitting counts. One that is missed is set again last."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        attempts: Attempts,
        console: Console,
        dealer: Dealer,
        *,
        pauses: bool = False,
    ) -> None:
        """With `pauses`, an answered puzzle stays on the table until the next is asked for."""
        super().__init__(puzzles[0].record, SaveFile(os.devnull, None), console, dealer, False)
        self._attempts, self._pauses = attempts, pauses
        self._numbers = {puzzle.key: number for number, puzzle in enumerate(puzzles, 1)}
        self._puzzle, self._coming = puzzles[0], deque(puzzles[1:])
        self._results: dict[str, bool] = {}

    def save(self) -> None:
        """Do nothing, since each attempt is kept as it is made."""

    def own_buttons(self) -> list[str]:
        board = self.game.board
        words = [move_text(move) for move in board.legal_moves if move.action]
        words = [] if self.next_word else [*words, spoken("hint")]
        words += [in_language(_SEEN)] * bool(seen_cards(board))
        return [*words, in_language(_NEXT), spoken("help")]

    def ending(self) -> str:
        """Return the question, which stands where a game has its ending."""
        if self.next_word:
            return _("Enter goes on; or try another move, which will not count.")
        words = {"number": self._numbers[self._puzzle.key], "total": len(self._numbers)}
        if self._attempts.is_missed(self._puzzle):
            heading = _("Puzzle {number} of {total}, which you missed before.")
        else:
            heading = _("Puzzle {number} of {total}.")
        sentences = [heading.format(**words), task(self.game.board)]
        if covered_cards(self.game.board):
            sentences.append(_("Type seen for the covered cards that you knew."))
        return " ".join(sentences)

    def take_leave(self) -> None:
        console, solved = Console(self.console.screen), sum(self._results.values())
        if self._results:
            score = _("Solved at the first try: {solved} of {total}.")
            console.tell(score.format(solved=solved, total=len(self._results)))
        if missed := len(self._results) - solved:
            sentence = ngettext(
                "{count} missed puzzle will come first next time.",
                "{count} missed puzzles will come first next time.",
                missed,
            )
            console.tell(sentence.format(count=missed))

    def _obey(self, order: Order) -> None:
        word = order.word.text if order.word else ""
        if order.verb == "new" or word.lower() in _NEXT:
            self._go_on()
        elif word.lower() in _SEEN:
            for sentence in seen_cards(self.game.board) or [_("No card is hidden.")]:
                self.console.tell(sentence)
        elif order.verb in (*_AS_IN_A_GAME, "hint", "help", "quit"):
            getattr(self, f"_{order.verb}")()
        elif order.verb or order.names:
            raise PatienceError(_("a puzzle takes only a move, or a word that help lists"))
        else:
            self._answer(self._one_move(word, order.is_last or self.console.is_piped))

    def _one_move(self, word: str, is_alone: bool) -> Move:
        trial = GameInPlay(self._puzzle.record)
        typed = TypedMoves(trial)
        typed.play(word, ())
        if len(trial.line) + typed.unmade != 1 or not is_alone:
            raise PatienceError(_("answer with one move"))
        return trial.line[0][0]

    def _judged(self, move: Move) -> MoveJudgement:
        board = self.game.board
        limit = self._dealer.search_limit(board, _SEARCH_SECONDS)
        with self.console.progress(_("searching")):
            return engine.judge_move(board, move, limit)

    def _answer(self, move: Move) -> None:
        judged = self._judged(move)
        if judged.can_be_undone and move.action and move != self._puzzle.answer:
            sentence = _("Turning the stock decides nothing, so it does not count. Move a card.")
            self.console.tell(sentence)
        elif judged.cost is None:
            sentence = _("The search could not settle {move}, so it does not count. Try another.")
            self.console.tell(sentence.format(move=move))
        elif judged.cost <= TOLERANCE:
            self._conclude(right_answer(self._puzzle, judged), move, is_solved=True)
        else:
            self._conclude(wrong_answer(self._puzzle, judged), judged.better, is_solved=False)

    def _hint(self, which: str = "") -> None:
        answer = self._puzzle.answer
        judged = self._judged(answer)
        if judged.better and (judged.cost or 0) > TOLERANCE:  # The record's answer is not right.
            judged = self._judged(judged.better)
        self._conclude(shown_answer(self._puzzle, judged), judged.played, is_solved=False)

    def _conclude(self, sentences: list[str], marked: Move | None, *, is_solved: bool) -> None:
        puzzle = self._puzzle
        self.console.tell(" ".join(sentences), "")
        if puzzle.key not in self._results:
            self._results[puzzle.key] = is_solved
            self._coming += [] if is_solved else [puzzle]
            try:
                self._attempts.note(puzzle, is_solved)
            except OSError as error:
                reason = _("This answer cannot be kept for next time: {cause}")
                self.console.tell(reason.format(cause=error.strerror))
        if self._pauses:
            self.hinted, self.next_word = marked, _NEXT.en
            self.console.tell(self.ending())
        else:
            self._go_on()

    def _go_on(self) -> None:
        if not self._coming:
            self.over = True
            return
        self._puzzle, self.next_word = self._coming.popleft(), None
        self._take_up(self._puzzle.record, self.file)
        if self.console.is_piped:
            self.console.show("\n")
            self.set_puzzle()

    def set_puzzle(self) -> None:
        self.console.board(self.game)
        self.console.tell(self.ending())

    def _help(self) -> None:
        self.console.tell(_("Answer with one move. Any move within 3 points of the best is right."))
        abouts = {spoken("hint"): _("show the answer, which counts as a miss")}
        abouts |= {in_language(word): _(about) for word, about in _ABOUT.items()}
        abouts |= {spoken(name): _(VERBS[name].about) for name in _AS_IN_A_GAME}
        abouts[spoken("quit")] = _("leave; your answers are kept")
        column = max(map(len, abouts)) + 2
        for word, about in abouts.items():
            self.console.tell(f"  {word:{column}}{about}", " " * (column + 2))
