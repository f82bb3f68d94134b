"""Starting positions: from a seed, from a pack shuffled by hand, or pile by pile."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile

from ..cards import UNKNOWN, face, rank_face
from ..errors import DealError
from ..games.pysolfc_deals import pysol_deal
from ..referee.deal_steps import close_up, lay, turn_face_down
from ..referee.making import remove_full_suits
from ..referee.position import Position
from ..referee.variant import Variant
from ..rules.actions import DealStep
from ..rules.piles import STOCK
from ..rules.shuffles import Shuffles, key_of_start
from ..translation import _
from .numbered_deals import (
    PYSOL_ODD_DEAL,
    DealNumber,
    deal_number,
    for_staircase,
    numbered_pack,
    odd_deal_reason,
    pysol_pack,
)
from .shuffle import clean_seed, shuffle


def read_seed(variant: Variant, seed: str) -> str:
    """Return the seed in the form that is written, if this game can deal it."""
    seed = clean_seed(seed)
    return str(_number_for(variant, seed) or seed)


def _number_for(variant: Variant, seed: str) -> DealNumber | None:
    number = deal_number(seed) if ":" in seed else None
    if number and number.program not in variant.rules.deal_numbers:
        reason = _("{game} has no {program}: deal numbers")
        raise DealError(reason.format(game=variant.game.name, program=number.program))
    if number == PYSOL_ODD_DEAL and pysol_deal(variant.game):  # no stored record has that seed
        raise DealError(odd_deal_reason())
    return number


def random_seed() -> str:
    """Return a seed that is short enough to read out, and rarely the same twice."""
    from secrets import randbelow

    return str(randbelow(10**9))


def from_seed(variant: Variant, seed: str) -> Position:
    if (theirs := pysol_deal(variant.game)) and (number := _number_for(variant, clean_seed(seed))):
        taken = [card for step in variant.rules.deal for card in step.taken]
        cards = pysol_pack(number, variant.rules.pack, taken, theirs.taken_from)
        if theirs.seeks_from_end:
            lasts = {card[0]: card for card in cards}
            sought = [lasts[rank] for step in variant.rules.deal for rank in step.ranks]
            cards = list(dict.fromkeys(sought + cards))
        return _lay_out(variant, cards, theirs.steps)
    return _lay_out(variant, pack_of_seed(variant, seed))


def pack_of_seed(variant: Variant, seed: str) -> list[str]:
    """Return the cards of a seed, in the order in which this game deals them.

    It is not for the numbers that `pysol_deal` lays out, since a pack cannot give all of those.
    """
    seed = clean_seed(seed)
    if not (number := _number_for(variant, seed)):
        return shuffle(variant.rules.pack, seed)
    cards, step = numbered_pack(number), variant.rules.deal[0]
    return for_staircase(cards, len(step.piles)) if step.how == "staircase" else cards


def from_pack(variant: Variant, cards: Sequence[str]) -> Position:
    from .validate import check_cards  # here, so that a seeded deal starts sooner

    rules = variant.rules
    if rules.left_out and len(cards) + rules.left_out == len(rules.pack):
        cards = [*cards, *[UNKNOWN] * rules.left_out]  # Those that take no part need no names.
    check_cards(variant, cards, rules.pack)
    if UNKNOWN in cards:
        _check_unknown_lie_face_down(variant, cards)
    return _lay_out(variant, list(cards))


def _check_unknown_lie_face_down(variant: Variant, cards: Sequence[str]) -> None:
    """Deal the pack with each unknown card's number in its place, to see where that card lands."""
    hand = [f"{UNKNOWN}{n}" if card == UNKNOWN else card for n, card in enumerate(cards, 1)]
    position = Position(variant)
    for step in variant.rules.deal:
        for card in (card for card in step.taken if hand.count(card) < step.taken.count(card)):
            reason = _("the deal takes {card} out of the pack, so it cannot be written ??")
            raise DealError(reason.format(card=face(card)))
        if step.how in ("base-card", "base-rank"):
            _refuse_unknown(hand[:1])
        _check_sought(variant, step, hand)
        hand = lay(position, step, hand)
    _finish(position, hand)
    _refuse_unknown([card for name in position.piles for card in position.showing(name)])


def _check_sought(variant: Variant, step: DealStep, hand: Sequence[str]) -> None:
    """Refuse an unknown card that could be one of those which a step seeks in the pack."""
    wanted = Counter(step.ranks)
    if step.how == "base-rank":
        wanted[hand[0][0]] = sum(card[0] == hand[0][0] for card in variant.rules.pack)
    elif step.ranks:
        hand = list(takewhile(lambda card: not card.startswith(UNKNOWN), hand))
    if lacking := wanted - Counter(card[0] for card in hand):
        reason = _(
            "the deal looks through the pack for the rank {rank}, so the cards up to it cannot be "
            "written ??"
        )
        raise DealError(reason.format(rank=rank_face(min(lacking))))


def _refuse_unknown(showing: Sequence[str]) -> None:
    if numbers := [int(card[2:]) for card in showing if card.startswith(UNKNOWN)]:
        reason = _("card {number} of the pack is dealt face up, so it cannot be written ??")
        raise DealError(reason.format(number=min(numbers)))


def from_piles(
    variant: Variant,
    piles: Mapping[str, Sequence[str]],
    unturned: Mapping[str, int],
    redeals_left: int | None,
    ended: bool,
) -> Position:
    from .validate import check_position

    position = Position(variant)
    position.piles.update((name, list(cards)) for name, cards in piles.items())
    position.unturned.update(unturned)
    position.redeals_left = redeals_left
    position.ended = ended
    remove_full_suits(position)
    check_position(position)
    return _keyed(position)


def _keyed(start: Position) -> Position:
    """Give a starting position the key of its redeals, if they shuffle and its cards are known."""
    if start.variant.shuffles and not start.has_unknown():
        start.shuffles = Shuffles(key_of_start(start.piles))
    return start


def sample_deal(variant: Variant) -> Position:
    """Deal the unshuffled pack, to show how many cards each pile gets, and which way up."""
    steps = [step._replace(sends_home=False) for step in variant.rules.deal]
    return _as_laid(variant, list(variant.rules.pack), steps)


def _lay_out(variant: Variant, cards: list[str], steps: Sequence[DealStep] = ()) -> Position:
    position = _as_laid(variant, cards, steps)
    remove_full_suits(position)
    return _keyed(position)


def _as_laid(variant: Variant, cards: list[str], steps: Sequence[DealStep] = ()) -> Position:
    position = Position(variant)
    for step in steps or variant.rules.deal:
        cards = lay(position, step, cards)
    return _finish(position, cards)


def _finish(position: Position, undealt: list[str]) -> Position:
    variant = position.variant
    if undealt and not variant.rules.left_out:
        position.piles[STOCK] = undealt[::-1]
    if discards := variant.rules.discards:
        for pile in position.piles.values():
            pile[:] = [card for card in pile if card[0] not in discards]
    if variant.tableau and variant.kinds[variant.tableau[0]].closes_up:
        close_up(position)
    turn_face_down(position, variant.turned)
    return position
