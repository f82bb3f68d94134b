"""What one search for a better line is asked, and what it finds."""

from __future__ import annotations

from typing import NamedTuple

from ...moves import Move
from ..outcome import Shortage


class Task(NamedTuple):
    """In a search for cards, these count the cards that a line adds to those already home."""

    width: int  # Each stage of the game keeps this many positions of a layer.
    to_beat: int  # A line must have fewer moves than this, or bring more cards home.
    enough: int = 0  # No line brings more cards home than this.


class Attempt(NamedTuple):
    line: tuple[Move, ...] | None  # This beats the task's line. A search for cards ends at any win.
    is_proved: bool  # No line is better than this one or, if there is none, than the task's.
    positions: int
    ran_out_of: Shortage | None = None
