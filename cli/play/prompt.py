"""Play at a prompt, with line editing, history and completion."""

from __future__ import annotations

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from ...engine.translation import _
from ..output import streams
from .completion import LegalMoves
from .questions import prompt_text, question, with_plus
from .session import Session


def play_at_prompt(session: Session) -> None:
    console = session.console
    prompt: PromptSession[str] = PromptSession(
        completer=LegalMoves(lambda: session.game.position),
        complete_style=CompleteStyle.MULTI_COLUMN,
        complete_while_typing=False,
        reserve_space_for_menu=3,
        key_bindings=windows_keys(),
    )
    _show(session)
    if notice := session.file.read_only_notice():
        console.tell(notice)
        console.tell(_("Type a move, or help."))
    else:
        console.name_file(_("Type a move, or help. The game is saved in {file}"), session.file)
    session.save()
    while not session.over:
        game = session.game
        try:
            typed = with_plus(prompt.prompt(prompt_text(game)), len(game.to_name()))
        except EOFError:
            break
        except KeyboardInterrupt:  # it drops a half-typed line, and leaves on an empty one
            if not prompt.default_buffer.text:
                raise
            continue
        before, made = game.board.key(), len(game.moves)
        refusal = session.obey_typed(typed)
        game, is_new = session.game, session.game is not game
        # The board waits until the cards that it would show have their names.
        is_asking = bool(game.board.waiting) and len(game.moves) >= made
        if (is_new or (before, made) != (game.board.key(), len(game.moves))) and not is_asking:
            console.show("\n")
            _show(session)
        for sentence in refusal:
            console.tell(sentence)
        if is_asking and len(game.moves) > made:
            console.tell(f"{len(game.moves)}. {game.moves[-1]}. {question(game.to_name())}")
    console.name_file(_("To go on: patience play {file}"), session.file)


def windows_keys() -> KeyBindings:
    """Ctrl-Z ends the input there."""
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
