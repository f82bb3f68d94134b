"""The arguments and flags that several commands share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import typer

from ..engine.deals import read_seed
from ..engine.games import GAMES, find_game
from ..engine.language import _, quote
from ..engine.numbers import deal_number
from ..engine.options import Value
from ..engine.seeds import SEED_LIMIT
from ..engine.variant import Variant, variant_of
from ..formats.heading import read_options
from .exits import UsageError, clash
from .streams import as_typed


def complete_game(incomplete: str) -> list[str]:
    return [name for name in GAMES if name.startswith(incomplete)]


Game = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A game from `patience games`.", autocompletion=complete_game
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
    typer.Option("--seeds", metavar="A..B", help="Each seed from A to B, as 1..100 or ms:1..9."),
]
Rules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="K=V", help="An option of the game; may be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Short for --format json.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Letters for suits, and plain lines.")]
Reveal = Annotated[bool, typer.Option("--reveal", help="Show the hidden cards too.")]
At = Annotated[
    int | None, typer.Option("--at", metavar="N", min=0, help="After move N; 0 is the deal.")
]
FORMAT = typer.Option("--format", help="What to write.", show_default=False)


def chosen_format(named: str | None, json: bool, default: str = "text") -> str:
    if json and named not in (None, "json"):
        raise clash("--json", f"--format {named}")
    return "json" if json else named or default


def chosen_variant(game: str, rules: list[str] | None) -> Variant:
    found = find_game(as_typed(game))
    options: dict[str, Value] = read_options(found, as_typed(" ".join(rules or ())))
    return variant_of(found.name, options)


class SeedRange(NamedTuple):
    prefix: str
    first: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.first + 1

    def seeds(self) -> Iterator[str]:
        return (f"{self.prefix}{number}" for number in range(self.first, self.last + 1))

    def __str__(self) -> str:
        return f"{self.prefix}{self.first}..{self.last}"


def seed_range(variant: Variant, text: str) -> SeedRange:
    first, _dots, last = (part.strip() for part in text.lower().partition(".."))
    program, colon, first = first.rpartition(":")
    prefix = program + colon
    last = last.removeprefix(prefix)
    if not all(
        end.isascii() and end.isdigit() and len(end) <= SEED_LIMIT for end in (first, last)
    ) or (prefix and not deal_number(prefix + first)):
        reason = _("--seeds takes a range such as 1..100 or ms:1..32000, not {text}")
        raise UsageError(reason.format(text=quote(text)))
    if int(first) > int(last):
        raise UsageError(_("the range {text} runs backwards").format(text=quote(text)))
    for end in (first, last):
        read_seed(variant, prefix + end)
    return SeedRange(prefix, int(first), int(last))
