"""The conditions that several proofs share.

In the proofs, an *ordered stock* is a stock together with its waste, where the two keep their order
and only lose cards.
"""

from __future__ import annotations

from ...cards import RANKS, SUITS
from ..tables import NO_PILE, KernelAction, Tables, cards_of
from ..tables.constants import NO_CARD, Effect, Start
from ..tables.coverage import words

# Several proofs share these groups of the words of `tables/coverage.py`. A word that is added to a
# group must hold in every proof that names the group.
SINGLE_CARDS = words(
    pile="role=foundation role=tableau role=cell role=reserve role=stock role=waste"
    " start=fixed start=base facing=up facing=down facing=top facing=turned build"
    " collects=cards face_up_rows",
    build="steps= steps=1 steps=-1 steps=1,-1 match=suit match=alternate match=colour match=any"
    " wrap from_base",
    route="load=one room=none",
    restriction="test=keep-first",
    goal="kind=foundations",
)
RUNS = words(route="load=runs load=suit-runs room=cells room=cells-and-spaces")
GROUPS = words(route="load=groups")
STOCK_AND_WASTE = words(
    draw="effect=to-pile test=occupied", redeal="effect=turn-waste test=empty test=occupied"
)
OTHER_MOVES = words(
    pile="start=above",
    route="load=groups refill uncovering",
    restriction="test=empty test=occupied test=target-holds test=not-ranks test=next-to"
    " test=fits-two test=in-order",
)
OTHER_ACTIONS = words(
    draw="effect=sort effect=row aside starters test=empty test=only-ranks test=not-only-ranks",
    redeal="effect=deal effect=bottom-to-top effect=restock step how=rounds how=packets"
    " only_when_stuck test=only-ranks test=not-only-ranks",
)
COUPLES = words(
    pair="effect=deal ends_game step how=rounds"
    " test=empty test=occupied test=only-ranks test=not-only-ranks",
    goal="kind=couples",
)
CLEARING = words(goal="kind=tableau")
ANY_PLAY = SINGLE_CARDS | RUNS | STOCK_AND_WASTE | OTHER_MOVES | OTHER_ACTIONS
SHAPES = words(pile="covered_by facing=uncovered", stock="top-shows")
PAIRS = words(pile="collects=pairs", route="pairs_to")
FULL_SUITS = words(pile="collects=suits by_hand", restriction="test=full-suit")
# These words change nothing but the tables of what each pile takes.
OTHER_BUILDS = words(
    rules="ace_high no-tableau", build="steps=any match=other-suit match=suit-or-rank is_own_order"
)
# These only forbid some moves, and by the source and the target alone.
NARROWER_MOVES = words(restriction="test=not-on test=one-or-all test=touching test=to-left")
# These move cards from pile to pile in other ways, and never read one.
OTHER_CARRYING = words(
    route="whole_pile refill=several",
    draw="piles",
    redeal="effect=repeat deal effect=close-up test=can-close",
)
OUTRANKED = words(restriction="test=outranked")
SHUFFLES = words(redeal="shuffles")
WITH_COVER = words(pile="with_cover")
RARER_PLAY = OTHER_BUILDS | NARROWER_MOVES | OTHER_CARRYING | words(pile="start=below-base")


def suit_homes(tables: Tables) -> list[list[int]]:
    return [
        [home for home in range(tables.homes) if tables.piles[home].suits == cards_of(suits=suit)]
        for suit in SUITS
    ]


def builds_up_in_suit(tables: Tables) -> bool:
    """Whether each copy of a suit has a foundation, and all climb the same ranks at most once."""
    homes, by_suit = tables.piles[: tables.homes], suit_homes(tables)
    if len({(pile.start, pile.capacity) for pile in homes}) != 1:
        return False
    is_fixed, next_ranks = homes[0].start == Start.FIXED, tables.next_ranks
    for card, copies in tables.copies.items():
        suit, rank = divmod(card, 16)
        below = NO_CARD if is_fixed and RANKS[rank] == tables.ranks[-1] else card
        follows = [tables.takes[homes[home].takes][below] for home in by_suit[suit]]
        if follows != [1 << 16 * suit + next_ranks[rank]] * copies:
            return False
    return (
        homes[0].start in (Start.FIXED, Start.BASE_RANK)
        and homes[0].capacity <= len(tables.ranks)
        and tables.homes * len(tables.ranks) == tables.cards
    )


def has_usual_actions(tables: Tables) -> bool:
    """Whether a draw needs only a card in the stock, and a redeal only a waste and no stock."""
    draw, redeal, pair = tables.actions
    stock, waste = 1 << max(tables.stock, 0), 1 << max(tables.waste, 0)
    none = KernelAction()
    to_waste = KernelAction(Effect.TO_PILE, draw.number, tables.waste, occupied=stock)
    sort = KernelAction(
        Effect.SORT, pile=draw.pile, occupied=stock, aside=draw.aside, starters=draw.starters
    )
    turn = KernelAction(Effect.TURN_WASTE, emptied=stock, occupied=waste)
    return draw in (none, to_waste, sort) and redeal in (none, turn) and pair == none


def reach_every_pile_alike(tables: Tables) -> bool:
    """Whether a card from outside the tableau may go to all of its piles, if to any."""
    rows = (row for source, row in enumerate(tables.route) if source not in tables.tableau)
    return all(len({row[pile] for pile in tables.tableau}) == 1 for row in rows)


def refiller(tables: Tables) -> int:
    """Return the one reserve that fills spaces, if only moves from the tableau cause a refill.

    In any other game, return NO_PILE.
    """
    refills = {(source in tables.tableau, route.refill) for source, _, route in tables.each_route()}
    piles = {pile for is_tableau, pile in refills if is_tableau}
    is_one = len(piles) == 1 and all(is_tableau or pile == NO_PILE for is_tableau, pile in refills)
    return min(piles) if is_one and tables.roles[min(piles)] == "reserve" else NO_PILE


def without_refill(tables: Tables) -> Tables | None:
    """Return the game as it is once `refiller` is empty, or None if spaces could still fill."""
    runs_out = refiller(tables) not in (NO_PILE, tables.actions[0].pile)
    if not runs_out and any(route.refill != NO_PILE for route in tables.routes):
        return None
    routes = tuple(route._replace(refill=NO_PILE) for route in tables.routes)
    return tables._replace(words=tables.words - words(route="refill"), routes=routes)
