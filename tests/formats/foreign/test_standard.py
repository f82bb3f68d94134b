"""FreeCell solutions as players write them, with the automatic moves left out."""

import re

import pytest

from support import sheet_of

SOLUTION = """\
2a 1b 8c bh 62 12 64 6h 5h 7b 74 67 62 76 a2 7a 47 4d 4h 2h
5h 48 c5 57 47 4h 14 5c 2h 85 24 a6 c6 d6 72 76 37 3h 54 5h
6h 7h 23 42 21 32 83 84 35
"""


@pytest.mark.parametrize(
    ("flags", "heading"),
    [("--from standard --seed ms:2", ""), ("--seed ms:2", ""), ("", "#2 Anna\n")],
)
def test_a_players_solution_wins(flags, heading, cli):
    ran = cli(f"convert {flags}", stdin=heading + SOLUTION)
    played = sheet_of(ran.out)
    assert (played.fault, played.sheet.seed, played.sheet.result) == (None, "ms:2", "won")
    assert f"supplied {len(played.moves) - len(SOLUTION.split())} moves" in ran.err


def test_nothing_goes_home_before_the_first_move_or_while_it_is_of_use(cli, here):
    piles = "KD AD\nKH QH 3S 2S AS\nKS QS\nKC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC JS\n"
    piles += "QD JD TD 9D 8D 7D 6D 5D 4D 2D 3D\nJH TH 9H 8H 7H 6H 5H 4H 3H AH 2H\n"
    (here / "board").write_text(re.sub("(?m)^(?=.)", ": ", piles + "TS 9S 8S 7S\n6S 5S 4S\n"))
    ran = cli("convert --from standard --board board", stdin="3a")
    assert list(map(str, sheet_of(ran.out).moves)) == [
        "QS@t3-c1",
        "AD@t1-f2",
        "AS@t2-f4",
        "2S@t2-f4",
    ]


def test_an_empty_column_takes_the_longest_run_that_fits(cli, here):
    (here / "board").write_text(
        "Founds: H-7 C-7 D-6 S-6\nFC: KS KH - -\n: 7D 7S KC QH JS TH 9S\n:\n: 8D KD\n: 8C QD\n"
        ": 8H QS\n: 8S QC\n: 9D 9H 9C JD JH\n: TS TD TC JC\n"
    )
    ran = cli("convert --from standard --board board", stdin="12")
    assert list(map(str, sheet_of(ran.out).moves)) == ["JS@t1-t2"]


def test_a_solution_that_spells_out_every_move(cli):
    record = cli("convert --seed ms:2", stdin=SOLUTION).out
    ran = cli("convert --seed ms:2", stdin=cli("convert --to standard", stdin=record).out)
    assert (sheet_of(ran.out).moves, ran.err) == (sheet_of(record).moves, "")


def test_a_file_of_several_places_each_fault(cli):
    ran = cli("convert", stdin=f"Our solutions\n\nGame #1\n6a 6b\n6c 12 3d\n\n#2\n{SOLUTION}")
    assert (ran.status, sheet_of(ran.out).sheet.result) == (1, "won")
    assert "<stdin>:5:4: move 4 (12) is illegal" in ran.err


def test_the_solvers_reading_points_to_this_one(cli):
    assert "use --from standard" in cli("convert --from fc-solve --seed ms:2", stdin=SOLUTION).err


@pytest.mark.parametrize(
    "page",
    [
        "#2 2a 1b 8c",
        "Game #2 (Anna, 49 moves): 2a 1b\n8c",
        "FreeCell game no. 2\nby Anna\n-----\n2a 1b 8c (3 moves)\nThe rest is easy.",
        "## Deal 2\n#00002\n2-a 1->b 8>c",
        "2\n1. 2A\n2. 1B 3) 8C",
        "> Расклад №2\n> 2a 1b 8c",
    ],
)
def test_the_ways_of_publishing(page, cli):
    assert cli("convert --from standard", stdin=page) == cli("convert", stdin="#2\n2a 1b 8c")


def test_a_heading_and_its_moves_keep_their_places(cli):
    ran = cli("convert", stdin="#11,982 impossible\n\nGame 1: 6a 6b 6c 12\n")
    assert "<stdin>:1:1: there is no board and no move" in ran.err
    assert "<stdin>:3:18: move 4 (12) is illegal" in ran.err


@pytest.mark.parametrize("moves", ["6a 6b", "6a 6a"])
@pytest.mark.parametrize("flag", ["--seed ms:1", "--board board"])
def test_a_deal_that_is_not_the_headings_is_refused(moves, flag, cli, here):
    (here / "board").write_text(cli("convert freecell --seed ms:1 --to fc-solve").out)
    ran = cli(f"convert {flag}", stdin=f"#3\n{moves}")
    assert (ran.status, ran.out) == (2, "")
    assert f"the heading names deal 3, and {flag.split()[0]} gives another" in ran.err
    assert cli(f"convert {flag}", stdin="#1\n6a 6b").status == 0


def test_a_win_shows_that_the_words_round_it_did_not_matter(cli):
    page = "#3 Not PySol's deal\n" + SOLUTION.replace("\n", "\nand then\n", 1)
    assert cli("convert --seed ms:2", stdin=page) == cli("convert --seed ms:2", stdin=SOLUTION)


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("#2\n2a\nthe king goes to a cell\n1b 8c", 3),
        ("#2\n2a 1b 8c\nand then the 9S goes", 3),
        ("#2 Anna 2a\n1b 8c", 1),
        ("Baker's Game\n#2\n2a 1b 8c", 2),
        ("#2 with two cells\n2a 1b 7a", 1),
        ("PySol game 40000\n2a 1b 8c", 1),
    ],
)
def test_words_that_may_change_an_unfinished_game_are_refused(page, line, cli):
    ran = cli("convert --from standard", stdin=page)
    assert (ran.status, ran.out) == (2, "")
    assert f"<stdin>:{line}:1: these words cannot be read" in ran.err


def test_such_words_may_stand_in_a_comment(cli):
    ran = cli("convert --from standard", stdin="#2\n2a\n# the king, KS, goes to a cell\n1b 8c")
    assert ran == cli("convert", stdin="#2\n2a 1b 8c")


def test_a_solvers_sentence_is_no_heading(cli):
    moves = "Move a card from stack 0 to freecell 1\nMove a card from freecell 1 to freecell 2\n"
    ran = cli("convert --from standard --seed ms:1", stdin=moves)
    assert list(map(str, sheet_of(ran.out).moves)) == ["6S@t1-c2", "6S@c2-c3"]
