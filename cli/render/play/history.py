"""The names, the order and the JSON lines of the games in a player's history."""

from __future__ import annotations

from datetime import datetime
from itertools import chain

from ....engine import Board
from ....engine.games.register import FAMILIES
from ....engine.translation import in_language
from ....formats import Record
from ....formats.json import json_line, saved_game_report, standing_report
from ....formats.records.own_rules import game_phrase
from ....formats.records.text.russian import shown_result
from ....formats.records.writer import options_text

_LISTED = tuple(chain(*FAMILIES.values()))


def place_in_list(board: Board) -> int:
    """Return the place of the board's game in `patience games`. A user's game comes last."""
    return len(_LISTED) if board.own_rules else _LISTED.index(board.game)


def game_title(board: Board) -> str:
    """Return the game's title, with any options that are not its defaults."""
    variant = board._start.variant
    title = game_phrase(variant) if board.own_rules else in_language(variant.game.title)
    return ", ".join(filter(None, [title, options_text(variant)]))


def ending_text(ending: str) -> str:
    return shown_result(ending)


def saved_game_line(
    source: str, record: Record, ending: str, when: datetime, accuracy: float | None
) -> str:
    return json_line(saved_game_report(source, record._played, ending, when, accuracy))


def standing_line(board: Board, accuracy: float | None, **counts: int) -> str:
    return json_line(standing_report(board._start.variant, accuracy, **counts))
