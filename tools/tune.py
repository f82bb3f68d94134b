"""Fits the solver's weights, and writes them to engine/solver/weights.toml. See docs/tuning.md."""

import argparse
import sys
from pathlib import Path

from patience.engine.solver.search import backend
from patience.engine.solver.tuning import read_sets

WEIGHTS = Path(__file__).parents[1] / "engine/solver/weights.toml"


def positive(text):
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def main(arguments=None):
    if backend() != "compiled":
        sys.exit("The kernel is not built.")
    from tuner import store
    from tuner.plan import FAMILIES
    from tuner.run import tune

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"of {', '.join(FAMILIES)} (all)")
    parser.add_argument("--steps", type=positive, help="of each fit")
    parser.add_argument("--positions", type=positive, help="the limit of one search in a fit")
    parser.add_argument("--budget", type=positive, help="the positions of each acceptance test")
    parser.add_argument("--file", type=Path, default=WEIGHTS, help="the weights file to update")
    given = parser.parse_args(arguments)
    if unknown := [label for label in given.sets if label not in FAMILIES]:
        parser.error(f"there is no set {unknown[0]}; the sets are {', '.join(FAMILIES)}")
    sizes = {key: size for key in ("steps", "positions", "budget") if (size := vars(given)[key])}
    # The default comes first, as the others may start from it.
    for label in sorted(given.sets or FAMILIES, key=lambda label: label != "default"):
        try:
            default = read_sets(given.file.read_text(encoding="utf-8"))[-1].tactics
        except (OSError, ValueError) as error:
            parser.error(f"cannot read {given.file}: {error}")
        entry = tune(label, FAMILIES[label]._replace(**sizes), default)
        store.save(given.file, label, entry, FAMILIES)


if __name__ == "__main__":
    main()
