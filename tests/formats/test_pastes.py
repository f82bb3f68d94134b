"""A record pasted from e-mail, Markdown, Word or a spreadsheet reads as the clean one does."""

import csv
import io

import pytest

import reader_laws
from support import sheet_of, sheets_of

TAGS = [("game", "mill"), ("seed", "42"), ("rules", "redeals=5, redeal-when=any")]
TAGS.append(("player", 'Anna "the Quick", Jr.'))
MOVES = ["2H-f", "5D-6D", "JH@t2-t12", "redeal"]
HEAD = "".join(f"{name}: {value}\n" for name, value in TAGS)
BODY = "".join(f"{move}\n" for move in MOVES)
TEXT = f"{HEAD}\n{BODY}result: unfinished\n"


def each_line(mark, text=TEXT):
    return "".join(f"{mark}{line}\n" for line in text.splitlines())


def with_body(body):
    return TEXT.replace(BODY, body)


def sheet(tags, heads=(), **dialect):
    rows = [*tags, *heads, *enumerate(MOVES, 1), (5,), ("result: unfinished",)]
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([*row, "", ""][:3] for row in rows)
    return text.getvalue()


ONE_CELL = [(f"{name}: {value}",) for name, value in TAGS]
PASTES = {
    **{f"bullet {mark!r}": with_body(each_line(mark, BODY)) for mark in ("* ", "- ", "•", "o\t")},
    "bullets on every line": each_line(" - "),
    "full stop": with_body(" ".join(MOVES) + ".\n"),
    "full stop after a pile": TEXT.replace("t12\n", "t12.\n"),
    "sentences": with_body("1. 2H-f. 2. 5D-6D. 3. JH@t2-t12. 4. redeal. # there.\n"),
    "full stops after tags": TEXT.replace("mill", "mill.").replace("shed", "shed."),
    "fence": f"```\n{TEXT}```\n",
    "fence in a message": f"A fair draw?\n\n~~~text\n{TEXT}~~~\n\nDraw 3, I say\nNote: hard\n",
    "fenced moves": with_body(f"```\n{BODY}```\n"),
    "backticks": with_body("".join(f"`{move}` " for move in MOVES) + "\n"),
    "quoted": "On Monday, Anna wrote:\n" + each_line("> "),
    "quoted twice": each_line(">> "),
    "quoted, with a reply": each_line("> ", HEAD + "2H-f") + "\n" + TEXT.partition("2H-f\n")[2],
    "signature": TEXT + "\n-- \nAnna\nTel: 555, 12\nThe luck of the draw\n",
    "quoted signature": each_line("> ", TEXT + "--\nAnna\nTel: 555"),
    "all at once": each_line("> ", f"```\n{with_body(each_line('* ', BODY))}```\n-- \nAnna"),
    "numbers and tabs": with_body("".join(f"{n}\t{m}\n" for n, m in enumerate(MOVES, 1))),
    "numbers in one line": with_body("1 2H-f 2 5D-6D 3 JH@t2-t12 4 redeal\n"),
    "csv": sheet(ONE_CELL),
    "csv, all quoted": sheet(ONE_CELL, quoting=csv.QUOTE_ALL),
    "csv, names apart": sheet(TAGS, [("No.", "Move")], delimiter=";"),
    "tsv, names apart": sheet([(f"{name}:", value) for name, value in TAGS], delimiter="\t"),
    "soft line breaks": TEXT.replace("\n", "\x0b"),
    "line separators": TEXT.replace("\n", "\u2028"),
    **{f"hyphen {mark!r}": with_body(BODY.replace("-", mark)) for mark in "\x1e\xad\uf0e0"},
    "soft hyphen in a word": with_body(BODY.replace("redeal", "re\xaddeal")),
}


def meaning(played):
    assert (played.fault, played.sheet.warnings) == (None, [])
    sheet = played.sheet
    return sheet.seed, sheet.start.variant, sheet.tags, played.moves, sheet.result


@pytest.mark.parametrize("name", PASTES)
def test_each_paste_alone_and_among_others(name):
    clean = meaning(sheet_of(TEXT))
    assert meaning(sheet_of(PASTES[name])) == clean
    records = sheets_of("\n\n".join([PASTES[name], PASTES[name], TEXT]))
    assert [meaning(played) for played in records] == [clean] * 3
    assert [played.sheet.number for played in records] == [1, 2, 3]
    reader_laws.check(PASTES[name].encode())


def test_a_bare_log_too():
    played = sheet_of("```\n1\t2H-f\n2\t5D-6D.\n```\nThanks", game="mill", seed="42")
    assert (played.fault, len(played.moves)) == (None, 2)


def test_a_signature_is_kept_as_comments():
    comments = sheet_of(PASTES["signature"]).sheet.comments
    assert [line for each in comments for line in each.lines()][:2] == ["# --", "# Anna"]


@pytest.mark.parametrize(
    "tail", ["-- \nAnna\nt1-t2\n", "-- \nrules: reach=any\n", "```\nWhy is t1-t2 illegal, then?\n"]
)
def test_a_move_that_would_not_be_played_is_refused(tail):
    assert sheet_of(HEAD + "2H-f\n" + tail).fault.line == 5 + tail.count("\n")
    played = sheet_of(HEAD + "2H-f\n" + tail, as_written=True)
    assert (played.fault, len(played.moves)) == (None, 1)


@pytest.mark.parametrize("second", ["* game: mill\n* seed: 2\n", '"game","mill"\n"seed","2"\n'])
def test_a_signature_ends_at_a_pasted_record_too(second):
    assert [p.sheet.seed for p in sheets_of(f"{HEAD}-- \nAnna\n{second}")] == ["42", "2"]


def test_moves_added_after_the_fence_are_played():
    assert len(sheet_of(f"```\n{HEAD}2H-f\n```\n5D-6D\n").moves) == 2


def test_an_error_keeps_its_place():
    fault = sheet_of("> game: mill\n> seed: 42\n> * 2H-f\n> * t1-t2.\n").fault
    assert (fault.kind, fault.line, fault.column, fault.text) == ("illegal", 4, 5, "t1-t2")


@pytest.mark.parametrize(
    "moves",
    [
        "3 draw",
        "draw 3",
        "1\tdraw\t3",
        "1 draw\n3 draw",
        "1 draw 2 C-f",
        "* draw\n* t3-t12. draw",
        "- what",
    ],
)
def test_what_could_be_misread_is_still_refused(moves):
    assert sheet_of(f"game: backbone\nseed: 42\n{moves}").sheet.fault.kind == "syntax"


def test_a_record_that_reads_as_it_stands_is_not_touched():
    played = sheet_of("> quoted title\n```\ngame: mill\nseed: a, b,\nnote: * this.\n")
    assert (played.sheet.seed, played.sheet.tags) == ("a, b,", {"note": "* this."})
    assert sheet_of("game: mill\nseed: a－b,\n* redeal*1").sheet.seed == "a－b,"


ROWS = "AH AS 4H AC 2D 6S TS JS\n3D 3H QS QC 8S 7H AD KS\n" * 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ROWS, "patience convert"),
        ("game: freecell\n" + ROWS, "patience convert"),
        ("Founds: H-T C-7 D-A S-J\nFC: 3D 7D - -\nKH QC JD\n", "patience convert"),
        ("Foundations: H-0 C-0 D-0 S-0\nFreecells:\n: KH QC JD\n", "patience convert"),
        ("-=-=-=-=-=-=-=\n\nMove a card from stack 3 to freecell 0\n", "Solver's output"),
        ("Talon: TC TS AD\n5C\n<7H> 9H\n", "PySolFC"),
        ("3a 32 7b 3c 37\n", "standard notation"),
        ("game: freecell\nseed: ms:1\n3a 32 7b 3c 37\n", "standard notation"),
        ("{\\rtf1\\ansi\n\\f0 game: mill\\\nseed: 42\\\ngame: mill\\\nseed: 1}", "Rich Text"),
        ('<?xml version="1.0"?>\n<kpat-game game-type="freecell">\n', "KPat"),
    ],
)
def test_another_programs_file_is_named(text, words):
    fault = sheet_of(text).fault
    assert fault.kind == "syntax"
    assert words in fault.reason
