"""Merits and faults where the stock's card goes to a foundation, or onto any pile to wait."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....cards import face
from ....referee.position import Position
from ....translation import _
from .fault_kinds import Fault
from .steps import LineStep

_SOON = 3  # A card that comes within so many of another on a foundation lies well beneath it.


def waiting_merits(steps: Sequence[LineStep]) -> Iterator[str]:
    first, (card, _source, target, _action) = steps[0], steps[0].move
    words = {"card": face(card), "pile": target, "other": first.onto and face(first.onto)}
    if first.goes_home and first.leaves == "stock":
        yield _("plays {card} to {pile}").format(**words)
    elif first.reaches != "tableau":
        return
    elif not first.onto:
        yield _("starts {pile} with {card}").format(**words)
    else:
        gaps = _gaps(first.before, card, first.onto)
        gap, home = min((each for each in gaps if each[0] > 0), default=(0, ""))
        if gap == 1:
            phrase = _("lays {card} on {other}, which comes next after it on {home}")
        elif 0 < gap <= _SOON:
            phrase = _("lays {card} on {other}, which comes soon after it on {home}")
        else:
            phrase = _("lays {card} on {other} in {pile}")
        yield phrase.format(home=home, **words)


def waiting_faults(played: LineStep, better: Sequence[LineStep]) -> Iterator[Fault]:
    view, (card, _source, target, _action) = played.before, played.move
    words = {"card": face(card), "pile": target}
    own = next((step for step in better if step.move.card == card), None)
    if played.goes_home and own and own.move.target != target and own.goes_home:
        phrase = _("plays {card} to {pile} rather than {other}")
        yield "place-taken", phrase.format(other=own.move.target, **words)
    if played.goes_home and not (own and own.goes_home):
        phrase = _("plays {card} to {pile} now, though it has a later use")
        if sum(card[0] in ranks for ranks in _still_needed(view).values()) > 1:
            yield "home-too-soon", phrase.format(**words)
    if played.reaches == "tableau":
        if own and own.goes_home:
            phrase = _("lays {card} in {pile}, though it could have gone home")
            yield "passed-over", phrase.format(**words)
        for other in reversed(view.piles[target]):
            gaps = _gaps(view, card, other)
            if gaps and all(gap < 0 for gap, _home in gaps):
                phrase = _("buries {other} under {card}, which no foundation needs before it")
                yield "buried", phrase.format(other=face(other), **words)
        later = [gap for gap, _home in _gaps(view, card, played.onto)] if played.onto else []
        if later and all(gap > _SOON for gap in later):
            phrase = _("lays {card} on {other}, which is not needed until long after it")
            yield "place-taken", phrase.format(other=face(played.onto), **words)


def _still_needed(view: Position) -> dict[str, list[str]]:
    """Return the ranks that each foundation has yet to take, in order."""
    variant = view.variant
    needed: dict[str, list[str]] = {}
    for name in variant.foundations:
        cards, needed[name] = view.next_for(name), []
        while cards and len(needed[name] + view.piles[name]) < variant.kinds[name].capacity:
            needed[name].append(min(cards)[0])
            cards = variant.takes[name][min(cards)]
    return needed


def _gaps(view: Position, card: str, other: str) -> list[tuple[int, str]]:
    """Say how long after the card the other comes, on each foundation that needs both ranks."""
    return [
        (ranks.index(other[0]) - ranks.index(card[0]), name)
        for name, ranks in _still_needed(view).items()
        if card[0] in ranks and other[0] in ranks
    ]
