from __future__ import annotations

from typing import Annotated, Literal

import typer

from ...engine.games.register import find_game, is_rule_file
from ..input.completion import complete_game
from ..input.flags import FORMAT, Json, chosen_format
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
    """Show your games, wins, streaks and accuracy.

    They are read from the records that play has saved. Piped play counts only with --save. The
    accuracy is of the games that review has worked out, and of the last few if that is quick.

    \b
    Examples:
      patience history
      patience history klondike --each --json
    """
    from ..coach.reviews import quick_reviews
    from ..play.saved.history import played_games
    from ..play.saved.history_report import LATEST, history_json, history_text

    wanted = None if game is None else find_game(game if is_rule_file(game) else as_typed(game))
    games, is_whole = played_games()
    if wanted:
        kind = wanted.name, not wanted.is_shipped
        games = [each for each in games if (each.board.game, each.board.own_rules) == kind]
    reviews = quick_reviews([each.board for each in games], LATEST)
    games = [each._replace(review=review) for each, review in zip(games, reviews, strict=True)]
    if chosen_format(output, json) == "json":
        write(history_json(games, each))
    else:
        write(history_text(games, each, Screen()))
    return DONE if is_whole else BAD_INPUT
