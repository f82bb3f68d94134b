"""The games that come with Patience, each a file in this folder, and users' own rule files."""

from __future__ import annotations

import os
import re
import unicodedata
from functools import cache, lru_cache

from ..errors import RuleFileError, RulesError
from ..rules.file.reader import read_game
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
    "spider",
    "pyramid",
    "tripeaks",
    "golf",
    "yukon",
    "scorpion",
    "canfield",
    "napoleons-square",
    "alternation",
    "twenty",
    "seahaven-towers",
    "eight-off",
    "beleaguered-castle",
    "black-hole",
    "easthaven",
)


@lru_cache(maxsize=64)
def game_from_source(source: str, is_shipped: bool = False) -> Game:
    return read_game(source, is_shipped=is_shipped)


@cache
def _shipped(name: str) -> Game:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.toml"), encoding="utf-8") as file:
        return game_from_source(file.read(), True)


def all_games() -> list[Game]:
    return [_shipped(name) for name in GAMES]


def is_rule_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def game_from_path(path: str) -> Game:
    from .user_files import read_text

    try:
        return game_from_source(read_text(path))
    except RuleFileError as error:
        raise RuleFileError(error.reason, error.key, error.line, path) from None


def bare_name(name: str) -> str:
    """Equal for two spellings of one name."""
    name = unicodedata.normalize("NFC", name).lower().replace("ё", "е")
    return re.sub(r"[\s_\-‐‑–—\"«»“”]+", "", name)


def find_game(name: str) -> Game:
    """By its rule file's path, or its English or Russian name with any case, dashes or spaces."""
    if name in GAMES:
        return _shipped(name)
    return game_from_path(name) if is_rule_file(name) else _shipped(_spelt_right(name))


@lru_cache(maxsize=256)
def _spelt_right(name: str) -> str:
    bare = bare_name(name)
    names = {bare_name(each): each for each in GAMES}
    if bare not in names:
        names |= {bare_name(game.title.ru): game.name for game in all_games()}
    if found := names.get(bare):
        return found
    reason = _("there is no game {name}").format(name=quote(name))
    if os.path.isfile(path := f"{name}.toml") or is_rule_file(path := name.removesuffix(".txt")):
        hint = _("; a rule file's name ends in .toml, as {path}")
        raise RulesError(reason + hint.format(path=quote(path)))
    parts = [each for each in GAMES if bare in each.split("-")]
    guess = parts[0] if parts else names.get(closest(bare, names) or "")
    hint = did_you_mean(guess, GAMES) if guess else _("; the games are {games}")
    raise RulesError(reason + hint.format(games=", ".join(GAMES)))
