"""`convert` goes by a game's rules, and not by its name."""

import shutil
import subprocess

import pytest

from own_games import edited
from patience.engine import Board, parse_game
from patience.formats import Record, parse_move, parse_records
from support import position_text, suit_up_to

CELLS = "[cells]\npiles = 4"
# Its foundations are in another order, and its cells have another letter.
SIX_CELLS = edited(
    "freecell",
    ('"freecell"', '"six cells"'),
    ('packs = 1\ndeal-numbers = ["ms", "pysol"]', 'suits = "SHDC"'),
    (CELLS, '[cells]\npiles = 6\nletter = "h"'),
)
BARE = 'name = "bare"\n[tableau]\npiles = 8\nmatch = "any"\n'


@pytest.fixture
def rules(here):
    return lambda text: (here / "ours.toml").write_text(text, "utf-8")


@pytest.mark.parametrize("text", [SIX_CELLS, BARE], ids=["six-cells", "no-cells"])
def test_boards_and_moves_go_both_ways(cli, rules, here, text):
    rules(text)
    board = Board(parse_game(text), 5)
    start = cli("convert ours.toml --seed 5 --to fc-solve").out
    (here / "board.txt").write_text(start)
    while len(board.move_stack) < 12 and board.legal_moves:
        board.push(board.legal_moves[0])
    assert board.move_stack
    record = Record(board).text()
    moves = cli("convert --to standard", stdin=record).out
    for deal in ("--seed 5", "--board board.txt"):
        ran = cli(f"convert --from fc-solve --game ours.toml {deal}", stdin=moves)
        assert next(parse_records(ran.out)).moves == board.move_stack
    end = cli("convert --to fc-solve", stdin=record).out
    (again,) = parse_records(cli("convert --from fc-solve --game ours.toml", stdin=end).out)
    assert (again.own_rules, again.board().key()) == (True, board.key())


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
@pytest.mark.parametrize("flags", ["-p -t -sam", "-m -snx"])
def test_fc_solve_wins_a_users_game(cli, rules, flags):
    rules(SIX_CELLS)
    board = cli("convert ours.toml --seed 1 --to fc-solve").out
    command = f"fc-solve -l lg --freecells-num 6 {flags} -".split()
    solution = subprocess.check_output(command, input=board, text=True)
    record = cli("convert --from fc-solve --game ours.toml --seed 1", stdin=solution).out
    line = cli("verify --json", stdin=record).json
    assert (line["game"], line["status"], line["rules"]["cells"]) == ("six cells", "won", 6)


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
@pytest.mark.parametrize("flags", ["-p -t -sam", "-m -snx"])
@pytest.mark.parametrize(
    ("game", "theirs"),
    [
        ("seahaven-towers", "seahaven"),
        ("eight-off", "eight_off"),
        ("beleaguered-castle", "beleaguered_castle"),
    ],
)
def test_fc_solve_wins_the_other_games_that_it_knows(cli, game, theirs, flags):
    board = cli(f"convert {game} --seed 1 --to fc-solve").out
    command = f"fc-solve -g {theirs} {flags} -".split()
    solution = subprocess.check_output(command, input=board, text=True)
    record = cli(f"convert --from fc-solve --game {game} --seed 1", stdin=solution).out
    assert cli("verify --json", stdin=record).json["status"] == "won"
    moves = cli("convert --to standard", stdin=record).out
    assert cli(f"convert --from fc-solve --game {game} --seed 1", stdin=moves).out == record


def test_a_board_of_ten_columns_needs_a_line_for_each(cli):
    lines = cli("convert seahaven-towers --seed 1 --to fc-solve").out.splitlines()
    rows = map(" ".join, zip(*(line.split()[1:] for line in lines[2:]), strict=True))
    ran = cli(
        "convert --from fc-solve --game seahaven-towers", stdin="\n".join([*lines[:2], *rows])
    )
    assert (ran.status, "this game has ten columns" in ran.err) == (2, True)


def test_a_cell_that_the_game_lacks(cli, rules):
    rules(BARE)
    ran = cli("convert --from fc-solve --game ours.toml --seed 1", stdin="1a")
    assert (ran.status, "c1" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "need"),
    [
        ("packs = 2\n" + BARE, "one pack of 52 cards"),
        (BARE + "[[deal]]\ncards = 40\n[draw]\n", "a game with no stock"),
        (BARE.replace("8", "9"), "eight tableau piles"),
        (BARE + "[cells]\npiles = 9\n", "at most eight cells"),
        (BARE + '[foundations]\nbuild = "down"\n', "a foundation for each suit"),
        (BARE + '[foundations]\nmatch = "any"\n', "a foundation for each suit"),
        (BARE + "face-down = 1\n", "every card face up"),
        (BARE + '[redeal]\nhow = "rounds"\n', "a game with no redeal"),
    ],
    ids=range(8),
)
def test_other_games_are_refused_whatever_their_name(cli, rules, text, need):
    rules(text.replace("bare", "freecell"))
    for words in ("ours.toml --seed 1 --to fc-solve", "--from fc-solve --game ours.toml"):
        ran = cli(f"convert {words}")
        assert (ran.status, ran.out) == (2, "")
        assert f"by own rules cannot be converted: fc-solve's formats need {need}" in ran.err


def ending(text, moves, **piles):
    """The record of some moves from a position of this game."""
    tags = position_text("freecell", "t8", **piles).split("\n", 2)[2]
    board = next(parse_records(tags, game=parse_game(text))).board()
    for move in moves.split():
        board.push(parse_move(board, move))
    return Record(board).text()


def test_a_move_from_a_foundation_has_no_standard_notation(cli):
    text = BARE + "[foundations]\ntake-back = true\n"
    record = ending(text, "f1-t1", f1=suit_up_to("3C"), t1="4H")
    ran = cli("convert --to standard", stdin=record)
    assert (ran.status, "move 1, 3C@f1-t1, from a foundation" in ran.err) == (2, True)
    assert cli("convert --to fc-solve", stdin=record).status == 0


def test_a_group_is_counted_when_a_shorter_one_would_fit(cli):
    record = ending(BARE + 'move = "groups"\n', "5S@t1-t2", t1="5S 9C 5D", t2="6H")
    assert cli("convert --to standard", stdin=record).out == "12v3\n"
