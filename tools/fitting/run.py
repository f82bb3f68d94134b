"""Makes one set of weights: fits it from its start, and saves it if it is as good as the old."""

from patience.engine.solver.weights import tactics_from

from . import store
from .acceptance import fault_in, play_match
from .spsa import fit


def saved_weights(folder, name, part):
    table = store.read(folder, name)[part]["weights"]
    return store.by_path(tactics_from(table) if part == "search" else table)


def fitted_weights(folder, name, part, plan):
    """Return the weights that the plan gives. A family's weight that its start leaves out is 0."""
    start = store.by_path(plan.start)
    if plan.parent:
        start = saved_weights(folder, plan.parent, part) | start
    elif part != "search":
        start = dict.fromkeys(saved_weights(folder, name, part), 0) | start
    return fit(part, start, plan)


def objection(part, plan, old, new):
    """Return why the new weights may not replace the old, or None."""
    games, matches = dict.fromkeys(plan.judged_on or plan.fitted_on), []
    for game in games:
        matches.append(play_match(game, part, old, new, plan.budget // len(games)))
        print(f"  {matches[-1]}", flush=True)
    return fault_in(matches)


def make_weights(folder, name, part, plan, command):
    """Fit a set of weights, and return whether it was saved."""
    old, new = saved_weights(folder, name, part), fitted_weights(folder, name, part, plan)
    if new == old:
        print("  It gives the saved weights.")
    elif fault := objection(part, plan, old, new):
        print(f"  The fit is rejected: it {fault}.")
        return False
    else:
        print("  The fit is accepted.")
    origin = "fitted" if plan.steps else "chosen"
    store.save(folder, name, part, command=command, origin=origin, weights=store.as_table(new))
    return True
