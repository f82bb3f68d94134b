"""Makes the numbers of the profiles: fits weights, and trains networks. See docs/tuning.md."""

import argparse
import os
import sys
from pathlib import Path

from patience.engine.profiles import FOLDER, PROFILES
from patience.engine.solver.search import backend

NAMES = [profile.name for profile in PROFILES]
PARTS = sorted({part for profile in PROFILES for part in profile.parts})
SIZES = ("steps", "positions", "budget")


def positive(text):
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def parse(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PROFILE", help=f"of {', '.join(NAMES)} (all)")
    parser.add_argument("--part", choices=PARTS, help="make only this part of each profile")
    parser.add_argument("--steps", type=positive, help="a fit's steps, or a network's rounds")
    parser.add_argument("--positions", type=positive, help="the limit of one search in a fit")
    parser.add_argument("--budget", type=positive, help="the positions of an acceptance test")
    parser.add_argument("--folder", type=Path, default=Path(FOLDER), help="a copy of the profiles")
    given = parser.parse_args(arguments)
    if unknown := [name for name in given.names if name not in NAMES]:
        parser.error(f"there is no profile {unknown[0]}; the profiles are {', '.join(NAMES)}")
    if not all((given.folder / f"{name}.toml").is_file() for name in NAMES):
        parser.error(f"{given.folder} is not a copy of {FOLDER}")
    for profile in PROFILES:
        if profile.name in given.names and given.part and given.part not in profile.parts:
            parser.error(f"the parts of {profile.name} are {', '.join(profile.parts)}")
    return given


def main(arguments=None):
    """Return the exit status, which is 1 if any fit was rejected."""
    given = parse(arguments)
    if backend() != "compiled":
        sys.exit("The kernel is not built.")
    from fitting.networks.plan import TRAINING_PLANS
    from fitting.plan import PLANS
    from fitting.run import make_weights

    sizes = {key: size for key in SIZES if (size := vars(given)[key])}
    options = "".join(f" --{key} {size}" for key, size in sizes.items())
    status = 0
    # The networks come last, because the solver plays the endings of their training games.
    for name, part in (*PLANS, *((name, "player") for name in TRAINING_PLANS)):
        if name not in (given.names or NAMES) or given.part not in (None, part):
            continue
        command = f"tools/fit.py {name} --part {part}{options}"
        print(command, flush=True)
        if part == "player":
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads only slow such small sums.
            from fitting.networks.run import make_network

            make_network(given.folder, name, given.steps, command)
        else:
            plan = PLANS[name, part]._replace(**sizes)
            status |= not make_weights(given.folder, name, part, plan, command)
    return status


if __name__ == "__main__":
    sys.exit(main())
