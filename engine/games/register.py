"""The register of games. Each is the `GAME` of the module that bears its name."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from importlib import import_module

from ..errors import RulesError
from ..rules.game import Game
from ..translation import _, closest, did_you_mean, quote

GAMES = (
    "backbone",
    "betrothed",
    "mill",
    "egyptian-pyramid",
    "macedonian-phalanx",
    "crescent",
    "picture-gallery",
    "first-and-last",
    "freecell",
    "klondike",
    "forty-thieves",
)


@cache
def _load(name: str) -> Game:
    game: Game = import_module(f".{name.replace('-', '_')}", __package__).GAME
    return game


def all_games() -> list[Game]:
    return [_load(name) for name in GAMES]


def _bare(name: str) -> str:
    name = unicodedata.normalize("NFC", name).lower().replace("ё", "е")
    return re.sub(r"[\s_\-‐‑–—\"«»“”]+", "", name)


def find_game(name: str) -> Game:
    """By its English or Russian name, in any case, with any dashes, spaces or underscores."""
    if name in GAMES:
        return _load(name)
    names = {_bare(each): each for each in GAMES}
    if _bare(name) not in names:
        names |= {_bare(game.russian): game.name for game in all_games()}
    if found := names.get(_bare(name)):
        return _load(found)
    parts = [each for each in GAMES if _bare(name) in each.split("-")]
    guess = parts[0] if parts else names.get(closest(_bare(name), names) or "")
    hint = did_you_mean(guess, GAMES) if guess else _("; the games are {games}")
    raise RulesError(
        _("there is no game {name}").format(name=quote(name)) + hint.format(games=", ".join(GAMES))
    )
