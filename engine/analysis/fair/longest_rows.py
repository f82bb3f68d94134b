"""A beam search of rows with gaps, for the line that ends with most cards in sequence.

A layout is a text with one letter for each place, since that is quick to copy and to search.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...moves import Move
from ...referee import make, objection
from ...referee.position import Position
from ...rules.piles import followers

_WIDTH = 24
_MOST_MOVES = 300
# A layout scores so much for each card in sequence, and for each gap that takes a card.
_IN_SEQUENCE, _LIVE_GAP = 2, 3
_GAP, _EDGE = " ", "|"  # An edge stands before each row, and after the last.


class _Node(NamedTuple):
    layout: str
    ends: tuple[int, ...]  # For each row, this is the place after its sequence.
    moves: tuple[tuple[int, int], ...]  # Each is a source and a target.


class _Rows:
    def __init__(self, position: Position) -> None:
        variant = position.variant
        cards = sorted({card for pile in position.row(variant.tableau) for card in pile})
        letters = {card: chr(0x80 + number) for number, card in enumerate(cards)}
        self.names: list[str] = []
        layout = ""
        for name in variant.tableau:
            if not variant.kinds[name].left:
                self.names.append("")
                layout += _EDGE
            self.names.append(name)
            layout += "".join(map(letters.__getitem__, position.piles[name])) or _GAP
        kind = variant.kinds[variant.tableau[0]]
        follow = followers(kind.build) if kind.build else {}
        self.takes = {
            letters[card]: "".join(letters.get(each, "") for each in sorted(follow.get(card, ())))
            for card in cards
        }
        self.takes |= {_GAP: "", _EDGE: "".join(letters[c] for c in cards if c[0] in kind.first)}
        self._starts = [at + 1 for at, name in enumerate(self.names) if not name]
        layout += _EDGE
        self.root = _Node(layout, self._ends(layout), ())

    def _ends(self, layout: str) -> tuple[int, ...]:
        return tuple(self._end(layout, at) for at in self._starts)

    def _end(self, layout: str, at: int) -> int:
        while layout[at] in self.takes[layout[at - 1]]:
            at += 1
        return at

    def open_gaps(self, layout: str) -> list[int]:
        found, at = [], layout.find(_GAP)
        while at >= 0:
            if self.takes[layout[at - 1]]:
                found.append(at)
            at = layout.find(_GAP, at + 1)
        return found

    def children(self, node: _Node, gaps: list[int], met: set[str]) -> Iterator[_Node]:
        """Yield the new layouts that one move leads to.

        A card leaves a place that takes it only to head a row that goes on from it.
        """
        layout, takes = node.layout, self.takes
        for gap in gaps:
            for card in takes[layout[gap - 1]]:
                source = layout.find(card)
                heads_row = layout[gap - 1] == _EDGE and layout[gap + 1] in takes[card]
                while source >= 0 and not heads_row and card in takes[layout[source - 1]]:
                    source = layout.find(card, source + 1)
                if source < 0:
                    continue
                then = f"{layout[:gap]}{card}{layout[gap + 1 :]}"
                then = f"{then[:source]}{_GAP}{then[source + 1 :]}"
                if then in met:
                    continue
                met.add(then)
                ends = self._ends(then) if gap in node.ends else node.ends
                yield _Node(then, ends, (*node.moves, (source, gap)))


def longest_rows(position: Position) -> tuple[tuple[Move, ...], int]:
    """Return the best line found to where no card can move, and the positions that it took."""
    rows = _Rows(position)
    met, best, most = {rows.root.layout}, rows.root, -1
    beam = [(rows.root, rows.open_gaps(rows.root.layout))]
    for _depth in range(_MOST_MOVES):
        scored = []
        for node in (child for each, gaps in beam for child in rows.children(each, gaps, met)):
            gaps, length = rows.open_gaps(node.layout), sum(node.ends)
            if gaps:
                score = _IN_SEQUENCE * length + _LIVE_GAP * len(gaps)
                scored.append((score, node, gaps))
            elif length > most:
                best, most = node, length
        scored.sort(key=lambda each: -each[0])
        if not (beam := [(node, gaps) for _score, node, gaps in scored[:_WIDTH]]):
            break
    return tuple(_legal_part(position.copy(), rows.names, best)), len(met)


def _legal_part(position: Position, names: list[str], node: _Node) -> Iterator[Move]:
    """Yield the node's moves as far as the referee allows, for a user's rules may forbid more."""
    for source, target in node.moves:
        move = Move(position.piles[names[source]][-1], names[source], names[target])
        if objection(position, move) is not None:
            return
        make(position, move)
        yield move
