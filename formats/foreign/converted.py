"""A record made of another program's file, and the notes on what was assumed or supplied."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.moves import Move
from ...engine.referee import after, is_won
from ...engine.referee.position import Position
from ...engine.referee.variant import Variant
from ...engine.translation import _, in_english
from ..records.heading import read_options
from ..records.scoresheet import Scoresheet
from .asked import Asked


class Converted:
    def __init__(
        self, start: Position, moves: Sequence[Move] = (), seed: str | None = None
    ) -> None:
        self.start = start
        self.moves = list(moves)
        self.sheet = Scoresheet(start, seed)
        self.sheet.result = "won" if is_won(after(start, *moves)) else None
        self.notes: list[str] = []

    def note(self, words: str) -> None:
        """Keep a note in the user's language, and add it to the record as a comment in English."""
        self.notes.append(words)
        self.sheet.remark(in_english(words), 0)

    def note_assumed_rules(self, asked: Asked) -> None:
        """Note the game and the options that the user did not give, for a file that names none."""
        variant = self.start.variant
        given = read_options(variant.game, asked.rules)
        assumed = _listed(variant, [name for name in variant.options if name not in given])
        if not asked.game:
            self.note(assumed_game(variant))
        elif assumed:
            self.note(
                _(
                    "the file does not give its rules, so it is read with {options}; --rule decides"
                ).format(options=assumed)
            )


def assumed_game(variant: Variant) -> str:
    note = _("the file does not name its game, so it is read as {game}; --game and --rule decide")
    return note.format(game=game_and_options(variant))


def game_and_options(variant: Variant) -> str:
    """Return the game's name with the value of every option, as `golf (wrap=no)`."""
    options = _listed(variant, list(variant.options))
    return f"{variant.game.name} ({options})" if options else variant.game.name


def _listed(variant: Variant, names: Sequence[str]) -> str:
    return ", ".join(f"{name}={variant.options[name]}" for name in names)
