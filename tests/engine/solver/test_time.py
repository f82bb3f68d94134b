"""Every search keeps its time. The clocks here are false, so nothing is timed."""

from itertools import count

import pytest

from patience.engine import referee
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.hints import find_hint
from patience.engine.analysis.losing_move import find_losing_move
from patience.engine.dealing.start import from_seed
from patience.engine.moves import DRAW, REDEAL
from patience.engine.referee import history
from patience.engine.referee.variant import variant_of
from patience.engine.solver import plain
from patience.engine.solver.outcome import Limits, Outcome
from patience.engine.solver.search import solve
from solving import endgame, exhaustive, needs_kernel, wins, within

KERNELS_CLOCK = "patience.engine.solver.deadline.monotonic"


def ticking(monkeypatch, clock):
    """Each look at the clock takes a second."""
    ticks = count()
    monkeypatch.setattr(clock, ticks.__next__)
    return ticks


def slow_searches(monkeypatch):
    """Each search takes a second and decides nothing."""
    searched = []

    def search(position, limits):
        searched.append(position)
        return Outcome("unknown", (), 1, 1, "plain", "positions")

    monkeypatch.setattr("patience.engine.analysis.budget.solve", search)
    monkeypatch.setattr("patience.engine.analysis.budget.monotonic", searched.__len__)
    return searched


@needs_kernel
@pytest.mark.parametrize(("game", "seed"), [("freecell", 4), ("backbone", 8)])
def test_the_kernel_stops_shortening_at_any_look_and_keeps_the_win(monkeypatch, game, seed):
    start = from_seed(variant_of(game), str(seed))
    search, ends = exhaustive(start.variant).search, []
    for seconds in count(1):
        ticks = ticking(monkeypatch, KERNELS_CLOCK)
        found = search(start, Limits(seconds, 10**6), True)
        assert next(ticks) <= seconds + 1
        if found.verdict == "winnable":
            assert wins(start, found.solution)
            ends.append(found.shortened)
        else:
            assert (ends, found.ran_out_of) == ([], "time")
        if found.shortened:
            break
    assert ends[0] is False
    assert found == search(start, within(10**6), True)


@needs_kernel
def test_ctrl_c_stops_the_kernels_shortening(monkeypatch):
    start = from_seed(variant_of("freecell"), "4")
    search = exhaustive(start.variant).search
    ticks = ticking(monkeypatch, KERNELS_CLOCK)
    search(start, Limits(10**6), False)
    looks = list(range(next(ticks)))

    def clock():
        if not looks:
            raise KeyboardInterrupt
        return looks.pop(0)

    monkeypatch.setattr(KERNELS_CLOCK, clock)
    with pytest.raises(KeyboardInterrupt):
        search(start, Limits(10**6), True)


def test_the_plain_search_stops_shortening_and_keeps_the_win(monkeypatch):
    start = endgame(variant_of("klondike"), 3, cards=12)
    ticks = ticking(monkeypatch, "patience.engine.solver.deadline.monotonic")
    plain.search(start, Limits(10**6))
    searching = next(ticks)
    for spare, shortened in ((1, False), (5, False), (10**6, True)):
        ticks = ticking(monkeypatch, "patience.engine.solver.deadline.monotonic")
        outcome = solve(start, Limits(searching + spare, plain=True))
        assert next(ticks) <= searching + spare + 1
        assert (outcome.verdict, outcome.shortened) == ("winnable", shortened)


@pytest.mark.parametrize(("seconds", "searches"), [(0, 1), (3, 3)])
def test_a_hint_begins_no_search_after_its_time(monkeypatch, seconds, searches):
    searched = slow_searches(monkeypatch)
    start = from_seed(variant_of("freecell"), "1")
    hint = find_hint(start, [], Budget(Limits(seconds)), every_move=True)
    assert len(searched) == searches < len(hint.all_moves)
    assert {hint.verdict, *(each.verdict for each in hint.all_moves)} == {"unknown"}


@pytest.mark.parametrize(("seconds", "searches"), [(0, 1), (9, 9)])
def test_a_long_analysis_keeps_its_time_and_replays_the_game_once(monkeypatch, seconds, searches):
    searched, made = slow_searches(monkeypatch), count()
    make = referee.make
    for module in (referee, history):
        monkeypatch.setattr(module, "make", lambda *given: (next(made), make(*given)))
    start = from_seed(variant_of("klondike", {"redeals": "unlimited"}), "1")
    moves = ([DRAW] * 8 + [REDEAL]) * 2000
    found = find_losing_move(start, moves, Budget(Limits(seconds)))
    assert len(searched) == searches
    assert (found.last_winnable, found.first_lost) == (None, None)
    assert next(made) < 1.2 * len(moves)
