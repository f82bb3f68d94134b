"""Each player's best entry for each deal, and the places that those earn."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from ...engine.moves import DRAW
from ...engine.referee import is_won, make
from ...formats.records.checking import Played
from .players import name_key


class Score(NamedTuple):
    """What one entry earns, or the sum for several."""

    won: int
    cards_home: int
    moves: int
    hints: int | None  # None if a tag holds no number

    def order(self) -> tuple[float, ...]:
        """The better of two scores has the lesser order."""
        return -self.won, -self.cards_home, self.moves


class RankedPlayer(NamedTuple):
    place: int
    player: str
    total: Score
    by_deal: Mapping[str, Score]  # by the deal's label


def score_of(played: Played) -> Score:
    """Score an entry as if it had stopped at its best point, which may be the deal itself.

    So no further move can lower a score, and moves that gain nothing equal not playing. Cards that
    a draw lays on a foundation, as in Golf, do not count.
    """
    assert played.sheet.start
    position = played.sheet.start.copy()
    draw = position.variant.actions.get(DRAW.action)
    draws_home = draw is not None and draw.pile in position.variant.foundations
    best = Score(0, 0, 0, played.sheet.hints)
    most = counted = home = position.cards_home()
    for number, move in enumerate(played.moves, 1):
        make(position, move)
        before, home = home, position.cards_home()
        if not (draws_home and move == DRAW):
            counted += home - before
        if is_won(position):
            return Score(1, counted, number, best.hints)
        if counted > most:
            best, most = Score(0, counted, number, best.hints), counted
    return best


class Ranking:
    def __init__(self) -> None:
        self._best: dict[str, dict[str, Score]] = {}
        self._tagged: dict[str, str] = {}
        self._names: dict[str, str] = {}

    def add(self, name: str, deal: str, score: Score, *, is_tagged: bool) -> None:
        """Count a player's entry.

        The name is shown as a tag first spelt it, or else as a file did.
        """
        key = name_key(name)
        (self._tagged if is_tagged else self._names).setdefault(key, name)
        best = self._best.setdefault(key, {})
        best[deal] = min(best.get(deal, score), score, key=_preference)

    def rows(self) -> list[RankedPlayer]:
        """Return the ranking. Equals share a place, by name, and the next places are left out."""
        names = self._names | self._tagged
        totals = {key: _sum(list(best.values())) for key, best in self._best.items()}
        places: dict[tuple[float, ...], int] = {}
        rows = []
        for number, key in enumerate(sorted(totals, key=lambda k: (totals[k].order(), k)), 1):
            place = places.setdefault(totals[key].order(), number)
            rows.append(RankedPlayer(place, names[key], totals[key], self._best[key]))
        return rows


def _preference(score: Score) -> tuple[float, ...]:
    """Return a key to order one player's entries. Hints break a tie, and not the files' order."""
    return *score.order(), inf if score.hints is None else score.hints


def _sum(scores: list[Score]) -> Score:
    hints = [score.hints for score in scores]
    return Score(
        sum(score.won for score in scores),
        sum(score.cards_home for score in scores),
        sum(score.moves for score in scores),
        None if None in hints else sum(filter(None, hints)),
    )
