"""What each registered game must do, under each of its options."""

import random
from collections import Counter
from itertools import chain

import pytest

from game_laws import check_rulings
from patience.engine.dealing.start import from_seed
from patience.formats.records.scoresheet import Scoresheet
from patience.formats.records.writer import write_record
from support import every_variant, random_play, sheet_of, variant_id


@pytest.mark.parametrize("variant", every_variant(), ids=variant_id)
def test_random_play(variant):
    chance = random.Random(variant_id(variant))
    is_option = bool(variant.changed_options)
    seed = str(chance.randrange(10**6))
    start = from_seed(variant, seed)
    position, moves = start.copy(), []
    for move in chain([None], random_play(position, seed, 300 >> is_option)):
        moves += [move] if move else []
        assert Counter(chain(*position.piles.values())) == Counter(chain(*start.piles.values()))
        if len(moves) % 4 == 0 or not variant.changed_options:
            again = sheet_of(write_record(Scoresheet(position)))
            assert (again.fault, again.sheet.warnings) == (None, [])
            assert again.position.key() == position.key()
        if len(moves) % (80 if variant.changed_options else 40) == 0:
            check_rulings(position, chance)
    check_rulings(position, chance)
    for sheet in (Scoresheet(start, seed), Scoresheet(start)):
        text = write_record(sheet, moves)
        again = sheet_of(text)
        assert (again.fault, again.moves) == (None, moves)
        assert again.position.variant.options == variant.options
        assert again.position.key() == position.key()
        assert write_record(again.sheet, again.moves) == text
