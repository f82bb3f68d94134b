"""A position as the player knows it.

A *view* is a `Position` with `UNKNOWN` for each card that has never shown. A card that was seen
and is now face down, as in a stock that has been turned, keeps its name. A *world* is a position
with every card, true or sampled.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain
from random import Random

from ..cards import UNKNOWN
from ..moves import DRAW, Move
from ..referee import make
from ..referee.position import Position
from ..rules.piles import STOCK


def first_view(start: Position) -> Position:
    """What shows before any move."""
    view = start.copy()
    for name, count in start.face_down().items():
        view.piles[name][:count] = [UNKNOWN] * count
    return view


def make_seen(view: Position, world: Position, move: Move) -> bool:
    """Make a legal move in a world and in its view. True if it showed a card for the first time."""
    showed = False
    if move == DRAW and view.variant.actions[move.action].effect == "sort":
        showed = view.piles[STOCK][-1] == UNKNOWN  # its rank says where it goes
        view.piles[STOCK][-1] = world.piles[STOCK][-1]
    # A card that was passed over in a draw of several stays unseen until it is moved or uncovered.
    laid_again = bool(move.action) and move != DRAW
    sizes = {name: 0 if laid_again else len(pile) for name, pile in view.piles.items()}
    make(world, move)
    make(view, move)
    for name, pile in view.piles.items():
        if UNKNOWN in pile:
            for place in range(max(view.hidden(name), min(sizes[name], len(pile) - 1)), len(pile)):
                showed |= pile[place] == UNKNOWN
                pile[place] = world.piles[name][place]
    return showed


def views_along(start: Position, moves: Iterable[Move]) -> Iterator[Position]:
    """The view before the first move, and after each. Every one is a copy of its own."""
    world, view = start.copy(), first_view(start)
    yield view.copy()
    for move in moves:
        make_seen(view, world, move)
        yield view.copy()


def unseen_cards(view: Position) -> list[str]:
    """In sorted order, which says nothing of where they lie."""
    cards = Counter(view.variant.rules.pack)
    cards.subtract(chain.from_iterable(view.piles.values()))
    return sorted(cards.elements())


def filled(view: Position, cards: Iterable[str]) -> Position:
    """A world with these cards in the unknown places, in the order of the piles, bottom first."""
    world, hand = view.copy(), iter(cards)
    for pile in world.piles.values():
        if UNKNOWN in pile:
            pile[:] = [next(hand) if card == UNKNOWN else card for card in pile]
    return world


def random_for(view: Position) -> Random:
    """Random numbers that follow from the view alone, alike on every machine."""
    return Random(sha256(repr(view.key()).encode()).digest())


def sample(view: Position, random: Random) -> Position:
    """One of the worlds that look like this view, each as likely as another."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    return filled(view, sorted(unseen_cards(view), key=lambda _: random.random()))
