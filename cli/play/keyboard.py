"""Play at a prompt, with line editing, history and completion."""

from __future__ import annotations

import re
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from ...engine.errors import PatienceError
from ...engine.moves import Move
from ...engine.referee import after, legal_moves
from ...engine.referee.position import Position
from ...engine.referee.short_forms import distinct, resolve
from ...engine.referee.unknown import waiting
from ...engine.solver.move_facts import is_pair
from ...engine.translation import _
from ...formats.notation.cards import CARD_SHAPE, CARDS
from ...formats.notation.moves import read_token, tokens
from ..output import streams
from ..output.streams import write
from .game import GameInPlay
from .questions import card_prompt, question, with_plus
from .savefile import SaveFile, cannot_save
from .session import COMMANDS, Session
from .shortcuts import sensible_move


class LegalMoves(Completer):
    def __init__(self, game: GameInPlay) -> None:
        self.game = game

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.get_word_before_cursor(WORD=True)
        earlier = document.text_before_cursor.removesuffix(typed)
        position = self._reached(earlier)
        word = re.sub(f"^{CARD_SHAPE}", lambda card: CARDS.get(card[0], card[0]), typed.lower())
        word = word.lower().replace("10", "t", word.startswith("10"))
        if position:
            moves = [
                move
                for move in legal_moves(position)
                if any(form.lower().startswith(word) for form in _forms(position, move))
            ]
            for move in distinct(position, moves):
                yield Completion(str(move), -len(typed))
        if typed:
            yield from (Completion(name, -len(typed)) for name in COMMANDS if name.startswith(word))

    def _reached(self, earlier: str) -> Position | None:
        """After the line's earlier moves; None if they fail, or would show a hidden card."""
        position = self.game.position
        if waiting(position):
            return None
        for _at, token in tokens(earlier):
            try:
                move = sensible_move(position, token) or resolve(
                    position, read_token(position.variant, token)[0]
                )
            except PatienceError:
                return None
            reached = after(position, move)
            if reached.face_down() != position.face_down() or (
                move.action and position.face_down()
            ):
                return None
            if waiting(reached):
                return None
            position = reached
        return position


def _forms(position: Position, move: Move) -> list[str]:
    if move.action:
        return [move.action]
    forms = [str(move), f"{move.source}-{move.target}", f"{move.card}-{move.target}"]
    if is_pair(position.variant, move):
        forms.append(f"{move.card}-{position.piles[move.target][-1]}")
    return forms


def play_at_prompt(session: Session, file: SaveFile) -> None:
    game = session.game
    prompt: PromptSession[str] = PromptSession(
        completer=LegalMoves(game),
        complete_style=CompleteStyle.MULTI_COLUMN,
        complete_while_typing=False,
        reserve_space_for_menu=3,
        key_bindings=_windows_keys() if streams.WINDOWS else None,
    )
    _show(session)
    if notice := file.read_only_notice():
        session.tell(notice)
        session.tell(_("Type a move, or help."))
    else:
        _name(session, _("Type a move, or help. The game is saved in {file}"), file)
    while not session.over:
        asked = game.to_name()
        try:
            if asked:
                typed = with_plus(prompt.prompt(card_prompt(asked)), len(asked))
            else:
                typed = prompt.prompt(f"{len(game.moves) + 1}> ")
        except EOFError:
            break
        except KeyboardInterrupt:  # it drops a half-typed line, and leaves on an empty one
            if not prompt.default_buffer.text:
                raise
            continue
        changes, made = game.changes, len(game.moves)
        try:
            lines = enumerate(typed.split("\n"), 1)  # several, when pasted
            fault = next((each for at, line in lines for each in session.obey(line, at)), None)
        finally:
            if game.changes != changes:
                file = _saved(session, file)
        # The board waits until the cards that it would show have their names.
        is_asking = bool(game.board.waiting) and len(game.moves) >= made
        if game.changes != changes and not is_asking:
            write("\n")
            _show(session)
        if fault:
            session.tell(f"{fault.text}: {fault.reason}")
            if not typed.rstrip().endswith(fault.text or ""):
                session.tell(_("What you typed after it was not played."))
        if is_asking and len(game.moves) > made:
            session.tell(f"{len(game.moves)}. {game.moves[-1]}. {question(game.to_name())}")
    _name(session, _("To go on: patience play {file}"), file)


def _windows_keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("c-z")
    def end_input(event: KeyPressEvent) -> None:
        if not event.current_buffer.text:
            event.app.exit(exception=EOFError())

    return keys


def _name(session: Session, message: str, file: SaveFile) -> None:
    """Unwrapped, and quoted if it has a space, so that the path can be pasted in a command."""
    name = f'"{file.name}"' if " " in file.name else file.name
    write(session.screen.words(message.format(file=name)) + "\n")


def _show(session: Session) -> None:
    session.board()
    if ending := session.ending():
        session.tell(ending)


def _saved(session: Session, file: SaveFile) -> SaveFile:
    """Where the game now is: if its own file will not take it, a new one does."""
    game = session.game
    try:
        file.save(game.sheet, game.moves)
    except OSError as error:
        session.tell(cannot_save(file.name, error))
        if not (spare := file.spare(game.sheet, game.moves)):
            return file  # play goes on, and the next move tries again
        _name(session, _("It is now saved in {file}"), spare)
        return spare
    return file
