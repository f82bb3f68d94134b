"""What a move gives up, in words. Each phrase follows the move's name: "buries 5♥ in t3"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ....cards import UNKNOWN, face
from ....moves import REDEAL, Move
from ....referee import card_moves, objection, status
from ....referee.position import Position
from ....rules.leaving import Chains, FullSuits, Pairs
from ....rules.piles import WASTE, followers
from ....solver.move_facts import links_gained
from ....translation import _, ngettext
from ....unseen.views import any_world, unseen_cards
from .clearing import clearing_faults
from .fault_kinds import Fault, of_kind
from .places import place
from .steps import LineStep, stock_comes_round, taken_by, top_card, within_reach
from .suits import suit_faults
from .terms import own_terms

_OWN_FAULTS = {Chains: clearing_faults, Pairs: clearing_faults, FullSuits: suit_faults}


def faults(played: LineStep, better: Sequence[LineStep]) -> Iterator[Fault]:
    """Yield the played move's faults, beginning with those that hinder the better line."""
    is_known = not any(UNKNOWN in pile for pile in played.after.piles.values())
    if is_known and not played.after.ended and status(played.after) == "stuck":
        yield "no-move-left", _("leaves no legal move")
    leaving = played.before.variant.leaving
    yield from of_kind("redeal-spent", _spends_redeal(played))
    if terms := own_terms(played.before.variant):
        yield from terms.faults(played, better)
        if terms.is_whole:
            return
    if own_faults := _OWN_FAULTS.get(type(leaving)):
        yield from own_faults(played, better)
    if played.move.action:
        yield from of_kind("stock-order", _loses_waste_card(played, better))
        yield from of_kind("passed-over", _passes_over(played, better))
    if played.move.action or leaving.no_building:
        return
    yield from of_kind("place-taken", _takes_place(played, better))
    yield from of_kind("buried", _buries(played, [step.move for step in better]))
    yield from of_kind("room-spent", _spends_room(played, better))
    yield from of_kind("stock-order", _shifts_stock(played, _taken_from_waste(better)))
    yield from of_kind("home-too-soon", _goes_home_early(played, better))
    yield from of_kind("place-taken", _covers_base(played, better))
    yield from of_kind("room-spent", _takes_room(played, better))
    yield from of_kind("place-taken", _blocks(played, better[0]))
    yield from of_kind("shallow-pile", _opens_shallow_pile(played, better))
    yield from of_kind("buried", _buries(played, None))
    # The better line does not show the harm of these, which lies further on.
    yield from of_kind("stock-order", _shifts_stock(played, sorted(_with_a_place(played.after))))
    yield from of_kind("room-spent", _empties_in_vain(played))
    yield from of_kind("place-taken", _leaves_no_place(played, better[0]))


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


def _taken_from_waste(line: Sequence[LineStep]) -> list[str]:
    return [step.move.card for step in line if step.move.source == WASTE]


def _loses_waste_card(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Say so if the waste's top card is needed, and will not come up on the next pass."""
    card, reach = top_card(played.before, WASTE), within_reach(played.after)
    has_pass = REDEAL.action in played.before.variant.actions and played.after.redeals_left != 0
    if has_pass and reach and card not in reach and card in _taken_from_waste(better):
        phrase = _("passes over {card}, which the draws will not bring up again")
        yield phrase.format(card=face(card))


def _passes_over(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Name each playable top card that the draw or redeal puts out of reach."""
    view, variant = played.before, played.before.variant
    first, effect = better[0], variant.actions[played.move.action].effect
    if played.shown and effect == "sort":  # The card drawn may go elsewhere, and cover nothing.
        if first.move.source == WASTE:
            yield _("may cover {card}, which could be played").format(card=face(first.move.card))
        return
    still = {top_card(played.after, name) for name in variant.targets}
    gone = {
        name: card
        for name in variant.targets
        if (card := top_card(view, name)) and (card not in still or _is_covered(played, name))
    }
    if effect == "row" and first.reaches == "tableau" and first.onto:
        phrase = _("deals a row before {card} is put on {other}")
        yield phrase.format(card=face(first.move.card), other=face(first.onto))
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
    # A covered card matters if the line moves it, moves one from beneath it, or builds on it.
    for name in (name for step in better for name in step.move[1:3] if name in gone):
        if _is_covered(played, name) and not stock_comes_round(view):
            phrase = _("covers {card} in {pile}")
            yield phrase.format(card=face(gone[name]), pile=place(view, name, "in"))


def _is_covered(step: LineStep, name: str) -> bool:
    """Whether the step lays cards on the pile, and leaves no twin of its top card uppermost."""
    pile, then = step.before.piles[name], step.after.piles[name]
    return then[: len(pile)] == pile and then[-1] != pile[-1]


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
        source=place(view, rival.source, "from"),
        target=place(view, target, "in" if rival.card == card else "object"),
    )


def _covers_base(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Say so if the better line puts another card on the one that this move covers."""
    card, other = played.move.card, played.onto
    if played.reaches != "tableau" or played.before.variant.rules.pack.count(other) != 1:
        return  # Of two like cards, the line may use the other.
    for step in better:
        if step.onto == other and step.reaches == "tableau":
            if step.move.card != card:
                phrase = _("puts {card} on {other}, where {rival} could have gone later")
                yield phrase.format(card=face(card), other=face(other), rival=face(step.move.card))
            return


def _blocks(played: LineStep, better: LineStep) -> Iterator[str]:
    """Say so if the better move's card can no longer go on the card that it was meant for."""
    rival, other = better.move.card, better.onto
    if better.reaches != "tableau" or not other or rival == played.move.card:
        return
    then = any_world(played.after)
    if not any((m.card, top_card(then, m.target)) == (rival, other) for m in card_moves(then)):
        yield _("leaves {card} no way onto {other}").format(card=face(rival), other=face(other))


def _leaves_no_place(played: LineStep, better: LineStep) -> Iterator[str]:
    """Name a card that could have used the place which the move takes, and now has none."""
    view, then, (card, _source, target, _action) = played.before, played.after, played.move
    if played.reaches != "tableau" or not played.onto:
        return
    rivals = (view.next_for(target) & _with_a_place(better.after)) - _with_a_place(then) - {card}
    words = {"card": face(card), "other": face(played.onto)}
    for rival, name in _unsettled(then):
        if rival in rivals:
            phrase = _("puts {card} on {other}, the only place in sight for {rival} from {pile}")
            yield phrase.format(rival=face(rival), pile=place(view, name, "from"), **words)
    if not played.shown and rivals & {*unseen_cards(view)}:
        phrase = _("uses up the place on {other} for {card}, though an unseen card may need it")
        yield phrase.format(**words)


def _with_a_place(view: Position) -> set[str]:
    """Return the cards that a tableau pile or a foundation would take now."""
    return taken_by(view, (*view.variant.tableau, *view.variant.foundations))


def _unsettled(view: Position) -> Iterator[tuple[str, str]]:
    """Yield, with its pile, each seen card that is neither home nor built on another."""
    variant = view.variant
    for name, pile in view.piles.items():
        is_built = name in variant.tableau
        for below, card in pairwise([UNKNOWN, *pile]) if name not in variant.foundations else ():
            if card != UNKNOWN and not (is_built and card in variant.takes[name].get(below, ())):
                yield card, name


def _opens_shallow_pile(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    view, deeper = played.before, better[-1]
    if 0 < played.depth < deeper.depth:
        yield ngettext(
            "opens {pile}, with {count} card face down, before {other}, with {more}",
            "opens {pile}, with {count} cards face down, before {other}, with {more}",
            played.depth,
        ).format(
            pile=place(view, played.move.source),
            count=played.depth,
            other=place(view, deeper.move.source, "from"),
            more=deeper.depth,
        )


def _fit_a_space(view: Position) -> set[str]:
    return taken_by(view, (name for name in view.variant.tableau if not view.piles[name]))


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
    words = {"card": face(played.move.card), "pile": place(view, target, "in")}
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


def _takes_room(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Say so if the move spends a cell or a space that the better line gives to another card."""
    if not _fills_room(played) or any(step.move == played.move for step in better):
        return
    for step in better:
        if _fills_room(step) and step.reaches == played.reaches:
            if step.move.card == played.move.card:
                return
            if played.reaches == "cell":
                phrase = _("spends a free cell on {card}, though {rival} needs one")
            else:
                phrase = _("spends a space on {card}, though {rival} needs one")
            yield phrase.format(card=face(played.move.card), rival=face(step.move.card))


def _fills_room(step: LineStep) -> bool:
    return step.reaches in ("tableau", "cell") and not step.before.piles[step.move.target]


def _empties_in_vain(played: LineStep) -> Iterator[str]:
    """Say so if the move spends a place to make a space that no card can use yet."""
    then, source = played.after, played.move.source
    if played.leaves == played.reaches == "tableau" and played.onto and not then.piles[source]:
        fits = then.next_for(source)
        # A card at the bottom of a tableau pile gains nothing from a space.
        tableau = then.variant.tableau
        free = (card for name, pile in then.piles.items() for card in pile[name in tableau :])
        if fits and fits.isdisjoint(free):
            phrase = _("uses up the place on {other} to empty {pile}, with no card to put there")
            yield phrase.format(other=face(played.onto), pile=place(then, source))


def _shifts_stock(played: LineStep, wanted: Sequence[str]) -> Iterator[str]:
    """Name a wanted card that the draws no longer bring up.

    Where a draw turns several cards, taking one out changes which of the others come up.
    """
    if played.move.source != WASTE:
        return
    lost = within_reach(played.before) - within_reach(played.after) - {played.move.card}
    for card in wanted:
        if card in lost:
            phrase = _(
                "takes {card} out of the waste, so that the draws no longer bring up {other}"
            )
            yield phrase.format(card=face(played.move.card), other=face(card))


def _goes_home_early(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Say so if a card still in play could have been built on the one that goes home."""
    view, (card, source, _target, _action) = played.before, played.move
    if not played.goes_home:
        return
    phrase = _("sends {card} home, though {other} may need it to lie on")
    for step in better:
        if step.onto == card and step.reaches == "tableau":
            yield phrase.format(card=face(card), other=face(step.move.card))
    if better[0].goes_home and better[0].move.card == card:
        return
    piles = source, *view.variant.ways[source]
    builds = (view.variant.kinds[name].build for name in piles if name in view.variant.tableau)
    if not (build := next(builds, None)):
        return
    build = build.starting_at(view.base_rank()) if build.from_base else build
    rivals = {other for other in followers(build)[card] if not played.after.homes_for(other)}
    for other, name in _unsettled(played.after):
        if other in rivals and (name != source or played.leaves != "tableau"):
            yield phrase.format(card=face(card), other=face(other))
    if played.leaves == "tableau" and rivals & {*unseen_cards(view)}:
        phrase = _("sends {card} home, though an unseen card may need it to lie on")
        yield phrase.format(card=face(card))
