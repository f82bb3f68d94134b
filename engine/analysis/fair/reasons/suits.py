"""Merits and faults where full suits leave by themselves, so that runs in suit are the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ....cards import face
from ....moves import DRAW
from ....referee import objection
from ....solver.move_facts import lies_on, links_gained
from ....translation import _, ngettext
from .fault_kinds import Fault
from .places import place
from .steps import LineStep, later_steps


def suit_merits(steps: Sequence[LineStep], played: LineStep | None) -> Iterator[str]:
    step = steps[0]
    view, move = step.before, step.move
    if suit := _suit_sent_off(step):
        phrase = _("sends off a full suit, {first} to {last}")
        yield phrase.format(first=face(suit[0]), last=face(suit[-1]))
    elif move.card and links_gained(view, move) > 0:
        count = _run_in_suit(step)
        links = view.variant.leaving.links
        if played and (played.onto, played.move.card) in links and _run_in_suit(played) >= count:
            return
        yield ngettext(
            "joins {card} to {other}, for a run of {count} card in suit",
            "joins {card} to {other}, for a run of {count} cards in suit",
            count,
        ).format(card=face(move.card), other=face(step.onto), count=count)
    elif _readies_draw(step) and [each.move for each in steps[1:2]] == [DRAW]:
        if played and _readies_draw(played):
            return
        phrase = _("fills {pile} with {card}, so that a row can be dealt")
        yield phrase.format(pile=place(view, move.target), card=face(move.card))


def _suit_sent_off(step: LineStep) -> list[str]:
    homes = (name for name in step.before.variant.foundations if not step.before.piles[name])
    return next(filter(None, step.after.row(homes)), [])


def _run_in_suit(step: LineStep) -> int:
    """Return the length of the run in suit that the moved card comes to lie in."""
    view, (card, source, target, _action) = step.before, step.move
    below = view.piles[target][view.hidden(target) :]
    above = view.piles[source][view.depth_of(card, source) :]
    in_suit = view.variant.leaving.links.__contains__
    links = ([*pairwise(below)][::-1], [*pairwise(above)])
    return 2 + sum(1 for side in links for _link in takewhile(in_suit, side))


def _readies_draw(step: LineStep) -> bool:
    draw = step.before.variant.actions.get(DRAW.action)
    if not (draw and draw.effect == "row" and step.reaches == "tableau" and not step.onto):
        return False
    return objection(step.before, DRAW) is not None and objection(step.after, DRAW) is None


def suit_aims(steps: Sequence[LineStep], played: LineStep | None) -> Iterator[str]:
    """Say what the rest of the line achieves, the weightiest first."""
    later = later_steps(steps, played)
    view = steps[0].before
    others = view, steps[0].after, played.after if played else view
    for count, step in later:
        if _suit_sent_off(step) and not (played and _suit_sent_off(played)):
            yield ngettext(
                "leads in {count} move to a full suit",
                "leads in {count} moves to a full suit",
                count,
            ).format(count=count)
    for count, step in later:
        source = step.move.source
        is_filled = all(each.piles.get(source) for each in others)
        if step.leaves == "tableau" and step.onto and is_filled and not step.after.piles[source]:
            yield ngettext(
                "leads in {count} move to a space in {pile}",
                "leads in {count} moves to a space in {pile}",
                count,
            ).format(count=count, pile=place(view, source))


def suit_faults(played: LineStep, _better: Sequence[LineStep]) -> Iterator[Fault]:
    view, move = played.before, played.move
    if move.action:
        return
    if (gained := links_gained(view, move)) < 0:
        phrase = _("breaks a run in suit, taking {card} off {other}")
        yield "out-of-suit", phrase.format(card=face(move.card), other=face(lies_on(view, move)))
    elif not gained and played.reaches == "tableau" and played.onto[1:] not in ("", move.card[1]):
        phrase = _("puts {card} on {other}, out of suit")
        yield "out-of-suit", phrase.format(card=face(move.card), other=face(played.onto))
