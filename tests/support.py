"""What many tests share: the fixtures, every way to play every game, and random play."""

import json
import random
from pathlib import Path

from patience.engine import referee
from patience.engine.cards import RANKS
from patience.engine.games.register import all_games
from patience.engine.referee.variant import variant_of
from patience.formats.records.checking import play_through
from patience.formats.records.heading import option_pairs
from patience.formats.records.scoresheet import Given
from patience.formats.records.stream import read_sheets

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
DEAD_STOCK = "game: klondike\nseed: 145\ndraw*8 redeal\n"  # no card can ever be moved


def vectors(name):
    lines = (FIXTURES / "vectors" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def every_variant():
    """Each game by default, with each other value of one option, and with all options changed."""
    variants = []
    for game in all_games():
        others = {
            option.name: [
                value
                for value in (*option.words, *option.numbers[:3], *option.numbers[-1:])
                if value not in (option.default, 99)
            ]
            for option in game.options
        }
        choices = [{}, *({name: value} for name, values in others.items() for value in values)]
        choices.append({name: values[0] for name, values in others.items()})
        variants += [variant_of(game.name, options) for options in choices]
    return list(dict.fromkeys(variants))


def variant_id(variant):
    return ",".join([variant.game.name, *(f"{k}={v}" for k, v in variant.changed_options.items())])


def random_play(position, seed, length):
    """Play on `position` itself, yielding each move once made. Keen on foundations, to get far."""
    chance = random.Random(seed)
    for _ in range(length):
        moves = referee.legal_moves(position)
        if not moves:
            return
        weights = [12 if m.target[:1] == "f" else 4 if m.action == "draw" else 1 for m in moves]
        move = chance.choices(moves, weights)[0]
        referee.make(position, move)
        yield move


def sheet_of(text, **given):
    """The one record in this text, played through."""
    (played,) = sheets_of(text, **given)
    return played


def sheets_of(text, **given):
    data = text.encode() if isinstance(text, str) else text
    return [play_through(sheet) for sheet in read_sheets([data], Given(**given))]


def position_text(game, rest, **piles):
    """A composed position: these piles, and every other card at the bottom of pile `rest`."""
    name, _, rules = game.partition(" ")
    piles = {pile: cards.split() for pile, cards in piles.items()}
    left = list(variant_of(name).rules.pack)
    for card in (card for cards in piles.values() for card in cards):
        left.remove(card.strip("<>"))
    piles[rest] = left + piles.get(rest, [])
    tags = "".join(f"{pile}: {' '.join(cards)}\n" for pile, cards in piles.items())
    redeals = variant_of(name, option_pairs(rules)).redeals
    tags += f"redeals-left: {redeals}\n" * bool(redeals and "redeals-left" not in piles)
    return f"game: {name}\nrules: {rules}\n{tags}composed: yes\n"


def suit_up_to(card):
    return " ".join(rank + card[1] for rank in RANKS[: RANKS.index(card[0]) + 1])
