from __future__ import annotations

import sys
from typing import Annotated, Literal

from ...engine.games.register import GAMES, all_games, games_by_family
from ...engine.translation import in_language
from ...formats.json import game_report, json_line
from ..input.flags import FORMAT, Json, chosen_format
from ..output.streams import write
from ..render.screen import Screen


def games(
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None, json: Json = False
) -> None:
    """List the games.

    \b
    Example:
      patience games
    """
    if chosen_format(output, json) == "json":
        for game in all_games():
            write(json_line(game_report(game)))
        return
    # In a pipe, each line that starts in the first column starts with a game's name.
    has_headings = sys.stdout.isatty()
    screen, column = Screen(), max(map(len, GAMES)) + 2
    for at, (family, members) in enumerate(games_by_family().items()):
        if has_headings:
            write("\n" * bool(at) + screen.heading(family))
        for game in members:
            about = ". ".join(map(in_language, filter(None, (game.title, game.summary))))
            write(screen.paragraph(f"{game.name:{column}}{about}", " " * column))
