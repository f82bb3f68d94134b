"""The table's state between two key presses, and what each press or click does to it."""

from __future__ import annotations

from time import monotonic

from ....engine.moves import DRAW, Move
from ....engine.rules.piles import STOCK
from ....engine.translation import _
from ....formats.notation.moves import shown_move
from ...render.terminal.fitted import Marks, Spot
from ..questions import prompt_text
from ..session import Session
from ..shortcuts import next_draw
from ..words import verb_of
from .buttons import buttons
from .cursor import Arrow, stepped, top_of
from .messages import TableConsole
from .picking import Picked, Point, clicked, picked_up, put_down

_DOUBLE_CLICK = 0.3  # seconds
_CLICK_ON_TARGET = 1.0
_LAST_CLICKS = 0.5  # the buttons change when a game ends, perhaps under a run of clicks on draw
_MOST_ECHOED = 4


class Table:
    """It is drawn from its own copies, since a search may be using the session meanwhile."""

    def __init__(self, session: Session, console: TableConsole) -> None:
        self.session, self.console = session, console
        self.picked: Picked | None = None
        self.cursor: Point | None = None
        self._last_click: tuple[float, str, str] = (-_CLICK_ON_TARGET, "", "")
        self._is_leaving = False  # `new` has been clicked once
        self._ended_at = -_LAST_CLICKS
        self._look()

    def _look(self) -> None:
        game = self.session.game
        self.position = game.position.copy()
        self.scene = game.view()._replace(position=self.position)
        self.prompt, self.buttons = prompt_text(game), buttons(self.session)
        self.hinted = self.session.hinted
        self.picked = None
        if self.cursor:
            is_there = self.cursor.pile in self.position.piles
            self.cursor = top_of(self.position, self.cursor.pile) if is_there else None

    def obey(self, typed: str) -> None:
        session, console = self.session, self.console
        game, made = session.game, len(session.game.moves)
        self._is_leaving = False
        console.clear()
        refusal = session.obey_typed(typed)
        console.take_errors()
        is_silent = not console.lines(80)
        if game is session.game and (new := game.moves[made:]) and is_silent:
            shown = [f"{at}. {shown_move(move)}" for at, move in enumerate(new, made + 1)]
            console.tell("... " * (len(new) > _MOST_ECHOED) + "  ".join(shown[-_MOST_ECHOED:]))
        if refusal:
            console.tell(". ".join(refusal))
        elif (is_silent or len(session.game.moves) > made) and (ending := session.ending()):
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
                return Marks(None, frozenset(self.position.piles.keys() & {STOCK}), self.cursor)
            card = move.source, self.position.depth_of(move.card, move.source)
            return Marks(card, frozenset([move.target]), self.cursor)
        return Marks(cursor=self.cursor)

    def draw(self) -> None:
        actions = self.position.variant.actions
        if self.session.game.board.waiting:
            self._do("")
        elif DRAW.action in actions:
            self._do(next_draw(self.position))
        else:
            self._do(_("There is no draw in this game."))

    def _do(self, what: Move | Picked | str) -> None:
        """Play a move, take a card in the hand, or say why not."""
        if isinstance(what, Move):
            return self.obey(shown_move(what))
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
            what = clicked(self.position, point)
            self._do(what)
            if isinstance(what, Move) and not what.action:
                other = what.target if what.source == point.pile else what.source
                self._last_click = monotonic(), point.pile, other

    def _other_card(self, point: Point) -> Picked | None:
        """One that the player now picks up instead."""
        assert self.picked
        if point.pile in (*self.picked.moves, *self.position.variant.foundations):
            return None
        found = picked_up(self.position, point)
        return found if isinstance(found, Picked) else None

    def press(self, word: str) -> str | None:
        """What a click on a button types, if anything."""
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
        """The card has gone already, so a double click, or one on its target, is not a new move."""
        when, source, target = self._last_click
        self._last_click = when, "", ""
        since = monotonic() - when
        return (pile == source and since < _DOUBLE_CLICK) or (
            pile == target and since < _CLICK_ON_TARGET
        )

    def _put_down(self, target: str) -> None:
        assert self.picked
        move = self.picked.moves.get(target)
        self._do(move or put_down(self.position, Point(*self.picked[:2]), target))

    def pick_up(self, point: Point) -> None:
        if not self._is_asking():
            self._do(picked_up(self.position, point))

    def drag(self, source: Point, target: str) -> None:
        if self._is_asking():
            return
        if source.pile == STOCK and not self.position.showing(STOCK):
            self.click(source)
        else:
            self._do(put_down(self.position, source, target))

    def step(self, arrow: Arrow, spots: list[Spot]) -> None:
        targets = self.picked.moves if self.picked else None
        self.cursor = stepped(self.position, spots, self.cursor, arrow, targets)

    def enter(self) -> None:
        """A card with several moves is picked up, and the cursor goes to its likeliest pile."""
        if not self.cursor:
            self.draw()
        elif self._is_asking():
            return
        elif self.picked:
            self._put_down(self.cursor.pile)
        else:
            found = picked_up(self.position, self.cursor)
            is_choice = isinstance(found, Picked) and found.is_choice
            self._do(found if is_choice else clicked(self.position, self.cursor))
            if self.picked:
                self.cursor = top_of(self.position, next(iter(self.picked.moves)))

    def let_go(self) -> None:
        """Of the card in the hand, or else of the cursor."""
        self.cursor = Point(*self.picked[:2]) if self.picked and self.cursor else None
        self._do("")
