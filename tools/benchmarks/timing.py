"""What the benchmarks share: timing by the processor's clock, and printing the tables."""

import os
import resource
import subprocess
import sys
from pathlib import Path
from time import process_time

RELEASE = "720b89c"
OURS = Path(sys.executable).parent
RELEASED = Path(__file__).parents[2] / f"build/release-{RELEASE}/venv/bin"  # by `make bench`
MEMORY_CAP = 4 << 30
# Containers often set these, which slow every command.
AS_USERS_HAVE_IT = {"PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": ""}


class RefusedError(Exception):
    """The command ended with neither a yes, a no nor an unknown."""


def add_common_options(parser):
    parser.add_argument("--size", type=int, default=100, help="per cent of the full inputs (100)")
    parser.add_argument("--rounds", type=int, default=3, help="of which the best counts (3)")
    parser.add_argument("--release", type=Path, default=RELEASED, help="the release's bin folder")


def scaled(count, size):
    return max(count * size // 100, 2)


def run(*words, output=os.devnull, given=os.devnull, settings=None):
    """Return the processor seconds of a whole process, which is capped in time and in memory."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with open(given, "rb") as source, open(output, "wb") as file:
        process = subprocess.run(
            list(map(str, words)),
            stdin=source,
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | AS_USERS_HAVE_IT | (settings or {}),
            preexec_fn=cap,
            timeout=1800,
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    complaint = process.stderr.decode(errors="replace")
    if process.returncode not in (0, 1, 3) or "Traceback" in complaint:
        raise RefusedError(f"{words} ended with status {process.returncode}: {complaint[-1000:]}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def timed(work):
    began = process_time()
    work()
    return process_time() - began


def best_of(rounds, *timings):
    """Run the timings turn and turn about, and return the least result of each."""
    times = [[timing() for timing in timings] for _round in range(rounds)]
    return list(map(min, zip(*times, strict=True)))


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    row(*cells)
    print("|---" + "|---:" * (len(cells) - 1) + "|")
