"""Another program's game, in our names for its piles and cards, before any move is ruled on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....engine.rules.options import Options
from ....engine.translation import _
from ...errors import RecordError

MOST_STEPS = 20_000

# These are the cards of each pile, bottom card first.
Piles = Mapping[str, Sequence[str]]

# Other programs order their foundations otherwise, or not at all. So theirs are named by this and
# a number, and are matched with ours by their cards.
HOME = "home"


class Snapshot(NamedTuple):
    """The table after one step of the history, which may hold several moves, or none."""

    piles: Piles
    redeals: int | None = None  # how many the step made, if the save tells


class Counterpart(NamedTuple):
    """One of our games, with the options that make it the other program's."""

    game: str
    options: Options
    rival: str = ""  # the title of a game that we lack, which the save could as well be


class ForeignSave(NamedTuple):
    title: str  # as `PySolFC's Klondike`
    counterparts: Sequence[Counterpart]  # the first under which the history is legal is taken
    deal: Piles
    face_down: Mapping[str, int]  # in the deal: how high each pile's top face-down card lies
    history: Sequence[Snapshot]
    seeds: Sequence[str] = ()  # These seeds of ours may deal the same cards.
    hides_rules: bool = False  # the program has rules that it does not save
    difference: str = ""  # an untranslated message on how the program's rules differ from ours
    sends_groups_home: bool = False  # an ascending group goes to a foundation in one move


def title_of(program: str, game: str) -> str:
    return _("{program}'s {game}").format(program=program, game=game)


def no_such_game(title: str) -> RecordError:
    reason = _("this is {title}, and no game of ours has its rules")
    return RecordError("syntax", reason.format(title=title))


def damaged(program: str, cause: str) -> RecordError:
    reason = _("this {program} save is damaged: {cause}")
    return RecordError("syntax", reason.format(program=program, cause=cause))


def check_length(steps: int) -> None:
    if steps > MOST_STEPS:
        raise RecordError("syntax", _("a saved game may have at most 20,000 steps"))
