"""Recognises what other programs write, so that a refusal can say what it is and what to do."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from ....engine.translation import _
from ...notation.cards import CARD_SHAPE, HYPHENS

# These patterns are left uncompiled, as most runs need none of them.
_PLACE = "[1-8a-d]"
_STANDARD = f"(?i)({_PLACE})(?!\\1)(?:{_PLACE}|h)(?:v[0-9a-f])?"
_SENTENCE = r"(?i)\bmove (?:a|[0-9]+) cards? from (?:stack|freecell) [0-9]"
# MinimalKlondike writes two letters for a move between two piles, and @ for a draw.
_LETTERED = r"(?:[AF-L][B-L]|[B-E][F-L])(?<!FF|GG|HH|II|JJ|KK|LL)"
_MINIMAL_KLONDIKE = f"{_LETTERED}|(?=.*@)(?:@|{_LETTERED})++"
_KLONDIKE_SOLVER = r"DR[0-9]{1,2}|NEW|F[1-7]|[W1-7][1-7CDSH](?:-[0-9]{1,2})?|[CDSH][1-7]"
_PILE_NUMBER = r"(?:10|[0-9])\b"
_COUNTED = rf"(?i)\bmove {_PILE_NUMBER},? {_PILE_NUMBER},? (?:1[0-3]|[1-9])\b(?![-.:/]\w)"
_FROM_AND_TO = (
    rf"(?i)\bmove (?:\w+ cards? )?from (?:(?:column|pile|tableau) )?{_PILE_NUMBER} to "
    rf"(?:(?:column|pile|tableau) )?{_PILE_NUMBER}(?! *+(?:[ap]\.?m|o'clock)|[:.][0-9])"
)
_ARROWS = rf"(?:\b{_PILE_NUMBER} ?(?:->|→) ?{_PILE_NUMBER}[\s,;]*+){{COUNT}}"
_PAIR_REMOVED = rf"(?i)\bremove {CARD_SHAPE}(?: and|,) {CARD_SHAPE}(?!\w)"
_SOLVER_OUTPUT = r"(?m)^(?:-=-=-=-=|I could not solve this game|Move (?:a|[0-9]+) card)"
_FREECELL_LABEL = (
    r"(?im)^[^\w\n]*+(?:found(?:s|ations?)?|decks?|freecells?|fc) *:(?! *\w{3,}$| *[0-9]+$)"
)
_NO_CARD = rf'[ \t,;|"*._{HYPHENS[1:]}-]*+'  # what parts cards, or marks a place without one
_CARD_LINE = rf"(?im)^[ \t:>]*+{_NO_CARD}(?:<?(?:{CARD_SHAPE}|1[cdhs])>?(?!-){_NO_CARD})++$"
_LABELLED_CARD = rf"{_FREECELL_LABEL}(?:.*\b[cdhs]-\w|(?<!deck:).*\b{CARD_SHAPE})(?!\w)"
_DIGIT_DECK = r"(?<![0-9])(?:(?:0[1-9]|1[0-3])[1-4][ ,]*+){40}"
_SOLVITAIRE = r'"(?:tableau piles|sequences|accordion)"\s*:'
_PYSOLFC_MARK = r"(?im)^[^\w\n]*+talon *:|<\w\w+>"
_OUR_DEAL = r"(?im)^[^\w\n]*+(?:seed|pack|сид|колода|stock|[a-zтф][0-9]*) *:"
_FEWEST_DEALT = 28  # cards, as in a pyramid without its stock
_OPENING = 20_000  # So many characters are enough to tell what a text is.

# How compressed files begin.
GZIP, BZIP2, XZ = b"\x1f\x8b", b"BZh", b"\xfd7zXZ"


def is_pysolfc_save(data: bytes) -> bool:
    """Whether the data begins with the name PySolFC as a pickle, of any protocol."""
    return bool(re.match(rb"(?s)(?:\x80.{1,12}\x07\0{0,3}|[UX]\x07\0{0,3}|S'|V)PySolFC", data))


def other_bytes(opening: bytes) -> str | None:
    """Say what a file that begins so is, if it is not text but something that `convert` reads."""
    if is_pysolfc_save(opening):
        return _("this is a game saved by PySolFC, not a record; patience convert makes one of it")
    if opening.startswith((GZIP, XZ)) or re.match(BZIP2 + rb"[1-9]1AY&SY", opening):
        return _(
            "this file is compressed; unpack it, or if it is another program's saved game, give "
            "it to patience convert"
        )
    return None


def foreign_moves_advice(text: str, *, expected: bool = False) -> str | None:
    """Say whose moves the text holds and what to write instead, if they are another program's."""
    text = text[:_OPENING]
    if advice := unread_moves_advice(text, expected=expected):
        return advice
    return standard_notation_advice() if holds_freecell_moves(text, expected=expected) else None


def holds_lettered_moves(text: str, *, expected: bool = False) -> bool:
    """Whether the text holds MinimalKlondike's moves."""
    return any(_is_minimal_klondike(row, expected) for row in _rows_of(_MINIMAL_KLONDIKE, text))


def unread_moves_advice(text: str, *, expected: bool = False) -> str | None:
    """Say what to do instead, if the text holds the moves of a solver that is not FreeCell's."""
    if holds_lettered_moves(text, expected=expected):
        return _(
            "these are MinimalKlondike's moves; patience convert --from minimal-klondike reads "
            "them below its deck, or with --seed"
        )
    if re.search(_COUNTED, text):
        return _(
            "these are a Spider solver's moves; patience convert reads them on lines of their "
            "own, below the tags that give the deal"
        )
    if (
        re.search(_FROM_AND_TO, text)
        or re.search(_PAIR_REMOVED, text)
        or re.search(_ARROWS.replace("COUNT", "1" if expected else "3"), text)
        or any(_is_klondike_solver(row, expected) for row in _rows_of(_KLONDIKE_SOLVER, text))
    ):
        return _(
            "these are another solver's moves, which cannot be read; write each as its card and "
            "its two piles, such as 9S@t3-t6, and a deal from the stock as draw"
        )
    return None


def _rows_of(move: str, text: str) -> Iterator[list[str]]:
    """Yield each unbroken row of words that match the pattern `move`."""
    words = re.findall(r"[^\s,;]+", text)
    rows = groupby(words, lambda word: bool(re.fullmatch(move, word.removesuffix("."))))
    return (list(row) for are_moves, row in rows if are_moves)


def _is_minimal_klondike(row: list[str], expected: bool) -> bool:
    """Whether these are MinimalKlondike's moves.

    Initials, handles such as `@AB` and cards such as `JD` look the same, so one is too few.
    """
    if all(re.fullmatch(f"(?i){CARD_SHAPE}|@", word) for word in row):
        return False
    has_draw = any(re.search("@[@A-L]", word) for word in row)
    are_handles = all(re.fullmatch("@[A-L]{2}", word) for word in row)
    letters = len("".join(row).replace("@", ""))
    return expected or letters >= (4 if has_draw and not are_handles else 10)


def _is_klondike_solver(row: list[str], expected: bool) -> bool:
    """Whether these are Klondike-Solver's moves, by its draws, `DR2`, and its waste plays, `W5`."""
    return len(row) >= (1 if expected else 4) and any(word[0] == "W" or "R" in word for word in row)


def holds_freecell_moves(text: str, *, expected: bool = False) -> bool:
    """Whether the text holds FreeCell's standard notation, or Freecell Solver's sentences.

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
    """Say what kind of file this text opens, if no part of such a file is a record."""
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
    if is_solvitaires(opening):
        return _(
            "this is a deal in Solvitaire's JSON, not a record; patience convert --from solvitaire "
            "--game GAME makes one of it"
        )
    return None


def is_solvitaires(text: str) -> bool:
    opening = text[:_OPENING].lstrip()
    return opening.startswith("{") and bool(re.search(_SOLVITAIRE, opening))


def other_board(text: str) -> str | None:
    """Say what a text that gave no deal is, if it is another program's board or solution."""
    opening = text[:_OPENING]
    if re.search(_OUR_DEAL, opening):
        return None
    if re.search(_SOLVER_OUTPUT, opening):
        return _(
            "this is Freecell Solver's output, not a record; patience convert --from fc-solve "
            "makes one of it"
        )
    if holds_digit_deck(opening):
        return _(
            "this is a deck as MinimalKlondike writes it, not a record; patience convert --from "
            "minimal-klondike makes one of it"
        )
    if not holds_board(opening):
        return foreign_moves_advice(opening)
    if re.search(_PYSOLFC_MARK, opening) or re.search(_FREECELL_LABEL, opening):
        return _(
            "this is a board of PySolFC's or of a solver's, not a record; patience convert makes "
            "one of it"
        )
    reason = _("these are bare cards, not a record; patience convert reads a FreeCell board")
    return reason + "; " + pack_advice()


def holds_board(text: str) -> bool:
    """Whether lines of cards make up a board or a deal, with none of a record's tags for one."""
    if re.search(_OUR_DEAL, text):
        return False
    if re.search(_LABELLED_CARD, text):
        return True
    lines = re.findall(_CARD_LINE, text)
    is_labelled = re.search(_PYSOLFC_MARK, text) or re.search(_FREECELL_LABEL, text)
    cards = len(re.findall(f"(?i){CARD_SHAPE}", " ".join(lines)))
    return len(lines) > 3 or cards >= _FEWEST_DEALT or bool(lines and is_labelled)


def pack_advice() -> str:
    return _(
        "if the cards are in dealing order, on one line or as a picture of Pyramid or TriPeaks "
        "above its stock, patience convert --game GAME reads them, without a title or labels"
    )


def holds_digit_deck(text: str) -> bool:
    """Whether the text holds a deck as MinimalKlondike writes it, or most of one."""
    unwrapped = re.sub(r"([0-9]{40})[ \t]*+\n[ \t]*+(?=[0-9])", r"\1", text[:_OPENING])
    return bool(re.search(_DIGIT_DECK, unwrapped))


def standard_notation_advice() -> str:
    return _(
        "these are moves in FreeCell's standard notation; patience convert --from standard "
        "--seed ms:N makes a record of them"
    )
