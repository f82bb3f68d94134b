"""Moves as a player types them, word by word, for an interface that plays them as they come."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..engine.aids.choosing import likely_moves, moves_from, why_no_move
from ..engine.board import Board, require_board
from ..engine.cards import face
from ..engine.errors import AmbiguousMoveError, IllegalMoveError, PatienceError, WrongNameError
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.referee import card_moves
from ..engine.referee.position import Position
from ..engine.referee.refusals import game_over
from ..engine.referee.short_forms import distinct, only_choice, resolve, why_card_stays
from ..engine.rules.piles import STOCK
from ..engine.spelling.russian import RUSSIAN_ACTIONS
from ..engine.spelling.shown import shown_move, shown_pile, shown_text
from ..engine.translation import _, quote
from ..engine.unseen.forgotten_draw import LoggedMove, forgotten_draw_note
from ..engine.unseen.naming import share_names
from .errors import NotationError
from .notation.cards import CARD_SHAPE, CARDS, read_card
from .notation.moves import (
    ACTION_NAMED,
    MOVE_LIMIT,
    pile_or_row,
    play_token,
    read_token,
    split_mark,
    tokens,
)
from .notation.names import bare_name, is_marked, marked_name
from .records.text.lines import split_comment


class Word(NamedTuple):
    """One word of a line. `t1 - t2` is one word, and a move's number is none."""

    offset: int
    text: str
    is_name: bool  # It is meant to name a card that has turned up, as `+7C` does.
    mark: str = ""  # This `!`, `?` or `?!` followed it, and is no part of its text.


def split_line(line: str) -> tuple[list[Word], str]:
    """Return the words of a line, and its comment from the `#` on."""
    text, comment = split_comment(line)
    return [_word(at, token) for at, token in tokens(text)], comment


def _word(offset: int, token: str) -> Word:
    if is_marked(token):
        return Word(offset, token, True)
    text, mark = split_mark(token)
    return Word(offset, text, False, mark)


def word_kind(board: Board, text: str) -> Literal["card", "pile", "draw", "move"] | None:
    """Say what a word is in the notation of the board's game, whether or not it is legal now.

    `draw` is a lone word for a draw or a redeal, and `move` is any other move.
    """
    require_board(board)
    variant, word = board._start.variant, text.lower()
    if bare_name(text):
        return "card"
    if pile_or_row(variant, text):
        return "pile"
    if action := ACTION_NAMED.get(word) or RUSSIAN_ACTIONS.get(word):
        return "draw" if action in (DRAW, REDEAL) else "move"
    if text.isalpha():  # No other move is only letters, and wording a refusal is slow.
        return None
    try:
        read_token(variant, text)
    except PatienceError:
        return None
    return "move"


def parse_card(text: str) -> str:
    """Return the two-letter name of a card in any spelling, such as `10h`, `7ч` or `+7C`."""
    if not text:
        raise NotationError(_("{text} is not a card's name, such as TH").format(text=quote(text)))
    return marked_name(text) or bare_name(text) or read_card(text)


def are_one_move(board: Board, first: str, second: str, *, pairs_only: bool = False) -> bool:
    """Say whether two cards or piles, typed with a space between them, stand for one move.

    Two cards of a game of pairs always do, so that a wrong pair is refused and no other is
    played. With `pairs_only`, two words of any other game never do.
    """
    require_board(board)
    position, words = board._position, (first.lower(), second.lower())
    variant = position.variant
    if pairs_only and not variant.leaving.partner_piles:
        return False
    if not all(word in CARDS or pile_or_row(variant, word) for word in words):
        return False
    if variant.leaving.partner_piles and all(word in CARDS for word in words):
        return CARDS[words[0]][0] not in variant.leaving.home.first
    if board.waiting:
        return False
    try:
        resolve(position, read_token(variant, f"{first}-{second}")[0])
    except PatienceError as error:
        return isinstance(error, AmbiguousMoveError)
    return True


def complete_move(board: Board, text: str) -> list[Move]:
    """Return the distinct legal moves that can be written so as to begin with this text."""
    require_board(board)
    begun = re.sub(f"^{CARD_SHAPE}", lambda card: CARDS.get(card[0], card[0]), text.lower())
    begun = begun.lower().replace("10", "t", begun.startswith("10"))
    position = board._position
    moves = [
        move
        for move in board.legal_moves
        if any(form.lower().startswith((begun, text.lower())) for form in _forms(position, move))
    ]
    return distinct(position, moves)


def _forms(position: Position, move: Move) -> list[str]:
    if move.action:
        return [move.action, shown_move(move)]
    forms = [str(move), f"{move.source}-{move.target}", f"{move.card}-{move.target}"]
    if position.variant.leaving.is_pair(move):
        forms.append(f"{move.card}-{position.piles[move.target][-1]}")
    return [*forms, *map(shown_text, forms)]


def push_word(board: Board, text: str, *cards: str) -> int:
    """Play one word, and name the cards that it turns up, as `Board.push` does.

    A card or a pile alone plays its one likely move. `draw*5` stops early if a card waits for its
    name, and the number of draws not made is returned. If one is illegal, those before it stand.
    """
    require_board(board)
    board._ask_for_cards()
    variant = board._start.variant
    move = _lone_move(board, text)
    written, times = (move, 1) if move else read_token(variant, text)
    if len(board._played.moves) + times > MOVE_LIMIT:
        raise NotationError(_("a record may hold at most 1,000,000 moves"))
    owners: Sequence[int] = [0] * len(cards)
    if cards and times > 1 and isinstance(written, Move) and written.action in variant.actions:
        owners = share_names(board._position, written, times, cards)
    for time in range(times):
        if board.waiting:
            return times - time
        names = tuple(card for card, owner in zip(cards, owners, strict=True) if owner == time)
        if board.has_unknown_cards:
            _push_among_unknown(board, text, LoggedMove(written, names))
        else:
            board.push(play_token(board._position, text, written), *names)
    return 0


def _push_among_unknown(board: Board, text: str, logged: LoggedMove) -> None:
    """Play a move. A refusal says so if a draw that was not typed would explain it."""
    try:
        board.push(play_token(board._position.hopeful(), text, logged.written), *logged.names)
    except IllegalMoveError as error:
        moves = board._played.moves
        reason = str(error) + forgotten_draw_note(board._start, moves, moves, logged)
        if isinstance(error, WrongNameError):
            raise WrongNameError(reason, error.index) from None
        raise IllegalMoveError(reason) from None


def _lone_move(board: Board, word: str) -> Move | None:
    """Return the one likely move of a card or a pile that is named alone, or else None."""
    position = board._position
    card, pile = CARDS.get(word.lower()), pile_or_row(position.variant, word)
    if pile == STOCK:
        return resolve(position, board.next_draw or REDEAL)
    if not card and pile not in position.piles:
        return None
    moves = [move for move in card_moves(position) if pile == move.source or card == move.card]
    if pile and position.variant.has_gaps and pile in position.variant.tableau:
        if reason := why_no_move(board, pile):
            raise IllegalMoveError(reason)
        moves = moves_from(board, pile)
    if not moves:
        reason = game_over(position) or (card and why_card_stays(position, card))
        name = face(card) if card else shown_pile(position.variant, pile or "")
        raise IllegalMoveError(reason or _("{name} has no legal move").format(name=name))
    return only_choice(position, likely_moves(board, moves))
