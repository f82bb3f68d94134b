"""The API as it is used in a notebook: pictures, reprs, equality and figures."""

import copy
import json
import pickle
import re
import subprocess
import sys
from dataclasses import asdict
from importlib.metadata import version
from random import Random
from xml.etree import ElementTree

import pytest

import patience
from patience.engine import (
    GAMES,
    Board,
    IllegalMoveError,
    Limit,
    Mistake,
    Move,
    UnnamedCardError,
    analyze,
    hint,
    judge_move,
    parse_game,
    solve,
    stats,
)
from patience.formats import Record, parse_move, parse_records

DRAW, REDEAL = Move(action="draw"), Move(action="redeal")


def wandered(game, moves, rules=None):
    board, chance = Board(game, 3, rules), Random(1)
    while len(board.move_stack) < moves and board.legal_moves:
        board.push(chance.choice(board.legal_moves))
    return board


def from_record(text):
    (record,) = parse_records(text)
    return record.board()


@pytest.mark.parametrize("game", ["mill", "klondike", "spider", "pyramid"])
def test_a_board_is_drawn_as_the_command_draws_it(cli, game):
    board = wandered(game, 9)
    record = Record(board).text()
    assert f"{board}\n" == cli("show", stdin=record).out
    assert board._repr_svg_() == cli("show --format svg", stdin=record).out


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moves", [0, 40])
def test_no_picture_depends_on_an_unseen_card(game, moves):
    view = wandered(game, moves).view()
    one, other = Board.sample(view, 1), Board.sample(view, 2)
    assert str(one) == str(other)
    assert one._repr_svg_() == other._repr_svg_()
    assert "seed" not in str(view) + view._repr_svg_()
    assert not re.search(r"\d moves?", str(view))
    assert str(view).split("\n")[0] == str(one).split("\n")[0]
    ElementTree.fromstring(view._repr_svg_())


def test_a_card_that_was_seen_and_is_face_down_again_is_not_drawn():
    board = Board("klondike", 1)
    while not board.is_legal(REDEAL):
        board.push(DRAW)
    board.push(REDEAL)
    showing = {pile[-1] for name, pile in board.piles.items() if name[0] == "t"}
    assert set(board.view().piles["s"]) - {"??"}
    for each in (board, board.view()):
        assert set(re.findall(r'id="card-(..)"', each._repr_svg_())) == showing
        assert len(re.findall(r"\w[♣♦♥♠]", str(each))) == len(showing)


def test_the_drawing_is_loaded_only_to_draw_and_never_with_rich():
    script = """
import sys
from patience.engine import Board
assert not [name for name in sys.modules if ".drawing" in name or name == "importlib.metadata"]
str(Board("mill", 1)), Board("mill", 1)._repr_svg_()
assert not [name for name in sys.modules if name.startswith(("rich", "patience.cli"))]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_version():
    assert patience.__version__ == version("patience-cards")
    assert not hasattr(patience, "version")


def test_boards_are_equal_when_their_games_are():
    board = wandered("klondike", 12)
    twins = [board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]
    twins += [wandered("klondike", 12), from_record(Record(board).text())]
    assert {board, *twins} == {board}
    assert board not in (wandered("klondike", 11), board.view(), None)
    assert Board("freecell", "ms:1") == Board("freecell", "pysol:1")
    assert Board("mill", 1) not in (Board("mill", 2), Board("mill", 1, {"redeals": 5}))
    files = (parse_game(f'name = "{name}"\ntableau.piles = 8') for name in "ab")
    first, second = (Board(each, 1) for each in files)
    assert (first.key() == second.key(), first == second) == (True, False)


def test_other_moves_to_the_same_position_are_another_game():
    first, second = Board("freecell", "ms:1"), Board("freecell", "ms:1")
    for board, words in ((first, "t1-c1 t2-c2"), (second, "t2-c2 t1-c1")):
        for word in words.split():
            board.push(parse_move(board, word))
    assert (first.key() == second.key(), first == second) == (True, False)


def test_a_board_is_still_found_in_a_dict_after_a_move():
    board = Board("klondike", 1)
    players = {board: "Anna"}
    board.push(DRAW)
    assert players[board] == "Anna"


def test_a_repetition_follows_moves_made_and_taken_back():
    board, chance = Board("klondike", 1), Random(2)
    keys, counts = [board.key()], set()
    for _step in range(400):
        if keys[1:] and chance.random() < 0.2:
            board.pop()
            keys.pop()
        else:
            board.push(board.next_draw if chance.random() < 0.95 else board.legal_moves[0])
            keys.append(board.key())
        if chance.random() < 0.5:
            count = keys.count(keys[-1])
            board = chance.choice([board, board.copy(), copy.copy(board)])
            assert board.is_repetition() == (count > 1)
            assert (board.is_repetition(count), board.is_repetition(count + 1)) == (True, False)
            counts.add(count)
    assert counts >= {1, 2, 3}


def test_cards_home():
    board = Board("mill", 42)
    before = board.cards_home
    board.push(parse_move(board, "2H-f"))
    assert board.cards_home == board.view().cards_home == before + 1
    assert board.cards_home == sum(len(board.piles[f"f{number}"]) for number in range(1, 5))


def test_cards_that_a_draw_lays_on_a_foundation_are_home_but_not_for_verify(cli):
    board = Board("golf", 1)
    board.push(DRAW)
    assert board.cards_home == analyze(board, Limit(positions=100)).cards_home == 2
    assert cli("verify --json", stdin=Record(board).text()).lines[0]["cards_home"] == 1


def test_a_move_is_read_only_from_text():
    with pytest.raises(TypeError, match="from text, not from Move"):
        parse_move(Board("klondike", 1).view(), DRAW)


@pytest.mark.parametrize("method", ["push", "is_legal"])
def test_text_is_no_move(method):
    with pytest.raises(TypeError, match=f"{method} takes a Move; .*parse_move"):
        getattr(Board("klondike", 1), method)("draw")


@pytest.mark.parametrize("game", ["klondike", "spider", "pyramid", "mill"])
def test_a_view_reads_each_of_its_legal_moves(game):
    view = wandered(game, 3).view()
    assert view.legal_moves
    assert [parse_move(view, str(move)) for move in view.legal_moves] == view.legal_moves


def test_a_view_refuses_what_is_illegal_or_must_wait_for_a_name():
    view = Board("klondike", 1).view()
    with pytest.raises(IllegalMoveError):
        parse_move(view, f"{view.unseen[0]}-f")
    piles = "".join(f"{name}: {' '.join(pile)}\n" for name, pile in view.piles.items())
    waiting = from_record(f"game: klondike\n{piles}\ndraw").view()
    assert "to name on w" in str(waiting)
    with pytest.raises(UnnamedCardError):
        parse_move(waiting, "draw")


def test_results_have_short_reprs():
    board = wandered("mill", 2)
    advice = hint(board, all_moves=True)
    results = [solve(board), advice, advice.all_moves[0], analyze(board), analyze(board, fair=True)]
    for result in [*results, judge_move(board, board.legal_moves[0])]:
        assert re.fullmatch(f"<{type(result).__name__} .{{5,75}}>", repr(result))
    won = solve(Board("mill", 6))
    assert repr(won) == f"<SolveResult winnable moves={len(won.line)}>"
    slip = Mistake(move=4, played=DRAW, better=REDEAL, cost=1 / 3, reason="", line=())
    assert repr(slip) == "<Mistake other move=4 played=draw better=redeal cost=0.333>"


@pytest.mark.parametrize("fair", [False, True])
def test_stats_are_the_commands(cli, fair):
    found = stats("mill", [*range(1, 7), "3"], limit=Limit(None), fair=fair)
    words = "stats mill --seeds 1..6 --time inf --jobs 1 --each --json" + " --fair" * fair
    *deals, total = cli(words).lines
    ours = json.loads(json.dumps(asdict(found)))
    assert ours.pop("verdicts") == {deal["seed"]: deal["verdict"] for deal in deals}
    del ours["seconds"]
    assert ours == {name: total.get(name) for name in ours}


@pytest.mark.parametrize("seeds", ["1..100", 100])
def test_stats_take_several_seeds(seeds):
    with pytest.raises(TypeError, match="several seeds"):
        stats("mill", seeds)


def test_what_stands_in_the_place_of_the_rules_must_be_a_dict():
    with pytest.raises(TypeError, match=r"rules are a dict, .* not Limit"):
        stats("mill", [1], Limit(1))
    with pytest.raises(TypeError, match=r"rules are a dict, .* not str"):
        Board("mill", 1, "redeals=5")
