"""A `.board` file: a position, a line to a pile, that does not name its game."""

from __future__ import annotations

import re
from collections import Counter
from textwrap import dedent
from typing import NamedTuple

from ....engine.cards import ONE_PACK, RANKS, SUITS
from ....engine.dealing.start import sample_deal
from ....engine.errors import DealError
from ....engine.referee.variant import Variant, variant_of
from ....engine.rules.piles import STOCK
from ....engine.translation import _, ngettext, quote
from ...errors import NotationError, RecordError
from ...notation.cards import read_card
from ...records.heading import read_options
from ...records.text.other_programs import pack_advice
from ..asked import Asked
from ..converted import Converted
from ..fc_solve.blanks import blank_line_doubt
from ..fc_solve.games import SEAHAVEN_COLUMNS
from ..fc_solve.lines import SEPARATORS, Line, is_gap
from ..fc_solve.rows import COLUMNS
from ..fit import why_no_play_gives
from ..saves.following import laid_out
from ..saves.saved_game import HOME, Counterpart

_LABEL = re.compile(r"(?i)\s*(?:(?P<talon>talon)|(?P<home>found(?:ation)?s?)|fc|freecells) *:")
_GAP = re.compile(rf"(?m)(?:^|\S )   ++\S|[{SEPARATORS}]")
_LIKE_FREECELL = ("beleaguered-castle", "eight-off", "seahaven-towers")
_MOST_LINES = 200
_GOLF_COLUMNS = 7


class _Board(NamedTuple):
    talon: list[str] | None  # in drawing order
    homes: list[list[str]]  # those written as H-5
    top: str  # the top card of a game's one foundation
    cells: list[list[str]] | None
    columns: list[list[str]]
    face_down: list[int]
    written: int  # how many columns are not blank lines
    is_marked: bool  # a colon begins every column
    has_gaps: bool  # the lines are spaced as a table's rows are


def read_pysolfc_board(text: str, asked: Asked) -> Converted:
    board = _parse(text)
    name, options, _rival = _likely_game(board)
    if (
        not (asked.game or asked.source)
        and name in _LIKE_FREECELL
        and _may_be_freecell(board, name)
    ):
        reason = _("this board could be {game} or freecell; add --game {game} or --game freecell")
        raise RecordError("syntax", reason.format(game=name))
    chosen = asked.game or variant_of(name).game
    options = options if chosen.is_shipped and chosen.name == name else {}
    variant = variant_of(chosen, {**options, **read_options(chosen, asked.rules)})
    if len(board.columns) > len(variant.tableau) and not (board.columns[0] or board.is_marked):
        raise RecordError("syntax", blank_line_doubt())
    piles = _piles(board, variant)
    try:
        start = laid_out(variant, piles, dict(zip(variant.tableau, board.face_down, strict=False)))
    except DealError as error:
        raise _misfit(board, variant, str(error)) from None
    if not (asked.game and board.is_marked) and (cause := why_no_play_gives(start)):
        raise _misfit(board, variant, cause)
    found = Converted(start)
    found.note_assumed_rules(asked)
    if len(variant.foundations) == 1 and (unlisted := len(piles.get(HOME, ())[1:])):
        found.note(
            ngettext(
                "the board leaves out {count} card, which is taken to lie in the foundation",
                "the board leaves out {count} cards, which are taken to lie in the foundation",
                unlisted,
            ).format(count=unlisted)
        )
    return found


def _misfit(board: _Board, variant: Variant, cause: str) -> RecordError:
    reason = _("this board does not fit {game}: {cause}; --game names another")
    reason = reason.format(game=variant.game.name, cause=cause)
    is_bare = not (board.talon or board.homes or board.top or board.cells or any(board.face_down))
    return RecordError("syntax", f"{reason}; {pack_advice()}" if is_bare else reason)


def is_unlike_freecell(text: str, asked: Asked) -> bool:
    """Whether this is such a board, of a game that Freecell Solver's reader would not assume."""
    try:
        board = _parse(text)
    except RecordError:
        return bool(re.search(r"(?im)^talon *:|<\w\w>", text))
    name = _likely_game(board).game
    if name not in _LIKE_FREECELL:
        return name != "freecell"
    if board.has_gaps or (asked.game and asked.game.name == "freecell"):
        return False
    is_exported = bool(re.match(r"\s*(?:Founds|FC):", text))
    return is_exported or (name == "seahaven-towers" and not _may_be_freecell(board, name))


def _may_be_freecell(board: _Board, name: str) -> bool:
    """Whether lines that look like the named game's columns could be FreeCell's rows or columns."""
    if name == "seahaven-towers" and board.written <= COLUMNS:
        return True  # only blank lines make them ten
    depths = [len(cards) for cards in board.columns if cards]
    dealt = sample_deal(variant_of(name))
    is_new = depths == [len(pile) for pile in dealt.row(dealt.variant.tableau)]
    if name == "beleaguered-castle":  # FreeCell's board may leave out its empty cells
        return not is_new
    # No row holds more cards than the row above it.
    return not (board.is_marked or is_new) and depths == sorted(depths, reverse=True)


def _likely_game(board: _Board) -> Counterpart:
    """Guess the game from the board's shape, and give it PySolFC's own rules."""
    back = {"take-back": "yes"}
    if board.top and board.cells is None:
        is_golf = board.talon is not None or len(board.columns) <= _GOLF_COLUMNS
        return Counterpart("golf" if is_golf else "black-hole", {})
    if board.talon is not None:
        return Counterpart("klondike", {"draw": 1})
    if any(board.face_down):
        return Counterpart("yukon", {})
    if board.cells is None and board.homes:
        has_aces = len(board.homes) == len(SUITS)
        return Counterpart("beleaguered-castle", {} if has_aces else {"aces": "in"})
    cells = 4 if board.cells is None else len(board.cells)
    if cells == 8:
        return Counterpart("eight-off", back)
    count = board.written if board.is_marked else len(board.columns)
    if board.cells is not None and (board.written > COLUMNS or count == SEAHAVEN_COLUMNS):
        return Counterpart("seahaven-towers", back)
    return Counterpart("freecell", {**back, "cells": min(cells, 8)})


def _piles(board: _Board, variant: Variant) -> dict[str, list[str]]:
    piles = {STOCK: (board.talon or [])[::-1]}
    for names, letter, row in (
        (variant.tableau, "t", board.columns),
        (variant.cells, "c", board.cells or []),
        ((), HOME, board.homes),
    ):
        for at, cards in enumerate(row):
            piles[names[at] if at < len(names) else f"{letter}{at + 1}"] = cards
    if board.top and len(variant.foundations) > 1:
        piles[HOME] = _up_to(board.top[0], board.top[1])
    elif board.top:  # only that card is written, and it lies on all that are nowhere else
        placed = Counter(card for cards in [*piles.values(), [board.top]] for card in cards)
        taken = [card for step in variant.rules.deal for card in step.taken]
        rest = sorted(Counter(ONE_PACK) - placed, key=lambda card: card not in taken)
        piles[HOME] = [board.top] if board.top in taken else [*rest, board.top]
    return piles


def _parse(text: str) -> _Board:
    lines = [Line(*each) for each in enumerate(text.splitlines()[:_MOST_LINES], 1)]
    if not any(line.words() for line in lines) or text.count("\n") > _MOST_LINES:
        raise RecordError("syntax", _("this is neither a save nor a board of PySolFC's"))
    filled = [line for line in lines if line.words()]
    columns = [line for line in filled if not _LABEL.match(line.text)]
    is_marked = all(line.text.lstrip().startswith(":") for line in columns)
    has_gaps = not is_marked and bool(_GAP.search(dedent("\n".join(n.text for n in columns))))
    board = _Board(None, [], "", None, [], [], len(columns), is_marked, has_gaps)
    for line in lines:
        label = _LABEL.match(line.text)
        if label and not any(board.columns):  # a blank line above a label is no column
            board = board._replace(columns=[], face_down=[])
        words = [word for word in line.words(label.end() if label else 0) if word[0] != ":"]
        if not label:
            board.columns.append([_card(line, word) for word in words])
            hidden = (at for at, word in enumerate(words, 1) if word[0].startswith("<"))
            board.face_down.append(max(hidden, default=0))
        elif label["talon"]:
            board = board._replace(talon=[_card(line, word) for word in words])
        elif label["home"]:
            words = [word for word in words if not is_gap(word[0])]
            if len(words) == 1 and "-" not in words[0][0]:
                board = board._replace(top=_card(line, words[0]))
            else:
                board.homes.extend(filter(None, (_foundation(line, word) for word in words)))
        else:
            cells = [[] if is_gap(word[0]) else [_card(line, word)] for word in words]
            board = board._replace(cells=cells)
    return board


def _card(line: Line, word: re.Match[str]) -> str:
    try:
        return read_card(word[0].strip("<>"))
    except NotationError as error:
        raise line.fault(str(error), word.start() + 1) from None


def _foundation(line: Line, word: re.Match[str]) -> list[str]:
    suit, _dash, rank = word[0].upper().replace("10", "T").partition("-")
    if suit not in tuple(SUITS) or rank not in ("0", *RANKS):
        reason = _("{text} is not a foundation, such as H-5").format(text=quote(word[0]))
        raise line.fault(reason, word.start() + 1)
    return _up_to(rank, suit)


def _up_to(rank: str, suit: str) -> list[str]:
    return [each + suit for each in RANKS[: RANKS.find(rank) + 1]]
