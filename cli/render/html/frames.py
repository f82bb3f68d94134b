"""The positions of a game, packed small for the page's script to show one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ....engine import referee
from ....engine.drawing.captions import captions_of
from ....engine.drawing.scene import Scene
from ....engine.drawing.svg.deck import HEIGHT, WIDTH
from ....engine.drawing.svg.fans import Fan, layout_of
from ....engine.moves import Move
from ....engine.referee.position import Position
from ....engine.rules.piles import STOCK
from .fault import FaultMarks
from .travel import Spot, journeys

_BACK = "--"
_EDGE = 12  # This much is left beside the outermost cards, for their marks and labels.

_T = TypeVar("_T")

# A frame has the number of piles; each pile that changed, as "pile,shape,cards"; the numbers of the
# status and the other phrases; and the number of the travel that led to it.
Frame = tuple[int, str, list[int], int]

# A drawn card is the number of a fan, and its index there. -1 lies out of sight beneath the fan.
Drawn = tuple[int, int]


class Travel(NamedTuple):
    """What a move did, in terms of the frames before and after it."""

    flights: tuple[tuple[int, int, int, int], ...] = ()  # Each is a Drawn before, and one after.
    sources: tuple[Drawn, ...] = ()  # These places are marked as left.
    refilled: tuple[int, ...] = ()  # These fans are marked, if the frame itself marks no card.


class _Table:
    """A table finds a position's cards among its fans."""

    def __init__(self, position: Position, fans: Sequence[Fan]) -> None:
        self._fans = {
            fan.pile: (number, len(position.piles[fan.pile]) - len(fan.cards))
            for number, fan in enumerate(fans)
            if fan.pile
        }

    def __contains__(self, spot: Spot) -> bool:
        """Say whether the spot's pile has a fan. An empty pile of a shape has none."""
        return spot[0] in self._fans

    def __getitem__(self, spot: Spot) -> Drawn:
        number, unseen = self._fans[spot[0]]
        return number, max(spot[1] - unseen, -1)


def _number(item: _T, numbers: dict[_T, int]) -> int:
    return numbers.setdefault(item, len(numbers))


class Frames:
    """Shapes, phrases and travels recur from frame to frame, so frames give them by number."""

    def __init__(self) -> None:
        # A key is a Shape, then how many cards have moved, and which are revealed.
        self.shapes: dict[tuple[str | int, ...], int] = {}
        self.phrases: dict[str, int] = {}
        self.travels: dict[Travel, int] = {Travel(): 0}
        self.statuses: dict[int, str] = {}  # A key is the number of a phrase.
        self.cards: set[str] = set()
        self.hints: set[str] = set()
        self._sides: set[int] = set()
        self._height = 0

    def box(self) -> tuple[int, int, int, int]:
        """Return the left, top, width and height that hold every frame."""
        left, right = min(self._sides) - _EDGE, max(self._sides) + _EDGE
        return left, -_EDGE // 2, right - left, self._height + _EDGE // 2

    def add_line(self, scene: Scene, moves: Sequence[Move], ending: str = "") -> list[Frame]:
        """Return a whole frame for the scene, and then one of what each move changes.

        An `ending` says why the line stops. The last frame has it in place of its outcomes.
        """
        shown: dict[int, tuple[Fan, str]] = {}
        fans = self._fans(scene)
        frames = [self._frame(scene, fans, shown, Travel())]
        for count, move in enumerate(moves, 1):
            before, table = scene.position, _Table(scene.position, fans)
            scene = after(scene, move)
            fans = self._fans(scene)
            travel = _travel(before, move, table, _Table(scene.position, fans), fans)
            last_words = ending if count == len(moves) else ""
            frames.append(self._frame(scene, fans, shown, travel, last_words))
        return frames

    def _fans(self, scene: Scene) -> list[Fan]:
        fans, width, height = layout_of(scene)
        self._height = max(self._height, height)
        for shape, _cards, pile in fans:
            half = (HEIGHT if shape.turn else WIDTH) // 2
            right = shape.x + (shape.per_line - 1) * shape.step + half if pile else width - _EDGE
            self._sides.update((shape.x - half, right))
        return fans

    def _frame(
        self,
        scene: Scene,
        fans: list[Fan],
        shown: dict[int, tuple[Fan, str]],
        travel: Travel,
        ending: str = "",
    ) -> Frame:
        """Pack the fans that differ from those `shown`, and then bring `shown` up to date."""
        changes = []
        for number, fan in enumerate(fans):
            earlier, pile = shown.get(number, (None, ""))
            if fan != earlier:
                shown[number] = fan, (packed := self._packed(fan))
                if packed != pile:
                    changes.append(f"{number},{packed}")
        for number in range(len(fans), len(shown)):
            del shown[number]
        words = captions_of(scene)
        outcomes = [ending] if ending else words.outcomes
        phrases = [
            _number(phrase, self.phrases)
            for phrase in (words.status_word, *words.counts, *outcomes)
        ]
        self.statuses[phrases[0]] = words.status
        return len(fans), " ".join(changes), phrases, _number(travel, self.travels)

    def _packed(self, fan: Fan) -> str:
        shape, cards, _pile = fan
        self.cards.update(card.name for card in cards if card.name)
        self.hints.add(shape.wants)
        # Each card has a digit, as face-up ones may lie between those that are revealed.
        revealed = "".join("01"[card.revealed] for card in cards).rstrip("0")
        marks = sum(card.moved for card in cards), revealed
        names = "".join(card.name or _BACK for card in cards)
        return f"{_number((*shape, *marks), self.shapes)},{names}"


def _travel(before: Position, move: Move, old: _Table, new: _Table, fans: list[Fan]) -> Travel:
    shifted = journeys(before, move)
    flights = [(*old[start], *new[end]) for start, end in shifted]
    takers = {end[0] for _start, end in shifted}
    lowest = dict(sorted((start for start, _end in shifted), reverse=True))
    if before.variant.leaving.full_suits:
        # A suit that leaves uncovers a card which had no part in the move, and must not be ringed.
        lowest = {pile: at for pile, at in lowest.items() if pile == (move.source or STOCK)}
    elif before.lookups().closes_up and not move.action:
        # The piles that only close the line up had no part in the move either.
        lowest = {pile: at for pile, at in lowest.items() if pile == move.source}
    sources = [old[spot] for spot in lowest.items() if not (move.action and spot[0] in takers)]
    is_marked = any(card.moved for fan in fans for card in fan.cards)
    return Travel(
        tuple(flight for flight in flights if max(flight[1], flight[3]) >= 0),
        tuple(sources),
        () if is_marked else tuple(n for n, fan in enumerate(fans) if fan.pile in takers),
    )


def drawn_marks(scene: Scene, marks: FaultMarks) -> dict[str, list[Drawn]]:
    """Return the marks that are in sight. An empty pile's mark goes on its space."""
    table = _Table(scene.position, layout_of(scene).fans)
    return {
        kind: [
            (table[spot][0], max(table[spot][1], 0))
            for spot in dict.fromkeys(spots)
            if spot in table and (spot[1] < 0 or table[spot][1] >= 0)
        ]
        for kind, spots in marks._asdict().items()
    }


def after(scene: Scene, move: Move) -> Scene:
    position = scene.position.copy()
    referee.make(position, move)
    return scene._replace(
        position=position, moves=scene.moves + 1, last=move, before=scene.position
    )
