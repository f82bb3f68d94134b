"""Every way that people type and save a record reads as the clean one does."""

import codecs
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from patience.formats.records.checking import play_through
from patience.formats.records.stream import read_sheets
from patience.formats.records.writer import write_record
from support import FIXTURES, random_play, sheet_of

CLEAN = "game: mill\nseed: ёж 42\nrules: redeal-when=any\nplayer: Anna\n"
DEAL = sheet_of(CLEAN)
RUSSIAN = str.maketrans("AKQJCDHS", "ТКДВтбчп")


def cards(change):
    return lambda text: re.sub(r"\b([2-9ATJQK][CDHS])\b", lambda match: change(match[0]), text)


def suits(symbols):
    return cards(lambda card: card[0] + symbols["CDHS".index(card[1])])


def dashes(dash):
    return lambda text: re.sub(r"(?<=\S)-(?=[tf]\d)", dash, text)


TYPINGS = {
    "tens": cards(lambda card: card.replace("T", "10")),
    "symbols": suits("♣♦♥♠"),
    "outlines": suits("♧♢♡♤"),
    "emoji": suits([symbol + "\ufe0f" for symbol in "♣♦♥♠"]),
    "russian cards": cards(lambda card: card.replace("T", "10").translate(RUSSIAN)),
    "en dash": dashes("–"),
    "spaced em dash": dashes(" — "),
    "arrow": dashes(" -> "),
    "real arrow": dashes("→"),
    "angle": dashes(" >"),
    "upper case": lambda text: re.sub(
        r"(?im)^(?!.*(?:seed|сид|player)).*", lambda m: m[0].upper(), text
    ),
    "lower case": lambda text: re.sub(r"(?m)^(?!.*player).*", lambda m: m[0].lower(), text),
    "semicolons": lambda text: text.replace("  ", "; "),
    "commas": lambda text: text.replace("  ", ","),
    "tabs": lambda text: text.replace("  ", "\t").replace(": ", ":\t"),
    "no-break spaces": lambda text: text.replace("  ", "\xa0").replace(": ", "\xa0:\xa0"),
    "zero-width marks": lambda text: text.replace("  ", "\u200b \u200e"),
    "brackets": lambda text: re.sub(r"(\d)\. ", r"\1)", text),
    "tight": lambda text: text.replace(": ", ":").replace(". ", "."),
    "blank lines": lambda text: text.replace("\n", "\n \n\n"),
    "indented": lambda text: text.replace("\n", " \n\t"),
    "title": lambda text: "My best game, 2026-12-25\n\n" + text,
    "russian tags": lambda text: text.replace("game:", "Игра:").replace("seed:", "сид:"),
    "russian name": lambda text: text.replace("mill", "Мельница"),
    "no last newline": str.rstrip,
    "marks at every line": lambda text: text.replace("\n", "\n\ufeff"),
}
SAVINGS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "powershell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
}


def game_text():

    return write_record(DEAL.sheet, list(random_play(DEAL.position.copy(), 3, 40)))


TEXT = game_text()


def meaning(played):
    assert played.fault is None
    sheet = played.sheet
    return sheet.seed, sheet.start.variant, sheet.start.key(), sheet.tags, played.moves


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("typing", TYPINGS)
def test_each_form(typing, saving):
    typed = TYPINGS[typing](TEXT)
    assert typed != TEXT
    assert meaning(sheet_of(SAVINGS[saving](typed))) == meaning(sheet_of(TEXT))


@given(
    st.lists(st.sampled_from(list(TYPINGS)), unique=True),
    st.sampled_from(list(SAVINGS)),
    st.integers(1, 50),
)
def test_forms_together_in_chunks_of_any_size(typings, saving, size):
    text = TEXT
    for name in sorted(typings, key=list(TYPINGS).index):
        text = TYPINGS[name](text)
    data = SAVINGS[saving](f"{text}\n\n{text}")
    sheets = read_sheets(data[at : at + size] for at in range(0, len(data), size))
    assert [meaning(play_through(sheet)) for sheet in sheets] == [meaning(sheet_of(TEXT))] * 2


def test_windows_1251():
    typed = TYPINGS["russian cards"](TEXT).encode("cp1251")
    assert meaning(sheet_of(typed, encoding="cp1251")) == meaning(sheet_of(TEXT))


@pytest.mark.parametrize("saving", SAVINGS)
def test_an_error_has_the_same_place_however_the_file_was_saved(saving):
    fault = sheet_of(SAVINGS[saving]("game: mill\nseed: 42\n\n2♥→f  t1-t2\n")).fault
    assert (fault.line, fault.column, fault.move, fault.text) == (4, 7, 2, "t1-t2")


def test_the_typed_fixtures_are_one_game():
    english, russian = (
        sheet_of(path.read_bytes()) for path in sorted((FIXTURES / "typed").iterdir())
    )
    assert (english.fault, russian.fault) == (None, None)
    assert english.moves == russian.moves
    assert list(map(str, english.moves)) == ["2H@t3-f3", "5D@t12-t8", "JH@t2-t12", "TH@t9-t12"]
