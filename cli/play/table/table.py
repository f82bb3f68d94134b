"""The table's state between two key presses, and what each press or click does to it."""

from __future__ import annotations

from time import monotonic

from ....engine import Move
from ....engine.translation import _
from ...render.play.game import move_text, scene_of
from ...render.terminal.fitted import Marks, Spot
from ..questions import prompt_text
from ..session import Session
from ..words import verb_of
from .buttons import buttons
from .cursor import Arrow, stepped, top_of
from .messages import TableConsole
from .picking import STOCK, Picked, Point, clicked, depth_of, is_foundation, picked_up, put_down

# These three times are in seconds.
_DOUBLE_CLICK = 0.3
_CLICK_ON_TARGET = 1.0
_LAST_CLICKS = 0.5  # The buttons change when a game ends, perhaps under a run of clicks on draw.
_MOST_ECHOED = 4


class Table:
    """The table is drawn from its own copy of the board, as a search may be using the session."""

    def __init__(self, session: Session, console: TableConsole) -> None:
        self.session, self.console = session, console
        self.picked: Picked | None = None
        self.cursor: Point | None = None
        self._last_click: tuple[float, str, str] = (-_CLICK_ON_TARGET, "", "")
        self._is_leaving = False  # The button `new` has been clicked once.
        self._ended_at = -_LAST_CLICKS
        self._look()

    def _look(self) -> None:
        game = self.session.game
        self.board = game.board.copy()
        self.scene = scene_of(self.board)
        self.prompt = prompt_text(game)
        self.buttons = self.session.own_buttons() or buttons(self.session)
        self.hinted = self.session.hinted
        self.picked = None
        if self.cursor:
            is_there = self.cursor.pile in self.board.piles
            self.cursor = top_of(self.board, self.cursor.pile) if is_there else None

    def obey(self, typed: str) -> None:
        session, console = self.session, self.console
        game, made = session.game, len(session.game.line)
        self._is_leaving = False
        console.clear()
        refusal = session.obey_typed(typed)
        console.take_errors()
        is_silent = not console.lines(80)
        if game is session.game and (new := game.line[made:]) and is_silent:
            shown = [f"{at}. {move_text(move)}" for at, (move, _names) in enumerate(new, made + 1)]
            console.tell("... " * (len(new) > _MOST_ECHOED) + "  ".join(shown[-_MOST_ECHOED:]))
        if refusal:
            console.tell(". ".join(refusal))
        elif (is_silent or len(session.game.line) > made) and (ending := session.ending()):
            if is_silent and not session.game.board.waiting:
                console.clear()
            console.tell(ending)
            self._ended_at = monotonic()
        self._look()

    def marks(self) -> Marks:
        if self.picked:
            return Marks(self.picked[:2], frozenset(self.picked.moves), self.cursor)
        if move := self.hinted:
            if move.action:
                return Marks(None, frozenset(self.board.piles.keys() & {STOCK}), self.cursor)
            card = move.source, depth_of(self.board, move, move.source)
            return Marks(card, frozenset([move.target]), self.cursor)
        return Marks(cursor=self.cursor)

    def draw(self) -> None:
        if not self._is_asking():
            self._do(self.board.next_draw or _("There is no draw in this game."))

    def _do(self, what: Move | Picked | str) -> None:
        """Play a move, take a card in the hand, or say why not."""
        if isinstance(what, Move):
            return self.obey(move_text(what))
        self.console.clear()
        self.picked = what if isinstance(what, Picked) else None
        self.hinted = None
        words = _("Now choose one of the marked piles.") if isinstance(what, Picked) else what
        if self.picked and self.picked.pile == STOCK:
            words += " " + _("The stock again draws.")
        if not words or self.session.game.board.waiting:
            self.picked, words = None, self.session.ending() or ""
        return self.console.tell(words)

    def _is_asking(self) -> bool:
        """If a card waits for its name, say so again."""
        if is_asking := bool(self.session.game.board.waiting):
            self._do("")
        return is_asking

    def click(self, point: Point | None) -> None:
        if self._is_asking() or (point and self._is_spare_click(point.pile)):
            return
        if point and self.picked and point.pile == self.picked.pile == STOCK:
            self.draw()
        elif not point or (self.picked and point.pile == self.picked.pile):
            self._do("")
        elif self.picked and (instead := self._other_card(point)):
            self._do(instead)
        elif self.picked:
            self._put_down(point.pile)
        elif self.hinted and self.marks().chosen == point:
            self._do(self.hinted)
        else:
            what = clicked(self.board, point)
            self._do(what)
            if isinstance(what, Move) and not what.action:
                other = what.target if what.source == point.pile else what.source
                self._last_click = monotonic(), point.pile, other

    def _other_card(self, point: Point) -> Picked | None:
        """Return the card that the player picks up in place of the one in the hand, if any."""
        assert self.picked
        if point.pile in self.picked.moves or is_foundation(self.board, point.pile):
            return None
        found = picked_up(self.board, point)
        return found if isinstance(found, Picked) else None

    def press(self, word: str) -> str | None:
        """Return what a click on a button types, if anything."""
        was_asked, self._is_leaving = self._is_leaving, False
        if monotonic() - self._ended_at < _LAST_CLICKS:
            self._ended_at = monotonic()
            return None
        if verb_of(word) == "new" and self.session.is_under_way and not was_asked:
            self._do(_("Click it again to leave this game."))
            self._is_leaving = True
            return None
        return word

    def _is_spare_click(self, pile: str) -> bool:
        """Say whether a click only follows up the last one, whose card has moved already."""
        when, source, target = self._last_click
        self._last_click = when, "", ""
        since = monotonic() - when
        return (pile == source and since < _DOUBLE_CLICK) or (
            pile == target and since < _CLICK_ON_TARGET
        )

    def _put_down(self, target: str) -> None:
        assert self.picked
        move = self.picked.moves.get(target)
        self._do(move or put_down(self.board, Point(*self.picked[:2]), target))

    def pick_up(self, point: Point) -> None:
        if not self._is_asking():
            self._do(picked_up(self.board, point))

    def drag(self, source: Point, target: str) -> None:
        if self._is_asking():
            return
        pile = self.board.pile(source.pile)
        if source.pile == STOCK and len(pile.face_down) == len(pile.cards):
            self.click(source)
        else:
            self._do(put_down(self.board, source, target))

    def step(self, arrow: Arrow, spots: list[Spot]) -> None:
        targets = self.picked.moves if self.picked else None
        self.cursor = stepped(self.board, spots, self.cursor, arrow, targets)

    def enter(self) -> None:
        """Play at the cursor. Pick up a card with several moves, and go to its likeliest pile."""
        if word := self.session.next_word:
            self.obey(word)
        elif not self.cursor:
            self.draw()
        elif self._is_asking():
            return
        elif self.picked:
            self._put_down(self.cursor.pile)
        else:
            found = picked_up(self.board, self.cursor)
            is_choice = isinstance(found, Picked) and found.is_choice
            self._do(found if is_choice else clicked(self.board, self.cursor))
            if self.picked:
                self.cursor = top_of(self.board, next(iter(self.picked.moves)))

    def let_go(self) -> None:
        """Let go of the card in the hand, or else of the cursor."""
        self.cursor = Point(*self.picked[:2]) if self.picked and self.cursor else None
        self._do("")
