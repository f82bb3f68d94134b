from __future__ import annotations

from typing import Annotated, Literal

from ...engine.dealing.start import from_seed
from ...engine.translation import _
from ...formats.json import game_report, json_line
from ..input.flags import FORMAT, Ascii, Game, Json, Rules, chosen_format, chosen_variant
from ..output.streams import write
from ..render.rules_page import SAMPLE_SEED, rules_page
from ..render.screen import Screen
from ..render.view import View


def rules(
    game: Game,
    rule: Rules = None,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> None:
    """Show a game's rules, options, pile names and a sample board.

    \b
    Examples:
      patience rules crescent
      patience --lang ru rules mill
    """
    variant = chosen_variant(game, rule)
    if chosen_format(output, json) == "json":
        text = [_(paragraph) for paragraph in variant.game.text]
        more = {"text": text, "reconstructed": _(variant.game.reconstructed) or None}
        write(json_line({**game_report(variant.game), "piles": list(variant.kinds), **more}))
        return
    screen = Screen(ascii_only)
    sample = View(from_seed(variant, SAMPLE_SEED), SAMPLE_SEED)
    write(rules_page(variant, screen) + "\n" + screen.board(sample))
