"""`convert`, against the real Freecell Solver."""

import re
import resource
import shutil
import subprocess

import pytest

from patience.engine import Board
from support import FIXTURES, sheet_of

needs_fc_solve = pytest.mark.skipif(
    not shutil.which("fc-solve"), reason="fc-solve is not installed (freecell-solver-bin)"
)


def fc_solve(flags, board):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    command = ["fc-solve", "-l", "lg", *flags.split()]
    ran = subprocess.run(
        command, input=board, capture_output=True, text=True, timeout=60, preexec_fn=cap
    )
    return ran.stdout


@pytest.fixture
def board(cli):
    return lambda seed, more="": cli(f"convert freecell --seed {seed} --to fc-solve {more}").out


@needs_fc_solve
@pytest.mark.parametrize("number", [1, 617, 11982, 1_000_000, 2**31 + 5, 2**32 + 5, 2**33 - 1])
def test_microsofts_deals(cli, number):
    theirs = subprocess.check_output(["make-microsoft-freecell-board", str(number)])
    record = cli("convert --from fc-solve", stdin=theirs).out
    assert sheet_of(record).position.piles == Board("freecell", f"ms:{number}").piles


@needs_fc_solve
@pytest.mark.parametrize("seed", [f"ms:{number}" for number in range(1, 9)])
def test_every_form_of_a_solution_is_the_same_win(cli, board, seed, here):
    (here / "board").write_text(board(seed))
    forms = {
        "-p -t -sam": "",
        "-p -sam -sn": "",
        "-p -t -sam -snx": f"--seed {seed}",
        "-m": f"--seed {seed}",
        "-m -snx": "--board board",
    }
    records = [
        cli(f"convert --from fc-solve {deal}", stdin=fc_solve(flags, board(seed))).out
        for flags, deal in forms.items()
    ]
    assert cli("verify --require-win", stdin="".join(records)).out.count("won") == len(forms)
    assert len({tuple(sheet_of(record).moves) for record in records}) == 1
    theirs = fc_solve("-m -snx", board(seed)).split("\n\n")[1]
    assert cli("convert --to standard", stdin=records[0]).out.split() == theirs.split()


@needs_fc_solve
@pytest.mark.parametrize("cells", [3, 8])
def test_other_numbers_of_cells(cli, board, cells):
    start = board("ms:5", f"--rule cells={cells}")
    solution = fc_solve(f"--freecells-num {cells} -p -t -sam", start)
    record = cli("convert --from fc-solve", stdin=solution).out
    assert f"rules: cells={cells}" in record
    theirs = fc_solve(f"--freecells-num {cells} -m -snx", start).split("\n\n")[1]
    assert cli("convert --to standard", stdin=record).out.split() == theirs.split()


@needs_fc_solve
@pytest.mark.parametrize("flags", ["", "--freecells-num 3"])
def test_the_solver_passes_over_the_note_of_the_cells(board, flags):
    start = board("ms:5", "--rule cells=3")
    assert start.endswith("\n# cells=3\n")
    assert "This game is solveable" in fc_solve(flags, start)


@needs_fc_solve
def test_a_solution_without_its_trailing_spaces(cli):
    start = "Foundations: H-Q C-K D-J S-Q\nKD QD\nKS\nKH\n" + ":\n" * 5
    solution = fc_solve("-p -t -sam", start)
    record = cli("convert --from fc-solve", stdin=re.sub(" +\n", "\n", solution)).out
    assert record == cli("convert --from fc-solve", stdin=solution).out
    assert "result: won" in record
    assert "rules:" not in record


@needs_fc_solve
def test_a_solution_of_another_game_is_not_called_illegal(cli, board):
    solution = fc_solve("-g bakers_game -p -t -sam", board("ms:3"))
    ran = cli("convert", stdin=solution)
    assert (ran.status, ran.out, "--game and --rule decide" in ran.err) == (2, "", True)
    assert "result: won" in cli("convert --rule build=suit", stdin=solution).out


@needs_fc_solve
def test_it_finishes_a_game_of_ours(cli):
    start = cli("convert --to fc-solve --at 40", FIXTURES / "won/freecell.txt").out
    record = cli("convert --from fc-solve", stdin=fc_solve("-p -t -sam", start)).out
    assert cli("verify --require-win", stdin=record).status == 0
    assert cli("convert --to fc-solve --at 0", stdin=record).out == start


@needs_fc_solve
@pytest.mark.parametrize(
    ("flags", "deal", "status", "words"),
    [
        ("-m -sn", "--seed ms:1", 2, "-snx"),
        ("-m", "", 2, "give --seed or --board"),
        ("-m", "--seed ms:2", 1, "is illegal"),
        ("-p -t -sam", "--seed ms:2", 2, "this board is not the one"),
        ("-sam", "", 2, "run fc-solve with -p"),
        ("-m -mi 10", "--seed ms:1", 3, "no proof"),
        ("-m -sel -mi 10", "--seed ms:1", 3, "reached its limit"),
    ],
)
def test_what_cannot_be_converted(cli, board, flags, deal, status, words):
    ran = cli(f"convert --from fc-solve {deal}", stdin=fc_solve(flags, board("ms:1")))
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err


@pytest.mark.parametrize("cells", ["      KH      KS", " - KH - KS"])
def test_a_board_alone_becomes_a_position(cli, cells):
    text = f"Foundations: H-Q C-K D-10 S-Q\r\nFreecells:{cells}\r\n: KD qd\r\n:\r\nJD\r\n"
    piles = sheet_of(cli("convert --from fc-solve", stdin=text).out).position.piles
    assert [piles[name] for name in ("c1", "c2", "c4", "t1", "t2", "t3")] == [
        *([], ["KH"], ["KS"], ["KD", "QD"], [], ["JD"])
    ]


@pytest.mark.parametrize(
    ("words", "text", "reason"),
    [
        ("", "", "say which way"),
        ("--to standard", "game: mill\nseed: 1", "mill cannot be converted"),
        ("--from fc-solve", "", "no board and no move"),
        ("--from fc-solve", ": AC 2C", "missing:"),
        ("--from fc-solve", "\0", "not text"),
        ("--from fc-solve --seed ms:1", "-=-=-=-=\n5a 5x 5b", "'5x' is not one of"),
        ("--from fc-solve --seed ms:1", "Move a card from stack 8 to freecell 0", "no pile 't9'"),
    ],
)
def test_bad_input(cli, words, text, reason):
    ran = cli(f"convert {words}", stdin=text)
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err


def test_a_record_in_a_named_encoding(cli, board):
    record = "игра: freecell\nсид: ms:1\n".encode("koi8-r")
    assert cli("convert --to fc-solve --encoding koi8-r", stdin=record).out == board("ms:1")
