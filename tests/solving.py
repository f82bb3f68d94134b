"""What the solver's tests share: endgames small enough to search without any pruning."""

import copy
import random
from functools import lru_cache

import pytest

from patience.engine import referee
from patience.engine.cards import ONE_PACK, rank_after
from patience.engine.dealing.contents import contents_of
from patience.engine.dealing.start import from_piles, from_seed
from patience.engine.dealing.validate import check_position
from patience.engine.games.register import game_from_source
from patience.engine.referee.making import remove_full_suits
from patience.engine.referee.position import Position
from patience.engine.referee.variant import Variant, variant_of
from patience.engine.rules.goals import Arrangement, OnePile
from patience.engine.rules.piles import partners
from patience.engine.solver import plain
from patience.engine.solver.outcome import Limits
from patience.engine.solver.proofs.prunings import EVERY_PRUNING, NO_PRUNING
from patience.engine.solver.search import backend
from patience.engine.solver.weights import tactics_for
from random_rules import as_toml

needs_kernel = pytest.mark.skipif(backend() != "compiled", reason="the kernel is not built")
BACK_ENDS = [pytest.param(True, id="plain"), pytest.param(False, id="kernel", marks=needs_kernel)]


def within(positions, plain=False):
    return Limits(seconds=None, positions=positions, plain=plain)


@lru_cache(maxsize=256)
def exhaustive(variant, pruning=EVERY_PRUNING):
    """The exhaustive search alone, so that no win found another way hides a bad pruning."""
    from patience.engine.solver.schedule.build import build_kernel

    return build_kernel(variant, tactics_for(variant)._replace(finding=0), pruning)


def successors(position, pruning=EVERY_PRUNING):
    """Return each move that the exhaustive search tries, spelt out, with the position after it."""
    kernel = exhaustive(position.variant, pruning)
    return kernel.searchers[-1].successors(kernel.codec, position)


@lru_cache(maxsize=256)
def cramped(variant, piles):
    """The same rules with fewer tableau piles, so that a few cards make a game that can be lost."""
    tableau = variant.game.data.get("tableau")
    if "pair" in variant.actions or _founder(variant) or not tableau or "shape" in tableau:
        return variant
    game = copy.copy(variant.game)
    game.source += f"# {piles} piles\n"
    game.data = data = copy.deepcopy(game.data)
    data.pop("layout", None)
    data["tableau"]["piles"] = piles
    if isinstance(data["tableau"].get("face-down"), list):
        data["tableau"]["face-down"] = "covered"
    for step in data.get("deal", ()):
        if step.get("to", "").startswith("t2.."):
            step["to"] = "tableau"
    if data.get("redeal", {}).get("how") == "rounds":
        data["redeal"]["cards"] = piles
    return Variant(game, variant.options)


def _founder(variant):
    """The rank that every tableau pile starts with, if there is one."""
    return variant.actions["draw"].starters if "draw" in variant.actions else ""


def endgame(variant, seed, cards, piles=None):
    """About so many cards are still out, strewn about as no play need have left them."""
    chance = random.Random(f"{seed}/{cards}/{piles}")
    dealt = from_seed(variant, str(seed))
    if isinstance(variant.goal, Arrangement):
        return _nearly_arranged(dealt, cards, chance)
    position = Position(cramped(variant, piles) if piles else variant)
    kinds = position.variant.kinds
    closers = {kind.closer[:1] for kind in kinds.values()}
    hand = []
    for name, pile in dealt.piles.items():
        (position.piles[name] if name[0] in ("f", *closers) else hand).extend(pile)
    chance.shuffle(hand)
    _send_home(position, hand, cards, chance)
    if "pair" in variant.actions:
        position.piles["w"] = [card for card in hand if card[0] not in "KQ"][cards:]
        hand = [card for card in hand if card not in position.piles["w"]]
    places = [name for name in kinds if name[0] not in ("f", *closers)]
    places = list(variant.rows["t"]) if "pair" in variant.actions else places
    weights = [{"s": 3, "t": 2}.get(name[0], 1) for name in places]
    if _founder(variant):
        weights = [
            0.05 if name == "s" else weight for name, weight in zip(places, weights, strict=True)
        ]
    for card in sorted(hand, key=lambda card: card[0] != "K" or not _founder(variant)):
        while not _may_lie(position, card, name := chance.choices(places, weights)[0]):
            pass
        position.piles[name].append(card)
    for name in position.unturned:
        height = chance.randrange(len(position.piles[name]) or 1)
        if kinds[name].face_up_rows:
            height = kinds[name].highest_face_down(min(height, kinds[name].face_down))
        position.unturned[name] = height
    if position.redeals_left and chance.random() < 0.7:
        position.redeals_left = chance.randrange(min(position.redeals_left, 3) + 1)
    position.shuffles = dealt.shuffles
    remove_full_suits(position)
    check_position(position)
    return position


def _nearly_arranged(position, cards, chance):
    """Leave so many piles of a line, or so many cards out of their rows' sequences."""
    variant = position.variant
    row = position.row(variant.tableau)
    if isinstance(variant.goal, OnePile):
        row[0][:0] = [pile.pop() for pile in row[cards:]]
        return position
    for pile, card in zip(row, ONE_PACK, strict=True):
        pile[:] = [] if card[0] == "K" else [rank_after(card[0]) + card[1]]
    suits = [row[at : at + 13] for at in range(0, len(row), 13)]
    loose = [chance.choice([each for each in suits if each]).pop() for _ in range(cards + 4)]
    for pile, others in zip(
        loose, chance.sample([each[:] for each in loose], len(loose)), strict=True
    ):
        pile[:] = others
    position.redeals_left = chance.randint(0, min(position.redeals_left, 2))
    return position


def one_pass(variant, seed, cards, piles):
    """An endgame whose tableau is empty, as its cards are in the stock and the waste."""
    chance, position = random.Random(seed), endgame(variant, seed, cards, piles)
    emptied = position.row((*position.variant.tableau, "s", "w"))
    hand = [pile.pop() for pile in emptied for _ in range(len(pile))]
    chance.shuffle(hand)
    drawn = chance.randint(len(hand) // 2, len(hand))
    position.piles["w"], position.piles["s"] = hand[:drawn], hand[drawn:]
    position.unturned = dict.fromkeys(position.unturned, 0)
    return position


def send_collected_home(position, hand, cards):
    """Full suits or pairs, from a shuffled hand, until about so many cards are left."""
    variant = position.variant
    for name in variant.foundations:
        home, kind = position.piles[name], variant.kinds[name]
        while len(hand) > cards and len(home) < kind.capacity:
            if variant.leaving.collects == "suits":
                lot = next(suit for suit in variant.leaving.full_suits.values() if hand[0] in suit)
            elif hand[0][0] in kind.first:
                lot = hand[:1]
            else:
                lot = [hand[0], *[c for c in hand[1:] if c in partners(kind.total)[hand[0]]][:1]]
            if len(lot) >= len(hand) or not set(lot) <= set(hand):
                return
            home += (hand.pop(hand.index(card)) for card in lot)


def _send_home(position, hand, cards, chance):
    if position.variant.leaving.collects != "cards":
        return send_collected_home(position, hand, cards)
    homes = list(position.variant.foundations)
    if "draw" in position.variant.actions and position.variant.actions["draw"].pile in homes:
        position.piles[homes[0]] += (hand.pop() for _ in hand[cards:])
    spare = sum(card[0] in "KQ" for card in hand) if _founder(position.variant) else 0
    eagerness = {name: chance.uniform(1, 3) for name in homes}
    while homes and len(hand) > cards + spare:
        name = chance.choices(homes, [eagerness[name] for name in homes])[0]
        takes = position.next_for(name)
        card = next((card for card in hand if card in takes), None)
        if card is None or (
            len(position.variant.kinds[name].suits) > 1 and _closes(position, name)
        ):
            homes.remove(name)
        else:
            hand.remove(card)
            position.piles[name].append(card)
    return None


def _closes(position, name):
    return "r1" in position.piles and len(position.piles[name]) == 12


def _may_lie(position, card, name):
    kind, pile = position.variant.kinds[name], position.piles[name]
    bottom, above = contents_of(position.variant)[name]
    fits = card[0] in (above if pile else bottom) and card[1] in kind.suits
    beneath = (each.name for each in position.variant.kinds.values() if name in each.covered_by)
    return fits and len(pile) < kind.capacity and all(position.row(beneath))


def wins(start, line):
    position = start.copy()
    for move in line:
        if referee.objection(position, move) is not None:
            return False
        referee.make(position, move)
    return referee.is_won(position)


def made_up(**keys):
    """A variant from the keys of its file, with `_` for `-`."""
    return variant_of(game_from_source(as_toml({"name": "made up", **keys}).replace("_", "-")))


def position_of(variant, unturned=(), **piles):
    cards = {name: text.split() for name, text in piles.items()}
    return from_piles(variant, cards, dict(unturned), variant.redeals, False)


def verdicts(position):
    """Of the plain search, the unpruned kernel and the pruned one."""
    kernels = (exhaustive(position.variant, NO_PRUNING), exhaustive(position.variant))
    found = [kernel.search(position, within(20_000), False) for kernel in kernels]
    return {each.verdict for each in (plain.search(position, within(20_000)), *found)}
