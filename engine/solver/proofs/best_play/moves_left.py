"""A lower bound on the moves that a win still needs. `moves_left.pxd` counts them.

The bound is a sum. Each part counts moves of a kind that no other part counts.
"""

from __future__ import annotations

from typing import NamedTuple

from ...tables import NO_PILE, Tables, cards_of, members
from ...tables.constants import NO_CARD, Collect, Effect, Win
from ..conditions import (
    ANY_PLAY,
    CLEARING,
    FULL_SUITS,
    NARROWER_MOVES,
    OTHER_BUILDS,
    OUTRANKED,
    PAIRS,
    SHAPES,
    SHUFFLES,
    WITH_COVER,
    builds_up_in_suit,
    has_usual_actions,
)
from ..tops_only import is_line_of_tops


class Bound(NamedTuple):
    """These say which parts of the bound hold. By default none does."""

    fills: bool = False
    clears: bool = False
    mates: tuple[int, ...] = (NO_CARD,) * 16  # for each rank, the one that it pairs with
    digs: bool = False
    blocks: bool = False
    drawn: int = 0
    # A redeal moves the tableau's cards, so `clears` and `blocks` hold only once none is left.
    gathers: bool = False
    # Piles that move whole must end as one, and each move leaves at most one pile fewer.
    joins: bool = False


def bound_of(tables: Tables) -> Bound:
    if is_line_of_tops(tables):
        return Bound(joins=True)
    rarer = OTHER_BUILDS | NARROWER_MOVES | OUTRANKED | SHUFFLES | WITH_COVER
    is_proved = tables.words <= ANY_PLAY | CLEARING | SHAPES | PAIRS | FULL_SUITS | rarer
    is_refilled_from_tableau = any(route.refill in tables.tableau for route in tables.routes)
    if not is_proved or is_refilled_from_tableau:
        return Bound()
    fills = _each_place_needs_a_move(tables)
    clears = not fills and _each_card_needs_a_move(tables)
    return Bound(
        fills,
        clears,
        tuple(min(members(cards), default=NO_CARD) for cards in tables.partners[:16]),
        clears and _stock_must_be_dug(tables),
        fills and _blockers_need_a_move(tables),
        _most_drawn(tables),
        tables.actions[1].effect not in (Effect.NONE, Effect.TURN_WASTE),
    )


def _each_place_needs_a_move(tables: Tables) -> bool:
    """Whether to count a move home for each card that the foundations lack.

    Proof. They must be filled. Runs move only within the tableau, and no action brings a card home.
    """
    draws_home = 0 <= tables.actions[0].pile < tables.homes
    return tables.win == Win.FOUNDATIONS and tables.collect == Collect.CARDS and not draws_home


def _each_card_needs_a_move(tables: Tables) -> bool:
    """Whether to count a move for each card of the tableau, or for each pair that they could make.

    Proof. The tableau must be cleared. A move takes one card out of it, or else a card and one of
    its partner rank, for ranks alone make pairs. So two partner ranks need as many moves as the
    commoner has cards, and a rank that is its own partner needs half as many.
    """
    return tables.collect != Collect.SUITS and (
        tables.win == Win.TABLEAU or (tables.win == Win.FOUNDATIONS and tables.full == tables.cards)
    )


def _stock_must_be_dug(tables: Tables) -> bool:
    """Whether the top cards of the stock are counted with those of the tableau, in a game of pairs.

    Proof. A card that cannot leave alone needs a partner. Where the piles outside the stock have
    too few, the rest come from the stock, and every card down to the last of those must leave it
    before any redeal. Each leaves by a move of its own, which takes no other card of its rank from
    the tableau or the stock unless the rank is its own partner. Those draws are counted nowhere
    else, as `_most_drawn` counts none where the stock's top card is in play.
    """
    lone = tables.takes[tables.piles[0].takes][NO_CARD]
    return (
        tables.collect == Collect.PAIRS
        and tables.ordered_stock
        and has_usual_actions(tables)
        and tables.actions[0].number == 1
        and not _most_drawn(tables)
        and lone == (lone & cards_of(suits="C")) * cards_of("A")
    )


def _blockers_need_a_move(tables: Tables) -> bool:
    """Whether to count a move for each run of the tableau that holds a *blocker*.

    A blocker lies above a card of its suit that must go home before it. Here a run is a longest
    stretch of a pile that could ever move as one; where runs do not move, it is one card.

    Proof. There is one of each card, and all must go home. So a blocker's first move is not to a
    foundation. That move carries no card that now lies in another run of the pile, as those above
    must have left and those beneath are not in order with it.
    """
    return (
        builds_up_in_suit(tables)
        and set(tables.copies.values()) == {1}
        and tables.full == tables.cards
    )


def _most_drawn(tables: Tables) -> int:
    """Return the most cards that a draw takes, if the draws that empty the stock are to be counted.

    Proof. A win on the foundations needs an empty stock, and nothing else takes a card from it.
    """
    draw, redeal, _ = tables.actions
    is_only_drawn = (
        tables.win == Win.FOUNDATIONS
        and tables.stock != NO_PILE
        and redeal.effect not in (Effect.IN_ROUNDS, Effect.IN_PACKETS)
        and all(tables.stock not in (*ends, route.refill) for *ends, route in tables.each_route())
    )
    most = {Effect.TO_PILE: draw.number, Effect.SORT: 1, Effect.TO_EACH_PILE: len(tables.tableau)}
    return most.get(draw.effect, 0) if is_only_drawn else 0
