"""Trains the fair player's networks by self-play. See docs/fair-play.md."""

import argparse
import os
import sys
import zlib
from pathlib import Path

from patience.engine.solver.networks import path_of
from patience.engine.solver.search import backend


def main():
    if backend() != "compiled":
        sys.exit("The kernel is not built.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow such small sums
    from trainer.plan import COURSES
    from trainer.run import polish, train

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NETWORK", help=f"of {', '.join(COURSES)}")
    parser.add_argument("--rounds", type=int, help="of each stage, in place of the course's own")
    parser.add_argument("--polish", action="store_true", help="only that stage, from the file")
    parser.add_argument("--folder", type=Path, help="to write to, in place of the package's")
    given = parser.parse_args()
    if unknown := [name for name in given.names if name not in COURSES]:
        parser.error(f"there is no network {unknown[0]}; they are {', '.join(COURSES)}")
    for name in given.names or COURSES:
        course = COURSES[name]
        if given.rounds:
            course = course._replace(rounds=given.rounds, polish=given.rounds)
        path = Path(path_of(name))
        path = given.folder / path.name if given.folder else path
        if not given.polish:
            path.write_bytes(zlib.compress(train(name, course), 9))
        if course.polish:
            weights = polish(name, course, zlib.decompress(path.read_bytes()))
            path.write_bytes(zlib.compress(weights, 9))


if __name__ == "__main__":
    main()
