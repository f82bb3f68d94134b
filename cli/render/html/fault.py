"""What to mark for a refused move. No mark depends on what a hidden card is."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ....engine.moves import DRAW, Move
from ....engine.referee.conditions import pile_before
from ....engine.referee.legality import Foul, Objection, card_moves, free_cards, objection
from ....engine.referee.position import Position
from ....engine.referee.short_forms import Shorthand, Written, matching_moves
from ....engine.rules.piles import STOCK
from ....engine.rules.routes import Condition
from .travel import Spot


class FaultMarks(NamedTuple):
    """An empty pile's spot has the depth -1."""

    card: list[Spot]
    target: list[Spot]
    blocker: list[Spot]


def fault_marks(position: Position, written: Written) -> FaultMarks:
    if isinstance(written, Move):
        if written.action:
            return _action_marks(position, written)
        written = Shorthand(written.card, written.source, (written.target,))
    if moves := matching_moves(position, written):  # it is ambiguous, or a name after it is wrong
        cards = [(move.source, position.depth_of(move.card, move.source)) for move in moves]
        return FaultMarks(cards, _tops(position, (move.target for move in moves)), [])
    cards = _cards(position, written)
    if written.onto:
        targets = _places(position, written.onto)
    else:
        targets = _likely_targets(position, cards, _tops(position, written.targets))
    blockers = [
        spot for card in cards for target in targets for spot in _blockers(position, card, target)
    ]
    if written.card and written.source and not cards:  # another card is there
        blockers = _over(position, _top(position, written.source)) or _tops(
            position, [written.source]
        )
    return FaultMarks(cards, targets, blockers)


def _top(position: Position, pile: str) -> Spot:
    return pile, len(position.piles[pile]) - 1


def _tops(position: Position, piles: Iterable[str]) -> list[Spot]:
    return [_top(position, pile) for pile in piles]


def _seen(position: Position, spot: Spot) -> str:
    """The card there, if there is one and it lies face up."""
    pile, depth = spot
    return "" if depth < 0 or position.is_hidden(pile, depth) else position.piles[pile][depth]


def _spots(position: Position, piles: Iterable[str]) -> list[Spot]:
    return [(pile, depth) for pile in piles for depth in range(len(position.piles[pile]))]


def _over(position: Position, spot: Spot) -> list[Spot]:
    """The cards that lie on this one, in its own pile or from others."""
    pile, depth = spot
    covers = filter(position.piles.__getitem__, position.variant.kinds[pile].covered_by)
    return _spots(position, [pile])[depth + 1 :] + _tops(position, covers)


def _places(position: Position, card: str) -> list[Spot]:
    """Where a card shows. Of twins, one that is free is meant, or else one that is in play."""
    spots = [spot for spot in _spots(position, position.piles) if _seen(position, spot) == card]
    spots = list(dict(spots).items())  # the upper, of two in a pile
    free = [spot for spot in spots if card in free_cards(position, spot[0])]
    in_play = [spot for spot in spots if spot[0] not in position.variant.foundations]
    return free or in_play[:1] or spots[:1]


def _cards(position: Position, written: Shorthand) -> list[Spot]:
    card, source = written.card, written.source
    if not source:
        return _places(position, card)
    top = _top(position, source)
    if not _seen(position, top):
        return [top]
    if card:
        return [spot for spot in _spots(position, [source]) if _seen(position, spot) == card][-1:]
    # As in the reason: the head of a run that would fit, or else the top card.
    ways = position.variant.ways[source]
    for each in free_cards(position, source):
        for target in written.targets:
            takes_runs = target in ways and ways[target].route.load != "one"
            if takes_runs and each in position.next_for(target):
                return [(source, position.depth_of(each, source))]
    return [top]


def _likely_targets(position: Position, cards: list[Spot], targets: list[Spot]) -> list[Spot]:
    """Of a whole row, as in `9H-f`, the piles of the card's suit."""
    likely = [
        target
        for target in targets
        for spot in cards
        if (card := _seen(position, spot))
        and (way := position.variant.ways[spot[0]].get(target[0]))
        and card[1] in way.suits
    ]
    return likely or targets


def _blockers(position: Position, spot: Spot, target: Spot) -> list[Spot]:
    card, source = _seen(position, spot), spot[0]
    if not card or position.is_covered(source):
        return _over(position, spot)
    if covers := _over(position, target):
        return covers
    found = objection(position, Move(card, source, target[0]))
    run = _spots(position, [source])[spot[1] :]
    if found is Foul.NOT_FREE:
        return run[1:]
    if found is Foul.BROKEN_RUN:
        follows, pile = position.run_build(source), position.piles[source]
        assert follows
        return [(source, at) for _pile, at in run[1:] if pile[at] not in follows[pile[at - 1]]]
    if found is Foul.LONG_RUN:
        return _spots(position, position.variant.cells) or run[1:]
    if found in (Foul.FULL, Foul.MISFIT):
        return [target] if target[1] >= 0 else []
    if isinstance(found, Condition) and found.test == "fits-two":
        return _tops(position, _misfit_foundations(position, card))
    return _unmet(position, found, target) if isinstance(found, Condition) else []


def _misfit_foundations(position: Position, card: str) -> list[str]:
    """Those of the card's suit that do not take it."""
    kinds = position.variant.kinds
    return [
        name
        for name in position.variant.foundations
        if card[1] in (_seen(position, _top(position, name))[1:] or kinds[name].suits)
        and card not in position.next_for(name)
    ]


def _unmet(position: Position, rule: Condition, target: Spot | None) -> list[Spot]:
    """The cards, or the empty piles, for which a condition fails."""
    piles = position.piles
    if rule.test in ("empty", "uncovered", "occupied"):
        wanted = rule.test == "occupied"
        return _tops(position, (pile for pile in rule.piles if bool(piles[pile]) != wanted))
    if rule.test == "only-ranks":
        spots = _spots(position, position.variant.tableau)
        return [spot for spot in spots if _seen(position, spot)[:1] not in rule.ranks]
    if target and rule.test == "in-order":
        return _tops(position, [pile_before(target[0])])
    return [target] if target and rule.test in ("target-holds", "from-base") else []


def _action_marks(position: Position, move: Move) -> FaultMarks:
    found: Objection | None = objection(position.hopeful(), move)
    blockers = _unmet(position, found, None) if isinstance(found, Condition) else []
    if found is Foul.NOT_STUCK:
        possible = next(card_moves(position))
        blockers = [(possible.source, position.depth_of(possible.card, possible.source))]
    cards = _tops(position, [STOCK]) if move == DRAW and STOCK in position.piles else []
    return FaultMarks(cards, [], blockers)
