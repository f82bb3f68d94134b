"""Refuses a board that may be of another game than it was read as, or may have been misread."""

from __future__ import annotations

from ....engine.cards import SUITS
from ....engine.referee.position import Position
from ....engine.translation import _
from ...records.heading import read_options
from ...records.text.other_programs import pack_advice
from ..asked import Asked
from ..converted import game_and_options
from ..fit import why_no_play_gives, why_piles_are_too_deep
from .board import Layout

_USUAL_CELLS = 4
_CASTLE_DEPTH = 6  # of every pile, in a deal of Beleaguered Castle, Eight Off or Forecell


def check_board(layout: Layout, start: Position, asked: Asked) -> None:
    """Refuse the board if it may have been misread. `start` is what `layout` was read as."""
    if reason := _like_another_deal(start, asked) or _misfit(layout, start, asked):
        raise layout.first.fault(reason)
    if layout.cells_line and (reason := _cells_in_doubt(layout, start, asked)):
        raise layout.cells_line.fault(reason)


def _like_another_deal(start: Position, asked: Asked) -> str | None:
    """Give a reason to refuse a board that is shaped like a new deal of another game.

    FreeCell's play gives these shapes too, but seldom.
    """
    if asked.game or any(len(pile) != _CASTLE_DEPTH for pile in start.row(start.variant.tableau)):
        return None
    reason = _(
        "this board has the shape of a new deal of {game}; add --game {game}, or --game freecell "
        "if it is that"
    )
    if sum(map(bool, start.row(start.variant.foundations))) == len(SUITS):
        return reason.format(game="beleaguered-castle")
    return None if start.cards_home() else reason.format(game="eight-off")


def _misfit(layout: Layout, start: Position, asked: Asked) -> str | None:
    """Give a reason to refuse a board that no play of its game leads to.

    Marked columns may be a composed position, unless they are built as another game builds.
    """
    cause, too_deep = why_no_play_gives(start), why_piles_are_too_deep(start)
    if not cause or (layout.is_marked and (asked.game or too_deep)):
        return None
    reason = _("no deal or play of {game} gives this board: {cause}")
    if too_deep and not (layout.foundations_line or layout.cells_line):
        return f"{reason.format(game=start.variant.game.name, cause=too_deep)}; {pack_advice()}"
    reason = reason.format(game=game_and_options(start.variant), cause=cause)
    advice = _(
        "--game and --rule name other rules; a composed position needs --game, and a colon before "
        "each column"
    )
    return f"{reason}; {advice}"


def _cells_in_doubt(layout: Layout, start: Position, asked: Asked) -> str | None:
    """Give a reason to refuse a board whose number of cells is in doubt.

    After `FC:` PySolFC lists every cell, where a person may list only those in use.
    """
    assert layout.cells_line
    game, listed = start.variant.game, len(layout.cell_places())
    given = read_options(game, asked.rules)
    if (
        not layout.cells_line.text.lstrip().startswith("FC:")
        or not 0 < listed < _USUAL_CELLS
        or layout.cells_listed()
        or not any(each.sets == "cells.piles" and each.name not in given for each in game.options)
    ):
        return None
    reason = _(
        "this line may list all the cells, or only those in use; add --rule cells={listed} or "
        "--rule cells={usual}"
    )
    return reason.format(listed=listed, usual=len(start.variant.cells))
