"""Tries a user's game under each option, and refuses any key that never made a difference."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations, islice
from typing import Any

from ...translation import _
from ..game import Game, Rules
from ..options import Options
from .keys import TOP
from .sections import KeyFault, Path

_MOST_PAIRS = 200


def check_all_is_used(
    game: Game, noted: set[Path], rules_of: Callable[[Game, Options], tuple[Rules, set[Path]]]
) -> None:
    """Other mixes of options are checked when they are chosen."""
    usual, used = rules_of(game, {})
    used |= noted
    for options in _choices(game):
        used |= rules_of(game, options)[1]
    # A key may count only under two options at once.
    for one, other in islice(combinations(_choices(game), 2), _MOST_PAIRS):
        if not any(_unused(game, used)):
            break
        with suppress(KeyFault):
            used |= rules_of(game, {**one, **other})[1]
    for fault in _unused(game, used):
        raise fault
    if game.data.get("deal-numbers") and not usual.deal_numbers:
        reason = _("numbered deals are of one whole pack; delete this key")
        raise KeyFault(("deal-numbers",), reason)


def _unused(game: Game, used: set[Path]) -> Iterator[KeyFault]:
    for name, reason in (
        ("restrictions", _("the game has no such move, so there is nothing to restrict")),
        ("moves", _("these moves are allowed already, so this adds nothing")),
        ("refusals", _("these moves are all allowed; a restriction can forbid some")),
    ):
        for place in range(len(_entries(game.data.get(name)))):
            if (name, place) not in used:
                yield KeyFault((name, place), reason)
    for option in game.options:
        if (tuple(option.sets.split(".")) if option.sets else ("options", option.name)) not in used:
            yield KeyFault(("options", option.name), _("this option changes nothing"))
    for path in _paths(game.data):
        if path not in used:
            yield KeyFault(path, _("with the file's other keys, this one would have no effect"))


def _choices(game: Game) -> Iterator[Options]:
    """Each word of each option, and each number that an `if` names."""
    named = {
        "".join(entry["if"].lower().split())
        for name, key in TOP.items()
        if key.form == "tables"
        for entry in _entries(game.data.get(name))
        if "if" in entry
    }
    for option in game.options:
        numbers = (number for number in option.numbers if f"{option.name}={number}" in named)
        for value in (*option.words, *numbers):
            if value != option.default:
                yield {option.name: value}


def _entries(given: Any) -> list[dict[str, Any]]:
    return [given] if isinstance(given, dict) else given or []


def _paths(data: Mapping[str, Any]) -> Iterator[Path]:
    for name, value in data.items():
        form = TOP[name].form
        if form == "table":
            yield from ((name, key) for key in value)
        elif form == "tables":
            yield from ((name, at, key) for at, each in enumerate(_entries(value)) for key in each)
        elif form == "named tables":
            yield from ((name, own, key) for own, each in value.items() for key in each)
        else:
            yield (name,)
