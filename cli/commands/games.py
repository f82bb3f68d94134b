from __future__ import annotations

from typing import Annotated, Literal

from ...engine.games import all_games
from ...engine.language import _
from ...formats.reports import game_report, json_line
from ..options import FORMAT, Json, chosen_format
from ..screen import Screen
from ..streams import write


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
            line = f"{game.name:{column}}{_(game.title)}. {_(game.summary)}"
            write(Screen().paragraph(line, " " * column))
