"""JSON: one object a line. Keys and words here never change with the language."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Protocol

from ..engine.language import _
from ..engine.position import Position
from ..engine.referee import status
from ..engine.rules import Game
from .checking import Played
from .faults import RecordError

Report = Mapping[str, object]

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# JSON lets these through, but a terminal obeys some, and some readers break lines at others.
_UNSAFE = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def json_line(report: Report) -> str:
    line = _encode(report)
    if not line.isascii() or "\x7f" in line:
        line = re.sub(_UNSAFE, lambda match: f"\\u{ord(match[0]):04x}", line)
    return line + "\n"


def deal_report(position: Position, seed: str | None) -> Report:
    variant = position.variant
    return {"game": variant.game.name, "seed": seed, "rules": variant.options.copy()}


def position_report(position: Position, seed: str | None, moves: int = 0) -> Report:
    return {
        **deal_report(position, seed),
        "piles": position.piles,
        "face_down": position.face_down(),
        "redeals_left": position.redeals_left,
        "moves": moves,
        "status": status(position),
    }


def fault_report(fault: RecordError) -> Report:
    return {
        name: getattr(fault, name) for name in ("kind", "move", "line", "column", "text", "reason")
    }


def verdict_report(source: str, played: Played) -> Report:
    sheet = played.sheet
    return {
        "source": source,
        "record": sheet.number or None,
        "game": sheet.variant.game.name if sheet.variant else None,
        "seed": sheet.seed,
        "rules": dict(sheet.start.variant.options) if sheet.start else None,
        "tags": sheet.tags,
        "result": sheet.result,
        "ok": played.fault is None,
        "moves": len(played.moves),
        "status": status(played.position) if played.position else None,
        "error": fault_report(played.fault) if played.fault else None,
    }


def game_report(game: Game) -> Report:
    options = {
        option.name: {
            "default": option.default,
            "values": list(option.words),
            "range": [option.numbers[0], option.numbers[-1]] if option.numbers else None,
            "about": _(option.about),
        }
        for option in game.options
    }
    return {
        "game": game.name,
        "title": _(game.title),
        "russian": game.russian,
        "summary": _(game.summary),
        "options": options,
    }


class Effort(Protocol):
    @property
    def positions(self) -> int: ...

    @property
    def seconds(self) -> float: ...

    @property
    def backend(self) -> str: ...


def search_report(played: Played, found: Report, effort: Effort) -> Report:
    """What a search found, between the deal that it searched and what it cost."""
    assert played.position
    return {
        **deal_report(played.position, played.sheet.seed),
        **found,
        "positions": effort.positions,
        "seconds": round(effort.seconds, 6),
        "backend": effort.backend,
        "sees_every_card": True,
    }
