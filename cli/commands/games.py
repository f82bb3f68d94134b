from __future__ import annotations

from typing import Annotated, Literal

from ...engine.games.register import all_games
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
    as_json = chosen_format(output, json) == "json"
    column = max(len(game.name) for game in all_games()) + 2
    for game in all_games():
        if as_json:
            write(json_line(game_report(game)))
        else:
            line = ". ".join(map(in_language, filter(None, (game.title, game.summary))))
            line = f"{game.name:{column}}{line}"
            write(Screen().paragraph(line, " " * column))
