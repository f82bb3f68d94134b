"""The referee rules alike whether or not it is compiled. No outdated or partial build is run."""

import os
import pickle
import random
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from game_laws import conceivable_moves
from patience.engine import Board, IllegalMoveError, Move, referee
from patience.engine.analysis.simple_player import play_simply
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import game_from_source
from patience.engine.moves import ACTIONS, DRAW
from patience.engine.referee.variant import variant_of
from patience.formats import read_records
from random_rules import random_rules
from solving import needs_kernel
from support import FIXTURES, ROOT, every_variant, random_play

needs_extension = pytest.mark.skipif(not referee.IS_COMPILED, reason="the referee is not compiled")

UNCOMPILED = """
import pickle, runpy, sys
tests = runpy.run_path(sys.argv[1])
assert not tests["referee"].IS_COMPILED
pickle.dump([tests["rulings"](each) for each in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
"""
KIND_OF_REFEREE = """
from patience.engine import referee
print(referee.IS_COMPILED, referee.making.__file__.endswith(".py"))
"""


def copy_of_the_engine(folder, *ignored):
    engine = folder / "patience/engine"
    shutil.copytree(ROOT / "engine", engine, ignore=shutil.ignore_patterns("*.weights", *ignored))
    engine.with_name("__init__.py").touch()
    return engine


def python(code, *words, path, given=b""):
    command = [sys.executable, "-c", code, *words]
    settings = {**os.environ, "PYTHONPATH": str(path)}
    return subprocess.check_output(command, input=given, env=settings, timeout=120)


def rulings(start):
    """Along a random game; then the simple player's game, and the random one's last position."""
    position, found = start.copy(), []
    for _move in random_play(position, 1, 40):
        found.append((position.key(), referee.legal_moves(position), referee.status(position)))
    moves = list(conceivable_moves(position))
    moves = [*random.Random(1).sample(moves, min(len(moves), 200)), *ACTIONS]
    objections = [str(referee.objection(position, move)) for move in moves]
    simple_game = play_simply(from_seed(start.variant, "8"))
    return found, objections, simple_game, position


@needs_extension
def test_compiled_and_plain_rule_alike_and_read_each_others_pickles(tmp_path):
    copy_of_the_engine(tmp_path, "compiled_*")
    for name in ("cli", "formats"):
        shutil.copytree(ROOT / name, tmp_path / "patience" / name)
    path = os.pathsep.join(map(str, (tmp_path, ROOT / "tests")))
    own = [variant_of(game_from_source(random_rules(seed))) for seed in range(25)]
    starts = [from_seed(variant, "7") for variant in (*every_variant(), *own)]
    plain = python(UNCOMPILED, __file__, path=path, given=pickle.dumps(starts))
    for start, (*theirs, their_end) in zip(starts, pickle.loads(plain), strict=True):
        *ours, our_end = rulings(start)
        assert ours == theirs
        assert our_end.is_same(their_end)


@needs_extension
@pytest.mark.parametrize("edited", ["referee/making.py", "referee/ways.pxd", "dealing/shuffle.py"])
def test_an_edited_source_runs_in_place_of_the_extensions(tmp_path, edited):
    engine = copy_of_the_engine(tmp_path, "solver", "fair")
    assert python(KIND_OF_REFEREE, path=tmp_path).split() == [b"True", b"False"]
    with (engine / edited).open("a") as file:
        file.write("# edited\n")
    assert python(KIND_OF_REFEREE, path=tmp_path).split() == [b"False", b"True"]


@needs_extension
def test_a_referee_that_lacks_one_extension_uses_none(tmp_path):
    engine = copy_of_the_engine(tmp_path, "solver", "fair")
    next(engine.glob("referee/compiled_*/goals.*")).unlink()
    assert python(KIND_OF_REFEREE, path=tmp_path).split() == [b"False", b"True"]


@needs_kernel
@pytest.mark.parametrize("lacking", ["fair/kernel", "solver/searches/families/crescent"])
def test_a_kernel_that_lacks_one_extension_uses_none(tmp_path, lacking):
    engine = copy_of_the_engine(tmp_path)
    code = "from patience.engine import *; print(solve(Board('mill', 1), Limit(0)).backend)"
    assert python(code, path=tmp_path).strip() == b"compiled"
    (engine / f"{lacking}{EXTENSION_SUFFIXES[0]}").unlink()
    assert python(code, path=tmp_path).strip() == b"plain"


def test_a_win_is_all_of_its_moves_and_no_other():
    (record,) = read_records(FIXTURES / "won/freecell.txt")
    start, moves = record.start()._start, record.moves
    before = start.key()
    assert referee.wins(start, moves)
    assert not referee.wins(start, moves[:-1])
    assert not referee.wins(start, [*moves, DRAW])
    assert not referee.wins(start, [moves[-1], *moves[:-1]])
    assert start.key() == before


def test_a_board_in_play_takes_a_subclass_of_str_and_refuses_what_is_no_move():
    class Name(str):
        pass

    board = Board("klondike", 1)
    board.push(DRAW)
    move = board.legal_moves[0]
    for wrong in (move._replace(source="x"), move._replace(action="draw"), Move(action="x")):
        with pytest.raises(IllegalMoveError, match="is not a move of klondike"):
            board.push(wrong)
    board.push(Move(*map(Name, move)))
    assert board.move_stack == [DRAW, move]
