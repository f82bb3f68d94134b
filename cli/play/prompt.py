"""Play at a prompt, with line editing, history and completion."""

from __future__ import annotations

from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from ...engine.translation import _
from ..output import streams
from ..output.signals import run_until_signal
from .completion import LegalMoves
from .questions import prompt_text, question, with_plus
from .session import Session


def play_at_prompt(session: Session) -> None:
    console = session.console
    _show(session)
    session.tell_of_deal()
    if notice := session.file.read_only_notice():
        console.tell(notice)
        console.tell(_("Type a move, or help."))
    else:
        console.name_file(_("Type a move, or help. The game is saved in {file}"), session.file)
    session.save()
    run_prompt(session)


def run_prompt(session: Session) -> None:
    prompt: PromptSession[str] = PromptSession(
        completer=LegalMoves(lambda: session.game.board),
        complete_style=CompleteStyle.MULTI_COLUMN,
        complete_while_typing=False,
        reserve_space_for_menu=3,
        key_bindings=windows_keys(),
    )
    try:
        with suppress(EOFError):
            _play(session, prompt)
    except KeyboardInterrupt:
        session.take_leave()
        raise
    session.take_leave()


def _read_line(prompt: PromptSession[str], message: str) -> str:
    """Ask for a line. Ctrl-C drops a half-typed one, and leaves on an empty one."""

    async def ask() -> str | None:
        try:
            return await prompt.prompt_async(message, handle_sigint=False)
        except KeyboardInterrupt:
            return None

    while (line := run_until_signal(ask)) is None:
        if not prompt.default_buffer.text:
            raise KeyboardInterrupt
    return line


def _play(session: Session, prompt: PromptSession[str]) -> None:
    console = session.console
    while not session.over:
        game = session.game
        typed = with_plus(_read_line(prompt, prompt_text(game)), game.board)
        before, made = game.board.key(), len(game.line)
        refusal = session.obey_typed(typed)
        game, is_new = session.game, session.game is not game
        # The board waits until the cards that it would show have their names.
        is_asking = bool(game.board.waiting) and len(game.line) >= made
        if (is_new or (before, made) != (game.board.key(), len(game.line))) and not is_asking:
            console.show("\n")
            _show(session)
        for sentence in refusal:
            console.tell(sentence)
        if is_asking and len(game.line) > made:
            console.tell(f"{len(game.line)}. {game.line[-1][0]}. {question(game.board.to_name)}")


def windows_keys() -> KeyBindings:
    """Return the key binding by which Ctrl-Z ends the input on Windows."""
    keys = KeyBindings()

    @keys.add("c-z", filter=streams.WINDOWS)
    def end_input(event: KeyPressEvent) -> None:
        if not event.current_buffer.text:
            event.app.exit(exception=EOFError())

    return keys


def _show(session: Session) -> None:
    session.console.board(session.game)
    if ending := session.ending():
        session.console.tell(ending)
