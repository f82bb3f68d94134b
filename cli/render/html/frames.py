"""The positions of a game, packed small for the page's script to show one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ....engine import referee
from ....engine.moves import Move
from ....engine.referee.position import Position
from ..captions import captions_of
from ..svg.deck import HEIGHT, WIDTH
from ..svg.fans import Fan, layout_of
from ..view import Scene
from .fault import FaultMarks
from .travel import Spot, journeys

_BACK = "--"
_EDGE = 12  # beside the outermost cards, for their marks and labels

_T = TypeVar("_T")

# How many piles there are; those that changed, each as "pile,shape,cards"; the status and the
# other phrases; the travel that led here.
Frame = tuple[int, str, list[int], int]

Drawn = tuple[int, int]  # which fan, and which of its cards; -1 lies out of sight beneath them


class Travel(NamedTuple):
    """What a move did, in terms of the frames before and after it."""

    flights: tuple[tuple[int, int, int, int], ...] = ()  # a Drawn before, and one after
    sources: tuple[Drawn, ...] = ()  # places to mark as left
    refilled: tuple[int, ...] = ()  # fans to mark, where the frame itself marks no card


class _Table:
    """Finds a position's cards among its fans."""

    def __init__(self, position: Position, fans: Sequence[Fan]) -> None:
        self._fans = {
            fan.pile: (number, len(position.piles[fan.pile]) - len(fan.cards))
            for number, fan in enumerate(fans)
            if fan.pile
        }

    def __contains__(self, spot: Spot) -> bool:
        """A shape's empty pile has no fan."""
        return spot[0] in self._fans

    def __getitem__(self, spot: Spot) -> Drawn:
        number, unseen = self._fans[spot[0]]
        return number, max(spot[1] - unseen, -1)


def _number(item: _T, numbers: dict[_T, int]) -> int:
    return numbers.setdefault(item, len(numbers))


class Frames:
    """Shapes, phrases and travels recur from frame to frame, so frames give them by number."""

    def __init__(self) -> None:
        self.shapes: dict[tuple[str | int, ...], int] = {}  # a Shape, then moved and revealed
        self.phrases: dict[str, int] = {}
        self.travels: dict[Travel, int] = {Travel(): 0}
        self.statuses: dict[int, str] = {}  # by the number of the phrase
        self.cards: set[str] = set()
        self.hints: set[str] = set()
        self._sides: set[int] = set()
        self._height = 0

    def box(self) -> tuple[int, int, int, int]:
        """The left, top, width and height that hold every frame."""
        left, right = min(self._sides) - _EDGE, max(self._sides) + _EDGE
        return left, -_EDGE // 2, right - left, self._height + _EDGE // 2

    def add_line(self, view: Scene, moves: Sequence[Move]) -> list[Frame]:
        """A whole frame for the view, then what each move changes."""
        shown: dict[int, str] = {}
        fans = self._fans(view)
        frames = [self._frame(view, fans, shown, Travel())]
        for move in moves:
            before, table = view.position, _Table(view.position, fans)
            view = after(view, move)
            fans = self._fans(view)
            travel = _travel(before, move, table, _Table(view.position, fans), fans)
            frames.append(self._frame(view, fans, shown, travel))
        return frames

    def _fans(self, view: Scene) -> list[Fan]:
        fans, width, height = layout_of(view)
        self._height = max(self._height, height)
        for shape, _cards, pile in fans:
            half = (HEIGHT if shape.turn else WIDTH) // 2
            right = shape.x + (shape.per_line - 1) * shape.step + half if pile else width - _EDGE
            self._sides.update((shape.x - half, right))
        return fans

    def _frame(self, view: Scene, fans: list[Fan], shown: dict[int, str], travel: Travel) -> Frame:
        piles = dict(enumerate(map(self._packed, fans)))
        changes = " ".join(f"{n},{pile}" for n, pile in piles.items() if shown.get(n) != pile)
        shown.clear()
        shown.update(piles)
        words = captions_of(view)
        phrases = [
            _number(phrase, self.phrases)
            for phrase in (words.status_word, *words.counts, *words.outcomes)
        ]
        self.statuses[phrases[0]] = words.status
        return len(piles), changes, phrases, _number(travel, self.travels)

    def _packed(self, fan: Fan) -> str:
        shape, cards, _pile = fan
        self.cards.update(card.name for card in cards if card.name)
        self.hints.add(shape.wants)
        # A digit for each card, as face-up ones may lie between those that are revealed.
        revealed = "".join("01"[card.revealed] for card in cards).rstrip("0")
        marks = sum(card.moved for card in cards), revealed
        names = "".join(card.name or _BACK for card in cards)
        return f"{_number((*shape, *marks), self.shapes)},{names}"


def _travel(before: Position, move: Move, old: _Table, new: _Table, fans: list[Fan]) -> Travel:
    shifted = journeys(before, move)
    flights = [(*old[start], *new[end]) for start, end in shifted]
    takers = {end[0] for _start, end in shifted}
    lowest = dict(sorted((start for start, _end in shifted), reverse=True))
    sources = [old[spot] for spot in lowest.items() if not (move.action and spot[0] in takers)]
    is_marked = any(card.moved for fan in fans for card in fan.cards)
    return Travel(
        tuple(flight for flight in flights if max(flight[1], flight[3]) >= 0),
        tuple(sources),
        () if is_marked else tuple(n for n, fan in enumerate(fans) if fan.pile in takers),
    )


def drawn_marks(view: Scene, marks: FaultMarks) -> dict[str, list[Drawn]]:
    """Those that are in sight. The mark of an empty pile goes on its space."""
    table = _Table(view.position, layout_of(view).fans)
    return {
        kind: [
            (table[spot][0], max(table[spot][1], 0))
            for spot in dict.fromkeys(spots)
            if spot in table and (spot[1] < 0 or table[spot][1] >= 0)
        ]
        for kind, spots in marks._asdict().items()
    }


def after(view: Scene, move: Move) -> Scene:
    position = view.position.copy()
    referee.make(position, move)
    return view._replace(position=position, moves=view.moves + 1, last=move, before=view.position)
