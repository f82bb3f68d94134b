"""The games that come with Patience, each a file in this folder, and users' own rule files."""

from __future__ import annotations

import os
import re
from functools import cache, lru_cache

from ..errors import RuleFileError, RulesError
from ..rules.file.reader import read_game
from ..rules.file.text import composed
from ..rules.game import Game
from ..translation import N_, _, closest, quote

# The games are in the order of their release, which scripts may count on.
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
    "gaps",
    "la-belle-lucie",
    "accordion",
    "aces-up",
    "calculation",
    "napoleons-tomb",
)

# These are in the order in which a person is shown them.
FAMILIES = {
    N_("Russian games"): GAMES[:8],
    N_("Klondike and its kin"): ("klondike", "easthaven", "yukon", "canfield"),
    N_("FreeCell and its kin"): ("freecell", "seahaven-towers", "eight-off", "beleaguered-castle"),
    N_("Spider and its kin"): ("spider", "scorpion"),
    N_("Clearing the table"): ("pyramid", "tripeaks", "golf", "black-hole"),
    N_("Long games of two packs"): ("forty-thieves", "napoleons-square", "alternation", "twenty"),
    N_("Other classics"): GAMES[26:32],
}

# Games that people know by a name of their own.
_UNDER_AN_OPTION = {
    "russiansolitaire": "yukon --rule build=suit",
    "streetsandalleys": "beleaguered-castle --rule aces=in",
    "bakersgame": "freecell --rule build=suit",
}


@lru_cache(maxsize=64)
def game_from_source(source: str, is_shipped: bool = False) -> Game:
    return read_game(source, is_shipped=is_shipped)


@cache
def _shipped(name: str) -> Game:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.toml"), encoding="utf-8") as file:
        return game_from_source(file.read(), True)


def all_games() -> list[Game]:
    return [_shipped(name) for name in GAMES]


def games_by_family() -> dict[str, list[Game]]:
    """Group the shipped games under their families' headings, in the current language."""
    return {_(family): list(map(_shipped, names)) for family, names in FAMILIES.items()}


def is_rule_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def game_from_path(path: str) -> Game:
    from .user_files import read_text

    code_page = ""
    try:
        text, code_page = read_text(path)
        return game_from_source(text)
    except RuleFileError as error:
        words = _("{reason} (the file was read as {encoding})") if code_page else "{reason}"
        reason = words.format(reason=error.reason, encoding=code_page)
        raise RuleFileError(reason, error.key, error.line, path) from None


def _words(name: str) -> list[str]:
    name = composed(name).lower().replace("ё", "е")
    return re.findall(r"[^\s_\-‐‑–—\"«»“”]+", re.sub("['’‘ʼ`´]", "", name))


def bare_name(name: str) -> str:
    """Return a form of the name that is equal for all its spellings."""
    return "".join(_words(name))


def russian_names() -> list[str]:
    """Return the shipped games' Russian names, each as one word that needs no quotes in a shell."""
    return ["-".join(_words(game.title.ru)) for game in all_games()]


def find_game(name: str) -> Game:
    """Find a game by its rule file's path, or by its English or Russian name in any spelling."""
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
    if guess := _UNDER_AN_OPTION.get(bare) or _likely_game(name, names):
        raise RulesError(reason + _("; did you mean {word}?").format(word=guess))
    raise RulesError(reason + _("; `patience games` lists them"))


def _likely_game(name: str, names: dict[str, str]) -> str | None:
    """Guess which game was meant: by one word of its name, a near spelling, or a shared word."""
    words = _words(name)
    owners = {
        word: game.name
        for game in sorted(all_games(), key=lambda game: -len(game.name))  # The shortest name wins.
        for word in _words(f"{game.name} {game.title.ru}")
        if word not in ("and", "и")
    }
    shared = next((owners[word] for word in words if word in owners), None)
    if shared and len(words) == 1:
        return shared
    return names.get(closest("".join(words), names) or "", shared)
