"""Merits and faults where the game is in choosing which cards to take off: pairs, and chains."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ....cards import UNKNOWN, face
from ....referee import after, card_moves
from ....referee.position import Position
from ....referee.unknown import unseen, waiting
from ....rules.leaving import Chains, Pairs
from ....rules.piles import followers, partners
from ....solver.move_facts import uncovered_by
from ....translation import N_, _, ngettext
from ....unseen.views import any_world
from .fault_kinds import Fault, of_kind
from .places import place
from .steps import LineStep, top_card

_MOST_CHAINS = 500  # The search for the longest chain tries so many positions.
_FEW_PARTNERS = 2  # A card with more partners left than this is not short of them.


def taking(step: LineStep) -> str:
    """Describe a move that takes one card off, or two."""
    if step.partner:
        phrase = _("pairs {card} with {other}")
    elif not step.before.variant.leaving.is_built:
        phrase = _("takes {card} off alone")
    elif step.onto:
        phrase = _("plays {card} on {other}")
    else:
        phrase = _("starts a foundation with {card}")
    other = step.partner or step.onto
    return phrase.format(card=face(step.move.card), other=other and face(other))


def clearing_merits(steps: Sequence[LineStep], played: LineStep | None) -> Iterator[str]:
    """Say what taking the first move's cards off is good for, the weightiest reason first."""
    first = steps[0]
    view, variant = first.before, first.before.variant
    if variant.leaving.is_built and (count := _chain(steps)) > 1:
        yield ngettext(
            "begins a chain of {count} card, up to {card}",
            "begins a chain of {count} cards, up to {card}",
            count,
        ).format(count=count, card=face(steps[count - 1].move.card))
    shared = _bared(played) if played and played.takes_off else {}
    bared = {name: card for name, card in _bared(first).items() if name not in shared}
    unknown = [name for name, card in bared.items() if card == UNKNOWN and first.shown]
    is_outdone = bool(unknown) and [*shared.values()].count(UNKNOWN) >= len(unknown)
    turned = [] if is_outdone else [place(view, name, "in") for name in unknown]
    if len(turned) > 1:
        yield _("turns up the cards in {piles}").format(piles=", ".join(turned))
    elif turned:
        yield _("turns up a card in {pile}").format(pile=turned[0])
    named = {UNKNOWN}
    for step in steps[1:]:
        if (
            step.partner
            and _is_opened_by(first, step)
            and not (played and _is_opened_by(played, step))
        ):
            named |= {step.move.card, step.partner}
            phrase = _("lets {card} pair with {other}")
            yield phrase.format(card=face(step.move.card), other=face(step.partner))
    if cards := [card for card in bared.values() if card not in named]:
        yield _("uncovers {cards}").format(cards=", ".join(map(face, cards)))
    covers = {name for kind in variant.kinds.values() for name in kind.covered_by}
    # Of a shape's piles, only a peak is worth naming.
    for name in variant.leaving.takes_off(first.move):
        if name in variant.tableau and name not in covers and not first.after.piles[name]:
            if played and not played.after.piles[name]:
                continue
            yield _("clears {pile}").format(pile=place(view, name))


def _chain(steps: Sequence[LineStep]) -> int:
    """Count the cards that go one after another onto the foundation that takes the first."""
    home = steps[0].move.target
    return sum(1 for _step in takewhile(lambda s: s.goes_home and s.move.target == home, steps))


def _bared(step: LineStep) -> dict[str, str]:
    """Return, by pile, the cards that lay under those taken off and now are free."""
    view, then = step.before, step.after
    beneath = [
        name
        for name in view.variant.leaving.takes_off(step.move)
        if len(view.piles[name]) > 1 and view.variant.roles[name] not in ("stock", "waste")
    ]
    return {name: then.piles[name][-1] for name in (*beneath, *uncovered_by(view, step.move))}


def _is_opened_by(first: LineStep, step: LineStep) -> bool:
    def pairs(view: Position) -> list[set[str]]:
        moves = filter(view.variant.leaving.is_pair, card_moves(view))
        return [{move.card, top_card(view, move.target)} for move in moves]

    cards = {step.move.card, step.partner}
    return cards in pairs(any_world(first.after)) and cards not in pairs(first.before)


def clearing_faults(played: LineStep, better: Sequence[LineStep]) -> Iterator[Fault]:
    if played.move.action:
        yield from of_kind("passed-over", _leaves_untaken(played, better))
    elif played.takes_off:
        yield from of_kind("stranded", _strands(played, better))
        yield from of_kind("place-taken", _takes_partner(played, better))
        yield from of_kind("chain-shortened", _shortens_chain(played, better))
        yield from of_kind("place-taken", _thins_partners(played, better[0]))


def _leaves_untaken(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Name the better line's first move, if the action played has made it impossible."""
    step, then = better[0], played.after
    if not step.takes_off:
        return
    words = {"card": face(step.move.card), "other": face(step.partner or step.onto or UNKNOWN)}
    if step.partner:
        tops = {top_card(then, name) for name in then.variant.targets}
        if not {step.move.card, step.partner} <= tops:
            yield _("passes over {card}, which could pair with {other}").format(**words)
    elif step.onto and then.piles[step.move.target] != step.before.piles[step.move.target]:
        yield _("passes over {card}, which could go on {other}").format(**words)


def _strands(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Name the cards of the tableau that can never leave it after this move."""
    variant = played.before.variant
    if any(name in variant.targets for name in variant.foundations):
        return  # a card may come back
    stranded, phrase = _STRANDED[type(variant.leaving)]
    lost = stranded(played.before) | stranded(better[0].after)
    for card in sorted(stranded(played.after) - lost):
        yield _(phrase).format(card=face(card))


def _in_play(view: Position) -> list[tuple[str, str]]:
    """Return each card that has not left, after its pile. An unseen card has no pile."""
    names = (name for name in view.piles if name not in view.variant.foundations)
    places = [(name, card) for name in names for card in view.piles[name] if card != UNKNOWN]
    return places + [("", card) for card in unseen(view)]


def _without_a_base(view: Position) -> set[str]:
    variant, places = view.variant, _in_play(view)
    if not all(homes := view.row(variant.foundations)):
        return set()  # a card may yet start one
    bases = {card for _pile, card in places} | {pile[-1] for pile in homes} - {UNKNOWN}
    builds = [followers(variant.kinds[name].build) for name in variant.foundations]
    cards = {card for name, card in places if name in variant.tableau}
    return cards.difference(*(build[base] for build in builds for base in bases))


def _partners_left(view: Position) -> dict[tuple[str, str], int]:
    """Count, by each tableau card's pile and name, the partners that it can still meet."""
    home, places = view.variant.leaving.home, _in_play(view)
    return {
        (name, card): sum(
            other in partners(home.total)[card]
            and not (pile and (_lies_under(view, name, pile) or _lies_under(view, pile, name)))
            for pile, other in places[:at] + places[at + 1 :]
        )
        for at, (name, card) in enumerate(places)
        if name in view.variant.tableau and card[0] not in home.first
    }


def _without_a_partner(view: Position) -> set[str]:
    return {card for (_name, card), count in _partners_left(view).items() if not count}


_STRANDED = {
    Chains: (_without_a_base, N_("leaves no card that {card} could go on")),
    Pairs: (_without_a_partner, N_("leaves {card} with no partner that it can meet")),
}


def _lies_under(view: Position, name: str, other: str) -> bool:
    """Whether, in a shape, the card of the first pile cannot be free until the other's has gone."""
    covers = [each for each in view.variant.kinds[name].covered_by if view.piles[each]]
    return other in covers or any(_lies_under(view, each, other) for each in covers)


def _takes_partner(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    """Say so if the better line pairs one of the two cards played with another card."""
    if not played.partner:
        return
    view, cards = played.before, (played.move.card, played.partner)
    for step in better:
        others = (step.move.card, step.partner)
        if step.partner and len({*cards} & {*others}) == 1 and len({*cards, *others}) == 3:
            card, other = cards if cards[0] in others else cards[::-1]
            (rival,) = {*others} - {card}
            if step.move in card_moves(view) and top_card(view, step.move.target) == step.partner:
                phrase = _("spends {card} on {other}, when it could pair with {rival}")
            else:
                phrase = _("spends {card} on {other}, when it could have paired with {rival} later")
            yield phrase.format(card=face(card), other=face(other), rival=face(rival))


def _thins_partners(played: LineStep, better: LineStep) -> Iterator[str]:
    """Name the tableau card that is left with fewest partners, of those that this pair cost one."""
    if not played.partner:
        return
    before, otherwise = _partners_left(played.before), _partners_left(better.after)
    losers = [
        (count, *key)
        for key, count in _partners_left(played.after).items()
        if 0 < count < min(before.get(key, 0), otherwise.get(key, 0)) and count <= _FEW_PARTNERS
    ]
    if losers:
        count, name, rival = min(losers)
        cards = played.move.card, played.partner
        is_first = cards[0] in partners(played.before.variant.leaving.home.total)[rival]
        card, other = cards if is_first else cards[::-1]
        yield ngettext(
            "spends {card} on {other}, which leaves {rival} in {pile} only {count} partner",
            "spends {card} on {other}, which leaves {rival} in {pile} only {count} partners",
            count,
        ).format(
            card=face(card),
            other=face(other),
            rival=face(rival),
            pile=place(played.before, name, "in"),
            count=count,
        )


def _shortens_chain(played: LineStep, better: Sequence[LineStep]) -> Iterator[str]:
    if not played.before.variant.leaving.is_built or not better[0].goes_home:
        return
    more = _longest_chain(played.after)
    if more is None or more + 1 >= _chain(better):
        return
    if more:
        phrase = ngettext(
            "plays {card}, after which the chain can take only {count} more card",
            "plays {card}, after which the chain can take only {count} more cards",
            more,
        )
    else:
        phrase = _("ends the chain with {card}")
    yield phrase.format(card=face(played.move.card), count=more)


def _longest_chain(start: Position) -> int | None:
    """Count the most cards that can go home in a row. None means that more might follow."""
    longest, tries = 0, [(start, 0)]
    for _try in range(_MOST_CHAINS):
        if not tries:
            return longest
        view, length = tries.pop()
        if waiting(view):
            return None
        moves = list(card_moves(view))
        if not all(map(view.variant.leaving.takes_off, moves)):
            return None
        longest = max(longest, length)
        tries += [(after(view, move), length + 1) for move in moves]
    return None
