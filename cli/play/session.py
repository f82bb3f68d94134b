"""What each word that a player types does."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

from ... import engine
from ...engine import Move, PatienceError, WrongNameError
from ...engine.translation import _, either, ngettext
from ...formats import Record, RecordError, Word, parse_card, split_line
from ..render.play.game import legal_moves_text, rules_text, word_fault
from ..workers.dealer import Dealer
from .advice import Adviser, tell_help
from .console import Console
from .game import GameInPlay, Step
from .orders import Order, game_and_seed, orders
from .questions import question
from .saved.folder import data_folder, ended_folder, is_in_history, keep_auto_setting
from .saved.savefile import SaveError, SaveFile
from .typed_moves import TypedMoves
from .words import SWITCHES, VERBS, spoken


class _Copy(NamedTuple):
    """A copy that was kept of an ended game."""

    line: list[Step]
    is_in_history: bool

    def covers(self, other: _Copy) -> bool:
        """Say whether this copy serves for the other too, as after an undo in a lost game."""
        is_prefix = self.line[: len(other.line)] == other.line
        return is_prefix and (self.is_in_history or not other.is_in_history)


class Session:
    next_word: str | None = None  # If it is set, Enter at the table types it.

    def __init__(
        self, record: Record, file: SaveFile, console: Console, dealer: Dealer, auto: bool
    ) -> None:
        self.console = console
        self.over = False  # The player has quit.
        self.is_auto = auto  # Safe cards go home by themselves.
        self._adviser = Adviser(console, dealer)
        self._dealer = dealer
        self._is_line_done = True
        self._take_up(record, file)

    def _take_up(self, record: Record, file: SaveFile) -> None:
        self.game, self.file = GameInPlay(record), file
        self.typed = TypedMoves(self.game)
        self.hinted: Move | None = None  # The last word was a hint that gave this move.
        self.mistakes: dict[int, str] = {}  # Its keys are numbers of the moves in `_analysed`.
        self._analysed: list[Step] = []
        self._retried = 0
        self._saved = self.game.changes
        self._has_save_failed = False
        self._copies: list[_Copy] = []

    @property
    def is_under_way(self) -> bool:
        return bool(self.game.line) and not self.game.ending()

    def own_buttons(self) -> list[str]:
        """Return the words for the table's buttons, if they are not those of a game."""
        return []

    def save(self) -> None:
        """Save what has changed. If that fails, play goes on, and the next line tries again."""
        if self._saved != self.game.changes:
            file = self.console.save(self.game, self.file)
            self._has_save_failed = not file
            if file:
                self.file, self._saved = file, self.game.changes

    def take_leave(self) -> None:
        """Tell a player who leaves the prompt or the table where the game is."""
        file = None if self._has_save_failed else self.file
        Console(self.console.screen).take_leave(self.game, file)

    def obey(self, line: str, number: int) -> Generator[RecordError]:
        """Carry out a line. It goes on past a refused word only if asked for the next."""
        words, comment = split_line(line)
        has_moved = has_words = False
        try:
            for order in orders(words, lambda: self.game.board, not self.console.is_piped):
                if self.over:
                    break
                self.hinted, has_words, self._is_line_done = None, True, order.is_last
                try:
                    self._obey(order)
                    has_moved |= order.verb in (None, "auto")
                    has_moved &= order.verb not in ("undo", "redo", "restart", "retry", "new")
                except PatienceError as error:
                    fault = self._fault(error, number, order.word, order.names)
                    yield _without_move(fault) if order.verb in ("hint", "review") else fault
            if comment and not self.over:
                self.game.comment(comment, beside=has_words)
        finally:
            # Safe moves wait for the line's end, since its other words may move the same cards.
            if has_moved and self.is_auto and not self.typed.unmade:
                self.game.play_safe_moves()

    def obey_typed(self, typed: str) -> list[str]:
        """Carry out what was typed at a terminal, and save. Stop at a refusal, and return it."""
        try:
            for number, line in enumerate(typed.split("\n"), 1):  # A paste may hold several.
                with closing(self.obey(line, number)) as faults:
                    if fault := next(faults, None):
                        is_last = self._is_line_done and number == typed.rstrip().count("\n") + 1
                        rest = [] if is_last else [_("What you typed after it was not played.")]
                        return [f"{fault.text}: {fault.reason}", *rest]
            return []
        finally:
            self.save()

    def _fault(
        self, error: PatienceError, line: int, word: Word | None, names: list[Word]
    ) -> RecordError:
        count = len(self.game.line)
        if word and not (isinstance(error, WrongNameError) and names):
            return word_fault(error, line, word.offset + 1, count + 1, word.text)
        text = " ".join(name.text for name in names)
        return word_fault(error, line, names[0].offset + 1, count + bool(word) or 1, text)

    def _obey(self, order: Order) -> None:
        names = [parse_card(name.text) for name in order.names]
        if order.verb and VERBS[order.verb].searches:
            self.save()
        if self.game.is_given_up and order.verb in (None, "finish", "auto"):
            self._keep_if_ended()
        if order.verb:
            getattr(self, f"_{order.verb}")(*filter(None, [order.argument]))
        elif order.word:
            self.typed.play(order.word.text, names)
            return self.game.mark(order.word.mark)
        if names:
            self.typed.name(names)
        return None

    def _undo(self, count: str = "1") -> None:
        turns = _how_many(count)
        if self.game.line:
            self._keep_if_ended()
        if not self.game.undo_turns(turns):
            self.console.tell(_("There is no move to take back."))

    def _redo(self, count: str = "1") -> None:
        if not self.game.redo_turns(_how_many(count)):
            self.console.tell(_("There is no move to make again."))

    def _moves(self) -> None:
        self.console.tell(legal_moves_text(self.game.board))

    def _hint(self, which: str = "") -> None:
        self.hinted = self._adviser.hint(self.game, fair=True, all_moves=bool(which))

    def _peek(self, which: str = "") -> None:
        self.hinted = self._adviser.hint(self.game, fair=False, all_moves=bool(which))

    def _why(self) -> None:
        self.hinted = self._adviser.why(self.game)

    def _finish(self) -> None:
        for move in engine.finish(self.game.board):
            self.game.push(move)

    def _auto(self, switch: str = "") -> None:
        self.is_auto = SWITCHES.get(switch.lower(), not self.is_auto)
        if not self.is_auto:
            self.console.tell(_("No card goes home by itself now."))
        elif engine.has_safe_moves(self.game.board):
            self.console.tell(_("Safe cards now go home by themselves."))
        else:
            self.console.tell(_("Safe cards will go home in other games; in this, none is safe."))
        if not self.console.is_piped:
            try:
                keep_auto_setting(self.is_auto)
            except OSError as error:
                reason = _("The setting cannot be kept for next time: {cause}")
                self.console.tell(reason.format(cause=error.strerror))

    def _analyze(self) -> None:
        self._offer(self._adviser.analyze(self.game))

    def _review(self) -> None:
        self._offer(self._adviser.review(self.game))

    def _offer(self, mistakes: dict[int, str]) -> None:
        self.mistakes, self._analysed, self._retried = mistakes, self.game.line.copy(), 0
        if mistakes:
            words = either(f"{spoken('retry')} {number}" for number in mistakes)
            self.console.tell(_("To go back and try again, type {words}.").format(words=words))

    def _retry(self, number: str = "") -> None:
        if not (number or self.mistakes):
            if self._analysed and self._analysed == self.game.line:
                raise PatienceError(_("no mistake was found; give a move's number"))
            raise PatienceError(
                _("no mistake is known; type review first, or give a move's number")
            )
        later = (each for each in self.mistakes if each > self._retried)
        at = _how_many(number) if number else next(later, None) or min(self.mistakes)
        moves = self._analysed if at in self.mistakes else self.game.line.copy()
        if at > len(moves):
            reason = ngettext(
                "there is no move {number}: the record has {count} move",
                "there is no move {number}: the record has {count} moves",
                len(moves),
            )
            raise PatienceError(reason.format(number=at, count=len(moves)))
        self._keep_if_ended(is_new_attempt=True)
        self.game.go_to(moves, at - 1)
        self._retried = at
        sentence = _("Move {number} was {move}.").format(number=at, move=moves[at - 1][0])
        advice = _("Try another, or ask for a hint.")
        self.console.tell(" ".join(filter(None, [sentence, self.mistakes.get(at), advice])))

    def _restart(self) -> None:
        moves = self.game.line.copy()
        if moves and not self._keep_if_ended(is_new_attempt=True):
            words = f"{spoken('redo')} {len(moves)}"
            self.console.tell(_("Restarted; {words} brings the moves back.").format(words=words))
        self.game.go_to(moves, 0)

    def _keep_if_ended(self, *, is_new_attempt: bool = False) -> bool:
        """Copy a game that has ended, before a word changes it. Return whether it had ended.

        The history counts the copy only before a new attempt, since an undo is part of one game.
        """
        game = self.game
        if not game.has_ended():
            return False
        copy = _Copy(game.line.copy(), is_new_attempt and is_in_history(self.file.path))
        if not any(earlier.covers(copy) for earlier in self._copies):
            folder = data_folder() if copy.is_in_history else ended_folder()
            try:
                file = SaveFile.create(folder, game.record())
            except SaveError as error:
                reason = _("this game has ended, and stays as it is until a copy is kept: {cause}")
                raise PatienceError(reason.format(cause=error)) from None
            self._copies.append(copy)
            self.console.name_file(_("The game as it ended is kept in {file}"), file)
        return True

    def _new(self, deal: str = "") -> None:
        if self._has_save_failed:
            raise PatienceError(_("the game in play is not saved, and would be lost"))
        record = self._dealer.next(self.game.board, *game_and_seed(deal))
        file = SaveFile.create(data_folder(), record, is_piped=self.console.is_piped)
        if self.is_under_way and not self.console.is_piped:
            self.console.name_file(_("The game that you left is in {file}"), self.file)
        self._take_up(record, file)
        self.console.dealt(file)
        self.tell_of_deal()

    def tell_of_deal(self) -> None:
        """Say whether the deal can be won, if the dealer looked for one that can."""
        if self._dealer.finding:
            self.console.remark(self._dealer.finding)

    def _board(self) -> None:
        self.console.board(self.game)

    def _rules(self) -> None:
        self.console.show(rules_text(self.game.board, self.console.screen))

    def _help(self) -> None:
        tell_help(self.game, self.console)

    def _quit(self) -> None:
        self.over = True

    def ending(self) -> str | None:
        """Return what to say at a win or a dead end, or while a card waits for its name."""
        if shown := self.game.board.to_name:
            return question(shown)
        if not (ending := self.game.ending()):
            return None
        if ending == "won":
            return _("You have won! Type review for the story of the game, or new, or quit.")
        loss = {
            "stuck": _("A dead end: no move is left."),
            "turning": _("The game is lost: only turning the stock is left."),
            "shifting": _("The game is lost: no move that is left leads anywhere."),
        }[ending]
        return f"{loss} " + _(
            "Type analyze to learn why, review to see your mistakes, undo or new."
        )


def _without_move(fault: RecordError) -> RecordError:
    """Drop the move's number from a refusal, since a question that has no answer is no move."""
    return RecordError(fault.kind, fault.reason, fault.line, fault.column, None, fault.text)


def _how_many(digits: str) -> int:
    if not (count := int(digits.lstrip("0")[:9] or 0)):
        raise PatienceError(_("the number counts from 1"))
    return count
