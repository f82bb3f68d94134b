"""What the exhaustive search leaves out, for which rules, and why no win is lost by it.

Each pruning has a file in this folder, with its proof. It is switched on by what the tables say,
never by a game's name. It lists the words of `tables/coverage.py` that its proof takes account of,
and is off in a game that has any other.

The prunings are sound in combination as well as alone, for the following reason.

Call a winning line's *weight* the number of its moves that are not to a foundation, not draws or
turns of an ordered stock's waste, and not shifts. Positions that share a Zobrist key have lines of
the same weight, and each proof in this folder turns a winning line into one that is no heavier and
begins with a move that is kept. That move lightens the line, or sends a card home, or draws a card,
so following such moves ends in a win and never goes round in a circle.
"""

from __future__ import annotations

from enum import Flag, auto
from typing import NamedTuple

from ..tables import NO_PILE, KernelAction, KernelRoute, Tables, bits
from ..tables.constants import DeadEnd, Effect
from .any_move import any_move_will_do
from .commuting import moves_commute
from .conditions import GROUPS, refiller, suit_homes
from .dead_ends.deadlock import may_test_deadlock
from .dead_ends.digging import may_test_digging
from .dead_ends.last_rows import may_test_last_rows
from .dead_ends.neighbours import may_count_neighbours, wraps
from .dead_ends.pairing import may_test_pairing
from .dead_ends.room import may_test_room
from .lazy_draws import may_draw_lazily
from .like_piles import idle_sources, like_piles
from .safe_home import lacking_ranks, leaning_cards, safe_sources
from .shifts import may_skip_shifts
from .splits import may_skip_splits
from .suitless import is_suitless
from .tops_only import has_one_heap, is_line_of_tops, tops_only


class Pruning(Flag):
    LIKE_PILES = auto()
    SUITLESS = auto()
    ANY_MOVE = auto()
    SAFE_HOME = auto()
    LAZY_DRAWS = auto()
    SHIFTS = auto()
    DIGGING = auto()
    COMMUTING = auto()
    SPLITS = auto()
    TOPS_ONLY = auto()
    NEIGHBOURS = auto()
    PAIRING = auto()
    ROOM = auto()
    DEADLOCK = auto()
    LAST_ROWS = auto()


NO_PRUNING = Pruning(0)
EVERY_PRUNING = ~NO_PRUNING


class Phase(NamedTuple):
    """The prunings that may change when the last redeal has been made, or the last row dealt."""

    like: tuple[int, ...]  # for each pile, the first that is interchangeable with it
    idle_sources: int  # the piles that are never moved whole to an empty one like them
    any_move: bool  # one card move is as good as another, and better than an action
    commuting: bool  # of two moves that do not touch, one order is enough
    safe_sources: int  # the piles whose top card goes home as soon as that is safe
    splitting: bool  # a run is split only to let a card go home


class Prunings(NamedTuple):
    # The first holds while redeals or rows are left, and the second afterwards.
    phases: tuple[Phase, Phase]
    # For each card, these cards could need to be put on it: see `leaning_cards`.
    dependants: tuple[int, ...]
    suit_homes: tuple[int, ...]  # for each suit, its foundations
    lacking: tuple[tuple[int, ...], ...]  # by base rank and height, the ranks not on a foundation
    kin: tuple[int, ...]  # for each card, the first that takes the same cards on it
    suitless: bool
    lazy: bool  # Cards are drawn only on the way to a play: see `lazy_draws.py`.
    shifting: bool  # The key ignores which of two kin bears a run: see `shifts.py`.
    dead_end: DeadEnd  # This test of `dead_ends/` is the one that the rules allow.
    wraps: bool  # the highest rank and the lowest may follow each other on a foundation
    by_stock: bool  # the second phase begins when the stock is out
    refiller: int  # the reserve that fills spaces: some prunings wait until it is empty
    tops_only: int  # These foundations are keyed by their height and top card alone.
    one_heap: bool  # The only one of those is not keyed at all.
    line_of_tops: bool  # Every pile is keyed by its top card alone.
    one_order: bool  # A pair is tried only with the card of its earlier pile named first.
    in_groups: bool  # Groups move, so a card is safe only if all of its `dependants` are home.
    # Every card counts as safe. This is unsound, so only the best-first search uses it.
    eager: bool = False


def prunings_of(tables: Tables, wanted: Pruning = EVERY_PRUNING) -> Prunings:
    # An ordered stock's keys do not change as its waste is turned, so it has only one phase.
    last = tables if tables.ordered_stock else _without(tables, "redeal")
    draw, redeal, pair = (action.effect for action in tables.actions)
    by_stock = (draw, redeal, pair) == (Effect.TO_EACH_PILE, Effect.NONE, Effect.NONE)
    # Where no card goes to the tableau, a second phase gains too little.
    by_stock &= tables.tableau.start in tables.targets
    last = _without_stock(last) if by_stock else last
    first = _phase(tables, wanted)
    tops = tops_only(tables) if Pruning.TOPS_ONLY in wanted else 0
    builds = tables.takes[tables.piles[tables.tableau.start].takes]
    return Prunings(
        (first, first if last == tables else _phase(last, wanted)),
        leaning_cards(tables),
        tuple(map(bits, suit_homes(tables))),
        lacking_ranks(tables.ranks),
        tuple(builds.index(uppers) for uppers in builds),
        Pruning.SUITLESS in wanted and is_suitless(tables),
        Pruning.LAZY_DRAWS in wanted and may_draw_lazily(tables),
        Pruning.SHIFTS in wanted and may_skip_shifts(tables),
        _dead_end_test(tables, wanted),
        wraps(tables),
        by_stock,
        refiller(last),
        tops,
        bool(tops) and has_one_heap(tables),
        Pruning.TOPS_ONLY in wanted and is_line_of_tops(tables),
        bool(tops)
        and all(route == KernelRoute(pairs=True) for route in tables.routes if route.pairs),
        tables.words >= GROUPS,
    )


def _dead_end_test(tables: Tables, wanted: Pruning) -> DeadEnd:
    tests = {
        DeadEnd.DIGGING: may_test_digging,
        DeadEnd.NEIGHBOURS: may_count_neighbours,
        DeadEnd.PAIRING: may_test_pairing,
        DeadEnd.ROOM: may_test_room,
        DeadEnd.DEADLOCK: may_test_deadlock,
        DeadEnd.LAST_ROWS: may_test_last_rows,
    }
    proved = (
        test for test, holds in tests.items() if Pruning[test.name] in wanted and holds(tables)
    )
    return next(proved, DeadEnd.NONE)


def _without(tables: Tables, action: str) -> Tables:
    kept = frozenset(word for word in tables.words if not word.startswith(f"{action}."))
    draw, redeal, pair = (
        KernelAction() if name == action else each
        for name, each in zip(("draw", "redeal", "pair"), tables.actions, strict=True)
    )
    return tables._replace(words=kept, actions=(draw, redeal, pair))


def _without_stock(tables: Tables) -> Tables:
    """Return the game as it is once its stock is out for good."""

    def unstocked(route: KernelRoute) -> KernelRoute:
        if route.refill != tables.stock:
            return route
        refill, *more = route.more_refills
        return route._replace(refill=refill, more_refills=(*more, NO_PILE))

    return _without(tables, "draw")._replace(routes=tuple(map(unstocked, tables.routes)))


def _phase(tables: Tables, wanted: Pruning) -> Phase:
    is_symmetric = Pruning.LIKE_PILES in wanted
    return Phase(
        like_piles(tables) if is_symmetric else tuple(range(len(tables.piles))),
        idle_sources(tables) if is_symmetric else 0,
        Pruning.ANY_MOVE in wanted and any_move_will_do(tables),
        Pruning.COMMUTING in wanted and moves_commute(tables),
        safe_sources(tables) if Pruning.SAFE_HOME in wanted else 0,
        Pruning.SPLITS in wanted and may_skip_splits(tables),
    )
