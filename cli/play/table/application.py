"""The full-screen program: its windows and keys, and the thread that searches."""

from __future__ import annotations

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from contextvars import copy_context
from functools import partial
from typing import Any, get_args

from prompt_toolkit import Application
from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import (
    BufferControl,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    MultiColumnCompletionsMenu,
    VSplit,
    Window,
)
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from ....engine.translation import _
from ....formats import split_line
from ...output.signals import run_until_signal
from ..completion import LegalMoves
from ..prompt import windows_keys
from ..questions import with_plus
from ..session import Session
from ..words import VERBS, verb_of
from .cursor import Arrow
from .display import Display
from .messages import TableConsole
from .table import Table

_TYPING_ROOM = 12  # The buttons leave so many columns free.
_TICK = 0.2  # A search's progress is drawn again after so many seconds.


def play_at_table(session: Session, console: TableConsole) -> None:
    welcome = _("Click a card or type a move. Space draws. Type help for the rest.")
    if not session.game.board.next_draw:
        welcome = _("Click a card or type a move. Type help for the rest.")
    run_table(
        session, console, lambda: session.file.read_only_notice() or session.ending() or welcome
    )


def run_table(session: Session, console: TableConsole, first_words: Callable[[], str]) -> None:
    try:
        with redirect_stderr(console.errors), suppress(EOFError):
            session.save()
            session.tell_of_deal()
            console.tell(first_words())
            _FullScreen(Table(session, console)).run()
    except KeyboardInterrupt:
        session.take_leave()
        raise
    session.take_leave()


class _FullScreen:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._is_busy = False
        self._waiting: deque[Callable[[], None]] = deque()  # These were typed during a search.
        self._display = Display(table, lambda: self._is_busy)
        self._line = Buffer(completer=LegalMoves(lambda: table.board))
        self._app: Application[None] = Application(
            self._layout(),
            key_bindings=merge_key_bindings([self._keys(), windows_keys()]),
            full_screen=True,
            mouse_support=True,
        )
        self._app.ttimeoutlen = 0.05  # By default Esc waits half a second for more of a sequence.

    def run(self) -> None:
        def take_faults() -> None:
            asyncio.get_running_loop().set_exception_handler(self._fail)

        run_until_signal(
            partial(
                self._app.run_async, take_faults, set_exception_handler=False, handle_sigint=False
            )
        )

    def _fail(self, _loop: object, context: dict[str, Any]) -> None:
        """Carry a fault out of the full screen, to where it is reported."""
        if (error := context.get("exception")) and self._app.is_running and not self._app.is_done:
            self._app.exit(exception=error)

    def _layout(self) -> Layout:
        line = Window(BufferControl(self._line))
        prompt = FormattedTextControl(lambda: [("bold", self._table.prompt)])
        ends = (Window(each, dont_extend_width=True) for each in (prompt, self._buttons()))
        body = HSplit([Window(self._display), VSplit([next(ends), line, next(ends)], height=1)])
        menu = Float(MultiColumnCompletionsMenu(), bottom=1, left=0)
        return Layout(FloatContainer(body, [menu]), line)

    def _buttons(self) -> FormattedTextControl:
        def press(word: str, event: MouseEvent) -> object:
            if event.event_type == MouseEventType.MOUSE_DOWN:
                self._display.pressed = None
            if event.event_type != MouseEventType.MOUSE_UP or self._is_busy:
                return NotImplemented
            # A dragged card that is dropped on a button does not press it.
            is_dropped, self._display.pressed = self._display.pressed, None
            if not is_dropped and (typed := self._table.press(word)):
                self._in_turn(partial(self._obey, typed))
            return None

        def fragments() -> StyleAndTextTuples:
            room = self._app.output.get_size().columns - len(self._table.prompt)
            room -= max(len(self._line.text) + 1, _TYPING_ROOM)
            words = self._table.buttons.copy()
            while sum(len(word) + 3 for word in words) > room and words:
                words.pop()
            shown: StyleAndTextTuples = []
            for word in words:
                shown += ("", " "), ("reverse", f" {word} ", partial(press, word))
            return shown

        return FormattedTextControl(fragments)

    def _keys(self) -> KeyBindings:
        keys, table, display, line = KeyBindings(), self._table, self._display, self._line
        is_empty = Condition(lambda: not line.text)

        def bind(key: str, action: Callable[[], object], **more: Any) -> None:
            def handle(_event: KeyPressEvent) -> None:
                action()

            keys.add(key, **more)(handle)

        def unless_page(action: Callable[[], None], on_page: Callable[[], None]) -> None:
            self._in_turn(lambda: on_page() if display.has_page else action())

        def arrow(name: Arrow) -> None:
            lines = {"up": -1, "down": 1}.get(name, 0)
            unless_page(lambda: table.step(name, display.spots), partial(display.scroll, lines))

        for name in get_args(Arrow):
            bind(name, partial(arrow, name), filter=is_empty & ~has_completions)
        bind("enter", self._accept)
        bind("enter", partial(unless_page, table.enter, display.read_on), filter=is_empty)
        bind(" ", partial(unless_page, table.draw, display.read_on), filter=is_empty)
        bind("escape", line.reset, eager=True)
        leave_page = partial(unless_page, table.let_go, table.console.clear)
        bind("escape", leave_page, eager=True, filter=is_empty & ~has_completions)
        bind("escape", self._stop, eager=True, filter=Condition(lambda: self._is_busy))
        bind("pageup", partial(display.turn_page, -1))
        bind("pagedown", partial(display.turn_page, 1))
        bind("c-c", self._interrupt)
        bind("c-d", partial(self._in_turn, self._leave), filter=is_empty)
        bind("c-z", lambda: get_app().suspend_to_background())
        return keys

    def _accept(self) -> None:
        typed = self._line.text
        self._line.reset(append_to_history=True)
        self._in_turn(partial(self._obey, typed))

    def _interrupt(self) -> None:
        """Stop a search, or else drop a half-typed line, or else leave."""
        if self._is_busy and not self._table.console.is_stopped:
            self._stop()
        elif self._line.text or self._line.complete_state:
            self._line.reset()
        elif not self._app.is_done:
            self._app.exit(exception=KeyboardInterrupt())

    def _stop(self) -> None:
        self._table.console.is_stopped = True
        self._waiting.clear()

    def _leave(self) -> None:
        self._table.session.over = True

    def _in_turn(self, *actions: Callable[[], None]) -> None:
        """Do these actions now, or when the search has ended."""
        self._waiting += actions
        while self._waiting and not (self._is_busy or self._table.session.over):
            self._waiting.popleft()()
        if self._table.session.over and not (self._is_busy or self._app.is_done):
            self._app.exit()

    def _obey(self, typed: str) -> None:
        typed = with_plus(typed, self._table.session.game.board)
        self._display.rewind()
        verbs = (verb_of(word.text) for each in typed.split("\n") for word in split_line(each)[0])
        if any(VERBS[verb].searches for verb in verbs if verb):
            self._is_busy, self._table.console.is_stopped = True, False
            self._app.create_background_task(self._search(typed))
        else:
            self._table.obey(typed)

    async def _search(self, typed: str) -> None:
        """Obey the words in a daemon thread, so that leaving never waits for their search."""
        loop, done = asyncio.get_running_loop(), asyncio.Event()
        faults: list[Exception] = []

        def work() -> None:
            try:
                self._table.obey(typed)
            except Exception as error:
                faults.append(error)
            with suppress(RuntimeError):  # The loop may have closed.
                loop.call_soon_threadsafe(done.set)

        threading.Thread(target=copy_context().run, args=[work], daemon=True).start()
        while not done.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _TICK)
            self._app.invalidate()
        if faults:
            raise faults[0]
        self._is_busy = False
        self._in_turn()
