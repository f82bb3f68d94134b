"""The arguments and flags that several commands share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

import typer

from ...engine.dealing.numbered_deals import deal_number
from ...engine.dealing.shuffle import SEED_LIMIT
from ...engine.dealing.start import read_seed
from ...engine.games.register import GAMES, find_game, is_rule_file
from ...engine.referee.variant import Variant, variant_of
from ...engine.rules.options import Value
from ...engine.translation import _, quote
from ...formats.records.doubts import PYSOL_ODD_DEAL, seed_doubt
from ...formats.records.heading import read_options
from ..output.exits import UsageError, clash
from ..output.streams import as_typed, say

_USUAL_MS_DEALS = 1_000_000  # the most that Windows offers


def complete_game(incomplete: str) -> list[str]:
    return [name for name in GAMES if name.startswith(incomplete)]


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
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The encoding of what is not UTF-8, as windows-1252."
    ),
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
    int | None, typer.Option("--at", metavar="N", min=0, help="After move N; 0 is the deal.")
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
    """The seed of `--seed`, with a word on standard error if another was probably meant."""
    seed = read_seed(variant, as_typed(typed))
    warn(seed_doubt(variant, seed))
    offer_deal_number(variant, seed)
    return seed


def warn(reason: str | None) -> None:
    if reason:
        say("patience: " + _("warning: {reason}").format(reason=reason))


def offer_deal_number(variant: Variant, seed: str) -> None:
    """Not a warning: a plain number is a good seed, and scripts use it."""
    is_number = seed.isascii() and seed.isdigit()
    if "ms" in variant.rules.deal_numbers and is_number and 0 < int(seed) <= _USUAL_MS_DEALS:
        note = _("patience: for Microsoft FreeCell's deal {seed}, use --seed ms:{seed}")
        say(note.format(seed=seed))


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


def seed_range(variant: Variant, text: str, *, warns: bool = True) -> SeedRange:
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
    if warns and prefix == "pysol:" and int(first) <= PYSOL_ODD_DEAL.number <= int(last):
        warn(seed_doubt(variant, str(PYSOL_ODD_DEAL)))
    return SeedRange(prefix, int(first), int(last))
