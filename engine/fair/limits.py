"""How far the fair player searches, how its choice is varied, and how a playout ended."""

from __future__ import annotations

from typing import Literal, NamedTuple


class PlanLimits(NamedTuple):
    """How far the fair player searches."""

    positions: int  # A plan looks at no more positions than this, once it has a way to show a card.
    # The search skips a position that is this much worse than its best plan, in 1024ths of log-
    # odds.
    margin: int
    # Once a playout has seen every card, the solver gets this many positions. With 0, the ending is
    # played greedily.
    ending: int = 0
    # A plan looks at no more positions than this while it has no way to show a card.
    most_positions: int = 3000
    crowd: int = 0  # the cost of each doubling of similar positions, in the units of `margin`
    turns: int = 0  # in a playout, the plans to make before it stops; 0 is no limit
    space: int = 0  # Each space puts off the search of a position as if it were so much worse.


class Noise(NamedTuple):
    """This varies the player's choice: in training, in grading, and to find other good lines."""

    seed: int = 0
    # Up to this much, in 1024ths of log-odds, is added to or taken from the value for each feature.
    size: int = 0
    # For so many turns the player does not turn the whole stock first, though that costs nothing.
    hasty: int = 0


class Evaluation(NamedTuple):
    """Where a few turns of play have led.

    A game is `going` if the turns ran out, and `undecided` if every card was known and the search
    of its ending ran out. Only those two kinds have a value.
    """

    kind: Literal["won", "lost", "going", "undecided"]
    value: int = 0  # This is the network's output, in 1024ths of log-odds.
    unseen: int = 0  # So many cards are still unseen.
    stock: int = 0  # So many cards are left in the stock.


class PlayedOut(NamedTuple):
    won: bool
    positions: int
    # This is the most progress, as `progress_of` counts it, in the game or in the search of its
    # ending.
    most_home: int = 0
    face_down: int = 0  # This counts the cards that were still face down at the end.
    samples: bytes = b""  # for training: see `keep_sample` in `playout.pxd`
