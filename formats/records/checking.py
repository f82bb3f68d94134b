"""A scoresheet, played through by the referee."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from ...engine.board import Board
from ...engine.errors import AmbiguousMoveError, IllegalMoveError, UnnamedCardError
from ...engine.moves import Move
from ...engine.referee import is_won
from ...engine.referee.history import drawn_home
from ...engine.referee.position import Position
from ...engine.referee.short_forms import play_out
from ...engine.translation import Text, _, in_language
from ...engine.unseen.views import last_view, views_along
from ..errors import RecordError, kind_of
from ..notation.moves import play_token
from .own_rules import game_phrase
from .scoresheet import Scoresheet
from .text.russian import RESULT_WORDS


class Played(NamedTuple):
    sheet: Scoresheet
    position: Position | None  # after `moves`; None when the record gives no deal
    moves: list[Move]  # the legal ones, up to the first fault
    fault: RecordError | None

    def board(self) -> Board:
        """Return the board after `moves`. The record must give a deal."""
        assert self.position
        sheet = self.sheet
        assert sheet.start
        return Board._at(sheet.start, sheet.seed, self.moves, self.position, sheet.first_view)

    def views(self) -> Iterator[Position | None]:
        """Yield what the player had seen before the first move, and after each.

        It is None where the position itself tells that: with unknown cards, or with none hidden.
        """
        if start := self._start_that_hides():
            return views_along(start, self.moves, self.sheet.first_view)
        return repeat(None, len(self.moves) + 1)

    def view(self) -> Position | None:
        """The last of `views`."""
        start = self._start_that_hides()
        return start and last_view(start, self.moves, self.sheet.first_view)

    def _start_that_hides(self) -> Position | None:
        start = self.sheet.start
        assert start
        return start if start.variant.hiding and not start.has_unknown() else None

    def faults(self) -> list[RecordError]:
        """The first fault, and after it each other word of the record that cannot be read."""
        sheet = self.sheet
        unread = [sheet.fault, *sheet.later_faults] if sheet.fault else []
        return (
            [self.fault, *(each for each in unread if each is not self.fault)] if self.fault else []
        )

    def cards_home(self) -> int:
        """Count the foundations' cards after `moves`, but for any that a `draw` laid there.

        A full suit that leaves by itself after a draw does count. With no deal, it is 0.
        """
        if self.sheet.start is None or self.position is None:
            return 0
        return self.position.cards_home() - sum(drawn_home(self.sheet.start, self.moves))


def play_through(sheet: Scoresheet, *, require_win: bool = False) -> Played:
    if sheet.start is None:
        return Played(sheet, None, [], sheet.fault)
    if sheet.names or (sheet.seed is None and sheet.start.has_unknown()):
        from .named_play import play_named

        position, played, fault = play_named(sheet)
        fault = fault or sheet.fault or _false_claim(sheet, position, require_win)
        return Played(sheet, position, played, fault)
    position = sheet.start.copy()
    moves: list[Move] = []
    try:
        play_out(position, sheet.written, moves)
    except (IllegalMoveError, AmbiguousMoveError):
        return Played(sheet, position, moves, _refusal(sheet, position, len(moves)))
    return Played(sheet, position, moves, sheet.fault or _false_claim(sheet, position, require_win))


def _refusal(sheet: Scoresheet, position: Position, index: int) -> RecordError:
    at, token = sheet.token(index)
    try:
        play_token(position, token, sheet.written[index])
    except (IllegalMoveError, AmbiguousMoveError) as error:
        return sheet.passage.fault(kind_of(error), str(error), at, token, index + 1)
    raise AssertionError("the referee changed its mind")


def _false_claim(sheet: Scoresheet, position: Position, require_win: bool) -> RecordError | None:
    won = is_won(position)
    # A name that is still to come may make a couple, or complete a suit.
    may_yet_win = position.ended or position.variant.leaving.is_automatic
    is_open = may_yet_win and not won and (sheet.result == "won" or require_win)
    if is_open and (fault := unnamed_card(sheet, position, len(sheet.written))):
        return fault
    if sheet.result and (sheet.result == "won") != won:
        if won:
            reason = _("the record says {result}, but the game is won")
        else:
            reason = _("the record says {result}, but the game is not won")
        claim = Text(f"result: {sheet.result}", f"итог: {RESULT_WORDS[sheet.result][0]}")
        return sheet.fault_at("result", reason.format(result=in_language(claim)), "result")
    if require_win and not won:
        return sheet.fault_at("result", _("every move is legal, but the game is not won"), "result")
    return None


def unnamed_card(sheet: Scoresheet, position: Position, moves: int) -> RecordError | None:
    """Return the request for a card that waits after so many moves, if one does."""
    if not position.has_unknown():
        return None
    from ...engine.unseen.naming import ask_for_names

    try:
        ask_for_names(position)
    except UnnamedCardError as error:
        at, token = sheet.token(moves - 1)
        return sheet.passage.fault("syntax", str(error), at, token)
    return None


def other_deal(sheet: Scoresheet, wanted: Position) -> RecordError | None:
    """Say how the record's rules or starting position differ from those wanted, if they do."""
    if sheet.start is None:
        return None
    found, asked = sheet.start.variant, wanted.variant
    if (found.game.name, found.game.is_shipped) != (asked.game.name, asked.game.is_shipped):
        reason = _("this is a game of {found}, but the deal to play is of {wanted}")
        return sheet.fault_at(
            "deal", reason.format(found=game_phrase(found), wanted=game_phrase(asked))
        )
    for name, value in asked.options.items():
        if found.options.get(name, value) != value:
            reason = _("this is played with {found}, but the deal to play has {wanted}").format(
                found=f"{name}={found.options[name]}", wanted=f"{name}={value}"
            )
            return sheet.fault_at("deal", reason, "rules")
    if found is not asked and found.substance != asked.substance:
        reason = _("this is played by other rules than the deal to play, under the same name")
        return sheet.fault_at("deal", reason)
    if not sheet.start.is_same(wanted):
        reason = _("this starts from another position than the deal to play")
        return sheet.fault_at("deal", reason, "seed", "pack")
    return None
