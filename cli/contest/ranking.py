"""Each player's best entry for each deal, and the places that those earn."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from ...engine.referee import is_won
from ...formats.records.checking import Played
from .players import name_key


class Score(NamedTuple):
    """Of one entry, or the sum of several."""

    won: int
    cards_home: int
    moves: int
    hints: int | None  # None if a tag holds no number

    def order(self) -> tuple[float, ...]:
        """The least is the best. To have made no move is not to have made the fewest."""
        return -self.won, -self.cards_home, self.moves or inf


class RankedPlayer(NamedTuple):
    place: int
    player: str
    total: Score
    by_deal: Mapping[int, Score]  # by the deal's number in its file


def score_of(played: Played) -> Score:
    assert played.position
    won = int(is_won(played.position))
    return Score(won, played.cards_home(), len(played.moves), played.sheet.hints)


class Ranking:
    def __init__(self) -> None:
        self._best: dict[str, dict[int, Score]] = {}
        self._tagged: dict[str, str] = {}
        self._names: dict[str, str] = {}

    def add(self, name: str, deal: int, score: Score, *, is_tagged: bool) -> None:
        """A name is shown as a tag first spelt it, or else as a file did."""
        key = name_key(name)
        (self._tagged if is_tagged else self._names).setdefault(key, name)
        best = self._best.setdefault(key, {})
        if score.moves:  # else it would earn the cards that were dealt home
            best[deal] = min(best.get(deal, score), score, key=_preference)

    def rows(self) -> list[RankedPlayer]:
        """Equals share a place, in the order of their names, and the next places are left out."""
        names = self._names | self._tagged
        totals = {key: _sum(list(best.values())) for key, best in self._best.items()}
        places: dict[tuple[float, ...], int] = {}
        rows = []
        for number, key in enumerate(sorted(totals, key=lambda k: (totals[k].order(), k)), 1):
            place = places.setdefault(totals[key].order(), number)
            rows.append(RankedPlayer(place, names[key], totals[key], self._best[key]))
        return rows


def _preference(score: Score) -> tuple[float, ...]:
    """Hints choose between a player's equal entries, so that the files' order does not."""
    return *score.order(), inf if score.hints is None else score.hints


def _sum(scores: list[Score]) -> Score:
    hints = [score.hints for score in scores]
    return Score(
        sum(score.won for score in scores),
        sum(score.cards_home for score in scores),
        sum(score.moves for score in scores),
        None if None in hints else sum(filter(None, hints)),
    )
