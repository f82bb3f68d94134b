"""What every command writes. Run on Linux, this prints it as JSON, for Windows to be held to."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

PATIENCE = Path(sysconfig.get_path("scripts"), "patience" + sysconfig.get_config_var("EXE"))
FIXTURES = Path(__file__).parents[2] / "fixtures"
FILES = {
    "won.txt": "won/mill.txt",
    "lost.txt": "lost/mill.txt",
    "unseen.txt": "unknown/klondike-analysed.txt",
    "saved.pso": "saves/crescent-a-3.2.0.pso",
    "data/patience/played.txt": "won/freecell.txt",
}
# Searches are limited by positions, and not by time, so that every machine gives the same answer.
LIMIT = "--time inf --max-positions 50000"
COMMANDS = [
    "deal mill --seeds 1..3",
    "verify won.txt",
    "rank --against won.txt won.txt",
    "replay won.txt --to 2",
    "replay won.txt --format html",
    "show won.txt --at 3 --format svg",
    "moves unseen.txt",
    "fmt won.txt",
    "games",
    "rules mill --lang ru",
    f"solve crescent --seed 1 --json {LIMIT}",
    f"solve klondike --seed 1 --fair --json {LIMIT}",
    f"hint won.txt --at 10 --all --json {LIMIT}",
    f"hint unseen.txt --fair --all --json {LIMIT}",
    f"analyze lost.txt {LIMIT}",
    f"analyze unseen.txt --json {LIMIT}",
    f"stats backbone --seeds 1..20 --jobs 1 --json {LIMIT}",
    "grade mill --seeds 40..42 --jobs 1",
    "play lost.txt",
    "history --json",
    f"review unseen.txt --lang ru {LIMIT}",
    f"puzzles unseen.txt {LIMIT}",
    "convert saved.pso",
    "convert freecell --seed ms:1 --to fc-solve",
    "--version",
    "--help",
]


def output_of(words):
    """Return the command's output, with its own line ends but without the time that it took."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "data/patience").mkdir(parents=True)
        for name, fixture in FILES.items():
            shutil.copy(FIXTURES / fixture, Path(folder, name))
        places = ("XDG_DATA_HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
        ran = subprocess.run(
            [PATIENCE, *words.split()],
            input=b"undo\nmoves\n",
            capture_output=True,
            cwd=folder,
            env=os.environ | dict.fromkeys(places, str(Path(folder, "data"))),
        )
    assert (ran.returncode in (0, 1), bool(ran.stdout)) == (True, True), ran.stderr.decode()
    return [ran.returncode, re.sub(r'"\w*seconds": ?[-+.e\d]+', "", ran.stdout.decode())]


if __name__ == "__main__":
    print(json.dumps({words: output_of(words) for words in COMMANDS}))
