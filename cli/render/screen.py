"""Boards and faults, in the form that suits where they are going."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from textwrap import fill
from typing import NamedTuple, TextIO

from ...engine.drawing.captions import waiting_phrase
from ...engine.drawing.marks import needs_before
from ...engine.drawing.scene import Scene
from ...engine.moves import Move
from ...engine.referee import after, legal_moves
from ...engine.referee.position import Position
from ...engine.referee.short_forms import distinct
from ...engine.referee.unknown import waiting
from ...engine.translation import _, visible
from ...formats.errors import RecordError
from ...formats.notation.moves import shown_text
from ...formats.notation.names import line_texts
from ...formats.records.checking import Played
from ..output.streams import TO_LETTERS, can_show_suits, say, send, takes_escapes

WIDTH = 80


class Screen(NamedTuple):
    ascii_only: bool = False

    def board(self, scene: Scene, stream: TextIO | None = None) -> str:
        stream = stream or sys.stdout
        ascii_only = self.ascii_only or not can_show_suits(stream)
        draw = _board_drawer(_wants_colour(stream))
        return draw(scene, ascii_only=ascii_only, on_terminal=stream.isatty()) + "\n"

    def words(self, text: str, stream: TextIO | None = None) -> str:
        """One of our sentences, for standard output unless another stream is given.

        A terminal gets its cards, piles and moves as the reader types them, and a pipe gets them as
        records hold them.
        """
        stream = stream or sys.stdout
        return self.verbatim(self._spelt(text, stream), stream)

    def _spelt(self, text: str, stream: TextIO) -> str:
        if not stream.isatty():
            return text
        return shown_text(text, has_symbols=not self.ascii_only and can_show_suits(stream))

    def move(self, move: Move) -> str:
        return self.words(str(move))

    def verbatim(self, text: str, stream: TextIO | None = None) -> str:
        """A sentence with no move of ours, but perhaps a file's name or a seed that is like one."""
        plain = self.ascii_only or not can_show_suits(stream or sys.stdout)
        return visible(text.translate(TO_LETTERS) if plain else text)

    def paragraph(self, text: str, indent: str = "", stream: TextIO | None = None) -> str:
        return _wrapped(self.words(text, stream), indent)

    def verbatim_paragraph(self, text: str, indent: str = "") -> str:
        """For what a user may have written, in which `draw` is only a word."""
        return _wrapped(self.verbatim(text), indent)

    def heading(self, text: str) -> str:
        text = self.words(text)
        return f"\x1b[1m{text}\x1b[0m\n" if _wants_colour(sys.stdout) else f"{text}:\n"

    def fault(self, source: str, fault: RecordError) -> None:
        if fault.move:  # in a fault of the tags, draw may be an option
            kind, reason, *place = fault.args
            fault = type(fault)(kind, self._spelt(reason, sys.stderr), *place)
        line = f"{source}: {fault}" if fault.line is None else f"{source}:{fault}"
        say(line.translate(TO_LETTERS) if self.ascii_only else line)

    def help_with(self, played: Played) -> None:
        """On a terminal, what a person needs to mend a refused move."""
        position = played.position
        if position and played.fault and played.fault.move and sys.stderr.isatty():
            board = self.board(last_scene(played), sys.stderr)
            legal = self.paragraph(choices(position), "  ", sys.stderr)
            send(sys.stderr, f"\n{board}\n{legal}\n")


@cache
def _board_drawer(in_colour: bool) -> Callable[..., str]:
    """Load the drawing only when a board is shown, and Rich only if that is in colour."""
    if in_colour:
        from .terminal.colour import coloured_board

        return coloured_board
    from ...engine.drawing.terminal.plain import plain_board

    return plain_board


def _wrapped(text: str, indent: str) -> str:
    return fill(text, WIDTH, break_on_hyphens=False, subsequent_indent=indent) + "\n"


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    return takes_escapes(stream)


def last_scene(played: Played, reveal: bool = False) -> Scene:
    assert played.position
    last = played.moves[-1] if played.moves else None
    start = played.sheet.start
    is_needed = needs_before(played.position, last)
    before = after(start, *played.moves[:-1]) if start and is_needed else None
    return Scene(played.position, played.sheet.seed, len(played.moves), last, reveal, before)


def choices(position: Position) -> str:
    """The legal moves, less those that only swap one pile for its like."""
    if piles := waiting(position):
        return _("No move yet: {cards}.").format(cards=waiting_phrase(piles))
    moves = distinct(position, legal_moves(position))
    if not moves:
        return _("There is no legal move.")
    return _("Legal moves: {moves}").format(moves=listed(moves))


def listed(moves: Iterable[Move]) -> str:
    return " ".join(line_texts(moves))
