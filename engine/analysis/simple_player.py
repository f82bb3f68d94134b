"""A simple player, who sees only what a person sees and never takes a move back.

In order, it likes: a card to a foundation; a move that turns up a card, or frees one for a
foundation; building with a card from outside the tableau, or with one that lies out of order;
filling a space from outside the tableau; a draw; a redeal; digging for a card that it needs.

Of pairs, or cards for a chain, it takes those that open the tableau most. Where full suits leave,
joining two cards in suit takes the place of a move to a foundation.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from math import ceil

from ..cards import ONE_PACK
from ..moves import DRAW, PAIR, REDEAL, Move
from ..referee import after, card_moves, is_won, make, objection
from ..referee.position import Position
from ..referee.variant import Variant
from ..rules.piles import STOCK, WASTE, followers, value_of
from ..solver.move_facts import lies_on, links_gained, uncovered_by

_MOST_MOVES = 1500  # The player makes at most so many moves for each two packs.
_MOST_IDLE_REDEALS = 6  # It stops after so many redeals in a row with no card going home.


def simple_player_wins(start: Position) -> bool:
    position = start.copy()
    play_simply(position)
    return is_won(position)


def play_simply(position: Position) -> list[Move]:
    """Play on in this very position until the simple player stops, and give its moves."""
    moves = []
    seen: set[Hashable] = set()
    idle_redeals = 0
    for _move in range(_MOST_MOVES * ceil(len(position.variant.rules.pack) / len(ONE_PACK * 2))):
        move = choose(position, seen)
        if move is None:
            break
        if move.target in position.variant.foundations or position.variant.leaving.is_pair(move):
            idle_redeals = 0
        elif move == REDEAL and position.redeals_left is None:
            idle_redeals += 1
            if idle_redeals > _MOST_IDLE_REDEALS:
                break
        make(position, move)
        moves.append(move)
    return moves


def choose(position: Position, seen: set[Hashable]) -> Move | None:
    """Return the move it likes best. `seen` gathers positions, so that it goes in no circle."""
    for move in _liked_moves(position, seen):
        if move.action or _is_final(position.variant, move):
            return move
        seen.add(position.key())
        if after(position, move).key() not in seen:
            return move
    return None


def _is_final(variant: Variant, move: Move) -> bool:
    """Whether a card is played for good: to a foundation, or a waste that gives none back."""
    is_discard = move.target == WASTE and not variant.ways[WASTE]
    return move.target in variant.foundations or is_discard or variant.leaving.is_pair(move)


def _liked_moves(position: Position, seen: set[Hashable]) -> Iterator[Move]:
    variant, piles = position.variant, position.piles
    roles, leaving = variant.roles, variant.leaving
    sources = [name for name in variant.targets if roles[name] != "foundation" and piles[name]]
    wanted = frozenset().union(*map(position.next_for, variant.foundations))
    ready = (name for name in sources if piles[name][-1] in wanted or WASTE in variant.ways[name])
    if leaving.is_chosen:
        moves = [move for move in card_moves(position, sources) if _is_final(variant, move)]
        yield from sorted(moves, key=lambda move: _opening(position, move), reverse=True)
    else:
        givers = sources if leaving.home.by_hand else ready
        yield from (move for move in card_moves(position, givers) if _is_final(variant, move))
    shifts = [move for move in card_moves(position, sources) if not _is_idle(position, move)]
    shifts.sort(key=lambda move: (_to_space(position, move), roles[move.target] != "tableau"))
    if leaving.full_suits:
        yield from _for_full_suits(position, shifts, seen)
        return
    yield from (move for move in shifts if _frees_a_card(position, move, wanted))
    yield from (move for move in shifts if _tidies(position, move))
    yield from (move for move in (DRAW, PAIR, REDEAL) if objection(position, move) is None)
    depths = {move: depth for move in shifts if (depth := _depth(position, move.source, wanted))}
    yield from sorted(depths, key=depths.__getitem__)
    if _action_waits(position):
        yield from shifts


def _opening(position: Position, move: Move) -> tuple[int, ...]:
    """Score how well a move that takes cards off opens the tableau. Greater is better."""
    taken = position.variant.leaving.takes_off(move)
    piles = [name for name in taken if name in position.variant.tableau]
    return (
        _can_be_followed(position, move),
        len(piles) - len(taken),
        len(piles),
        len(uncovered_by(position, move)),
        sum(len(position.piles[name]) for name in piles),
    )


def _can_be_followed(position: Position, move: Move) -> bool:
    """Whether a card in sight could go on this one next."""
    variant, build = position.variant, position.variant.kinds[move.target].build
    if not variant.leaving.is_built or variant.roles[move.target] != "foundation":
        return False
    others = (name for name in variant.tableau if name != move.source)
    free = [*uncovered_by(position, move), *(n for n in others if not position.is_covered(n))]
    cards = [lies_on(position, move), *(c for name in free for c in position.showing(name)[-1:])]
    return not followers(build)[move.card].isdisjoint(cards)


def _for_full_suits(position: Position, shifts: list[Move], seen: set[Hashable]) -> Iterator[Move]:
    """Yield the moves it likes. It parts cards of a suit only to fill a space for a draw."""
    shifts = sorted(shifts, key=lambda move: -value_of(move.card[0]))  # low ones can then follow
    gains = {move: links_gained(position, move) for move in shifts}
    # Once it has begun to fill the spaces for a draw, it must not join those cards again.
    filling = len(position.piles.get(STOCK, ())), position.redeals_left
    if filling not in seen:
        yield from (move for move in shifts if gains[move] > 0)
        loose = [move for move in shifts if not gains[move] and _is_out_of_order(position, move)]
        yield from (move for move in loose if not _to_space(position, move))
        yield from (move for move in loose if not lies_on(position, move))
        yield from loose
    yield from (move for move in (DRAW, PAIR, REDEAL) if objection(position, move) is None)
    if _action_waits(position):
        seen.add(filling)
        shifts.sort(key=lambda move: (not _to_space(position, move), -gains[move]))
        yield from shifts


def _is_out_of_order(position: Position, move: Move) -> bool:
    """Whether the card does not yet lie where it was built, or could have been."""
    beneath, kind = lies_on(position, move), position.variant.kinds[move.source]
    return kind.role != "tableau" or not beneath or move.card not in followers(kind.build)[beneath]


def _action_waits(position: Position) -> bool:
    """Whether a redeal or a draw waits for cards to move, so that any move is a step towards it."""
    actions = position.variant.actions
    if (redeal := actions.get(REDEAL.action)) and redeal.only_when_stuck:
        return True
    return DRAW.action in actions and bool(position.piles[STOCK])


def _is_idle(position: Position, move: Move) -> bool:
    """Whether a whole pile goes to a space, or a card moves wholly outside the tableau."""
    tableau = position.variant.tableau
    if move.source not in tableau:
        return move.target not in tableau
    whole = position.depth_of(move.card, move.source) == 0 and not position.hidden(move.source)
    return whole and move.target in tableau and _to_space(position, move)


def _to_space(position: Position, move: Move) -> bool:
    return not position.piles[move.target]


def _left_showing(position: Position, move: Move) -> list[str]:
    """Return the cards in sight beneath those that would move, the nearest first."""
    showing = position.piles[move.source][position.hidden(move.source) :][::-1]
    return showing[showing.index(move.card) + 1 :]


def _frees_a_card(position: Position, move: Move, wanted: frozenset[str]) -> bool:
    beneath = _left_showing(position, move)
    return beneath[0] in wanted if beneath else position.hidden(move.source) > 0


def _tidies(position: Position, move: Move) -> bool:
    variant = position.variant
    way = variant.ways[move.source][move.target]
    if move.target not in variant.tableau or variant.kinds[move.target].build is None:
        return False
    if move.source not in variant.tableau:
        return True
    beneath = _left_showing(position, move)
    in_order = bool(beneath) and move.card in way.followers[beneath[0]]
    return not in_order and not _to_space(position, move)


def _depth(position: Position, source: str, wanted: frozenset[str]) -> int | None:
    """Count the cards that cover the nearest wanted card in sight on this pile."""
    showing = position.piles[source][position.hidden(source) :][::-1]
    return next((depth for depth, card in enumerate(showing) if card in wanted), None)
