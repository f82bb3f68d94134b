"""What the searches tell a program. They are not tuples, so that fields can be added."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..moves import Move
from ..referee import Status
from ..solver.outcome import Backend, Outcome, Shortage, Verdict

# In fair play, whose moves and chances these are. The simple player, which is far weaker, plays
# while cards are unseen under rules that the fair one does not cover.
PlayedBy = Literal["fair", "simple"]


def short_repr(result: object, *words: object, **figures: object) -> str:
    """Write a result in one line, as `<HintResult winnable move=draw>`. A None is left out."""
    named = (
        f"{name}={value:.3f}" if isinstance(value, float) else f"{name}={value}"
        for name, value in figures.items()
        if value is not None
    )
    return f"<{' '.join([type(result).__name__, *map(str, words), *named])}>"


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    verdict: Verdict
    positions: int
    seconds: float
    backend: Backend
    sees_every_card: bool = True
    played_by: PlayedBy | None = None  # None where the search sees every card


@dataclass(frozen=True, kw_only=True)
class SolveResult(SearchResult):
    # This is the win, if there is one. In fair play, or if the best line was asked for, it is the
    # moves played, won or not.
    line: tuple[Move, ...]
    shortened: bool  # there is a win, and no limit cut its shortening short
    ran_out_of: Shortage | None  # what stopped it short of an answer
    won: bool = False  # the line ends in a win
    # The next three are None unless they were asked for, and the first also without a win.
    shortest: bool | None = None  # it is proved that no win is shorter
    best: bool | None = None  # it is proved that no line gets more cards home
    cards_home: int | None = None  # after the line, but for any that a draw laid there

    def __repr__(self) -> str:
        won = self.won if self.played_by else None
        moves = len(self.line) or None
        asked = {"shortest": self.shortest, "cards_home": self.cards_home, "best": self.best}
        return short_repr(
            self, self.verdict, won=won, moves=moves, **asked, ran_out_of=self.ran_out_of
        )

    @classmethod
    def _of(cls, outcome: Outcome, with_line: bool = True) -> SolveResult:
        return cls(
            verdict=outcome.verdict,
            positions=outcome.positions,
            seconds=outcome.seconds,
            backend=outcome.backend,
            line=outcome.solution,
            shortened=outcome.shortened,
            ran_out_of=outcome.ran_out_of,
            won=outcome.verdict == "winnable" and with_line,
        )


@dataclass(frozen=True, kw_only=True)
class MoveVerdict:
    move: Move
    verdict: Verdict  # of the position that it leads to
    chance: float | None = None  # in fair play

    def __repr__(self) -> str:
        return short_repr(self, self.move, self.verdict, chance=self.chance)


@dataclass(frozen=True, kw_only=True)
class HintResult(SearchResult):
    line: tuple[Move, ...]  # a win from here; in fair play, the plan up to the next unseen card
    all_moves: tuple[MoveVerdict, ...] | None  # None unless asked for
    chance: float | None = None  # in fair play: how often the fair player wins from here
    reason: str | None = None  # in fair play: words to follow the move's name
    samples: int = 0  # how many arrangements of the unseen cards were played out

    def __repr__(self) -> str:
        return short_repr(self, self.verdict, move=self.move, chance=self.chance)

    @property
    def move(self) -> Move | None:
        return self.line[0] if self.line else None


@dataclass(frozen=True, kw_only=True)
class AnalysisResult(SearchResult):
    """The verdict is the deal's. A position is named by how many moves lead to it."""

    last_winnable: int | None  # the latest position proved winnable
    first_lost: int | None  # the earliest proved lost
    winning_line: tuple[Move, ...]  # from `last_winnable`
    losing_move: int | None  # its number, from 1
    played_move: Move | None  # that move itself
    moves: int
    status: Status
    cards_home: int
    cards_needed: int | None  # None where the goal is an empty tableau
    reason: str | None = None  # why the losing move was worse than the better one
    likely_move: int | None = None  # a guess at `losing_move`, where that is not proved
    # The rest are for a deal that cannot be won, and leave out any cards that a draw lays home.
    most_home: int | None = None  # the most cards that any line gets home, if that is proved
    most_home_found: int | None = None  # the most that the search got home, proved or not
    played_home: int | None = None  # the cards that the game's own moves got home
    costliest_move: int | None = None  # the number of the first move that gave most of them away
    cards_given_away: int | None = None  # by that move; 0 if none gave any, and None if not proved
    best_line: tuple[Move, ...] = ()
    # The line begins after so many moves: before the costliest, or at the end if none cost a card,
    # or else at the deal.
    best_line_from: int | None = None

    def __repr__(self) -> str:
        found = {"losing_move": self.losing_move, "likely_move": self.likely_move}
        found |= {"most_home": self.most_home, "costliest_move": self.costliest_move}
        return short_repr(self, self.verdict, status=self.status, moves=self.moves, **found)

    @property
    def better_move(self) -> Move | None:
        """This is the move that would have won in place of the losing one."""
        return self.winning_line[0] if self.losing_move else None

    @property
    def complete(self) -> bool:
        """Whether the analysis has found the losing move, or proved that there is none."""
        return bool(self.losing_move) or self.first_lost == 0 or self.last_winnable == self.moves


@dataclass(frozen=True, kw_only=True)
class StatsResult:
    """Each interval is the 95% one for a share of the deals."""

    deals: int
    winnable: int
    unwinnable: int
    unknown: int
    interval: tuple[float, float]  # of the winnable share, however the unknown deals would end
    simple_player_won: int
    simple_player_interval: tuple[float, float]
    fair_player_won: int | None  # None unless in fair play, as are the next two
    fair_player_interval: tuple[float, float] | None
    played_by: PlayedBy | None
    verdicts: Mapping[str, Verdict] = field(hash=False)  # by seed
    positions: int
    seconds: float

    def __repr__(self) -> str:
        if self.played_by:
            return short_repr(self, deals=self.deals, fair_player_won=self.fair_player_won)
        counts = {"winnable": self.winnable, "unwinnable": self.unwinnable, "unknown": self.unknown}
        return short_repr(self, deals=self.deals, **counts)
