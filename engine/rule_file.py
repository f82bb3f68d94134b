"""A user's game, as programs see it."""

from __future__ import annotations

import os
from collections.abc import Callable

from .games import register
from .rules.game import Game
from .translation import in_language


class RuleFile:
    """A rule file that has passed its checks. Get one from `load_game` or `parse_game`."""

    __slots__ = ("_game",)

    _game: Game

    def __init__(self) -> None:
        raise TypeError("a RuleFile comes from load_game(path) or parse_game(text)")

    @classmethod
    def _of(cls, game: Game) -> RuleFile:
        found = cls.__new__(cls)
        found._game = game
        return found

    def __repr__(self) -> str:
        return f"<RuleFile {self.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleFile) and self._game == other._game

    def __hash__(self) -> int:
        return hash(self._game)

    def __reduce__(self) -> tuple[Callable[[str], RuleFile], tuple[str]]:
        return parse_game, (self.text,)

    @property
    def name(self) -> str:
        return self._game.name

    @property
    def title(self) -> str:
        return in_language(self._game.title)

    @property
    def text(self) -> str:
        """The TOML."""
        return self._game.source


AnyGame = str | os.PathLike[str] | RuleFile


def load_game(path: str | os.PathLike[str]) -> RuleFile:
    """Read and check a rule file. Raises `RuleFileError`, even for a file that is missing."""
    return RuleFile._of(register.game_from_path(os.fsdecode(path)))


def parse_game(text: str) -> RuleFile:
    """`load_game`, for text in hand."""
    from .games.user_files import tidied

    if not isinstance(text, str):
        raise TypeError("parse_game takes a rule file's text; load_game takes its path")
    return RuleFile._of(register.game_from_source(tidied(text)))


def name_or_game(game: AnyGame) -> str | Game:
    """A name stays as it is. A rule file is read now, and only once."""
    if isinstance(game, RuleFile):
        return game._game
    if isinstance(game, str) and not register.is_rule_file(game):
        return game
    if isinstance(game, str | os.PathLike):
        return load_game(game)._game
    raise TypeError(f"a game is a name, a path or a RuleFile, not {type(game).__name__}")
