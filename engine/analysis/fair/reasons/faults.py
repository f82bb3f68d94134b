"""What a move gives up, in words. Each phrase follows the move's name: "buries 5♥ in t3"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....cards import UNKNOWN, face
from ....moves import Move
from ....referee import card_moves, objection, status
from ....referee.position import Position
from ....rules.leaving import Chains, FullSuits, Pairs
from ....rules.piles import WASTE, followers
from ....solver.move_facts import links_gained
from ....translation import _, ngettext
from ..steps import LineStep, top_card, within_reach
from .clearing import clearing_faults
from .fault_kinds import Fault, of_kind
from .places import place
from .suits import suit_faults

_OWN_FAULTS = {Chains: clearing_faults, Pairs: clearing_faults, FullSuits: suit_faults}


def faults(played: LineStep, better: Sequence[LineStep]) -> Iterator[Fault]:
    """Yield the played move's faults, beginning with those that hinder the better line."""
    is_known = not any(UNKNOWN in pile for pile in played.after.piles.values())
    if is_known and not played.after.ended and status(played.after) == "stuck":
        yield "no-move-left", _("leaves no legal move")
    leaving = played.before.variant.leaving
    yield from of_kind("redeal-spent", _spends_redeal(played))
    if own_faults := _OWN_FAULTS.get(type(leaving)):
        yield from own_faults(played, better)
    if played.move.action:
        yield from of_kind("passed-over", _passes_over(played, better))
    if played.move.action or leaving.no_building:
        return
    yield from of_kind("place-taken", _takes_place(played, better))
    yield from of_kind("buried", _buries(played, [step.move for step in better]))
    yield from of_kind("room-spent", _spends_room(played, better))
    yield from of_kind("stock-order", _shifts_stock(played, better))
    yield from of_kind("home-too-soon", _goes_home_early(played, better))
    yield from of_kind("buried", _buries(played, None))


def _spends_redeal(played: LineStep) -> Iterator[str]:
    before, left = played.before.redeals_left, played.after.redeals_left
    if left == 0 and before:
        yield _("spends the last redeal")
    elif left and left != before:
        yield ngettext(
            "spends a redeal, with {count} more left",
            "spends a redeal, with {count} more left",
            left,
        ).format(count=left)


def _passes_over(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Name each playable top card that the draw or redeal puts out of reach."""
    view, variant = played.before, played.before.variant
    if played.shown and variant.actions[played.move.action].effect == "sort":
        return  # the card drawn may go elsewhere, and cover nothing
    still = {top_card(played.after, name) for name in variant.targets} | {""}
    gone = {name: card for name in variant.targets if (card := top_card(view, name)) not in still}
    moves = [move for move in card_moves(view, gone) if move.card == gone[move.source]]
    moves = [move for move in moves if not variant.leaving.is_pair(move)]
    wanted = [step.move for step in better if step.move in moves]
    for move in wanted + [move for move in moves if move.target in variant.foundations]:
        other = top_card(view, move.target)
        if move.target in variant.foundations:
            phrase = _("passes over {card}, which could go home")
        elif other:
            phrase = _("passes over {card}, which could go on {other}")
        else:
            phrase = _("passes over {card}, which could go to {target}")
        yield phrase.format(
            card=face(move.card), other=other and face(other), target=place(view, move.target)
        )
    sources = [step.move.source for step in better if gone.get(step.move.source) == step.move.card]
    for name in [*sources, *gone]:
        if played.after.piles[name][: len(view.piles[name])] == view.piles[name]:
            yield _("covers {card} in {pile}").format(card=face(gone[name]), pile=place(view, name))


def _takes_place(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Say so if the better line puts another card just where this one goes."""
    view, (card, source, target, _action) = played.before, played.move
    step = next((each for each in better if target in (each.move.source, each.move.target)), None)
    if (
        step is None
        or step.move.target != target
        or step.before.piles[target] != view.piles[target]
    ):
        return
    rival = step.move
    twins = (each.piles[rival.source] for each in (view, played.after))
    if rival.card == card and (rival.source == source or not all(card in each for each in twins)):
        return
    if top_card(played.after, target) != top_card(view, source):  # it left with a full suit
        return
    if rival.card in played.after.next_for(target) or played.reaches == "cell":
        return
    is_ready = rival in card_moves(view)
    if rival.card == card:
        phrase = _("takes the place in {target} that the other {card}, in {source}, could have")
    elif played.onto and is_ready:
        phrase = _("puts {card} on {other}, where {rival} could go")
    elif played.onto:
        phrase = _("puts {card} on {other}, where {rival} could have gone later")
    elif view.piles[target] or rival.card in _fit_a_space(played.after):
        return
    elif is_ready:
        phrase = _("fills {target} with {card}, where {rival} could go")
    else:
        phrase = _("fills {target} with {card}, where {rival} could have gone later")
    yield phrase.format(
        card=face(card),
        rival=face(rival.card),
        other=played.onto and face(played.onto),
        source=place(view, rival.source),
        target=place(view, target),
    )


def _fit_a_space(view: Position) -> set[str]:
    empty = (name for name in view.variant.tableau if not view.piles[name])
    return set().union(*map(view.next_for, empty))


def _buries(played: LineStep, wanted: Sequence[Move] | None) -> Iterator[str]:
    """Name a card that the move buries, and that the foundations or the `wanted` moves need.

    If `wanted` is None, the card need not be of any use.
    """
    view, target = played.before, played.move.target
    if played.reaches == "foundation" or not view.variant.ways[target]:
        return
    if links_gained(view, played.move) > 0:
        return
    movable = view.piles[target][view.variant.keeps_first(target) :]
    cards = [card for card in reversed(movable) if card != UNKNOWN]
    words = {"card": face(played.move.card), "pile": place(view, target)}
    if wanted is None:
        # A card built in order is hardly buried, if the two can move on together.
        if played.onto and not movable:
            phrase = _("uses the place on {other} in {pile} for {card}")
            yield phrase.format(other=face(played.onto), **words)
        elif played.onto and target not in view.variant.run_builds:
            phrase = _("buries {other} in {pile} under {card}")
            yield phrase.format(other=face(played.onto), **words)
        return
    for card in cards:
        if view.homes_for(card):
            phrase = _("buries {other}, which a foundation needs next, under {card} in {pile}")
            yield phrase.format(other=face(card), **words)
    for move in wanted:
        # In a group, a card moves whatever lies on it.
        way = view.variant.ways[target].get(move.target)
        is_under = move.source == target and move.card in cards
        if is_under and way and way.route.load != "groups" and not _is_open(played.after, move):
            yield _("buries {other} in {pile} under {card}").format(other=face(move.card), **words)


def _is_open(view: Position, move: Move) -> bool:
    return view.piles[move.target][-1:] != [UNKNOWN] and objection(view, move) is None


def _spends_room(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    view, target = played.before, played.move.target
    if view.piles[target] or played.reaches not in ("tableau", "cell"):
        return
    row = view.variant.cells if played.reaches == "cell" else view.variant.tableau
    left = played.after.row(row).count([])
    if left >= view.row(row).count([]) or (better and better[0].after.row(row).count([]) <= left):
        return
    if played.reaches == "cell":
        phrase = (
            _("spends a free cell on {card}") if left else _("spends the last free cell on {card}")
        )
    elif left:
        phrase = _("spends the space in {pile} on {card}")
    else:
        phrase = _("spends the last space, {pile}, on {card}")
    yield phrase.format(card=face(played.move.card), pile=place(view, target))


def _shifts_stock(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Name a card that the better line needs, but that the draws no longer bring up.

    Where a draw turns several cards, taking one out changes which of the others come up.
    """
    if played.move.source != WASTE:
        return
    lost = within_reach(played.before) - within_reach(played.after) - {played.move.card}
    for step in better:
        if step.move.source == WASTE and step.move.card in lost:
            phrase = _(
                "takes {card} out of the waste, so that the draws no longer bring up {other}"
            )
            yield phrase.format(card=face(played.move.card), other=face(step.move.card))


def _goes_home_early(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Say so if a card still in play could have been built on the one that goes home."""
    view, card = played.before, played.move.card
    if not played.goes_home:
        return
    rivals = [s.move.card for s in better if s.onto == card and s.reaches == "tableau"]
    build = view.variant.kinds[played.move.source].build
    if build and build.from_base:
        build = build.starting_at(view.base_rank())
    if played.leaves == "tableau" and build:
        rivals += [
            other
            for name, pile in view.piles.items()
            if view.variant.roles[name] != "foundation" and name != played.move.source
            for other in pile
            if other in followers(build)[card] and not played.after.homes_for(other)
        ]
    for other in rivals:
        phrase = _("sends {card} home, though {other} may need it to lie on")
        yield phrase.format(card=face(card), other=face(other))
