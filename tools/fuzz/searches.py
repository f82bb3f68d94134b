"""Gives every compiled search a little work in many games, for a sanitizer to watch.

Usage: PYTHONPATH=tests python tools/fuzz/searches.py
"""

from collections import Counter

from patience.engine import GAMES, Board, Limit, analyze, parse_game, solve
from patience.engine.analysis.fair.planners import fair_kernel
from patience.engine.fair.limits import Noise, PlanLimits
from patience.engine.referee import after
from patience.engine.solver.best_play.counting import Counted
from patience.engine.solver.best_play.improving import most_home, shortest_win
from patience.engine.solver.outcome import GIB, Limits
from patience.engine.solver.search import backend
from patience.engine.solver.tables.coverage import suits_fair_kernel
from patience.engine.unseen.views import any_world, ends_by_showing, first_view
from random_rules import random_rules
from solving import exhaustive

RANDOM_FILES = 200
NOISE = Noise(1, 100, hasty=1000)


def _claim(best):
    return "proved" if best.is_proved else "not proved"


def exercise(game, positions, counts):
    board, limit = Board(game, 1), Limit(None, positions=positions)
    start = board._start.copy()
    if backend(variant=start.variant) != "compiled":
        return
    found = solve(board, limit)
    counts["all searches", found.verdict] += 1
    for memory in (GIB, 300_000):
        limits = Limits(None, positions, memory)
        counts["exhaustive", exhaustive(start.variant).search(start, limits, True).verdict] += 1
    for memory in (GIB, 400_000):
        limits, root = Limits(None, positions, memory), Counted.of(start)
        counts["most home", _claim(most_home(root, limits, root.ceiling(), tidy=False))] += 1
        if found.won:
            counts["shortest", _claim(shortest_win(start, found.line, limits))] += 1
    if suits_fair_kernel(start.variant) and not start.variant.looks_at_hidden_cards:
        for ending in (0, positions):
            limits = PlanLimits(10, 3000, ending, most_positions=50, crowd=50)
            end = fair_kernel(start.variant).play_out(
                first_view(start), start, limits, GIB, NOISE, sampling=True
            )
            counts["playouts", "won" if end.won else "lost"] += 1
        kernel, view = fair_kernel(start.variant), first_view(start)
        line = kernel.plan(view, limits, GIB).solution
        counts["fair plans", "made"] += bool(line)
        if ends_by_showing(view, *line):
            view, limits = after(view, *line[:-1]), limits._replace(turns=2)
            found, _ = kernel.evaluate_move(view, any_world(view), line[-1], limits, GIB, 4, 1)
            counts["evaluations", "made"] += len(found)
    while len(board.move_stack) < 20 and board.legal_moves:
        board.push(board.legal_moves[-1])
    counts["analyses", "losing move" if analyze(board, limit).losing_move else "none"] += 1


def main():
    counts = Counter()
    for game in GAMES:
        exercise(game, 20_000, counts)
    for seed in range(RANDOM_FILES):
        exercise(parse_game(random_rules(seed)), 1000, counts)
    for (name, result), count in sorted(counts.items()):
        print(f"{name:14}{result:12}{count:8}")
    assert len(counts) == 16, "some kind of result was never reached"
    assert min(counts.values()) >= 3


if __name__ == "__main__":
    main()
