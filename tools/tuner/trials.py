"""Searches deals with given weights, and counts what that costs without reading a clock."""

from pathlib import Path

from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits

GAMES_FOLDER = Path(__file__).with_name("games")

# In positions. Setting a search up takes time, and so does replaying each move of a win.
SEARCH_COST = 500
MOVE_COST = 20
UNKNOWN_FACTOR = 3  # a search that gave up would have gone on for some time


def variant_named(label):
    """`"freecell cells=2"`, or the name of a file in `games`."""
    name, *options = label.split()
    path = GAMES_FOLDER / f"{name}.toml"
    return variant_of(str(path) if path.exists() else name, dict(o.split("=") for o in options))


def search(kernel, position, positions, shorten=False):
    return kernel.search(position, Limits(seconds=None, positions=positions), shorten)


def cost_of(finding):
    factor = UNKNOWN_FACTOR if finding.verdict == "unknown" else 1
    return SEARCH_COST + factor * finding.positions + MOVE_COST * len(finding.solution)
