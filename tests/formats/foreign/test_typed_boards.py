"""A FreeCell position, however it is typed, is read as itself or refused, with no `--from`."""

import random
import re
from itertools import zip_longest

import pytest

from patience.engine import Board
from patience.engine.referee import make
from patience.engine.referee.variant import variant_of
from patience.formats.errors import RecordError
from patience.formats.foreign.fc_solve.board import write_board
from patience.formats.foreign.importing import Asked, imported
from support import FIXTURES, sheet_of

NUMBERS = "12345678"


def lines(each):
    return "".join(line + "\n" for line in each)


def aligned(columns, width=3, gap=""):
    rows = zip_longest(*columns, fillvalue=gap)
    return lines("".join(card.ljust(width) for card in row).rstrip() for row in rows)


def parted(columns, between, gap=""):
    return lines(map(between.join, zip_longest(*columns, fillvalue=gap)))


def headed(columns):
    return [[number, *column] for number, column in zip(NUMBERS, columns, strict=True)]


def trimmed(text):
    return re.sub("(?m)[- \t]+$", "", text)


HEADING = " ".join(NUMBERS) + "\n"
# These are the ways that messages advise, and those that leave as little doubt.
ALWAYS_READ = {
    "colons": lambda columns: lines(" ".join([":", *column]) for column in columns),
    "heading and dashes": lambda columns: HEADING + parted(columns, " ", "-"),
    "heading and inner dashes": lambda columns: HEADING + trimmed(parted(columns, " ", "-")),
    "heading and aligned dashes": lambda columns: HEADING + aligned(columns, 3, "-"),
    "heading and wide dashes": lambda columns: HEADING + aligned(columns, 6, "--"),
    "aligned heading and dashes": lambda columns: aligned(headed(columns), 3, "-"),
    "aligned heading": lambda columns: aligned(headed(columns)),
    "wide heading": lambda columns: aligned(headed(columns), 6),
    "heading over the suits": lambda columns: " " + aligned(headed(columns), 4),
    "spreadsheet with a heading": lambda columns: parted(headed(columns), "\t"),
    "spreadsheet with a margin": lambda columns: trimmed(parted([[], *headed(columns)], "\t")),
    "table": lambda columns: parted([[], *headed(columns), []], "|", " "),
}
MAY_BE_REFUSED = {
    "columns": lambda columns: lines(map(" ".join, columns)),
    "columns with commas": lambda columns: lines(map(", ".join, columns)),
    "double-spaced columns": lambda columns: lines(" ".join(each) + "\n" for each in columns),
    "rows": aligned,
    "wide rows": lambda columns: aligned(columns, 5),
    "rows below a narrow heading": lambda columns: HEADING + aligned(columns),
    "rows without their gaps": lambda columns: re.sub("(?m)^ +| +(?= )", "", aligned(columns)),
    "dashes": lambda columns: parted(columns, " ", "-"),
    "aligned dashes": lambda columns: aligned(columns, 3, "-"),
    "spreadsheet": lambda columns: parted(columns, "\t"),
    "trimmed spreadsheet": lambda columns: trimmed(parted(columns, "\t")),
    "commas": lambda columns: parted(columns, ","),
}
FORMS = ALWAYS_READ | MAY_BE_REFUSED


def typed(position, form, chance):
    """The position in this form, with either program's labels, and perhaps blank lines below."""
    labels = lines(write_board(position).splitlines()[:2])
    if chance.random() < 0.3:
        labels = labels.replace("Foundations", "Founds").replace("Freecells", "FC")
    columns = position.row(position.variant.tableau)
    return labels + FORMS[form](columns) + chance.choice(["", "", "\n", "\n\n"])


@pytest.fixture(scope="module")
def positions():
    """Each position of a won game, as played and with its columns shuffled."""
    chance, found = random.Random(1), []
    game = sheet_of((FIXTURES / "won/freecell.txt").read_text())
    position = game.sheet.start.copy()
    for move in game.moves:
        make(position, move)
        shuffled, names = position.copy(), position.variant.tableau
        shuffled.piles.update(zip(names, chance.sample(shuffled.row(names), 8), strict=True))
        found += [position.copy(), shuffled]
    return found


@pytest.mark.parametrize("form", FORMS)
def test_a_typed_position_is_read_as_itself_or_refused(form, positions):
    chance = random.Random(form)
    for position in [*chance.sample(positions[:-24], 30), *positions[-24:]]:
        text = typed(position, form, chance)
        asked = Asked(game=chance.choice([None, None, position.variant.game]))
        (found,) = imported([text.encode()], asked)
        if isinstance(found, RecordError):
            assert form in MAY_BE_REFUSED, f"{text}{found}"
        else:
            assert found.start.variant == position.variant, text
            assert found.start.piles == position.piles, text


DEEP = "Foundations: C-4 D-6 H-6 S-7\nFreecells: JH 9H - -\n"
DEEP_COLUMNS = [
    "QD JC TD",
    "KC JS 8C KS TC 7H TH 9S 8D",
    "",
    "",
    "KH QS",
    "KD QC JD TS 9D 8S 7D 6C",
]
DEEP_COLUMNS = [column.split() for column in [*DEEP_COLUMNS, "5C 9C QH 8H 7C", ""]]


def tableau(ran):
    position = sheet_of(ran.out).position
    return position.variant.game.name, position.row(position.variant.tableau)


@pytest.mark.parametrize("flags", ["", "--game freecell"])
def test_more_than_eight_rows_are_not_seahaven_towers(flags, cli):
    ran = cli(f"convert {flags}", stdin=DEEP + aligned(DEEP_COLUMNS))
    assert tableau(ran) == ("freecell", DEEP_COLUMNS)


def test_blank_lines_alone_do_not_make_ten_columns(cli):
    columns = [Board("freecell", "ms:1").piles[f"t{number}"] for number in NUMBERS]
    text = "FC: - - - -\n" + FORMS["columns"](columns) + "\n\n"
    assert "add --game seahaven-towers or --game freecell" in cli("convert", stdin=text).err
    assert tableau(cli("convert --game freecell", stdin=text)) == ("freecell", columns)


@pytest.mark.parametrize("form", ["columns", "colons"])
def test_a_board_without_its_empty_cells_is_not_beleaguered_castle(form, cli):
    columns = [[], [], [], ["KS"], [], ["KH", "QS"], [], []]
    text = "Founds: C-K D-K H-Q S-J\n" + FORMS[form](columns)
    assert "add --game beleaguered-castle or --game freecell" in cli("convert", stdin=text).err


@pytest.mark.parametrize("form", ["columns", "colons"])
def test_a_new_deal_of_seahaven_towers_is_told_by_its_shape(form, cli):
    cells, *columns = cli("convert seahaven-towers --seed 1 --to fc-solve").out.splitlines()[1:]
    columns = [column.split()[1:] for column in columns]
    ran = cli("convert", stdin=f"{cells}\n{FORMS[form](columns)}")
    assert tableau(ran) == ("seahaven-towers", columns)


def test_a_short_ending_stands_under_its_numbers_or_is_refused(cli):
    labels = "Foundations: C-K D-K H-Q S-J\nFreecells: - - - -\n"
    columns = [[], [], [], ["KS"], [], ["KH", "QS"], [], []]
    assert tableau(cli("convert", stdin=labels + aligned(headed(columns)))) == ("freecell", columns)
    ran = cli("convert", stdin=labels + HEADING + aligned(columns))
    assert (ran.status, "put a dash in each gap" in ran.err) == (2, True)


@pytest.mark.parametrize("cells", range(9))
def test_a_written_board_reads_back_with_its_cells(cells, cli):
    for used in [(), range(cells)[-1:], range(cells)[:1], range(cells)]:
        moves = "".join(f"t{8 - cell}-c{cell + 1}\n" for cell in used)
        record = f"game: freecell\nseed: ms:1\nrules: cells={cells}\n{moves}"
        board = cli("convert --to fc-solve", stdin=record).out
        position = sheet_of(cli("convert", stdin=board).out).position
        assert position.variant == variant_of("freecell", {"cells": cells})
        assert position.piles == sheet_of(record).position.piles


@pytest.mark.parametrize(("cells", "count"), [("- - KS", 3), ("- KS", 2), ("KS", 4)])
@pytest.mark.parametrize("columns", ["", ":\n" * 8])
def test_a_last_card_in_a_cell(cells, count, columns, cli):
    ran = cli("convert", stdin=f"Foundations: H-K C-K D-K S-Q\nFreecells: {cells}\n{columns}")
    position = sheet_of(ran.out).position
    assert len(position.variant.cells) == count
    assert position.piles[f"c{len(cells.split())}"] == ["KS"]
