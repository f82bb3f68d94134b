"""Measures the grades' scales. `make scales` runs this; give games' names to measure only those."""

import sys
from textwrap import fill

from patience.engine.analysis.grades import scales
from patience.engine.analysis.grades.ease import ease_of
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import GAMES
from patience.engine.referee.variant import variant_of

OTHER_RULES = [
    ("klondike", {"draw": 1}),
    ("spider", {"suits": 1}),
    ("spider", {"suits": 2}),
    ("canfield", {"draw": 1}),
    ("golf", {"wrap": "yes"}),
    ("freecell", {"build": "suit"}),
    ("yukon", {"build": "suit"}),
]
DEALS = {"klondike": 1000, "freecell": 1000}
DEALS |= dict.fromkeys(("egyptian-pyramid", "forty-thieves", "alternation"), 200)
DEALS["aces-up"] = 100
USUAL_DEALS = 400
HEADER = """# Written by `make scales`. `deals` is how many winnable ones were measured.
# `check` is the ease of the first deal, by which a test notices that the players have changed.
"""


def variants():
    return [*map(variant_of, GAMES), *(variant_of(*each) for each in OTHER_RULES)]


def as_toml(tables):
    text = HEADER
    for name in (variant.label for variant in variants()):
        if table := tables.get(name):
            points = fill(", ".join(map(str, table["scale"])), 96).replace("\n", "\n    ")
            text += f'\n["{name}"]\ndeals = {table["deals"]}\ncheck = {table["check"]}\n'
            text += f"scale = [\n    {points}\n]\n"
    return text


def main(games):
    tables = scales.shipped_scales()
    for variant in variants():
        if variant.game.name in (games or GAMES):
            eases = scales.reference_eases(variant, DEALS.get(variant.game.name, USUAL_DEALS))
            check = ease_of(from_seed(variant, "grade-1"))[0]
            table = {"deals": len(eases), "check": check, "scale": scales.scale_from(eases)}
            tables[variant.label] = table
            with open(scales.PATH, "w", encoding="utf-8") as file:
                file.write(as_toml(tables))
            print(variant.label, len(eases), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
