"""`convert --from fc-solve`, on boards and solutions as people type and paste them."""

import re
from itertools import zip_longest

import pytest

from patience.engine import Board
from patience.engine.referee import make
from patience.formats.errors import RecordError
from patience.formats.foreign.fc_solve.board import write_board
from patience.formats.foreign.importing import Asked, imported
from support import FIXTURES, sheet_of

ENDING = "Founds: H-T C-7 D-A S-J\nFC: 3D 7D - -\n"
COLUMNS = ["KH QC JD", "KC QH", "", "KS QD JC TD 9C 8D", "2D KD QS JH TC 9D 8C", "5D", "4D", "6D"]
SHORT = "Foundations: H-Q C-K D-J S-Q\nFreecells:\n"
MOVES = "5a 5b 5c 5d 5h"  # of ms:1
ASSUMED = "<stdin>: the file does not (name its game|give its rules), .*\n"
NUMBERS = "1 2 3 4 5 6 7 8\n"


@pytest.fixture
def convert(cli):
    return lambda text, more="": cli(f"convert --from fc-solve {more}", stdin=text)


@pytest.fixture
def read(convert):
    """What a text is read as, with nothing on standard error but the game that was assumed."""

    def call(text, more=""):
        ran = convert(text, more)
        assert ran.status == 0, ran.err
        assert re.fullmatch(ASSUMED, ran.err)
        return sheet_of(ran.out)

    return call


def tableau(played):
    return [" ".join(pile) for pile in played.position.row(played.position.variant.tableau)]


def rows(columns, gap="  ", between=" "):
    cards = zip_longest(*map(str.split, columns), fillvalue=gap)
    return "".join(between.join(row).rstrip(" ") + "\n" for row in cards)


def deal(number):
    return [" ".join(Board("freecell", f"ms:{number}").piles[f"t{n}"]) for n in range(1, 9)]


ROW_FORMS = {
    "aligned": rows,
    "wide": lambda columns: rows(columns, between="   "),
    "tens on the left": lambda columns: re.sub("T(.) ?", r"10\1", rows(columns, between="  ")),
    "tens on the right": lambda columns: re.sub(
        " T", "10", re.sub("(?m)^(?=.)", " ", rows(columns, between="  "))
    ),
    "tabs": lambda columns: rows(columns, "", "\t"),
    "commas": lambda columns: rows(columns, "", ","),
    "dashes": lambda columns: rows(columns, "-"),
    "double dashes": lambda columns: rows(columns, "--"),
    "numbered": lambda columns: NUMBERS + re.sub("( -)+\n", "\n", rows(columns, "-")),
    "table": lambda columns: re.sub(
        "(?m)^(.+)$",
        r"|\1|",
        NUMBERS.replace(" ", "|") + "---|" * 7 + "---\n" + rows(columns, " ", "|"),
    ),
}


@pytest.mark.parametrize("form", ROW_FORMS)
@pytest.mark.parametrize("ending", ["", "\n\n"])
def test_a_deal_in_rows(read, form, ending):
    assert tableau(read(ROW_FORMS[form](deal(11982)) + ending)) == deal(11982)


@pytest.mark.parametrize("form", ROW_FORMS)
@pytest.mark.parametrize("turn", range(8))
def test_a_game_in_progress_in_rows(read, form, turn):
    columns = COLUMNS[turn:] + COLUMNS[:turn]
    assert tableau(read(ENDING + ROW_FORMS[form](columns))) == columns


def without(number, *cards):
    return [" ".join(c for c in column.split() if c not in cards) for column in deal(number)]


def test_lines_that_could_be_either_are_refused_and_both_fixes_work(convert, read):
    columns = without(1, "6S", "9C", "2H", "6H")
    cells, lines = "FC: 6S 9C 2H 6H\n", rows(columns)
    ran = convert(cells + lines)
    assert (ran.status, ran.out) == (2, "")
    assert ":2:1: these lines could be rows as well as columns" in ran.err
    assert tableau(read(cells + NUMBERS + lines, "--game freecell")) == columns
    marked = re.sub("(?m)^(?=.)", ": ", lines)
    assert tableau(read(cells + marked)) == [*lines.splitlines(), "", ""]
    assert tableau(read(cells + rows(columns, "", "\t"), "--game freecell")) == columns


def test_rows_that_lost_their_gaps_are_refused(convert):
    ran = convert(ENDING + re.sub("(?m)^ +| +(?= )", "", rows(COLUMNS)))
    assert (ran.status, ran.out) == (2, "")
    assert "a dash in each gap" in ran.err


def test_eight_rows_are_told_by_their_gaps(read):
    columns = deal(5)
    columns[2], columns[4] = columns[2] + " 6H", columns[4].removesuffix(" 6H")
    for text in (rows(columns), rows(columns).replace("T", "10"), rows(columns, "", ",")):
        assert tableau(read(text)) == columns


@pytest.mark.parametrize(
    "lines", ["KS       KD       KH       QD", "KD QD KS KH", "KD QD\nKS KH", "KD QD\nKS\nKH"]
)
def test_a_short_ending_that_could_be_rows_needs_colons(convert, read, lines):
    ran = convert(SHORT + lines)
    assert (ran.status, "could be rows as well as columns" in ran.err) == (2, True)
    columns = [" ".join(line.split()) for line in lines.splitlines()]
    marked = tableau(read(SHORT + re.sub("(?m)^", ": ", lines)))
    assert marked == columns + [""] * (8 - len(columns))


def test_a_short_ending_in_a_spreadsheet(read):
    assert tableau(read(SHORT + "\t\tKS\tKD\tKH\tQD\t\t"))[:4] == ["", "", "KS", "KD"]


def test_seven_long_lines_round_a_blank_one_are_columns(read):
    columns = deal(1)
    cells, columns[5] = columns[5], ""
    assert tableau(read(f"FC: {cells}\n" + "\n".join(columns))) == columns


def lines_of(columns):
    return "".join(column + "\n" for column in columns)


GAME_FORMS = {
    "columns": (lines_of, 0.9),
    "columns below a blank line": (lambda columns: "\n" + lines_of(columns), 0.5),
    "double-spaced columns": (lambda columns: lines_of(columns).replace("\n", "\n\n"), 0.3),
    "rows": (rows, 0.8),
    "rows in a spreadsheet": (ROW_FORMS["tabs"], 0.9),
    "rows without their gaps": (lambda columns: re.sub("(?m)^ +| +(?= )", "", rows(columns)), 0),
    "double-spaced rows without their gaps": (
        lambda columns: re.sub("(?m)^ +| +(?= )", "", rows(columns)).replace("\n", "\n\n"),
        0,
    ),
}


@pytest.mark.parametrize("form", GAME_FORMS)
def test_every_position_of_a_game_is_read_rightly_or_refused(form):
    typed, least_share = GAME_FORMS[form]
    game = sheet_of((FIXTURES / "won/freecell.txt").read_text())
    position, read_rightly = game.sheet.start.copy(), 0
    for move in game.moves[:-4]:
        make(position, move)
        labels = "".join(write_board(position).splitlines(keepends=True)[:2])
        text = labels + typed([" ".join(pile) for pile in position.row(position.variant.tableau)])
        (found,) = imported([text.encode()], Asked("fc-solve"))
        if not isinstance(found, RecordError):
            assert found.start.piles == position.piles, text
            read_rightly += 1
    assert read_rightly >= least_share * len(game.moves)


@pytest.mark.parametrize("between", [" ", "  ", "\t", ", ", ","])
def test_columns_stay_columns(read, between):
    assert tableau(read("\n".join(deal(1)).replace(" ", between))) == deal(1)


def test_an_ending_of_runs_may_leave_out_its_last_columns(read):
    columns = ["KS QH JS TH 9S 8H 7S 6H", "KH QS JH TS 9H 8S 7H 6S"]
    assert tableau(read("Founds: H-5 S-5 C-K D-K\n" + "\n".join(columns))) == columns + [""] * 6


@pytest.mark.parametrize("turn", range(8))
@pytest.mark.parametrize("spacing", ["\n", "\n\n", "\r\n", "\r\r\n"])
@pytest.mark.parametrize("around", ["", "\n\n"])
def test_a_blank_line_is_an_empty_column(convert, read, turn, spacing, around):
    columns = COLUMNS[turn:] + COLUMNS[:turn]
    text = around + (ENDING + "\n".join(columns) + "\n").replace("\n", spacing) + around
    if around and not columns[0]:  # the first column could be the empty one, or the last
        assert "may or may not be an empty column" in convert(text).err
    else:
        assert tableau(read(text)) == columns


def test_blank_lines_that_only_space_a_board_out(read):
    assert tableau(read(ENDING + "\n" + "\n".join(COLUMNS))) == COLUMNS
    assert tableau(read("\n" + "\n\n".join(deal(1)))) == deal(1)
    assert tableau(read("\n".join([*deal(1)[:4], "", *deal(1)[4:]]))) == deal(1)


@pytest.mark.parametrize(
    "text",
    [
        SHORT + "\nKD\nQD KS KH\n",
        SHORT + "KD" + "\n" * 9 + "QD KS KH\n",
        ENDING + "\n".join(COLUMNS).replace("5D", "\n5D"),
        ENDING + "\n" + "\n".join(filter(None, COLUMNS)) + "\n\n",
        "Founds: H-Q C-K D-J S-Q\n\nKD\n\nQD KS KH\n",
    ],
)
def test_blank_lines_in_doubt_are_refused(convert, text):
    ran = convert(text)
    assert (ran.status, ran.out) == (2, "")
    assert "a blank line here may or may not be an empty column" in ran.err


def solution(cells, space):
    """Two moves of an ending, as the solver prints them."""
    boards = [("Q", "Q", "KH KS"), ("Q", "K", "KH"), ("K", "K", "")]
    text = "-=-=-=-=-=-=-=-=-=-=-=-\n\n"
    for hearts, spades, column in boards:
        text += "Move a card from stack 0 to the foundations\n\n" if spades == "K" else ""
        text += f"Foundations: H-{hearts} C-K D-K S-{spades}{space}\nFreecells:{cells}\n"
        text += f": {column}\n" + ":\n" * 7 + "\n\n====================\n\n"
    return text + "This game is solveable.\n"


@pytest.mark.parametrize(
    ("cells", "space", "count"),
    [("", "", 4), ("", " ", 0), (" " * 12, " ", 3), (" " * 24, " ", 6), (" - - - -", " ", 4)],
)
def test_only_intact_padding_shows_the_number_of_cells(read, cells, space, count):
    played = read(solution(cells, space))
    assert sum(name[0] == "c" for name in played.position.piles) == count


def test_more_cells_where_more_are_used(convert, here):
    (here / "board").write_text("\n".join(deal(1)))
    assert "rules: cells=6" in convert("5a 5f", "--seed ms:1").out
    assert "rules: cells=6" in convert("5a 5f", "--board board").out
    assert "rules: cells=5" in convert("Decks: H-K C-K D-K S-Q\nFC: - - - - KS").out
    assert "no pile 'c6'" in convert("5a 5f", "--seed ms:1 --rule cells=4").err


@pytest.mark.parametrize("home", ["Found", "Founds", "foundation", "FOUNDATIONS", "Deck", "Decks"])
@pytest.mark.parametrize("cells", ["fc", "Freecell", "FREECELLS"])
def test_the_solvers_labels(read, home, cells):
    piles = read(f"{home}: H-K C-K D-K S-J\n{cells}: * QS\n: KS").position.piles
    assert (piles["c2"], piles["t1"], piles["f4"][-1]) == (["QS"], ["KS"], "JS")


@pytest.mark.parametrize("homes", ["♥-K ♣-K ♦️-K ♠-10", "hk ck dk st", "H–K, C--K, KD, S-T"])
def test_spellings_of_foundations(read, homes):
    assert tableau(read(f"Foundations: {homes}\n: K♠ qs SJ"))[0] == "KS QS JS"


def test_one_for_an_ace_and_nought_for_a_ten(read):
    text = "\n".join(deal(1)).replace("A", "1").replace("T", "0")
    assert tableau(read(text)) == tableau(read(text.lower())) == deal(1)
    assert (
        tableau(read(": 1c 2c\n: 3C 4C 5C 6C 7C 8C 9C TC JC QC KC\nFound: H-K D-K S-K"))[0]
        == "AC 2C"
    )


def test_moves_with_commas_and_a_full_stop(read):
    assert read("5a, 5b,5c, 5d, 5h.", "--seed ms:1").moves == read(MOVES, "--seed ms:1").moves


PASTES = {
    "upper": str.upper,
    "lower": str.lower,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "indented": lambda text: re.sub("(?m)^", "    ", text),
    "fence": lambda text: f"Move these, please:\n\n```text\n{text}\n```\n\nThanks!\n",
    "mail": lambda text: "Anna wrote:\n" + re.sub("(?m)^", "> > ", text) + "\n\nWhy?\n",
    "signature": lambda text: f"{text}\n-- \nAnna\n",
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize(
    ("text", "more"),
    [
        (ENDING + "\n".join(COLUMNS), ""),
        (ENDING + rows(COLUMNS), ""),
        (solution(" " * 12, " "), ""),
        (f"-=-=-=-=\n\n{MOVES}\n", "--seed ms:1"),
        ("5c\n5a 5b 5d\n5h", "--seed ms:1"),
        ("\n".join([*deal(1), "", MOVES]), ""),
    ],
    ids=["columns", "rows", "solution", "moves", "moves like cards", "board and moves"],
)
def test_a_paste_reads_as_the_clean_text(convert, paste, text, more):
    clean = convert(text, more)
    assert (clean.status, bool(re.fullmatch(ASSUMED, clean.err))) == (0, True)
    assert convert(PASTES[paste](text), more) == clean


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("Iterations count exceeded.\nTotal number of states checked is 10.", 3, "its limit of"),
        ("> -=-=-=-=\n> 5a 5x", 2, ":2:6: '5x' is not one of"),
        ("```\n5a\n```\n5b 5x", 2, "'5x' is not one of"),
        ("{\\rtf1\\ansi KD QD}", 2, "this is Rich Text"),
        ("Talon: TC TS\n5C", 2, "this board has a talon"),
        (SHORT + "KD QX", 2, ":3:4: 'QX' is not a card"),
        ("Found: H-X", 2, "'H-X' is not a foundation"),
        (NUMBERS + "KD\nKS KH", 2, "do not make eight columns"),
    ],
)
def test_what_is_refused(convert, text, status, words):
    ran = convert(text, "--seed ms:1")
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err


def test_a_board_in_a_named_encoding(read):
    text = (SHORT + ": Кб Дб Кп Кч").encode("koi8-r")
    assert tableau(read(text, "--encoding koi8-r"))[0] == "KD QD KS KH"
