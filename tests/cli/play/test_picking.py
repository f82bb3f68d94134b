"""What the mouse and the cursor can reach, in every game."""

import pytest

from patience.cli.play.table.cursor import stepped
from patience.cli.play.table.picking import Point, clicked, put_down
from patience.cli.render.terminal.fitted import fitted_board
from patience.engine import Board, referee
from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.games.register import GAMES
from patience.engine.moves import Move
from patience.engine.referee.variant import variant_of
from support import random_play


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_move_can_be_pointed_out_and_no_click_is_illegal(game):
    position = from_seed(variant_of(game), "5")
    for number, _move in enumerate(random_play(position, 1, 60)):
        if number % 15:
            continue
        board = Board._at(position.copy(), None, (), position.copy())
        spots = fitted_board(Scene(position, "5", 0, None), 80, 21).spots
        points = {Point(spot.pile, spot.depth) for spot in spots}
        reached, cursor = set(), None
        for _ in position.piles:
            reached.add((cursor := stepped(board, spots, cursor, "right")).pile)
        for move in referee.card_moves(position):
            point = Point(move.source, position.depth_of(move.card, move.source))
            assert point in points
            assert {move.source, move.target} <= reached
            assert put_down(board, point, move.target) == move
        for what in (clicked(board, point) for point in points):
            if isinstance(what, Move) and not what.action:
                assert referee.objection(position, what) is None
                assert what.source not in ("s", *position.variant.foundations)
