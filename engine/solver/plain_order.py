"""The order in which the plain search tries moves and positions. It never decides a verdict."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from ..cards import RANKS
from ..moves import Move
from ..referee.position import Position
from ..rules.goals import Arrangement
from ..rules.leaving import Chains, FullSuits, Pairs
from ..rules.piles import STOCK, WASTE, followers
from .move_facts import lies_on, links_gained, pairs_once

_GRAIN = 8  # the cards home that make a stage


def likely_moves(position: Position, moves: list[Move]) -> list[Move]:
    """Return the moves to try first.

    These are the actions and up to two moves home or, with no move home, all that undo no progress.
    """
    # In such games, the choice among the moves home decides the result.
    if position.variant.leaving.is_chosen:
        return pairs_once(position, moves)
    homes = position.variant.foundations
    home = [move for move in moves if move.target in homes and move.source not in homes]
    if home:
        return [*home[:2], *(move for move in moves if move.action)]
    return [move for move in moves if move.action or not _undoes(position, move)]


def _undoes(position: Position, move: Move) -> bool:
    variant, roles = position.variant, position.variant.roles
    if roles[move.source] == "foundation":
        return True
    if variant.places_matter or not roles[move.source] == roles[move.target] == "tableau":
        return False
    if not position.depth_of(move.card, move.source):
        return not position.piles[move.target]
    if variant.leaving.full_suits:
        return links_gained(position, move) < 0
    beneath = lies_on(position, move)
    if not beneath or move.source not in variant.run_builds:
        return False
    is_group = variant.ways[move.source][move.target].route.load == "groups"
    runs = (
        followers(variant.kinds[move.source].build) if is_group else variant.run_builds[move.source]
    )
    return move.card in runs[beneath] and not position.homes_for(beneath)


def stage_of(position: Position) -> tuple[int, int]:
    """Measure how far the game has gone by its redeals, and by its stock or the cards home."""
    stock = position.piles.get(STOCK)
    if stock and position.redeals_left is not None:
        return -position.redeals_left, -len(stock)
    return -(position.redeals_left or 0), position.cards_home() // _GRAIN


def cost_of(position: Position) -> int:
    """Return a number that is the lower, the more hopeful the position is.

    Its weights are small numbers that were simply chosen, and belong to no profile.
    """
    if isinstance(goal := position.variant.goal, Arrangement):
        return 10 * goal.shortfall(position.row(position.variant.tableau))
    return _COSTS.get(type(position.variant.leaving), _cost_of_building)(position)


def _cost_of_building(position: Position) -> int:
    """Return a cost that is low with few cards out, in order, and the next ones near the top."""
    variant = position.variant
    cost = 12 * sum(position.unturned.values()) - 10 * position.cards_home()
    wanted = {card for name in variant.foundations for card in position.next_for(name)}
    first = next((pile[0][0] for pile in position.row(variant.foundations) if pile), RANKS[0])
    order = RANKS[RANKS.index(first) :] + RANKS
    for name, pile in position.piles.items():
        kind = variant.kinds[name]
        if not pile or kind.role in ("foundation", "stock"):
            continue
        if kind.role != "tableau":
            cost += (4 if name == WASTE else 10) * len(pile)
            continue
        builds = followers(kind.build if kind.build and kind.build.steps else None)
        cost += 8 + 4 * sum(upper not in builds[lower] for lower, upper in pairwise(pile))
        lowest = len(RANKS)
        for above, card in zip(range(len(pile) - 1, -1, -1), pile, strict=True):
            rank = order.index(card[0])
            cost += 3 * (rank > lowest) + 2 * above * (card in wanted)
            lowest = min(lowest, rank)
    return cost


def _cost_of_clearing(position: Position) -> int:
    """Return a cost that is low with few cards, in low piles, each with a neighbour in rank."""
    variant = position.variant
    piles = position.row(variant.tableau)
    cost = sum(8 * len(pile) + len(pile) ** 2 for pile in piles) - position.cards_home()
    cost += 4 * sum(bool(position.piles[n]) and position.is_covered(n) for n in variant.tableau)
    if build := variant.kinds[variant.foundations[0]].build:
        ranks = Counter(card[0] for pile in piles for card in pile)
        bases = ranks + Counter(card[0] for card in position.piles.get(STOCK, ()))
        bases.update(pile[-1][0] for pile in position.row(variant.foundations) if pile)
        for rank, count in ranks.items():
            room = sum(bases[build.rank_after(rank, -step)] for step in build.steps)
            cost += 40 * max(count - room, 0) + 2 * count * count // (room + 1)
    return cost


def _cost_of_suits(position: Position) -> int:
    """Return a cost that is low with few cards face down, and few breaks in suit or in order."""
    variant = position.variant
    cost = 6 * sum(position.unturned.values()) - position.cards_home()
    for name, pile in position.piles.items():
        kind = variant.kinds[name]
        if kind.role == "tableau" and pile:
            builds = followers(kind.build)
            breaks = [link for link in pairwise(pile) if link not in variant.leaving.links]
            cost += 16 + sum(6 if upper in builds[lower] else 12 for lower, upper in breaks)
        elif kind.role not in ("foundation", "stock"):
            cost += 14 * len(pile)
    return cost


_COSTS = {Chains: _cost_of_clearing, Pairs: _cost_of_clearing, FullSuits: _cost_of_suits}
