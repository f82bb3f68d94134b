"""The rule file that a record of a user's game carries, a line of it after each `|`."""

from __future__ import annotations

import os
import re
import tomllib
from functools import lru_cache

from ...engine.errors import RuleFileError, RulesError
from ...engine.games.register import bare_name, find_game, game_from_source, is_rule_file
from ...engine.referee.variant import Variant, variant_of
from ...engine.rules.game import Game
from ...engine.translation import _, quote
from ..notation.cards import GAP
from .deal_tags import contradiction
from .scoresheet import Given
from .text.splitting import Passage

MARK = "|"

# A table of moves in Markdown begins with the same mark.
_NAME_LINE = rf"""(?m)^{GAP}*+\|{GAP}*+["']?name["']?{GAP}*+="""
_COMMENT = r"""^((?:[^"'#]|"(?:[^"\\]|\\.)*+"|'[^']*+')*+)#.*"""


@lru_cache(maxsize=16)
def carried_lines(game: Game) -> tuple[str, ...]:
    """Return the lines that a record carries of a rule file.

    Comments and blank lines are left out, unless some are part of a text.
    """
    lines = game.source.rstrip("\n").split("\n")
    kept = [text for line in lines if (text := re.sub(_COMMENT, r"\1", line).rstrip())]
    try:
        is_same = tomllib.loads("\n".join(kept)) == game.data
    except tomllib.TOMLDecodeError:
        is_same = False
    return tuple(f"{MARK} {line}".rstrip() for line in (kept if is_same else lines))


def last_rule_line(text: str) -> int:
    """Return the offset of the last line of carried rules in a record's text, or -1 if none."""
    if not re.search(_NAME_LINE, text):
        return -1
    return max(mark.end() - 1 for mark in re.finditer(rf"(?m)^{GAP}*+\|", text))


def carried_game(passage: Passage, offsets: list[int]) -> Game:
    """Read the game from the lines at these offsets.

    A line with no mark is the rest of one that mail wrapped.
    """
    from ...engine.games.user_files import tidied

    text = passage.text
    lines: list[str] = []
    for at in offsets:
        line = text[at : text.index("\n", at)]
        if line[0] == MARK:
            lines.append(line[1:].removeprefix(" "))
        else:
            lines[-1] += " " + line
    offsets = [at for at in offsets if text[at] == MARK]
    try:
        return game_from_source(tidied("\n".join(lines)))
    except RuleFileError as error:
        at = offsets[min(error.line or 1, len(offsets)) - 1]
        reason = _("in the rules that this record carries: {fault}")
        fault = RuleFileError(error.reason, error.key)
        raise passage.fault("syntax", reason.format(fault=fault), at) from None


def named_game(name: str, carried: Game | None, given: Given) -> Game:
    """Return the game of a `game:` tag. Rules in the record come before any game of that name."""
    if carried:
        if bare_name(name) != bare_name(carried.name):
            reason = _("the rules below are those of {other}, not of {name}")
            raise RulesError(reason.format(other=quote(carried.name), name=quote(name)))
        return carried
    if is_rule_file(name) and given.deals:
        return _game_to_play(name, given)
    if is_rule_file(name):
        beside = os.path.join(given.folder, name)
        return find_game(beside if os.path.exists(beside) else name)
    try:
        return find_game(name)
    except RulesError:
        flagged = flagged_game(given)
        if flagged and bare_name(flagged.name) == bare_name(name):
            return flagged
        raise


def _game_to_play(path: str, given: Given) -> Game:
    """Take `ours.toml` for the deals' game `ours`, since a contest's entry may not open a file."""
    for deal in given.deals.values():
        if deal.variant and is_called(deal.variant.game, path[: -len(".toml")]):
            return deal.variant.game
    raise RulesError(_("an entry cannot name a rule file; write the game: and deal: of its sheet"))


def is_called(game: Game, name: str) -> bool:
    """Whether this name is that of a user's game, whose rules the entry then need not carry."""
    return not game.is_shipped and bare_name(name) in map(bare_name, (game.name, *game.title))


def flagged_game(given: Given) -> Game | None:
    return find_game(given.game) if isinstance(given.game, str) else given.game


def check_flagged_game(flagged: Game, variant: Variant, written: str) -> None:
    """Refuse a `--game` that is not the record's.

    Two users' files may differ in words and layout.
    """
    game = variant.game
    if flagged == game:
        return
    if flagged.name != game.name:
        raise RulesError(contradiction(f"--game {flagged.name}", f"game: {written}"))
    if (
        flagged.is_shipped
        or game.is_shipped
        or variant_of(flagged, variant.changed_options).substance != variant.substance
    ):
        raise RulesError(_("--game has other rules than this record, of the same name"))


def game_phrase(variant: Variant) -> str:
    """Return the game's name for a message, which says so if its rules are a user's."""
    name = variant.game.name
    return name if variant.game.is_shipped else _("{game} by own rules").format(game=name)
