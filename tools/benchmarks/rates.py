"""Measures the manual's win rates with `patience stats`, into docs/*-rates.json."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
KEPT = ("deals", "winnable", "unwinnable", "unknown", "interval", "simple_player_won")
FAIR_KEPT = ("deals", "fair_player_won", "fair_player_interval", "simple_player_won")

# The game, its options, and its seeds: 10,000 where that takes minutes.
RUNS = [
    ("backbone", "", "1..10000"),
    ("backbone", "reserve-to-space=no", "1..1000"),
    ("backbone", "take-back=no", "1..1000"),
    ("betrothed", "", "1..10000"),
    ("betrothed", "couples=1", "1..10000"),
    ("betrothed", "couples=0", "1..10000"),
    ("mill", "", "1..10000"),
    ("mill", "redeal-when=any", "1..1000"),
    ("mill", "reach=adjacent", "1..10000"),
    ("egyptian-pyramid", "", "1..1000"),
    ("egyptian-pyramid", "build=any", "1..1000"),
    ("macedonian-phalanx", "", "1..10000"),
    ("macedonian-phalanx", "redeals=0", "1..10000"),
    ("crescent", "", "1..10000"),
    ("crescent", "transfer=yes", "1..1000"),
    ("picture-gallery", "", "1..10000"),
    ("picture-gallery", "build=any", "1..1000"),
    ("first-and-last", "", "1..10000"),
    ("first-and-last", "start=any,last-card=fixed", "1..1000"),
    ("freecell", "", "1..10000"),
    ("freecell", "cells=3", "1..1000"),
    ("freecell", "cells=2", "1..1000"),
    ("freecell", "cells=2", "10001..15000"),  # a miss of the published rate is run on fresh seeds
    ("freecell", "cells=1", "1..1000"),
    ("freecell", "cells=0", "1..10000"),
    ("freecell", "cells=0", "10001..60000"),
    ("freecell", "build=suit", "1..1000"),
    ("klondike", "", "1..1000"),
    ("klondike", "draw=1", "1..1000"),
    ("forty-thieves", "", "1..1000"),
    ("spider", "", "1..1000"),
    ("spider", "suits=2", "1..1000"),
    ("spider", "suits=1", "1..1000"),
    ("pyramid", "", "1..5000"),
    ("pyramid", "redeals=0", "1..1000"),
    ("tripeaks", "", "1..5000"),
    ("golf", "", "1..2000"),
    ("golf", "wrap=yes", "1..1000"),
    ("yukon", "", "1..1000"),
    ("yukon", "build=suit", "1..1000"),
    ("scorpion", "", "1..1000"),
    ("canfield", "", "1..2000"),
    ("canfield", "draw=1", "1..500"),
    ("napoleons-square", "", "1..1000"),
    ("alternation", "", "1..300"),
    ("alternation", "redeals=1", "1..300"),
    ("twenty", "", "1..1000"),
    ("seahaven-towers", "", "1..5000"),
    ("eight-off", "", "1..10000"),
    ("beleaguered-castle", "", "1..2000"),
    ("beleaguered-castle", "aces=in", "1..2000"),
    ("black-hole", "", "1..2000"),
    ("easthaven", "", "1..2000"),
    ("gaps", "", "1..300"),
    ("gaps", "redeals=0", "1..100"),
    ("la-belle-lucie", "", "1..200"),
    ("accordion", "", "1..300"),
    ("accordion", "cards=18", "1..300"),
    ("aces-up", "", "1..100"),
    ("calculation", "", "1..200"),
    ("napoleons-tomb", "", "1..200"),
]
SECONDS = {"spider": 10}  # for a deal with sight, where it is not one
# The games that hide cards.
FAIR_RUNS = [
    ("backbone", "", "1..1000"),
    ("betrothed", "", "1..10000"),
    ("egyptian-pyramid", "", "1..2000"),
    ("macedonian-phalanx", "", "1..10000"),
    ("picture-gallery", "", "1..1000"),
    ("first-and-last", "", "1..2000"),
    ("klondike", "", "1..2000"),
    ("klondike", "draw=1", "1..2000"),
    ("forty-thieves", "", "1..2000"),
    ("spider", "", "1..2000"),
    ("spider", "suits=2", "1..2000"),
    ("spider", "suits=1", "1..1000"),
    ("pyramid", "", "1..1000"),
    ("tripeaks", "", "1..1000"),
    ("golf", "", "1..1000"),
    ("yukon", "", "1..1000"),
    ("scorpion", "", "1..1000"),
    ("canfield", "", "1..1000"),
    ("canfield", "draw=1", "1..1000"),
    ("napoleons-square", "", "1..1000"),
    ("alternation", "", "1..1000"),
    ("twenty", "", "1..1000"),
    ("easthaven", "", "1..1000"),
    ("gaps", "", "1..100"),
    ("la-belle-lucie", "", "1..300"),
    ("aces-up", "", "1..1000"),
    ("calculation", "", "1..500"),
    ("napoleons-tomb", "", "1..500"),
]


def measure(runs, is_fair, kept, path, given):
    def command(game, rules, seeds):
        flags = "--time 1 --fair" if is_fair else f"--time {SECONDS.get(game, 1)}"
        return f"patience stats {game} --seeds {seeds} {flags}" + (rules and f" --rule {rules}")

    for game, rules, seeds in runs:
        if given.games and game not in given.games:
            continue
        if given.resume and json.dumps(command(game, rules, seeds)) in path.read_text():
            continue
        words = [*command(game, rules, seeds).split(), "--json"]
        words += ["--jobs", given.jobs] if given.jobs else []
        program = Path(sys.executable).with_name("patience")
        found = json.loads(subprocess.check_output(words, executable=program))
        print(game, rules, *(f"{key}={found[key]}" for key in (*kept, "seconds")), flush=True)
        rows = {row["command"]: row for row in json.loads(path.read_text())}
        row = {"game": game, "rules": rules, "command": command(game, rules, seeds)}
        rows[row["command"]] = row | {key: found[key] for key in kept}
        ordered = [rows[key] for run in runs if (key := command(*run)) in rows]
        path.write_text("[\n" + ",\n".join(map(json.dumps, ordered)) + "\n]\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="measure only these again")
    parser.add_argument("--only", choices=("seeing", "fair"))
    parser.add_argument("--jobs", help="passed on to stats")
    parser.add_argument("--resume", action="store_true", help="keep the rows already measured")
    given = parser.parse_args()
    if given.only != "fair":
        measure(RUNS, False, KEPT, DOCS / "win-rates.json", given)
    if given.only != "seeing":
        measure(FAIR_RUNS, True, FAIR_KEPT, DOCS / "fair-rates.json", given)


if __name__ == "__main__":
    main()
