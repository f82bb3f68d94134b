"""Safe moves and dead ends, held to the search that prunes nothing."""

import pytest

from patience.engine import referee
from patience.engine.analysis.dead_ends import futility
from patience.engine.analysis.safe_moves import has_safe_moves, safe_move
from patience.engine.games.register import GAMES
from patience.engine.referee.variant import variant_of
from patience.engine.solver.kernel.prunings import NO_PRUNING
from solving import endgame, exhaustive, needs_kernel, within
from support import (
    DEAD_STOCK,
    FIXTURES,
    every_variant,
    position_text,
    random_play,
    sheet_of,
    variant_id,
)

SEEDS = 12


def verdict(position):
    return exhaustive(position.variant, NO_PRUNING).search(position, within(20_000), False).verdict


@needs_kernel
@pytest.mark.parametrize("variant", [*filter(has_safe_moves, every_variant())], ids=variant_id)
def test_a_safe_move_never_loses(variant):
    for seed in range(SEEDS):
        position = endgame(variant, seed, 8 + seed % 8, 3)
        could_be_won = safe_move(position) and verdict(position) == "winnable"
        while move := safe_move(position):
            assert referee.objection(position, move) is None
            referee.make(position, move)
        assert not could_be_won or verdict(position) != "unwinnable"


@needs_kernel
@pytest.mark.parametrize("game", [game for game in GAMES if has_safe_moves(variant_of(game))])
def test_safe_moves_keep_the_win_late_in_a_real_game(game):
    played = sheet_of((FIXTURES / f"won/{game}.txt").read_bytes())
    position = played.sheet.start.copy()
    for left, made in zip(range(len(played.moves), 0, -1), played.moves, strict=True):
        if left < 40 and left % 4 == 0:
            later = position.copy()
            while move := safe_move(later):
                referee.make(later, move)
            assert verdict(later) != "unwinnable"
        referee.make(position, made)


def test_a_card_that_is_still_needed_stays():
    text = "game: freecell\nseed: ms:1\n"
    position = sheet_of(f"{text}3D@t6-c1 2C@t6-c2").position
    gone = []
    while move := safe_move(position):
        gone.append(move.card)
        referee.make(position, move)
    assert sorted(gone) == ["2C", "AC", "AS"]
    position = sheet_of(position_text("freecell", "t1", f1="AC 2C", t2="3C")).position
    assert "3C@t2-f1" in map(str, referee.legal_moves(position))
    assert safe_move(position) is None
    assert not has_safe_moves(variant_of("crescent"))


@needs_kernel
@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_is_called_lost_cannot_be_won(game):
    for seed in range(SEEDS):
        position = endgame(variant_of(game), seed, 14, 3)
        for _move in random_play(position, seed, 12):
            pass
        assert not futility(position) or verdict(position) != "winnable"


def test_one_card_that_can_be_played_keeps_the_game_alive():
    assert futility(sheet_of(DEAD_STOCK).position) == "turning"
    assert futility(sheet_of(DEAD_STOCK.replace("draw*8 redeal", "rules: draw=1")).position) is None
