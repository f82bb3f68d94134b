"""Short forms of a move, and the one legal move that each stands for."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from ..cards import UNKNOWN, face
from ..errors import AmbiguousMoveError, IllegalMoveError
from ..moves import Move
from ..rules.piles import span
from ..translation import _, either, joined
from .legality import Foul, card_objection, free_cards, objection
from .making import make, make_card_move, make_while_legal
from .position import Position
from .refusals import explain, game_over, no_foundation_takes, not_free, why_no_gap_takes


class Shorthand(NamedTuple):
    """A card move with something left unsaid. It names a card or a source, or both."""

    card: str
    source: str
    targets: tuple[str, ...]  # one pile, or all of a letter; none when `onto` is given
    onto: str = ""  # the card to go on


Written = Move | Shorthand

_new_tuple = tuple.__new__  # builds a Move in half the time that its own constructor takes


def resolve(position: Position, written: Written) -> Move:
    """Return the legal move that is meant. Raise if there is none, or several that differ."""
    if isinstance(written, Move):
        if (found := objection(position, written)) is not None:
            raise IllegalMoveError(explain(position, written, found))
        return written
    moves = matching_moves(position, written)
    if not moves:
        raise IllegalMoveError(_why_not(position, written))
    return only_choice(position, moves)


def only_choice(position: Position, moves: Sequence[Move]) -> Move:
    """Return the first of these legal moves. Raise if they differ in more than like targets."""
    if len(moves) > 1 and len(choices := distinct(position, moves)) > 1:
        reason = _("it could mean {moves}").format(moves=either(map(str, choices)))
        raise AmbiguousMoveError(reason, tuple(choices))
    return moves[0]


def play_out(position: Position, written: Iterable[Written], moves: list[Move]) -> None:
    """Resolve and make each in turn, adding it to `moves`; raises at the first that fails.

    Millions of moves pass through here, so the commonest forms go straight to the referee.
    """
    piles, rest = position.piles, iter(written)
    while (each := make_while_legal(position, rest, moves)) is not None:
        if type(each) is Shorthand:
            card, source, targets, _onto = each
            if source and len(targets) == 1 and piles[source]:
                card, target = card or piles[source][-1], targets[0]
                if card_objection(position, card, source, target) is None:
                    make_card_move(position, card, source, target)
                    moves.append(_new_tuple(Move, (card, source, target, "")))
                    continue
        move = resolve(position, each)
        make(position, move)
        moves.append(move)


def matching_moves(position: Position, written: Shorthand) -> list[Move]:
    """Return the legal moves that fit. If no card is named, only the shortest run counts."""
    moves: dict[tuple[str, str], Move] = {}
    variant = position.variant
    reach, targets = variant.targets, _targets(position, written)
    if written.targets == variant.foundations:
        targets = (*targets, *variant.leaving.partner_piles)  # it may go there with any partner
    for source in (written.source,) if written.source else reach:
        if source not in reach or (written.card and written.card not in position.piles[source]):
            continue
        cards = free_cards(position, source)
        if written.card:
            if written.card not in cards:
                continue
            cards = [written.card]
        for card in cards:
            for target in reach[source][card[1]]:
                if target in targets and card_objection(position, card, source, target) is None:
                    moves.setdefault((source, target), Move(card, source, target))
    return list(moves.values())


def distinct(position: Position, moves: Sequence[Move]) -> list[Move]:
    """Keep only the first of any moves that differ in nothing but equivalent targets."""
    firsts: dict[Hashable, Move] = {}
    for move in moves:
        if position.variant.leaving.is_pair(move):  # it is one pair, whichever card is first
            firsts.setdefault(frozenset((move.source, move.target)), move)
            continue
        likeness = _likeness(position, move.target) if move.target else move.action
        firsts.setdefault((move.card, move.source, likeness), move)
    return list(firsts.values())


def _likeness(position: Position, target: str) -> Hashable:
    """Return a key that two piles share if it makes no difference which takes a card."""
    pile, kind = position.piles[target], position.variant.kinds[target]
    if position.variant.places_matter:
        return target
    if kind.role == "foundation":
        # They take the same cards now, so the same ones later if they build alike and as far.
        return len(pile), kind.build, kind.capacity, position.next_for(target)
    if UNKNOWN in pile:  # it may differ from another that looks the same
        return target
    return kind._replace(name=target[0], face_down=0), tuple(pile)


def _targets(position: Position, written: Shorthand) -> Sequence[str]:
    if not written.onto:
        return written.targets
    if position.variant.has_gaps:  # Nothing goes on a card there, so the place after it is meant.
        kinds = position.variant.kinds.values()
        return [k.name for k in kinds if k.left and position.piles[k.left] == [written.onto]]
    gone = () if position.variant.leaving.keeps_order else position.variant.foundations
    return [
        name
        for name, pile in position.piles.items()
        if pile and pile[-1] == written.onto and position.hidden(name) < len(pile)
        if name not in gone
    ]


def _why_not(position: Position, written: Shorthand) -> str:
    if reason := game_over(position):
        return reason
    sources = [written.source] if written.source else _showing(position, written.card)
    if not (sources := sources or _in_broken_run(position, written.card)):
        return _nowhere_free(position, written.card)
    targets = _targets(position, written)
    if not targets and position.variant.leaving.partner_piles:
        return _nowhere_free(position, written.onto)
    if not targets and position.variant.has_gaps:
        if not _showing(position, written.onto):
            return _nowhere_free(position, written.onto)
        return _("{card} ends its row, so no gap follows it").format(card=face(written.onto))
    if not targets:
        return _("no pile has {card} on top").format(card=face(written.onto))
    tries = [
        Move(written.card or _likeliest_card(position, source, target), source, target)
        for source in sources
        for target in targets
    ]
    refusals = [(move, found) for move in tries if (found := objection(position, move)) is not None]
    # Prefer the refusals of piles that have a route and the right suit for this card.
    ways = position.variant.ways
    refusals = [each for each in refusals if each[1] is not Foul.NO_ROUTE] or refusals[:1]
    refusals = [
        (move, found)
        for move, found in refusals
        if (way := ways[move.source].get(move.target)) and move.card[1:] in way.suits
    ] or refusals
    reasons = list(dict.fromkeys(explain(position, *refusal) for refusal in refusals))
    if len(reasons) <= 2:
        return joined("; ", reasons)
    # If the card fits some pile but a restriction forbids it, report that restriction.
    fitting = [each for each in refusals if each[0].card in position.next_for(each[0].target)]
    move, found = (fitting or refusals)[0]
    if targets == position.variant.foundations and found is Foul.MISFIT:
        reason = no_foundation_takes(position, move.card)
    elif targets == position.variant.tableau:
        reason = why_no_gap_takes(position, move.card)
    return reason or _(position.variant.leaving.no_taker).format(
        piles=", ".join(targets) if written.onto else span(targets),
        card=face(move.card),
        reason=explain(position, move, found),
    )


def _likeliest_card(position: Position, source: str, target: str) -> str:
    """Return the head of the run that would fit if there were room, or else the top card."""
    if position.hidden(source) == len(position.piles[source]):
        return ""
    cards = free_cards(position, source)
    way = position.variant.ways[source].get(target)
    if way and way.route.load != "one":
        wanted = position.next_for(target)
        cards = [card for card in cards if card in wanted] or cards
    return cards[0] if cards else ""


def why_card_stays(position: Position, card: str) -> str | None:
    """Say why a card that has no legal move is not even free to try one, or has no gap."""
    sources = _showing(position, card)
    if free := [name for name in sources if not position.is_covered(name)]:
        is_home = all(not position.variant.ways[name] for name in free)
        return _nowhere_free(position, card) if is_home else why_no_gap_takes(position, card)
    return not_free(position, card, sources[0]) if sources else _nowhere_free(position, card)


def _showing(position: Position, card: str) -> list[str]:
    """Return the piles where the card shows and nothing but its own run covers it."""
    return [
        name
        for name, pile in position.piles.items()
        if position.hidden(name) < len(pile) and card in free_cards(position, name)
    ]


def _in_broken_run(position: Position, card: str) -> list[str]:
    """Return the first pile where the card could lead a run, if those on it made one."""
    names = position.variant.run_builds
    return [name for name in names if card in position.piles[name][position.hidden(name) :]][:1]


def _nowhere_free(position: Position, card: str) -> str:
    variant = position.variant
    # A twin that is still in play is the likelier to be meant.
    for name in sorted(position.piles, key=variant.foundations.__contains__):
        if card in position.showing(name):
            if variant.roles[name] == "foundation" and not variant.ways[name]:
                reason = _("{card} is on {pile} already, and a card never leaves a foundation")
                return reason.format(card=face(card), pile=name)
            return not_free(position, card, name)
    if card[0] in variant.rules.discards or variant.rules.left_out:
        return _("{card} takes no part in this game").format(card=face(card))
    return _("{card} is not on top of any pile").format(card=face(card))
