"""The one evaluation behind hints and reviews: what a move that shows a card is worth, and how
lucky the card that it showed was.

The worlds follow from the view alone and the work is counted in positions, so equal views get equal
figures on any machine.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterator
from hashlib import sha256
from itertools import permutations
from math import factorial, prod
from statistics import fmean
from typing import NamedTuple

from ....moves import Move
from ....referee import objection
from ....referee.position import Position
from ....solver.move_facts import other_spelling
from ....unseen.views import filled, make_seen, unseen_cards
from ..player import FairPlayer
from .calibration import LEAST_CHANCE

# So many arrangements of so many unseen cards are few enough to go through.
_FEW_ARRANGEMENTS, _FEW_CARDS = 24, 6
_ENDINGS_WORK = 100_000  # Their endings share so many positions.


def _key_of(view: Position) -> Hashable:
    """Return the view's key, leaving out the order in which pairs were taken off."""
    if not view.variant.leaving.keeps_order:
        view = view.copy()
        view.piles[view.variant.foundations[0]].sort()
    return view.key()


class ChanceNode(NamedTuple):
    """A view, and a move that shows a card there."""

    view: Position
    move: Move

    def key(self) -> Hashable:
        """The spelling of a pair does not count."""
        return _key_of(self.view), min(self.move, other_spelling(self.view, self.move) or self.move)

    def seed(self, number: int) -> int:
        """Nodes with the same cards unseen get the same worlds, so that they compare well."""
        digest = sha256(repr((unseen_cards(self.view), number)).encode()).digest()
        return int.from_bytes(digest[:8])

    def played_in(self, world: Position) -> tuple[Position, Position]:
        """Return the view and the world after the move."""
        view = self.view.copy()
        if objection(world, self.move) is None:  # A rare rule looks at a face-down card.
            make_seen(view, world, self.move)
        return view, world


class Evaluator(ABC):
    """Where few arrangements are left it goes through them all, and otherwise it samples them."""

    samples: int  # A chance is the mean of so many worlds, or of all where there are fewer.
    small_gaps = 1.0  # A sampled gap that gets no closer look counts for this share of its size.

    def __init__(self, player: FairPlayer, effort: int) -> None:
        self._player, self._effort = player, effort
        self._outcomes: dict[Hashable, list[tuple[Position | None, float]]] = {}
        self._worths: dict[Hashable, float] = {}

    def worth(self, node: ChanceNode) -> float:
        """Return the mean chance over the cards that the move can show.

        It is 0 or 1 only if every arrangement was played out.
        """
        if (key := node.key()) not in self._worths:
            least = 0 if are_few(node.view) else LEAST_CHANCE
            mean = self._mean(node) + self._correction(node)
            self._worths[key] = min(max(mean, least), 1 - least)
        return self._worths[key]

    def _correction(self, node: ChanceNode) -> float:
        """Return what more work shows the mean to have missed. Luck leaves this out."""
        return 0

    def _mean(self, node: ChanceNode) -> float:
        return self._first_mean(node)

    def _first_mean(self, node: ChanceNode) -> float:
        return fmean(chance for _view, chance in self._outcomes_of(node))

    def luck(self, node: ChanceNode, later: Position) -> float:
        """Return the chance after the cards that came, less the mean over those that could have.

        Both have the very same evaluation, so luck averages to nothing however poor that is.
        """
        if not are_few(node.view):
            return self._chance(later) - self._mean(node)
        outcomes, key = self._outcomes_of(node), _key_of(later)
        came = [chance for view, chance in outcomes if view and _key_of(view) == key]
        return fmean(came or [self._chance(later)]) - self._mean(node)

    def gap(self, better: ChanceNode, worse: ChanceNode) -> float:
        """Return how much more one node is worth than another, from a closer look at both."""
        if are_few(better.view) or self._correction(better) or self._correction(worse):
            return self.worth(better) - self.worth(worse)
        return self._closer_gap(better, worse)

    def _outcomes_of(self, node: ChanceNode) -> list[tuple[Position | None, float]]:
        key = node.key()
        if key not in self._outcomes:
            if are_few(node.view):
                worlds = every_world(node.view)
                ending = _ENDINGS_WORK * self._effort // len(worlds)
                played = map(node.played_in, worlds)
                self._outcomes[key] = [(v, self._result(v, w, ending)) for v, w in played]
            else:
                self._outcomes[key] = [(None, chance) for chance in self._sampled(node)]
        return self._outcomes[key]

    @abstractmethod
    def _result(self, view: Position, world: Position, ending: int) -> float:
        """Play the world out, with so many positions for its ending: 1 for a win, 0 for a loss."""

    @abstractmethod
    def _sampled(self, node: ChanceNode) -> Iterator[float]:
        """Yield the chance after the move, in each of the node's worlds."""

    @abstractmethod
    def _chance(self, view: Position) -> float:
        """Return what `_sampled` gives, on average, in the worlds that lead to this view."""

    @abstractmethod
    def _closer_gap(self, better: ChanceNode, worse: ChanceNode) -> float: ...


def are_few(view: Position) -> bool:
    if view.may_shuffle():
        return False
    cards = unseen_cards(view)
    orders = factorial(len(cards)) // prod(map(factorial, Counter(cards).values()))
    return len(cards) <= _FEW_CARDS and orders <= _FEW_ARRANGEMENTS


def every_world(view: Position) -> list[Position]:
    """Return a world for each arrangement of the unseen cards, which must be few."""
    return [filled(view, cards) for cards in sorted(set(permutations(unseen_cards(view))))]
