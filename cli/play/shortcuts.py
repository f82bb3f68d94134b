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
from ...formats.notation.moves import pile_or_row, read_token
from ...formats.notation.shown import shown_pile


def sensible_move(position: Position, word: str) -> Move | None:
    """For a card or a pile named alone, its one sensible move; None for any other word."""
    card, pile = CARDS.get(word.lower()), pile_or_row(position.variant, word)
    if pile == STOCK:
        is_drawn = DRAW.action in position.variant.actions
        return resolve(position, next_draw(position) if is_drawn else REDEAL)
    if not card and pile not in position.piles:
        return None
    moves = [move for move in card_moves(position) if pile == move.source or card == move.card]
    if not (moves := sensible(position, moves)):
        reason = game_over(position) or (card and why_card_stays(position, card))
        name = face(card) if card else shown_pile(position.variant, pile or "")
        raise IllegalMoveError(reason or _("{name} has no legal move").format(name=name))
    return only_choice(position, moves)


def sensible(position: Position, moves: list[Move]) -> list[Move]:
    """Of one card's or one pile's legal moves, those that a player is likely to mean."""
    home = [move for move in moves if move.target in position.variant.foundations]
    moves = home or [move for move in moves if not _changes_nothing(position, move)] or moves
    return _best_for_suits(position, moves) if position.variant.collects == "suits" else moves


def next_draw(position: Position) -> Move:
    """A draw, or once the stock is out the redeal that fills it again. It may not be legal."""
    actions = position.variant.actions
    is_out = {DRAW.action, REDEAL.action} <= actions.keys() and not position.piles[STOCK]
    return REDEAL if is_out else DRAW


def are_one_move(position: Position, first: str, second: str) -> bool:
    """Whether two cards or piles, typed with a space between, stand for one move.

    Two cards of a game of pairs always do, so that a wrong pair is refused and no other played.
    """
    words = first.lower(), second.lower()
    variant = position.variant
    if not all(word in CARDS or pile_or_row(variant, word) for word in words):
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
