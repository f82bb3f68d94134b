"""Moves that a player need not spell out."""

from __future__ import annotations

from ...engine.cards import face
from ...engine.errors import AmbiguousMoveError, IllegalMoveError, PatienceError
from ...engine.moves import DRAW, REDEAL, Move
from ...engine.referee import after, card_moves
from ...engine.referee.position import Position
from ...engine.referee.refusals import game_over
from ...engine.referee.short_forms import only_choice, resolve, why_card_stays
from ...engine.rules.piles import STOCK
from ...engine.solver.move_facts import links_gained
from ...engine.translation import _
from ...formats.notation.cards import CARDS
from ...formats.notation.moves import read_token


def sensible_move(position: Position, word: str) -> Move | None:
    """For a card or a pile named alone, its one sensible move; None for any other word."""
    word = word.lower()
    card = CARDS.get(word)
    if word == STOCK and word in position.piles:
        actions = position.variant.actions
        draws = DRAW.action in actions and (position.piles[STOCK] or REDEAL.action not in actions)
        return resolve(position, DRAW if draws else REDEAL)
    if not card and word not in position.piles:
        return None
    name = face(card) if card else word
    moves = [move for move in card_moves(position) if word == move.source or card == move.card]
    home = [move for move in moves if move.target in position.variant.foundations]
    moves = home or [move for move in moves if not _changes_nothing(position, move)] or moves
    if position.variant.collects == "suits":
        moves = _best_for_suits(position, moves)
    if not moves:
        reason = game_over(position) or (card and why_card_stays(position, card))
        raise IllegalMoveError(reason or _("{name} has no legal move").format(name=name))
    return only_choice(position, moves)


def are_one_move(position: Position, first: str, second: str) -> bool:
    """Whether two cards or piles, typed with a space between, stand for one move.

    Two cards of a game of pairs always do, so that a wrong pair is refused and no other played.
    """
    words = first.lower(), second.lower()
    variant = position.variant
    if not all(word in CARDS or word in variant.kinds or word in variant.rows for word in words):
        return False
    if variant.collects == "pairs" and all(word in CARDS for word in words):
        return CARDS[words[0]][0] not in variant.kinds[variant.foundations[0]].first
    try:
        resolve(position, read_token(variant, f"{first}-{second}")[0])
    except PatienceError as error:
        return isinstance(error, AmbiguousMoveError)
    return True


def _best_for_suits(position: Position, moves: list[Move]) -> list[Move]:
    """Those that join a run in suit; failing that, those that break none."""
    best = max((links_gained(position, move) for move in moves), default=0)
    return [move for move in moves if links_gained(position, move) == best]


def _changes_nothing(position: Position, move: Move) -> bool:
    """A whole pile, to an empty one of its kind."""
    source, target = position.variant.kinds[move.source], position.variant.kinds[move.target]
    return (
        (source.role, source.title) == (target.role, target.title)
        and not position.piles[move.target]
        and not after(position, move).piles[move.source]
    )
