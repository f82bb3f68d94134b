"""The arguments and flags that several commands share."""

from __future__ import annotations

from typing import Annotated, Literal

import typer

from ...engine.dealing.start import read_seed
from ...engine.errors import DealError
from ...engine.games.register import find_game, is_rule_file
from ...engine.referee.variant import Variant, variant_of
from ...engine.rules.options import Value
from ...engine.translation import _
from ...formats.records.doubts.refusing import with_migration_named
from ...formats.records.doubts.seeds import seed_doubt
from ...formats.records.heading import read_options
from ..output.exits import clash
from ..output.streams import as_typed, say
from .completion import complete_game, complete_game_unless_file, complete_option

_USUAL_MS_DEALS = 1_000_000  # the most that Windows offers


Game = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help="A game from `patience games`, or a rule file's path.",
        autocompletion=complete_game,
    ),
]
Files = Annotated[
    list[str] | None,
    typer.Argument(metavar="[FILE]...", help="Records; - or nothing reads standard input."),
]
FilesOrGame = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[FILE... | GAME]",
        help="Records (- or nothing reads standard input), or a game with --seed.",
        autocompletion=complete_game_unless_file,
    ),
]
FilesOrHistory = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[FILE... | GAME]",
        help="Records (- reads standard input); or else your history, of one game or of all.",
        autocompletion=complete_game,
    ),
]
GameFlag = Annotated[
    str | None,
    typer.Option(
        "--game", metavar="GAME", help="The game of a bare log.", autocompletion=complete_game
    ),
]
Seed = Annotated[
    str | None,
    typer.Option("--seed", metavar="S", help="The seed: any text, or ms:N or pysol:N."),
]
Seeds = Annotated[
    str | None,
    typer.Option(
        "--seeds",
        metavar="LIST",
        help="Seeds, as 3,9,14..20 or ms:1..9; - reads one a line from standard input.",
    ),
]
Rules = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="K=V",
        help="An option of the game; may be repeated.",
        autocompletion=complete_option,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The encoding of a file that is not Unicode."),
]
Quarter = Literal["easy", "medium", "hard", "expert"]
GradeFlag = Annotated[
    Quarter | None, typer.Option("--grade", help="Only a winnable deal of this grade.")
]
Strict = Annotated[bool, typer.Option("--strict", help="Make any warning status 2.")]
Json = Annotated[bool, typer.Option("--json", help="Short for --format json.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Letters for suits, and plain lines.")]
Reveal = Annotated[bool, typer.Option("--reveal", help="Show the hidden cards too.")]
At = Annotated[
    int | None,
    typer.Option(
        "--at", metavar="N", help="After move N; 0 is the deal, and -1 is before the last move."
    ),
]
FORMAT = typer.Option("--format", help="What to write.", show_default=False)


def chosen_format(named: str | None, json: bool, default: str = "text") -> str:
    if json and named not in (None, "json"):
        raise clash("--json", f"--format {named}")
    return "json" if json else named or default


def chosen_variant(game: str, rules: list[str] | None) -> Variant:
    found = find_game(game if is_rule_file(game) else as_typed(game))
    options: dict[str, Value] = read_options(found, as_typed(" ".join(rules or ())))
    return variant_of(found, options)


def chosen_seed(variant: Variant, typed: str) -> str:
    seed = plain_seed(variant, as_typed(typed))
    offer_deal_number(variant, seed)
    return seed


def plain_seed(variant: Variant, text: str) -> str:
    """Return the seed as it is written, or refuse it if something else was probably meant."""
    seed = read_seed(variant, text)
    if reason := seed_doubt(variant, seed):
        raise DealError(with_migration_named(reason))
    return seed


def offer_deal_number(variant: Variant, seed: str) -> None:
    """Mention `ms:` for a seed that is a plain number. This is no warning, as the seed is good."""
    is_number = seed.isascii() and seed.isdigit()
    if "ms" in variant.rules.deal_numbers and is_number and 0 < int(seed) <= _USUAL_MS_DEALS:
        note = _("patience: for Microsoft FreeCell's deal {seed}, use --seed ms:{seed}")
        say(note.format(seed=seed))
