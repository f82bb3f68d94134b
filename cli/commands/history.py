from __future__ import annotations

from typing import Annotated, Literal

import typer

from ...engine.games.register import find_game, is_rule_file
from ..input.flags import FORMAT, Json, chosen_format, complete_game
from ..output.exits import BAD_INPUT, DONE
from ..output.streams import as_typed, write
from ..render.screen import Screen


def history(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="Only this game.", autocompletion=complete_game),
    ] = None,
    each: Annotated[
        bool, typer.Option("--each", help="List every game played, not only the last few.")
    ] = False,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
) -> int:
    """Show your games, wins and streaks.

    They are read from the records that play has saved. Piped play counts only with --save.

    \b
    Examples:
      patience history
      patience history klondike --each --json
    """
    from ..play.saved.history import played_games
    from ..play.saved.history_report import history_json, history_text

    wanted = None if game is None else find_game(game if is_rule_file(game) else as_typed(game))
    games, is_whole = played_games()
    if wanted:
        kind = wanted.name, not wanted.is_shipped
        games = [each for each in games if (each.board.game, each.board.own_rules) == kind]
    if chosen_format(output, json) == "json":
        write(history_json(games, each))
    else:
        write(history_text(games, each, Screen()))
    return DONE if is_whole else BAD_INPUT
