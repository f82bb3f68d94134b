"""The positions of a game, packed small for the page's script to show one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from ....engine import referee
from ....engine.moves import Move
from ..captions import captions_of
from ..svg.fans import Fan, layout_of
from ..view import Scene

_BACK = "--"

_T = TypeVar("_T")

# How many piles there are; those that changed, each as "pile,shape,cards"; the status phrases.
Frame = tuple[int, str, list[int]]


def _number(item: _T, numbers: dict[_T, int]) -> int:
    return numbers.setdefault(item, len(numbers))


class Frames:
    """Shapes and phrases recur from frame to frame, so frames give them by number."""

    def __init__(self) -> None:
        self.shapes: dict[tuple[str | int, ...], int] = {}  # a Shape, then moved and revealed
        self.phrases: dict[str, int] = {}
        self.cards: set[str] = set()
        self.hints: set[str] = set()
        self.width = self.height = 0  # enough for every frame

    def add_line(self, view: Scene, moves: Sequence[Move]) -> list[Frame]:
        """A whole frame for the view, then what each move changes."""
        shown: dict[int, str] = {}
        frames = [self._frame(view, shown)]
        for move in moves:
            view = after(view, move)
            frames.append(self._frame(view, shown))
        return frames

    def _frame(self, view: Scene, shown: dict[int, str]) -> Frame:
        fans, width, height = layout_of(view)
        self.width, self.height = max(self.width, width), max(self.height, height)
        piles = dict(enumerate(map(self._packed, fans)))
        changes = " ".join(f"{n},{pile}" for n, pile in piles.items() if shown.get(n) != pile)
        shown.clear()
        shown.update(piles)
        words = captions_of(view)
        phrases = (words.status_word, *words.counts, *words.outcomes)
        return len(piles), changes, [_number(phrase, self.phrases) for phrase in phrases]

    def _packed(self, fan: Fan) -> str:
        shape, cards = fan
        self.cards.update(card.name for card in cards if card.name)
        self.hints.add(shape.wants)
        # A digit for each card, as face-up ones may lie between those that are revealed.
        revealed = "".join("01"[card.revealed] for card in cards).rstrip("0")
        marks = sum(card.moved for card in cards), revealed
        names = "".join(card.name or _BACK for card in cards)
        return f"{_number((*shape, *marks), self.shapes)},{names}"


def after(view: Scene, move: Move) -> Scene:
    position = view.position.copy()
    referee.make(position, move)
    return view._replace(position=position, moves=view.moves + 1, last=move, before=view.position)
