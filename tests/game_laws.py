"""What the referee must do in any position of any game."""

from itertools import product

import pytest

from patience.engine import IllegalMoveError, Move, referee
from patience.engine.cards import face
from patience.engine.moves import ACTIONS
from patience.engine.referee.short_forms import resolve


def conceivable_moves(position):
    """Any card, covered or hidden too, from its pile to any pile."""
    for (source, pile), target in product(position.piles.items(), position.piles):
        cards = pile if source in position.variant.run_builds else pile[-14:]
        yield from (Move(card, source, target) for card in cards or ["AC"])


def check_rulings(position, chance):
    listed = referee.legal_moves(position)
    assert len(set(map(str, listed))) == len(listed)
    others = list(conceivable_moves(position))
    assert {m for m in (*others, *ACTIONS) if referee.objection(position, m) is None} == set(listed)
    assert (referee.status(position) == "playing") == bool(listed)
    showing = {c for name in position.piles for c in position.showing(name)}
    for move in (*chance.sample(others, min(len(others), 40)), *ACTIONS):
        if move in listed:
            assert resolve(position, move) == move
            continue
        with pytest.raises(IllegalMoveError, match=r"\w+ \w+") as refusal:
            resolve(position, move)
        assert "{" not in str(refusal.value)
        source = position.piles.get(move.source, [])
        if source and source[-1] not in showing and source[-1] != move.card:
            assert face(source[-1]) not in str(refusal.value)
