"""Records what the searches answer, so that a change that should alter no answer can be held to it.

    python tools/signature.py record before.json    (with the Python of the older install)
    python tools/signature.py record after.json
    python tools/signature.py compare before.json after.json

A record holds each verdict, line and count of positions. It uses the public API alone, so any
release can make one, and it limits searches by positions, so any machine makes the same.
"""

import argparse
import dataclasses
import json
import random
import sys
from collections import Counter
from pathlib import Path
from time import process_time

from patience.engine import (
    GAMES,
    Board,
    Limit,
    Move,
    PatienceError,
    analyze,
    grade,
    hint,
    parse_game,
    solve,
)

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from benchmarks.rates import RUNS  # noqa: E402

from random_rules import random_rules  # noqa: E402

RANDOM_FILES = 150
SHORT = Limit(None, positions=3_000)
LONG = Limit(None, positions=150_000)
LITTLE_MEMORY = Limit(None, positions=150_000, memory=1 << 20)


def played_at_random(board):
    """Return the board after up to 40 moves, which are the same for the same deal."""
    chance = random.Random(board.seed)
    for _ in range(40):
        if moves := sorted(board.legal_moves):
            board.push(chance.choice(moves))
    return board


# Each question has the number of deals that it is asked of: for a shipped game, for one of its
# other options or a user's file, and for a random file.
QUESTIONS = {
    "solve": ((200, 30, 6), lambda board: solve(board, SHORT)),
    "solve at length": ((12, 3, 0), lambda board: solve(board, LONG)),
    "solve in little memory": ((6, 1, 0), lambda board: solve(board, LITTLE_MEMORY)),
    "hint": ((3, 1, 0), lambda board: hint(played_at_random(board), SHORT, all_moves=True)),
    "analyze": ((4, 2, 1), lambda board: analyze(played_at_random(board), SHORT)),
    "fair game": ((10, 3, 2), lambda board: solve(board, SHORT, fair=True)),
    "fair hint": ((3, 1, 0), lambda board: hint(played_at_random(board), SHORT, fair=True)),
    "grade": ((4, 0, 0), grade),
}


def variants():
    """Yield each variant's label, game and options, and its column in `QUESTIONS`."""
    for game in GAMES:
        yield game, game, {}, 0
    for game, options in dict.fromkeys(run[:2] for run in RUNS if run[1]):
        yield f"{game} {options}", game, dict(pair.split("=") for pair in options.split(",")), 1
    for path in sorted((ROOT / "fixtures/rules").glob("*.toml")):
        yield path.name, path, {}, 1
    for seed in range(RANDOM_FILES):
        yield f"random file {seed}", parse_game(random_rules(seed)), {}, 2


def as_json(value):
    """Return a result as JSON data, without the time that it took."""
    if dataclasses.is_dataclass(value):
        names = (field.name for field in dataclasses.fields(value))
        return {name: as_json(getattr(value, name)) for name in names if name != "seconds"}
    if isinstance(value, Move):
        return str(value)
    return [as_json(each) for each in value] if isinstance(value, tuple) else value


def record(path, only, most):
    answers, seconds = {}, Counter()
    for label, game, options, column in variants():
        for question, (deals, ask) in QUESTIONS.items():
            for seed in range(1, min(deals[column], most) + 1):
                key = f"{question}: {label}, seed {seed}"
                if only not in key:
                    continue
                began = process_time()
                try:
                    answers[key] = as_json(ask(Board(game, seed, options)))
                except PatienceError as error:
                    answers[key] = {"error": type(error).__name__}
                seconds[question] += process_time() - began
    path.write_text(json.dumps(answers), "utf-8")
    for question, spent in seconds.items():
        print(f"{spent:7.1f} s  {question}")
    positions = sum(answer.get("positions", 0) for answer in answers.values())
    print(f"{len(answers):,} answers, {positions:,} positions")


def compare(old_path, new_path):
    """Print the answers that differ, and return whether there are none. Results may gain fields."""
    old, new = (json.loads(path.read_text("utf-8")) for path in (old_path, new_path))
    differing = 0
    for key, before in old.items():
        after = new.get(key, {})
        if fields := [name for name in before if name not in after or before[name] != after[name]]:
            differing += 1
            print(f"{key}: {', '.join(fields)}")
    print(f"{differing:,} of {len(old):,} answers differ")
    return bool(old) and not differing


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True)
    recording = commands.add_parser("record")
    recording.add_argument("file", type=Path)
    recording.add_argument("--only", default="", help="ask only what has this text in its label")
    recording.add_argument("--deals", type=int, default=200, help="the most deals for a question")
    commands.add_parser("compare").add_argument("files", type=Path, nargs=2)
    given = parser.parse_args()
    if given.command == "record":
        record(given.file, given.only, given.deals)
    elif not compare(*given.files):
        sys.exit(1)


if __name__ == "__main__":
    main()
