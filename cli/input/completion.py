"""What a shell offers for a game's name and for its options."""

from __future__ import annotations

import os
from contextlib import suppress

import typer

from ...engine.errors import RulesError
from ...engine.games.register import GAMES, all_games, find_game, russian_names
from ...engine.rules.game import Game


def complete_game(incomplete: str) -> list[str]:
    """Offer the names in the alphabet that is typed. A shell needs each to begin just as typed."""
    begun = incomplete.lower().replace("ё", "е")
    names = GAMES if incomplete.isascii() else russian_names()
    return [incomplete + name[len(begun) :] for name in names if name.startswith(begun)]


def complete_game_unless_file(incomplete: str) -> list[str]:
    """Offer nothing where a file's name may be meant, so that the shell offers its files."""
    from glob import escape, iglob

    if not incomplete or any(iglob(escape(incomplete) + "*")):
        return []
    return complete_game(incomplete)


def complete_option(ctx: typer.Context, incomplete: str) -> list[str]:
    """Offer each `name=`, or every `name=value` once only one option can be meant."""
    named = _named_game(ctx)
    begun, equals, _value = incomplete.partition("=")
    options = [
        option
        for game in ([named] if named else all_games())
        for option in game.options
        if (option.name == begun if equals else option.name.startswith(begun))
    ]
    if len(names := sorted({option.name for option in options})) > 1:
        return [f"{name}=" for name in names]
    pairs = (f"{each.name}={value}" for each in options for value in (*each.numbers, *each.words))
    return [pair for pair in dict.fromkeys(pairs) if pair.startswith(incomplete)]


def _named_game(ctx: typer.Context) -> Game | None:
    """Find the game on the command line. While a flag lacks its value, arguments stay in `args`."""
    arguments = (each for each in ctx.command.params if each.param_type_name == "argument")
    for given in (
        ctx.params.get("game"),
        *(ctx.params.get(each.name or "") for each in arguments),
        ctx.args,
    ):
        for word in [given] if isinstance(given, str) else given or ():
            with suppress(RulesError):
                return find_game(os.path.expanduser(word))
    return None
