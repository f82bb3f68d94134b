"""The weights of the best-first search's evaluation, and its settings. No verdict depends on them.

Weights are costs: of two positions, the one with the lower sum is tried first. A card's *wait* is
the number of cards that must go to the foundations before it can.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, cast
from zlib import crc32

from ..profiles import profile_for
from ..referee.variant import Variant


class PileWeights(NamedTuple):
    """What the cards in one kind of pile cost."""

    card: int = 0  # each card
    wait: int = 0  # each step of its wait
    loose: int = 0  # a card that is not built on the one beneath it
    cover: int = 0  # a card above one with a shorter wait
    loose_cover: int = 0  # a card that is both loose and covering
    gap: int = 0  # each step from a card's wait down to the shortest wait beneath it
    clash: int = 0  # a card above one that its own foundation needs first
    loose_clash: int = 0  # a card that is both loose and clashing
    lock: int = 0  # a clash where the card beneath has no duplicate that could serve instead
    spare: int = 0  # a clashing card whose own duplicate lies beneath it
    pair: int = 0  # a clash with both copies of a card
    span: int = 0  # each place from a card down to the deepest one that it clashes with
    steep: int = 0  # each step from its wait down to the shortest wait of those it clashes with
    bury: int = 0  # each card above one with a wait under 4, times 4 less that wait
    foot: int = 0  # each step of the bottom card's wait
    tall: int = 0  # the square of the pile's height


class LinkWeights(NamedTuple):
    """What a tableau pile costs in a game of full suits, in place of `PileWeights`.

    A card's *bearer* is the next higher of its suit. One that lies on another card is a *break*,
    and a *knot* if it is not even built on that card.
    """

    off_suit: int = 0  # a break that is no knot
    falling: int = 0  # a knot on a card of a higher rank
    rising: int = 0  # any other knot
    king: int = 0  # a knot of the highest rank
    run: int = 0  # bonus for the square of the length of each run in suit
    burden: int = 0  # each break among the face-up cards above face-down ones
    deep: int = 0  # the square of the number of face-down cards
    knots: int = 0  # the square of the number of knots
    tidy: int = 0  # bonus for a pile with no knot and no face-down card
    top: int = 0  # each rank of the top card
    over_bearer: int = 0  # a knot with its bearer somewhere beneath it


class Timing(NamedTuple):
    """What the order of the stock and the waste costs, for foundations that build up in suit.

    A card is *due* once it and all lower cards of its suit have been drawn. If one of those is
    buried in the waste, it is also *late*, by the number of cards that lie on that one.
    """

    # The next six weights and `promise` are in sixteenths of a point.
    lead: int = 0  # each draw until a card is due on the higher foundation of its suit
    lead_late: int = 0  # each card by which it is late
    trail: int = 0  # the same two for the lower foundation
    trail_late: int = 0
    pile: int = 0  # each draw until both the top and the bottom card of a tableau pile are due
    pile_late: int = 0
    # As the waste is played back, cards that need one deeper in it must wait in the tableau. They
    # form runs, and each run takes up a pile. The runs are counted at each height of the waste.
    runs: int = 0  # each run, at each height
    most_runs: int = 0  # each run, at the height that has most
    over_four: int = 0  # each run after the fourth, at each height
    over_six: int = 0
    over_eight: int = 0
    promise: int = 0  # bonus for a stock card that fits a pile, times its draws before the horizon
    horizon: int = 0  # how many draws `promise` looks ahead; 0 turns all of `Timing` off


class RowWeights(NamedTuple):
    """What a tableau costs in a game whose rows must be put in sequence, in place of all others."""

    unsorted: int = 0  # a card that is not in sequence from the start of its row
    unlinked: int = 0  # a card that does not follow the one on its left
    off_column: int = 0  # a card that is not in the column where its rank belongs
    distance: int = 0  # each place from a card to that column
    off_place: int = 0  # a card that is not in that column, in a row that its own suit starts
    early_end: int = 0  # a card that nothing follows, out of its column
    blocked: int = 0  # a gap after such a card
    doubled: int = 0  # a gap after a gap
    live: int = 0  # bonus for any other gap


class LineWeights(NamedTuple):
    """What a tableau costs in a game that must end in one pile. Only the top cards count."""

    pile: int = 0  # each pile
    ranks: int = 0  # bonus for the square of the number of cards of each rank
    late_ranks: int = 0  # the same bonus for each of those cards, the more the later in the line
    suits: int = 0  # bonus for the square of the number of each suit, over the number of piles
    moves: int = 0  # bonus for each move from pile to pile
    cut_off: int = 0  # The cards fall into groups, and none of one group fits one of another.


class Tactics(NamedTuple):
    """These are the general search's weights. The defaults are round numbers, simply chosen."""

    tableau: PileWeights = PileWeights(loose=10, cover=10, clash=10, lock=10, bury=1)
    # These replace `tableau`, if given, once no redeal or row is left.
    last_pass: PileWeights | None = None
    links: LinkWeights = LinkWeights()
    last_links: LinkWeights | None = None  # These replace `links` in the same way as `last_pass`.
    waste: PileWeights = PileWeights(card=20, clash=10, lock=20)
    reserve: PileWeights = PileWeights(card=20)  # These serve for the cells too.
    timing: Timing = Timing()
    rows: RowWeights = RowWeights()
    line: LineWeights = LineWeights()
    home: int = 20  # bonus for each card on the foundations
    uneven: int = 0  # the squared differences of the foundations' heights from their mean
    variety: int = 0  # bonus for each different card that the foundations take next
    unstarted: int = 0  # each empty foundation
    hidden: int = 30  # each face-down card
    space: int = 20  # bonus for each empty tableau pile
    first_space: int = 10  # and for having one at all
    dig: int = 0  # each card above one that a foundation takes next (the nearer of two copies)
    length: int = 0  # each move made
    # Positions with the same loose cards on the same cards are *similar*. Charging for each
    # doubling of the similar ones already expanded keeps the search varied.
    crowd: int = 0
    by_homes: bool = False  # similar positions must have the same foundations too
    by_reserve: bool = False  # and the same reserve
    # Positions are queued by *stage* of the game. A *sweep* expands the best few of each stage.
    grain: int = 2  # once the stock is out, a stage is so many more cards on the foundations
    by_loose: bool = False  # If this is set, a stage is `grain` fewer loose cards instead.
    # Before a sweep, the best positions of any stage get this many times `width` turns.
    greed: int = 0
    width: int = 2  # the positions expanded from each stage in the first sweep
    growth: int = 30  # the per cent by which that grows at each sweep
    lazy: bool = False  # draw only on the way to a play, in place of a stage for each draw
    haste: int = 0  # the work given to a first try that makes every foundation move at once
    head_start: int = 50_000  # the work done before the exhaustive search begins
    # After that, the two searches share the work as `finding` to `proving`.
    finding: int = 3
    proving: int = 1


_GROUPS: dict[str, type[PileWeights | LinkWeights | Timing | RowWeights | LineWeights]] = {
    **dict.fromkeys(("tableau", "last_pass", "waste", "reserve"), PileWeights),
    **dict.fromkeys(("links", "last_links"), LinkWeights),
    "timing": Timing,
    "rows": RowWeights,
    "line": LineWeights,
}
_LARGEST = 10_000  # the kernel adds weights up in 32 bits
_RANGES = {
    **dict.fromkeys(("crowd", "greed", "growth", "finding"), range(_LARGEST + 1)),
    # The kernel divides by `grain`, and a `width` or `proving` of 0 would starve a search.
    **dict.fromkeys(("grain", "width", "proving"), range(1, _LARGEST + 1)),
    **dict.fromkeys(("haste", "head_start"), range(1 << 31)),
    "horizon": range(105),
}


def range_of(name: str) -> range:
    """Return the values that a weight of this name may have."""
    return _RANGES.get(name, range(-_LARGEST, _LARGEST + 1))


def tactics_for(variant: Variant) -> Tactics:
    return tactics_from(profile_for(variant, "search").read("search")["weights"])


def tactics_from(table: Mapping[str, Any]) -> Tactics:
    """Read a table of weights. One that is unknown or out of range raises `ValueError`."""
    groups: dict[str, Any] = {
        name: kind(**_checked(table[name], kind._field_defaults, f"{name}."))
        for name, kind in _GROUPS.items()
        if name in table
    }
    own = {name: value for name, value in table.items() if name not in groups}
    return Tactics(**groups, **_checked(own, Tactics._field_defaults, ""))


def varied_weights(weights: Mapping[str, int], spread: int) -> dict[str, int]:
    """Change each weight by up to `spread` per cent, in the same way on every machine."""

    def per_cent(name: str) -> int:
        return 100 - spread + crc32(f"{spread} {name}".encode()) % (2 * spread + 1)

    return {name: (weight * per_cent(name) + 50) // 100 for name, weight in weights.items()}


def varied_tactics(tactics: Tactics, spread: int) -> Tactics:
    """Vary the weights, and keep the settings, which are those with a range of their own."""

    def varied(group: Any) -> Any:
        values = group._asdict().items()
        weights = {name: each for name, each in values if type(each) is int and name not in _RANGES}
        groups = {name: varied(each) for name, each in values if isinstance(each, tuple)}
        return group._replace(**varied_weights(weights, spread), **groups)

    return cast(Tactics, varied(tactics))


def _checked(table: object, defaults: Mapping[str, object], prefix: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(f"{prefix.rstrip('.')} must be a table of weights")
    for name, value in table.items():
        if name not in defaults:
            raise ValueError(f"there is no weight {prefix}{name}")
        allowed = range_of(name)
        if isinstance(defaults[name], bool):
            if not isinstance(value, bool):
                raise ValueError(f"{prefix}{name} must be true or false, not {value!r}")
        elif type(value) is not int or value not in allowed:
            raise ValueError(
                f"{prefix}{name} must be a whole number from {allowed[0]} to {allowed[-1]}, "
                f"not {value!r}"
            )
    return table
