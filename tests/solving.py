"""What the solver's tests share: endgames small enough to search without any pruning."""

import random
from functools import cache

import pytest

from patience.engine import referee
from patience.engine.dealing.start import from_seed
from patience.engine.dealing.validate import check_position
from patience.engine.referee.position import Position
from patience.engine.referee.variant import Variant
from patience.engine.rules.actions import DealAgain
from patience.engine.rules.deal_steps import InRounds
from patience.engine.rules.piles import numbered
from patience.engine.solver.kernel.prunings import EVERY_PRUNING
from patience.engine.solver.outcome import Limits
from patience.engine.solver.search import backend

needs_kernel = pytest.mark.skipif(backend() != "compiled", reason="the kernel is not built")
BACK_ENDS = [pytest.param(True, id="plain"), pytest.param(False, id="kernel", marks=needs_kernel)]


def within(positions, plain=False):
    return Limits(seconds=None, positions=positions, plain=plain)


@cache
def prover(variant, pruning=EVERY_PRUNING):
    """The exhaustive search alone, so that no win found another way hides a bad pruning."""
    from patience.engine.solver.kernel.build import build_kernel

    return build_kernel(variant, variant.rules.tactics._replace(finding=0), pruning)


@cache
def cramped(variant, piles):
    """The same rules with fewer tableau piles, so that a few cards make a game that can be lost."""
    rules = variant.rules
    if rules.pair or any(kind.founder for kind in rules.piles):
        return variant
    redeal = rules.redeal
    if redeal and isinstance(redeal.effect, DealAgain) and isinstance(redeal.effect.step, InRounds):
        redeal = redeal._replace(effect=DealAgain(InRounds("t", piles)))
    kinds = [k._replace(numbers=numbered(piles)) if k.letter == "t" else k for k in rules.piles]
    fewer = rules._replace(piles=tuple(kinds), redeal=redeal)
    return Variant(variant.game._replace(describe=lambda options: fewer), variant.options)


def endgame(variant, seed, cards, piles=None):
    """About so many cards are still out, strewn about as no play need have left them."""
    chance = random.Random(f"{seed}/{cards}/{piles}")
    dealt = from_seed(variant, str(seed))
    position = Position(cramped(variant, piles) if piles else variant)
    kinds = position.variant.kinds
    closers = {getattr(kind.start, "letter", "") for kind in kinds.values()}
    hand = []
    for name, pile in dealt.piles.items():
        (position.piles[name] if name[0] in ("f", *closers) else hand).extend(pile)
    chance.shuffle(hand)
    _send_home(position, hand, cards, chance)
    if variant.rules.pair:
        position.piles["w"] = [card for card in hand if card[0] not in "KQ"][cards:]
        hand = [card for card in hand if card not in position.piles["w"]]
    places = [name for name in kinds if name[0] not in ("f", *closers)]
    places = list(variant.rows["t"]) if variant.rules.pair else places
    weights = [{"s": 3, "t": 2}.get(name[0], 1) for name in places]
    if kinds["t1"].founder:
        weights = [
            0.05 if name == "s" else weight for name, weight in zip(places, weights, strict=True)
        ]
    for card in sorted(hand, key=lambda card: card[0] != "K" or not kinds["t1"].founder):
        while not _may_lie(position, card, name := chance.choices(places, weights)[0]):
            pass
        position.piles[name].append(card)
    for name in position.unturned:
        position.unturned[name] = chance.randrange(len(position.piles[name]) or 1)
    if position.redeals_left and chance.random() < 0.7:
        position.redeals_left = chance.randrange(min(position.redeals_left, 3) + 1)
    check_position(position)
    return position


def _send_home(position, hand, cards, chance):
    homes = list(position.variant.foundations)
    spare = sum(card[0] in "KQ" for card in hand) if position.variant.kinds["t1"].founder else 0
    eagerness = {name: chance.uniform(1, 3) for name in homes}
    while homes and len(hand) > cards + spare:
        name = chance.choices(homes, [eagerness[name] for name in homes])[0]
        takes = position.next_for(name)
        card = next((card for card in hand if card in takes), None)
        if card is None or (not position.variant.kinds[name].suited and _closes(position, name)):
            homes.remove(name)
        else:
            hand.remove(card)
            position.piles[name].append(card)


def _closes(position, name):
    return "r1" in position.piles and len(position.piles[name]) == 12


def _may_lie(position, card, name):
    kind, pile = position.variant.kinds[name], position.piles[name]
    if kind.founder and not pile:
        return card[0] == kind.founder
    return len(pile) < kind.capacity and card[0] in kind.holds and card[1] in kind.suits_of(name)


def wins(start, line):
    position = start.copy()
    for move in line:
        if referee.objection(position, move) is not None:
            return False
        referee.make(position, move)
    return referee.is_won(position)
