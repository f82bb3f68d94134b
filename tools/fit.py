"""Fits the profiles' weights, and trains their networks. See docs/contributing/tuning.md."""

import argparse
import os
import sys
from multiprocessing import get_context
from pathlib import Path

from fitting.networks.plan import TRAINING_PLANS
from fitting.plan import PLANS
from patience.engine.profiles import FOLDER, PROFILES
from patience.engine.solver.search import backend

NAMES = [profile.name for profile in PROFILES]
PARTS = sorted({part for profile in PROFILES for part in profile.parts})
CALIBRATION = "calibration"  # This makes only the last step of the part `player`.
LEAST_BUDGET = 100_000
SIZES = ("steps", "positions", "budget")


def positive(text):
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def parse(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PROFILE", help=f"of {', '.join(NAMES)} (all)")
    parser.add_argument("--part", choices=[*PARTS, CALIBRATION], help="make only this part")
    parser.add_argument("--steps", type=positive, help="the steps of a fit, rounds or deals")
    parser.add_argument("--positions", type=positive, help="the limit of one search in a fit")
    parser.add_argument("--budget", type=positive, help="the positions of an acceptance test")
    parser.add_argument("--resume", action="store_true", help="train a saved network further")
    parser.add_argument("--folder", type=Path, default=Path(FOLDER), help="a copy to write to")
    given = parser.parse_args(arguments)
    if unknown := [name for name in given.names if name not in NAMES]:
        parser.error(f"there is no profile {unknown[0]}; the profiles are {', '.join(NAMES)}")
    if missing := [name for name in NAMES if not (given.folder / f"{name}.toml").is_file()]:
        parser.error(f"{given.folder} has no {missing[0]}.toml")
    if given.steps and not given.part:
        parser.error("--steps needs --part, as it means another thing for each")
    if given.budget and given.budget < LEAST_BUDGET:
        parser.error(f"a --budget under {LEAST_BUDGET} would test too few deals")
    for profile in PROFILES:
        part = "player" if given.part == CALIBRATION else given.part
        if profile.name in given.names and part and part not in profile.parts:
            parser.error(f"the parts of {profile.name} are {', '.join(profile.parts)}")
    return given


def make(name, part, given):
    """Make one part of a profile, and return whether it was saved."""
    from fitting.calibration import make_calibrations
    from fitting.run import make_weights

    sizes = {key: size for key in SIZES if (size := vars(given)[key])}
    command = f"tools/fit.py {name} --part {part}" + "".join(
        f" --{k} {v}" for k, v in sizes.items()
    )
    print(command, flush=True)
    if part not in ("player", CALIBRATION):
        return make_weights(given.folder, name, part, PLANS[name, part]._replace(**sizes), command)
    if part == "player":
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads only slow such small sums.
        from fitting.networks.run import make_network

        make_network(given.folder, name, given.steps, command, given.resume)
    make_calibrations(given.folder, name, given.steps)
    return True


def main(arguments=None):
    """Return the exit status, which is 1 if any fit was rejected."""
    given = parse(arguments)
    if backend() != "compiled":
        sys.exit("The kernel is not built.")
    # The networks come last, because the solver plays the endings of their training games.
    last = CALIBRATION if given.part == CALIBRATION else "player"
    jobs = [
        (name, part, given)
        for name, part in (*PLANS, *((name, last) for name in TRAINING_PLANS))
        if name in (given.names or NAMES) and given.part in (None, part)
    ]
    if len(jobs) == 1:
        return int(not make(*jobs[0]))
    # The engine keeps the numbers that it has read, so each part gets a process that has read none.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return int(not all(pool.starmap(make, jobs, chunksize=1)))


if __name__ == "__main__":
    sys.exit(main())
