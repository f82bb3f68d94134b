from __future__ import annotations

from typing import Annotated, Literal

import typer

from ...engine.dealing.start import from_seed
from ...engine.drawing.scene import Scene
from ...engine.translation import _
from ...formats.json import json_line, rules_report
from ..input.flags import FORMAT, Ascii, Game, Json, Rules, chosen_format, chosen_variant
from ..output.exits import UsageError
from ..output.streams import write, write_users_text
from ..render.rules_page import SAMPLE_SEED, rules_page
from ..render.screen import Screen


def _print_schema(ctx: typer.Context, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        from importlib.resources import files

        from ...engine.rules import file

        write(files(file).joinpath("schema.json").read_text("ascii"))
        raise typer.Exit


def rules(
    game: Game,
    rule: Rules = None,
    output: Annotated[Literal["text", "json", "toml"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
    schema: Annotated[
        bool,
        typer.Option(
            "--schema",
            callback=_print_schema,
            is_eager=True,
            help="Write the JSON Schema of rule files, for an editor; no game is needed.",
        ),
    ] = False,
) -> None:
    """Show a game's rules, options, pile names and a sample board.

    --format toml writes its rule file. Change that, and give its path wherever a game is named.

    \b
    Examples:
      patience rules crescent
      patience --lang ru rules mill
      patience rules klondike --format toml > ours.toml
    """
    variant = chosen_variant(game, rule)
    if chosen_format(output, json) == "toml":
        if rule:
            raise UsageError(_("a rule file has every option; change its defaults in the file"))
        write_users_text(variant.game.source)
        return
    if chosen_format(output, json) == "json":
        write(json_line(rules_report(variant)))
        return
    screen = Screen(ascii_only)
    sample = Scene(from_seed(variant, SAMPLE_SEED), SAMPLE_SEED)
    write(rules_page(variant, screen) + "\n" + screen.board(sample))
