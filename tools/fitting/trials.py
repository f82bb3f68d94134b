"""Searches deals with given weights, and counts what that costs without reading a clock."""

from functools import cache
from pathlib import Path

from patience.engine import parse_game
from patience.engine.games.register import find_game
from patience.engine.referee.variant import variant_of
from patience.engine.rule_file import name_or_game
from patience.engine.solver.outcome import Limits
from patience.engine.solver.schedule.build import build_kernel
from patience.engine.solver.searches.families import family_of
from patience.engine.solver.weights import tactics_for, tactics_from

from .store import as_table

GAMES_FOLDER = Path(__file__).with_name("games")
ROOT = Path(__file__).parents[2]

# Costs are in positions. Setting a search up takes time, and so does replaying each move of a win.
SEARCH_COST = 500
MOVE_COST = 20
UNKNOWN_FACTOR = 3  # A search that gave up would have gone on for some time.


@cache
def variant_named(label):
    """Return the variant for a game with any options, such as `freecell cells=2`.

    The game is a shipped one, a file of `games`, or the path of a file in the repository.
    """
    game, *options = label.split()
    if game == "klondike-by-twos":
        text = find_game("klondike").source.replace("values = [3, 1]", "values = [2, 1]")
        game = parse_game(text.replace("cards = 3", "cards = 2"))
    elif game.endswith(".toml"):
        game = ROOT / game
    elif (path := GAMES_FOLDER / f"{game}.toml").exists():
        game = path
    return variant_of(name_or_game(game), dict(option.split("=") for option in options))


_family_of = cache(family_of)


def kernel_with(variant, part, weights, with_family=True):
    """Build the kernel that is shipped for these rules, but with other weights in one part."""
    family = _family_of(variant) if with_family else None
    if part == "search":
        return build_kernel(variant, tactics_from(as_table(weights)), family=family)
    return build_kernel(variant, tactics_for(variant), family=family._replace(weights=weights))


def search(kernel, position, positions, shorten=False):
    return kernel.search(position, Limits(seconds=None, positions=positions), shorten)


def cost_of(finding):
    factor = UNKNOWN_FACTOR if finding.verdict == "unknown" else 1
    return SEARCH_COST + factor * finding.positions + MOVE_COST * len(finding.solution)
