"""How the solver looks for a win in a game. No verdict depends on any of it.

Weights are costs: of two positions, the one with the lower sum is tried first. A card's *wait* is
the number of cards that must go home before it can.
"""

from __future__ import annotations

from typing import NamedTuple


class Burden(NamedTuple):
    """What the cards of one kind of pile cost."""

    card: int = 0  # each card
    wait: int = 0  # each step of its wait
    loose: int = 0  # a card that is not built on the one beneath it
    cover: int = 0  # a card above one with a shorter wait
    loose_cover: int = 0  # a card that is both
    gap: int = 0  # each step by which that wait is shorter
    clash: int = 0  # a card above one that its own foundation takes earlier
    loose_clash: int = 0  # a loose card that does
    lock: int = 0  # a clash when there is no twin to take that one's place
    spare: int = 0  # a clash of a card whose twin lies beneath it
    pair: int = 0  # a clash with both twins
    span: int = 0  # each place down to the deepest card that it clashes with
    steep: int = 0  # each step by which such a card's wait is shorter
    bury: int = 0  # a card above one that is wanted soon, and the more the sooner
    foot: int = 0  # each step of the bottom card's wait
    tall: int = 0  # the square of the pile's height


class Timing(NamedTuple):
    """What waiting for the stock costs, in sixteenths, for foundations that build up in suit.

    A card is *due* once it and all before it have been drawn. One that waits for the waste to be
    played back is *late*, by the cards that must leave the waste first.
    """

    lead: int = 0  # each draw until a card is due on the higher foundation of its suit
    lead_late: int = 0
    trail: int = 0  # and on the lower
    trail_late: int = 0
    pile: int = 0  # each draw until a tableau pile is due to be cleared
    pile_late: int = 0
    # At each height of the waste, the cards that wait for one still in it make so many runs, and
    # each run needs a pile. These five are in whole points.
    runs: int = 0  # each run, at each height
    most_runs: int = 0  # each run, at the worst height
    over_four: int = 0  # each after the fourth, at each height
    over_six: int = 0
    over_eight: int = 0
    promise: int = 0  # taken off for each coming card that a pile could take, the sooner the more
    horizon: int = 0  # how many draws ahead those are counted; with none, timing is left out


class Tactics(NamedTuple):
    tableau: Burden = Burden(loose=10, cover=10, clash=10, lock=10, bury=1)
    last_pass: Burden | None = None  # for the tableau, if it differs with no redeal left
    waste: Burden = Burden(card=20, clash=10, lock=20)
    reserve: Burden = Burden(card=20)  # cells and holding places too
    timing: Timing = Timing()
    home: int = 20  # taken off for each card home
    uneven: int = 0  # the squares by which the foundations differ from their mean
    variety: int = 0  # taken off for each different card that they take
    unstarted: int = 0  # each of them that is empty
    hidden: int = 30  # each card face down
    space: int = 20  # taken off for each empty pile
    first_space: int = 10  # and for having one at all
    dig: int = 0  # each card above the nearest of each card that could go home
    length: int = 0  # each move made
    crowd: int = 0  # each doubling of the positions tried that differ only in their runs
    by_homes: bool = False  # those must have the same foundations too
    by_reserve: bool = False  # or the same reserve
    grain: int = 2  # the cards home that make a stage, where the stock does not
    by_loose: bool = False  # count the loose cards cleared for that instead
    greed: int = 0  # before each sweep, so many widths of the best positions of any stage
    width: int = 2  # the positions taken from each stage at the first sweep
    growth: int = 30  # and by how many per cent that grows at each sweep
    lazy: bool = False  # draw only on the way to a play, in place of a stage for each draw
    haste: int = 0  # the work of a first try that plays every card home as soon as it can go
    head_start: int = 50_000  # the work done before the exhaustive search begins
    finding: int = 3  # the shares of work after that
    proving: int = 1
