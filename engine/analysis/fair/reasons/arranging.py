"""Merits and faults where the goal is to arrange the tableau: rows with gaps, or one pile."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....cards import face
from ....referee.position import Position
from ....rules.piles import in_sequence
from ....translation import _, ngettext
from .fault_kinds import Fault
from .steps import LineStep, top_card


def row_merits(steps: Sequence[LineStep]) -> Iterator[str]:
    first, (card, source, target, _action) = steps[0], steps[0].move
    left = top_card(first.before, first.before.variant.kinds[target].left)
    gained = _count_in_sequence(first.after) - _count_in_sequence(first.before)
    if not left:
        phrase = _("starts a row with {card}")
    elif gained > 0:
        phrase = _("adds {card} to its row's sequence")
    else:
        phrase = _("puts {card} in the gap after {other}")
    yield phrase.format(card=face(card), other=left and face(left))
    counts = [_count_in_sequence(step.after) for step in steps if step.move.card]
    if (more := max(counts) - counts[0]) > 0:
        yield ngettext(
            "leads to {count} more card in sequence",
            "leads to {count} more cards in sequence",
            more,
        ).format(count=more)
    elif len(takes := first.after.next_for(source)) == 1:
        yield _("opens a gap for {card}").format(card=face(min(takes)))


def row_faults(played: LineStep, better: Sequence[LineStep]) -> Iterator[Fault]:
    view, (card, source, target, _action) = played.before, played.move
    if not card:
        return
    kinds, words = view.variant.kinds, {"card": face(card)}
    if _count_in_sequence(played.after) < _count_in_sequence(view):
        yield "place-taken", _("takes {card} out of its row's sequence").format(**words)
    for step in (each for each in better if each.move.card):
        if step.move.card == card:
            if step.move.target != target:
                phrase = _("puts {card} in {pile}, though it could have had {other}")
                yield "place-taken", phrase.format(pile=target, other=step.move.target, **words)
            break
        if step.move.target == target:
            phrase = _("fills the gap in {pile} with {card}, where {rival} could have gone")
            yield "place-taken", phrase.format(pile=target, rival=face(step.move.card), **words)
        elif kinds[step.move.target].left == source:
            phrase = _("moves {card} away before {rival} has followed it")
            yield "place-taken", phrase.format(rival=face(step.move.card), **words)
    left = top_card(played.after, kinds[source].left)
    if left == card:
        return
    if left and not played.after.next_for(source):
        phrase = _("opens a gap after {other}, which takes no card")
        yield "room-spent", phrase.format(other=face(left))
    elif left and any(step.move.card == left for step in better):
        phrase = _("opens the gap after {other} before that card has moved")
        yield "room-spent", phrase.format(other=face(left))


def _count_in_sequence(view: Position) -> int:
    names = view.variant.tableau
    return sum(in_sequence([view.variant.kinds[name] for name in names], view.row(names)))


def folding_merits(steps: Sequence[LineStep]) -> Iterator[str]:
    first = steps[0]
    if first.onto:
        phrase = _("puts {card} on {other}")
        yield phrase.format(card=face(first.move.card), other=face(first.onto))
        count = sum(map(bool, first.after.row(first.after.variant.tableau)))
        yield ngettext("leaves {count} pile", "leaves {count} piles", count).format(count=count)


def folding_faults(played: LineStep, better: Sequence[LineStep]) -> Iterator[Fault]:
    """Say what the better line does with the card that is covered, or with the one that moves."""
    card, other = played.move.card, played.onto
    if not other:
        return
    words = {"card": face(card), "other": face(other)}
    for step in (each for each in better if each.onto):
        if step.move.card == other:
            phrase = _("covers {other}, which could have gone on {rival}")
            yield "buried", phrase.format(rival=face(step.onto), **words)
        elif step.onto == other and step.move.card != card:
            phrase = _("puts {card} on {other}, where {rival} could have gone later")
            yield "place-taken", phrase.format(rival=face(step.move.card), **words)
        elif step.onto == other:
            yield "buried", _("puts {card} on {other} too soon").format(**words)
