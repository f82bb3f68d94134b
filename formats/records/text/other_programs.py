"""Recognises what other programs write, so that a refusal can say what it is and what to do."""

from __future__ import annotations

import re

from ....engine.translation import _
from ...notation.cards import CARD_SHAPE

# Left uncompiled, as most runs need none of them.
_PLACE = "[1-8a-d]"
_STANDARD = f"(?i)({_PLACE})(?!\\1)(?:{_PLACE}|h)(?:v[0-9a-f])?"
_SENTENCE = r"(?i)\bmove (?:a|[0-9]+) cards? from (?:stack|freecell) [0-9]"
_SOLVER_OUTPUT = r"(?m)^(?:-=-=-=-=|I could not solve this game|Move (?:a|[0-9]+) card)"
_FREECELL_LABEL = r"(?im)^[^\w\n]*+(?:found(?:s|ations?)?|decks?|freecells?|fc) *:(?! *\w+$)"
_CARD_LINE = rf"(?im)^[ \t:>]*+(?:<?(?:{CARD_SHAPE}|1[cdhs])>?[ \t,;]*+)++$"
_OUR_DEAL = r"(?im)^[^\w\n]*+(?:seed|pack|сид|колода|stock|[a-zтф][0-9]*) *:"
_OPENING = 20_000  # characters: enough to tell

# How compressed files begin.
GZIP, BZIP2, XZ = b"\x1f\x8b", b"BZh", b"\xfd7zXZ"


def is_pysolfc_save(data: bytes) -> bool:
    """It begins with that word as a pickle, of any protocol."""
    return bool(re.match(rb"(?s)(?:\x80.{1,12}\x07\0{0,3}|[UX]\x07\0{0,3}|S'|V)PySolFC", data))


def other_bytes(opening: bytes) -> str | None:
    """If a file that begins so is not text, but something that `convert` reads, what it is."""
    if is_pysolfc_save(opening):
        return _("this is a game saved by PySolFC, not a record; patience convert makes one of it")
    if opening.startswith((GZIP, XZ)) or re.match(BZIP2 + rb"[1-9]1AY&SY", opening):
        return _(
            "this file is compressed; unpack it, or if it is another program's saved game, give "
            "it to patience convert"
        )
    return None


def holds_foreign_moves(text: str, *, expected: bool = False) -> bool:
    """FreeCell's standard notation, or Freecell Solver's sentences.

    `12 25 26` may be a date, so it takes a longer row of mere digits, unless moves are expected.
    """
    if re.search(_SENTENCE, text):
        return True
    row: list[str] = []
    text = re.sub(r"(?<![\w(])[0-9]++[.)](?=.)", "", text[:_OPENING])  # the moves' numbers
    text = re.sub(r"\b(\w)[->](\w)\b", r"\1\2", text)
    for word in [*re.findall(r"\w+", text), ""]:
        if re.fullmatch(_STANDARD, word):
            row.append(word)
            continue
        mixed = any(each[0].isdigit() != each[1].isdigit() for each in row)
        if len(row) >= ((1 if mixed else 2) if expected else (3 if mixed else 8)):
            # From one pile alone, as `7a, 7b, 7c`, they are more likely classes or rooms.
            is_varied = expected or len({each[0] for each in row}) > 1
            if is_varied and any(each[0].isdigit() or each[1].isdigit() for each in row):
                return True
        row = []
    return False


def other_file(text: str) -> str | None:
    """If this opens a file of which no part is a record, what it is."""
    opening = text[:_OPENING].lstrip()
    if opening.startswith("{\\rtf"):
        return _(
            "this is Rich Text (RTF), not plain text; save it as plain text (.txt), or in "
            "TextEdit choose Format > Make Plain Text"
        )
    if re.search(r"(?m)^name *=", opening) and not re.search(r"(?im)^(?:game|игра) *:", opening):
        return _(
            "this is a rule file, not a record; give it where a game is named, as in patience deal "
            "FILE.toml"
        )
    if opening.startswith("<") and re.search("<kpat-game|<!DOCTYPE kpat>", opening):
        return _("this is a game saved by KPat, not a record; patience convert makes one of it")
    return None


def other_board(text: str) -> str | None:
    """If this text, which gave no deal, is another program's board or solution, what it is."""
    opening = text[:_OPENING]
    if re.search(_OUR_DEAL, opening):
        return None
    if re.search(_SOLVER_OUTPUT, opening):
        return _(
            "this is Freecell Solver's output, not a record; patience convert --from fc-solve "
            "makes one of it"
        )
    columns = len(re.findall(_CARD_LINE, opening))
    if columns and (
        re.search(r"(?im)^[^\w\n]*+talon *:", opening) or re.search(r"<\w\w+>", opening)
    ):
        return _(
            "this is a board as PySolFC exports it, not a record; patience convert --from pysolfc "
            "makes one of it"
        )
    if columns > 3 or (columns and re.search(_FREECELL_LABEL, opening)):
        return _(
            "this is a board as Freecell Solver reads it, not a record; patience convert --from "
            "fc-solve makes one of it"
        )
    return standard_notation_advice() if holds_foreign_moves(opening) else None


def standard_notation_advice() -> str:
    return _(
        "these are moves in FreeCell's standard notation; patience convert --from standard "
        "--seed ms:N makes a record of them"
    )
