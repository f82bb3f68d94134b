"""Times every command in every format, and the API, beside the release. It prints Markdown."""

import argparse
import json
import random
import shlex
import subprocess
import tempfile
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path

from patience.engine import Board, solve
from patience.formats import Record
from timing import OURS, RefusedError, add_common_options, best_of, heading, row, run, scaled

FIRST_SEED = 700_001  # Nothing was tuned on these deals.
MOST_MOVES = 100
CONTEST_DEALS = 4
SEARCH = "--max-positions 5000"

# Each command line has the number of records or deals of its long run, or 0 if it takes only one.
# A word in capitals stands for an input, which a method of `Inputs` makes, and `<` for a pipe.
CASES = (
    ("deal mill --seeds SEEDS --format text", 2000),
    ("deal klondike --seeds SEEDS --format board", 4000),
    ("deal freecell --seeds SEEDS --format board", 4000),
    ("deal mill --seeds SEEDS --format record", 10_000),
    ("deal mill --seeds SEEDS --json", 20_000),
    ("deal mill --seeds SEEDS --format html", 300),
    (f"deal mill --seed {FIRST_SEED} --format svg", 0),
    ("deal freecell --seeds SEEDS --winnable", 2000),
    ("verify RECORDS", 2600),
    ("verify RECORDS --quiet", 2600),
    ("verify RECORDS --json", 2600),
    ("verify RECORDS --lang ru", 2600),
    ("rank --against DEALS ENTRIES", 2000),
    ("rank --against DEALS ENTRIES --json", 2000),
    ("rank --against DEALS ENTRIES --format csv", 2000),
    ("rank --against DEALS ENTRIES --format html", 2000),
    ("replay RECORDS", 78),
    ("FORCE_COLOR=1 replay RECORDS", 78),
    ("replay RECORDS --json", 260),
    ("replay RECORDS --format html", 0),
    ("show RECORDS", 2600),
    ("show RECORDS --format record", 2600),
    ("show RECORDS --json", 2600),
    ("show RECORDS --format svg", 0),
    ("moves RECORDS", 2600),
    ("moves RECORDS --json", 2600),
    ("fmt RECORDS", 2600),
    ("games", 0),
    ("games --json", 0),
    ("rules mill", 0),
    ("rules mill --json", 0),
    ("rules mill --format toml", 0),
    ("solve freecell --seeds SEEDS", 2000),
    ("solve freecell --seeds SEEDS --json", 2000),
    (f"solve RECORDS {SEARCH}", 104),
    (f"hint RECORDS {SEARCH}", 104),
    (f"hint RECORDS {SEARCH} --json", 104),
    (f"analyze RECORDS {SEARCH}", 26),
    (f"analyze RECORDS {SEARCH} --json", 26),
    (f"analyze RECORDS {SEARCH} --format record", 26),
    (f"analyze RECORDS {SEARCH} --format html", 0),
    ("hint RECORDS --fair", 0),
    ("analyze RECORDS --fair", 0),
    ("solve mill --seeds SEEDS --fair", 0),
    ("stats freecell --seeds SEEDS --jobs 1", 1000),
    ("stats mill --seeds SEEDS --jobs 1 --each --json", 500),
    ("grade freecell --seeds SEEDS", 100),
    ("grade freecell --seeds SEEDS --json", 100),
    (f"play freecell --seed {FIRST_SEED} --save NEW < MOVES", 0),
    ("XDG_DATA_HOME=SAVED history", 1000),
    ("XDG_DATA_HOME=SAVED history --each --json", 1000),
    ("review KLONDIKES --jobs 1", 10),
    ("review KLONDIKES --jobs 1 --json", 0),
    ("puzzles KLONDIKES --jobs 1", 10),
    ("puzzles KLONDIKES --jobs 1 --json", 0),
    ("convert WINS --to standard", 500),
    ("convert WINS --to fc-solve", 500),
    (f"convert --from standard --seed {FIRST_SEED} STANDARD", 0),
    ("--help", 0),
)


@cache
def random_game(game, seed, tags=()):
    board, chance = Board(game, seed), random.Random(seed)
    while len(board.move_stack) < MOST_MOVES and (moves := board.legal_moves):
        board.push(chance.choice(moves))
    return Record(board, dict(tags)).text()


@cache
def won_game(seed):
    board = Board("freecell", seed)
    for move in solve(board).line:
        board.push(move)
    return Record(board)


@cache
def games_of(install):
    lines = subprocess.check_output([install / "patience", "games", "--json"]).splitlines()
    return [json.loads(line)["game"] for line in lines]


class Inputs:
    """Makes the inputs for so many records or deals, of the games that the release has too."""

    def __init__(self, folder, count, release):
        self.games = games_of(release)
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        self.numbers = range(FIRST_SEED, FIRST_SEED + count)

    def word(self, word):
        """Return what a word of a command line stands for."""
        return str(getattr(self, word.lower())()) if word.isalpha() and word.isupper() else word

    def _file(self, name, texts):
        path = self.folder / name
        path.write_text("\n".join(texts), "utf-8")
        return path

    def seeds(self):
        return f"{self.numbers[0]}..{self.numbers[-1]}"

    def records(self):
        """Random play in each game in turn, from the Mill on."""
        games = islice(cycle(self.games), self.games.index("mill"), None)
        return self._file("records.txt", map(random_game, games, self.numbers))

    def deals(self):
        deals = (Board("mill", FIRST_SEED + at) for at in range(CONTEST_DEALS))
        return self._file("deals.txt", (Record(each).text() for each in deals))

    def entries(self):
        places = (divmod(at, CONTEST_DEALS) for at in range(len(self.numbers)))
        entries = ((FIRST_SEED + deal, (("player", f"Player {who}"),)) for who, deal in places)
        return self._file("entries.txt", (random_game("mill", *entry) for entry in entries))

    def klondikes(self):
        return self._file("klondikes.txt", (random_game("klondike", seed) for seed in self.numbers))

    def wins(self):
        return self._file("wins.txt", (won_game(seed).text() for seed in self.numbers))

    def moves(self):
        return self._file("moves.txt", map(str, won_game(FIRST_SEED).moves))

    def standard(self):
        path = self.folder / "standard.txt"
        run(OURS / "patience", "convert", self.wins(), "--to", "standard", output=path)
        return path

    def saved(self):
        """A data folder with a saved game for each seed."""
        games = self.folder / "patience"
        games.mkdir()
        for seed in self.numbers:
            (games / f"freecell-{seed}.txt").write_text(won_game(seed).text(), "utf-8")
        return self.folder

    def new(self):
        return "{home}/game.txt"


def command_timings(folder, line, count, release):
    """Return our timing of the command line, and the release's."""
    inputs, words, settings = Inputs(folder, count, release), shlex.split(line), {}
    while "=" in words[0]:
        name, value = words.pop(0).split("=")
        settings[name] = inputs.word(value)
    words = list(map(inputs.word, words))
    words, pipe = (words[:-2], {"given": words[-1]}) if "<" in words else (words, {})

    def timing(install):
        with tempfile.TemporaryDirectory(dir=folder) as home:  # so that nothing is cached
            homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), home)
            typed = (word.replace("{home}", home) for word in words)
            return run(install / "patience", *typed, settings=homes | settings, **pipe)

    return [partial(timing, install) for install in (OURS, release)]


def measured(folder, line, count, options):
    """Return the cells for our milliseconds, and for how many times the release's speed that is."""
    ours, theirs = command_timings(folder, line, count, options.release)

    def theirs_or_none():
        try:
            return theirs()
        except RefusedError:  # The release lacks this command or flag.
            return 0

    ours, theirs = best_of(options.rounds, ours, theirs_or_none)
    return f"{ours * 1000:,.0f}", f"{theirs / ours:.1f}×" if theirs else "new"


def commands(folder, options):
    heading("Command", "One, ms", "Speed", "How many", "All, ms", "Speed")
    for line, many in CASES:
        if options.only and not any(each in line for each in options.only):
            continue
        cells = ["", "", ""]
        if many:
            count = scaled(many, options.size)
            cells = [f"{count:,}", *measured(folder, line, count, options)]
        shown = line.replace(f" {SEARCH}", "").replace("--seeds SEEDS", "SEEDS")
        row(f"`{shown}`", *measured(folder, line, 1, options), *cells)
    print()


def api(folder, options):
    records = Inputs(folder, scaled(1040, options.size), options.release).records()
    best = [{}, {}]
    for _round in range(options.rounds):
        for install, times in zip((OURS, options.release), best, strict=True):
            script, output = Path(__file__).with_name("api.py"), folder / "api.json"
            run(install / "python", script, records, output=output)
            for name, time in json.loads(output.read_text()).items():
                times[name] = min(time, times.get(name, time))
    ours, theirs = best
    heading("Call", "Microseconds", "Speed")
    for name, time in ours.items():
        row(name, f"{time:,.1f}", f"{theirs[name] / time:.1f}×" if name in theirs else "new")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_common_options(parser)
    parser.add_argument("--only", nargs="+", help="just the lines with one of these texts, or api")
    options = parser.parse_args()
    if not (options.release / "patience").exists():
        parser.error(f"there is no release in {options.release}; `make bench` installs it")
    with tempfile.TemporaryDirectory() as name:
        if options.only != ["api"]:
            commands(Path(name), options)
        if not options.only or "api" in options.only:
            api(Path(name), options)


if __name__ == "__main__":
    main()
