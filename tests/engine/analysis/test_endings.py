"""Safe moves and dead ends, held to the search that prunes nothing."""

from itertools import islice

import pytest

from patience.engine import referee
from patience.engine.analysis.dead_ends import futility
from patience.engine.analysis.safe_moves import has_safe_moves, safe_move
from patience.engine.games.register import GAMES
from patience.engine.moves import REDEAL
from patience.engine.referee.variant import variant_of
from patience.engine.solver.proofs.prunings import NO_PRUNING
from patience.engine.solver.search import solve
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

COMPARISONS = 4  # that each test of a safe move must make


def verdict(position):
    return exhaustive(position.variant, NO_PRUNING).search(position, within(20_000), False).verdict


def after_safe_moves(position):
    position = position.copy()
    while move := safe_move(position):
        assert referee.objection(position, move) is None
        referee.make(position, move)
    return position


def small_endgame(variant, seed):
    """Every second one has no redeal left, as in some games no move is safe before that."""
    position = endgame(variant, seed, 15 - seed % 15, 3)
    if seed % 2:
        position.redeals_left = 0
    return position


def first_decided(verdicts, count):
    return list(islice((each for each in verdicts if each != "unknown"), count))


@needs_kernel
@pytest.mark.parametrize("variant", [*filter(has_safe_moves, every_variant())], ids=variant_id)
def test_a_safe_move_never_loses(variant):
    if "couples" in variant.options:  # hardly any endgame would be winnable otherwise
        variant = variant_of(variant.game, {**variant.options, "couples": 0})
    endgames = (small_endgame(variant, seed) for seed in range(3000))
    winnable = (each for each in endgames if safe_move(each) and verdict(each) == "winnable")
    verdicts = (verdict(after_safe_moves(each)) for each in winnable)
    assert first_decided(verdicts, COMPARISONS) == ["winnable"] * COMPARISONS


@needs_kernel
@pytest.mark.parametrize("game", [game for game in GAMES if has_safe_moves(variant_of(game))])
def test_safe_moves_keep_the_win_in_a_real_game(game):
    """Any search will do here, as the referee replays each win."""
    played = sheet_of((FIXTURES / f"won/{game}.txt").read_bytes())
    position, verdicts = played.sheet.start.copy(), []
    if game == "macedonian-phalanx":  # its moves are safe only once no redeal is left
        position.redeals_left = played.moves.count(REDEAL)
    for move in played.moves:
        if safe_move(position):
            later = after_safe_moves(position)
            verdicts.append(solve(later, within(2000), shortening=False).verdict)
        referee.make(position, move)
    assert "unwinnable" not in verdicts
    assert verdicts.count("winnable") >= COMPARISONS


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


def played_at_random(game, seed):
    position = endgame(variant_of(game), seed, 14 + seed % 3 * 8, 3)
    for _move in random_play(position, seed, 12):
        pass
    return position


@needs_kernel
@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_is_called_lost_cannot_be_won(game):
    positions = (played_at_random(game, seed) for seed in range(1000))
    verdicts = (verdict(each) for each in positions if futility(each))
    assert first_decided(verdicts, 10) == ["unwinnable"] * 10


def test_one_card_that_can_be_played_keeps_the_game_alive():
    assert futility(sheet_of(DEAD_STOCK).position) == "turning"
    assert futility(sheet_of(DEAD_STOCK.replace("draw*8 redeal", "rules: draw=1")).position) is None


@pytest.mark.parametrize(("game", "has_some"), [("mill", False), ("klondike", True)])
def test_a_move_that_is_safe_after_the_last_redeal_needs_a_last_one(game, has_some):
    assert has_safe_moves(variant_of(game, {"redeals": 1}))
    assert has_safe_moves(variant_of(game, {"redeals": "unlimited"})) == has_some
