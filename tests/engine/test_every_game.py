"""What each registered game must do, under each of its options."""

import random
from collections import Counter
from itertools import chain, product

import pytest

from patience.engine import IllegalMoveError, Move, referee
from patience.engine.cards import face
from patience.engine.dealing.start import from_seed
from patience.engine.moves import ACTIONS
from patience.engine.referee.short_forms import resolve
from patience.formats.records.scoresheet import Scoresheet
from patience.formats.records.writer import write_record
from support import every_variant, random_play, sheet_of, variant_id


def conceivable_moves(position):
    """Any card, covered or hidden too, from its pile to any pile."""
    for (source, pile), target in product(position.piles.items(), position.piles):
        yield from (Move(card, source, target) for card in pile[-14:] or ["AC"])


def check_moves(position, chance):
    listed = referee.legal_moves(position)
    assert len(set(map(str, listed))) == len(listed)
    others = list(conceivable_moves(position))
    assert {m for m in (*others, *ACTIONS) if referee.objection(position, m) is None} == set(listed)
    assert (referee.status(position) == "playing") == bool(listed)
    showing = {c for name, pile in position.piles.items() for c in pile[position.hidden(name) :]}
    for move in (*chance.sample(others, 40), *ACTIONS):
        if move in listed:
            assert resolve(position, move) == move
            continue
        with pytest.raises(IllegalMoveError, match=r"\w+ \w+") as refusal:
            resolve(position, move)
        assert "{" not in str(refusal.value)
        source = position.piles.get(move.source, [])
        if source and source[-1] not in showing and source[-1] != move.card:
            assert face(source[-1]) not in str(refusal.value)


@pytest.mark.parametrize("variant", every_variant(), ids=variant_id)
def test_random_play(variant):
    chance = random.Random(variant_id(variant))
    seed = str(chance.randrange(10**6))
    start = from_seed(variant, seed)
    position, moves = start.copy(), []
    for move in chain([None], random_play(position, seed, 300)):
        moves += [move] if move else []
        assert Counter(chain(*position.piles.values())) == Counter(variant.rules.pack)
        again = sheet_of(write_record(Scoresheet(position)))
        assert again.fault is None
        assert again.position.key() == position.key()
        if len(moves) % 40 == 0:
            check_moves(position, chance)
    check_moves(position, chance)
    for sheet in (Scoresheet(start, seed), Scoresheet(start)):
        text = write_record(sheet, moves)
        again = sheet_of(text)
        assert (again.fault, again.moves) == (None, moves)
        assert again.position.variant.options == variant.options
        assert again.position.key() == position.key()
        assert write_record(again.sheet, again.moves) == text
