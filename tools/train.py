"""Trains the fair player's networks by self-play. See docs/fair-play.md."""

import argparse
import os
import sys
import zlib
from pathlib import Path

from patience.engine.fair.networks import path_of
from patience.engine.solver.search import backend


def main():
    if backend() != "compiled":
        sys.exit("The kernel is not built.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow such small sums
    from trainer.plan import PLANS
    from trainer.run import polish, train

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NETWORK", help=f"of {', '.join(PLANS)}")
    parser.add_argument("--rounds", type=int, help="of each stage, in place of the plan's own")
    parser.add_argument("--polish", action="store_true", help="only that stage, from the file")
    parser.add_argument("--folder", type=Path, help="to write to, in place of the package's")
    given = parser.parse_args()
    if unknown := [name for name in given.names if name not in PLANS]:
        parser.error(f"there is no network {unknown[0]}; they are {', '.join(PLANS)}")
    for name in given.names or PLANS:
        plan = PLANS[name]
        if given.rounds:
            plan = plan._replace(rounds=given.rounds, polish=given.rounds)
        path = Path(path_of(name))
        path = given.folder / path.name if given.folder else path
        if not given.polish:
            path.write_bytes(zlib.compress(train(name, plan), 9))
        if plan.polish:
            weights = polish(name, plan, zlib.decompress(path.read_bytes()))
            path.write_bytes(zlib.compress(weights, 9))


if __name__ == "__main__":
    main()
