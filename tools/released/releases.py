"""The releases that `.ci/released` has installed beside this checkout."""

import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
RELEASES = [Path(folder) for folder in os.environ["RELEASES"].split()]  # the latest is last
SOURCE = RELEASES[-1] / "source"
OLD, NEW = RELEASES[-1] / "venv/bin", Path(sys.executable).parent
SEARCH = "--time inf --max-positions 300000"


def run(version, program, *words, stdin="", cwd=SOURCE):
    command = [version / program, *map(str, words)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=cwd)
