"""Merits and faults where a card is discarded when another pile shows a higher one of its suit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....cards import UNKNOWN, face
from ....referee import card_moves
from ....referee.position import Position
from ....translation import _, ngettext
from .fault_kinds import Fault
from .steps import LineStep, top_card


def discarding_merits(steps: Sequence[LineStep]) -> Iterator[str]:
    first, (card, source, target, _action) = steps[0], steps[0].move
    if first.goes_home:
        yield _("discards {card}").format(card=face(card))
    elif not first.onto:
        yield _("moves {card} to the space in {pile}").format(card=face(card), pile=target)
    else:
        return
    if more := sum(step.goes_home for step in steps[1:]):
        yield ngettext(
            "leads to {count} more discard", "leads to {count} more discards", more
        ).format(count=more)
    elif first.left and first.left[-1] != UNKNOWN:
        yield _("uncovers {card}").format(card=face(first.left[-1]))
    elif first.goes_home and not first.left:
        yield _("empties {pile}").format(pile=source)


def discarding_faults(played: LineStep, better: Sequence[LineStep]) -> Iterator[Fault]:
    view, (card, source, target, action) = played.before, played.move
    fillers = [step.move for step in better if step.reaches == "tableau" and not step.onto]
    if action:
        for other in _discards(view)[:1]:
            phrase = _("deals a row while {card} could be discarded")
            yield "passed-over", phrase.format(card=face(other))
        for move in (each for each in fillers if not view.piles[each.target]):
            phrase = _("deals a row before {card} is moved to the space in {pile}")
            yield "passed-over", phrase.format(card=face(move.card), pile=move.target)
    elif played.goes_home and any(step.move.card == card for step in better):
        phrase = _("discards {card} too soon")
        yield "home-too-soon", phrase.format(card=face(card))
    elif played.goes_home:
        phrase = _("discards {card}, which could have stayed to outrank a lower card")
        if card[0] != view.variant.rules.ranks[0]:
            yield "home-too-soon", phrase.format(card=face(card))
    elif not played.onto:
        words = {"card": face(card), "pile": target}
        if card in _discards(view):
            phrase = _("spends the space in {pile} on {card}, which could be discarded")
            yield "room-spent", phrase.format(**words)
        for move in (each for each in fillers if each.card != card):
            phrase = _("spends a space on {card}, though {rival} needs one")
            yield "room-spent", phrase.format(rival=face(move.card), **words)
        if top_card(played.after, source):
            if [] in played.after.row(view.variant.tableau):
                phrase = _("spends the space in {pile} on {card}")
            else:
                phrase = _("spends the last space, {pile}, on {card}")
            yield "room-spent", phrase.format(**words)


def _discards(view: Position) -> list[str]:
    return [move.card for move in card_moves(view) if move.target in view.variant.foundations]
