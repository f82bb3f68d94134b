"""What each word that a player types does."""

from __future__ import annotations

from collections.abc import Iterator

from ... import engine
from ...engine.analysis.finishing import Hindrance, finishing_moves
from ...engine.errors import IllegalMoveError, PatienceError, UnnamedCardError
from ...engine.referee.position import Position
from ...engine.translation import N_, _, clip, either
from ...engine.unseen.naming import WrongNameError
from ...formats.errors import RecordError, UncheckedMoveError, kind_of
from ...formats.notation.moves import example_moves, tokens
from ...formats.notation.names import marked_name
from ...formats.records.text.lines import split_comment
from ..input.limits import REVIEW_TIME, SlowSearchNotice, chosen_limit
from ..output.progress import Progress
from ..output.streams import write
from ..render.fair_hint import fair_advice
from ..render.findings import advice, findings
from ..render.rules_page import rules_page
from ..render.screen import Screen, choices
from .game import GameInPlay
from .questions import question
from .shortcuts import are_one_move
from .typed_moves import Named, TypedMoves, Word, with_their_names

COMMANDS = {
    "undo": N_("take back the last move"),
    "redo": N_("make again a move that you took back"),
    "moves": N_("list the legal moves"),
    "hint": N_("ask for the best move, judged only by the cards that you have seen"),
    "peek": N_("ask the search, which sees every card, for a move that keeps the win"),
    "finish": N_("play out a game that needs only moves to the foundations"),
    "analyze": N_("ask whether the deal could be won, and which move lost it"),
    "board": N_("draw the board again"),
    "rules": N_("show the rules"),
    "help": N_("show this list"),
    "quit": N_("leave; the game is saved after every move"),
}
_OTHER_NAMES = {"analyse": "analyze", "exit": "quit", "q": "quit", "?": "help"}
_SEARCH_SECONDS = 5.0


class Session:
    def __init__(self, game: GameInPlay, screen: Screen, notice: SlowSearchNotice) -> None:
        self.game = game
        self.screen = screen
        self.over = False  # the player has quit
        self._notice = notice
        self.typed = TypedMoves(game, COMMANDS)

    def obey(self, line: str, number: int) -> Iterator[RecordError]:
        """Carry out a line. It goes on past a refused word only if asked for the next."""
        words, comment = split_comment(line)
        found = list(tokens(words))
        for word, names in self._joined(list(with_their_names(found))):
            if self.over:
                break
            try:
                self._obey_word(word and word[1], [token for _at, token in names])
            except PatienceError as error:
                yield self._fault(error, number, word, names)
        if comment and not self.over:
            self.game.comment(comment, beside=bool(found))

    def _joined(self, words: list[Named]) -> Iterator[Named]:
        """Lazily, since two words are one move only in the position where they are reached."""
        words.reverse()
        while words:
            word, names = words.pop()
            position = self.game.position
            may_join = position.variant.collects == "pairs" and words and not names
            later = words[-1][0] if may_join else None
            if word and later and are_one_move(position, word[1], later[1]):
                word, names = (word[0], f"{word[1]}-{later[1]}"), words.pop()[1]
            yield word, names

    def _fault(
        self, error: PatienceError, line: int, word: Word | None, names: list[Word]
    ) -> RecordError:
        count = len(self.game.moves)
        if word and not (isinstance(error, WrongNameError) and names):
            (at, token), move = word, count + 1
        else:
            at, move = names[0][0], count + bool(word)
            token = " ".join(token for _at, token in names)
        fault = UncheckedMoveError if isinstance(error, UnnamedCardError) else RecordError
        return fault(kind_of(error), str(error), line, at + 1, move or 1, clip(token))

    def _obey_word(self, token: str | None, named: list[str]) -> None:
        word = (token or "").lower()
        names = [name for each in named if (name := marked_name(each))]
        if (command := _OTHER_NAMES.get(word, word)) in COMMANDS:
            getattr(self, command)()
        elif token:
            return self.typed.play(token, names)
        if names:
            self.typed.name(names)
        return None

    def tell(self, text: str) -> None:
        write(self.screen.paragraph(text, "  "))

    def undo(self) -> None:
        if not self.game.undo():
            self.tell(_("There is no move to take back."))

    def redo(self) -> None:
        if not self.game.redo():
            self.tell(_("There is no move to make again."))

    def moves(self) -> None:
        self.tell(choices(self.game.position))

    def _before_search(self, seconds: float) -> engine.Limit:
        limit = chosen_limit(seconds)
        self._notice.before_searching(self.game.position.variant, limit)
        return limit

    def hint(self) -> None:
        self.game.board._ask_for_cards()
        limit = self._before_search(_SEARCH_SECONDS)
        with Progress(_("searching")):
            found = engine.hint(self.game.board, limit, fair=True)
        self.tell(fair_advice(found))

    def peek(self) -> None:
        if self.game.board.has_unknown_cards:
            raise PatienceError(_("peek needs every card, and some here are unknown; try hint"))
        limit = self._before_search(_SEARCH_SECONDS)
        with Progress(_("searching")):
            found = engine.hint(self.game.board, limit)
        self.tell(advice(found))

    def finish(self) -> None:
        self.game.board._ask_for_cards()
        moves = finishing_moves(self.game.board.view()._position, self.game.position)
        if isinstance(moves, str):
            raise IllegalMoveError(_why_unfinished(self.game.position, moves))
        for move in moves:
            self.game.push(move)

    def analyze(self) -> None:
        if self.game.board.has_unknown_cards:
            return self._analyze_fairly()
        limit = self._before_search(_SEARCH_SECONDS * 2)
        with Progress(_("analysing")):
            analysis = engine.analyze(self.game.board, limit)
        for sentence in findings(self.game.played(), analysis):
            self.tell(sentence)
        return None

    def _analyze_fairly(self) -> None:
        from ..render.review.terminal import review_screen

        limit = self._before_search(REVIEW_TIME)
        with Progress(_("analysing"), total=100) as bar:

            def show(share: float) -> None:
                bar.done = int(share * 100)

            review = engine.analyze(self.game.board, limit, fair=True, progress=show)
        write(review_screen(self.game.played(), review, self.screen))

    def board(self) -> None:
        write(self.screen.board(self.game.view()))

    def rules(self) -> None:
        write(rules_page(self.game.position.variant, self.screen))

    def help(self) -> None:
        variant = self.game.position.variant
        collects = variant.collects
        sentence = _(
            "Type moves, several to a line if you like, as {forms}. A card or a pile alone plays "
            "its one sensible move. Tab completes the legal moves."
        )
        self.tell(sentence.format(forms=either(example_moves(variant))))
        if collects == "pairs":
            self.tell(_("A pair is one move, with either card first: 6D-7C, or t22-t27."))
        if self.game.board.has_unknown_cards:
            self.tell(
                _(
                    "Name each card as it turns up, with a plus: +7C. +?? passes over a covered "
                    "card of a draw. To mend a wrong name, undo the move and make it again."
                )
            )
        abouts = COMMANDS.copy()
        if collects == "suits":
            abouts["finish"] = N_("play out a game that needs only joins in suit")
        elif collects == "pairs":
            abouts["finish"] = N_("play out a game that needs only the pairs in sight")
        for name, about in abouts.items():
            write(self.screen.paragraph(f"  {name:9}{_(about)}", " " * 11))

    def quit(self) -> None:
        self.over = True

    def ending(self) -> str | None:
        """What to say at a win or a dead end, or while a card waits for its name."""
        if shown := self.game.to_name():
            return question(shown)
        return {
            "won": _("You have won! Type analyze for the story of the game, or quit."),
            "stuck": _("A dead end: no move is left. Type analyze to learn why, or undo, or quit."),
        }.get(self.game.board.status)


def _why_unfinished(position: Position, hindrance: Hindrance) -> str:
    if hindrance == "too-many":
        return _("too many choices are left for finish; play on, or ask for a hint")
    if position.variant.collects == "suits":
        return _("joining the cards in sight by suit does not win from here")
    if position.variant.collects == "pairs":
        return _("taking the pairs in sight does not win from here")
    if hindrance == "unseen":
        return _("moves of the known cards to the foundations do not win from here")
    return _("moves to the foundations alone do not win from here")
