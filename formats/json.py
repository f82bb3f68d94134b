"""JSON: one object a line. Keys and words here never change with the language."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Protocol

from ..engine.referee import status
from ..engine.referee.position import Position
from ..engine.referee.variant import Variant
from ..engine.rules.game import Game
from ..engine.rules.wording import rules_text
from ..engine.translation import in_language
from .errors import RecordError
from .records.checking import Played

Report = Mapping[str, object]

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# JSON lets these through, but a terminal obeys some, and some readers break lines at others.
_UNSAFE = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def _json(value: object) -> str:
    text = _encode(value)
    if not text.isascii() or "\x7f" in text:
        text = re.sub(_UNSAFE, lambda match: f"\\u{ord(match[0]):04x}", text)
    return text


def json_line(report: Report) -> str:
    return _json(report) + "\n"


def position_line(
    position: Position, seed: str | None, moves: int = 0, more: Report | None = None
) -> str:
    """Put together by hand, in a third of the encoder's time: only the seed can need escaping."""
    game, rules = _variant_json(position.variant)
    comma = '", "'
    piles = ", ".join(
        [
            f'"{name}": ["{comma.join(pile)}"]' if pile else f'"{name}": []'
            for name, pile in position.piles.items()
        ]
    )
    hidden = ", ".join([f'"{name}": {count}' for name, count in position.face_down().items()])
    left = "null" if position.redeals_left is None else position.redeals_left
    rest = f", {_json(more)[1:-1]}" if more else ""
    return (
        f'{{"game": {game}, "seed": {_json(seed)}, "rules": {rules}, "piles": {{{piles}}}, '
        f'"face_down": {{{hidden}}}, "redeals_left": {left}, "moves": {moves}, '
        f'"status": "{status(position)}"{rest}}}\n'
    )


@lru_cache(maxsize=64)
def _variant_json(variant: Variant) -> tuple[str, str]:
    return _json(variant.game.name), _json(dict(variant.options))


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
        "warnings": [warning._asdict() for warning in sheet.warnings],
    }


def game_report(game: Game) -> Report:
    options = {
        option.name: {
            "default": option.default,
            "values": list(option.words),
            "range": [option.numbers[0], option.numbers[-1]] if option.numbers else None,
            "about": in_language(option.about),
        }
        for option in game.options
    }
    return {
        "game": game.name,
        "title": in_language(game.title),
        "russian": game.title.ru or None,
        "summary": game.summary and in_language(game.summary),
        "options": options,
    }


def rules_report(variant: Variant) -> Report:
    game = variant.game
    return {
        **game_report(game),
        "piles": list(variant.kinds),
        "text": rules_text(game, variant.rules),
        "reconstructed": game.reconstructed and in_language(game.reconstructed),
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
    variant = played.position.variant
    return {
        "game": variant.game.name,
        "seed": played.sheet.seed,
        "rules": dict(variant.options),
        **found,
        "positions": effort.positions,
        "seconds": round(effort.seconds, 6),
        "backend": effort.backend,
        "sees_every_card": True,
    }
