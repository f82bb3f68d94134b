"""The referee rules alike whether or not it is compiled, and never by an outdated extension."""

import ast
import os
import pickle
import random
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from game_laws import conceivable_moves
from patience.engine import Board, IllegalMoveError, Move, referee
from patience.engine.dealing.start import from_seed
from patience.engine.extension import PARTS
from patience.engine.games.register import game_from_source
from patience.engine.moves import ACTIONS, DRAW
from patience.engine.referee.variant import variant_of
from patience.formats import read_records
from random_rules import random_rules
from support import FIXTURES, ROOT, every_variant, random_play

needs_extension = pytest.mark.skipif(not referee.IS_COMPILED, reason="the referee is not compiled")

UNCOMPILED = """
import pickle, runpy, sys
sys.modules["patience.engine.referee.compiled"] = None
tests = runpy.run_path(sys.argv[1])
assert not tests["referee"].IS_COMPILED
pickle.dump([tests["rulings"](each) for each in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
"""


def python(code, *words, path, given=b""):
    command = [sys.executable, "-c", code, *words]
    settings = {**os.environ, "PYTHONPATH": str(path)}
    return subprocess.check_output(command, input=given, env=settings, timeout=120)


def rulings(start):
    """Along a random game, and the position at its end."""
    position, found = start.copy(), []
    for _move in random_play(position, 1, 40):
        found.append((position.key(), referee.legal_moves(position), referee.status(position)))
    moves = list(conceivable_moves(position))
    moves = [*random.Random(1).sample(moves, min(len(moves), 200)), *ACTIONS]
    return found, [str(referee.objection(position, move)) for move in moves], position


@needs_extension
def test_compiled_and_plain_rule_alike_and_read_each_others_pickles():
    own = [variant_of(game_from_source(random_rules(seed))) for seed in range(25)]
    starts = [from_seed(variant, "7") for variant in (*every_variant(), *own)]
    plain = python(UNCOMPILED, __file__, path=ROOT / "tests", given=pickle.dumps(starts))
    for start, (*theirs, their_end) in zip(starts, pickle.loads(plain), strict=True):
        *ours, our_end = rulings(start)
        assert ours == theirs
        assert our_end.is_same(their_end)


@needs_extension
def test_an_edited_source_runs_in_place_of_the_extension(tmp_path):
    engine = tmp_path / "patience/engine"
    shutil.copytree(ROOT / "engine", engine, ignore=shutil.ignore_patterns("solver", "analysis"))
    engine.with_name("__init__.py").touch()
    code = "from patience.engine import referee as r; print(r.IS_COMPILED, r.wins.__doc__)"
    assert python(code, path=tmp_path).startswith(b"True Whether")
    with (engine / "referee/making.py").open("a") as file:
        file.write("wins.__doc__ = 'Edited'\n")
    assert python(code, path=tmp_path).startswith(b"False Edited")


def test_the_parts_can_be_joined():
    """In one module, a name that two of them define would mean only the later one's."""
    names, meanings = Counter(), set()
    for part in PARTS:
        for node in ast.parse((ROOT / f"engine/referee/{part}.py").read_text("utf-8")).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names[node.name] += 1
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
                names.update(each.id for each in stored if isinstance(each.ctx, ast.Store))
            elif isinstance(node, ast.ImportFrom) and node.level == 1 and node.module in PARTS:
                assert not any(each.asname for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                meanings |= {(each.asname or each.name, node.module) for each in node.names}
        assert f"{part}.py" in (ROOT / "Makefile").read_text("utf-8")
    names.update(name for name, _module in meanings)
    assert [name for name, count in names.items() if count > 1] == []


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
