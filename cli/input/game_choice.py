"""Asking at a terminal which game to play."""

from __future__ import annotations

from itertools import zip_longest

from ...engine.errors import RulesError
from ...engine.games.register import GAMES, find_game, games_by_family
from ...engine.translation import _, in_language
from ..output.streams import write
from ..render.screen import Screen

_COLUMN = 38


def listed_games(screen: Screen) -> tuple[str, list[str]]:
    """The list, in two columns so that it fits a screen, and the games by their numbers."""
    names: list[str] = []
    columns: tuple[list[str], list[str]] = [], []
    for family, games in games_by_family().items():
        column = columns[len(names) >= len(GAMES) // 2 - 1]
        column += [""] * bool(column) + [f"{family}:"]
        for game in games:
            names.append(game.name)
            column.append(f"{len(names):4}  {in_language(game.title)}")
    rows = zip_longest(*columns, fillvalue="")
    return "".join(screen.words(f"{a:{_COLUMN}}{b}".rstrip()) + "\n" for a, b in rows), names


def ask_for_game(screen: Screen) -> str | None:
    """None if the player leaves."""
    from prompt_toolkit import prompt
    from prompt_toolkit.completion import WordCompleter

    text, names = listed_games(screen)
    write(text + "\n")
    completer = WordCompleter(list(GAMES), ignore_case=True, sentence=True)
    while True:
        try:
            question = _("Which game? Its number or name: ")
            typed = prompt(question, completer=completer, complete_while_typing=False).strip()
        except EOFError:
            return None
        if typed.lower() in ("", "q", "quit", "exit", "выход"):
            return None
        if typed in map(str, range(1, len(names) + 1)):
            return names[int(typed) - 1]
        try:
            find_game(typed)
        except RulesError as error:
            write(screen.paragraph(str(error)))
        else:
            return typed
