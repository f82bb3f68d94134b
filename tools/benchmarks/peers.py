"""Times `patience` beside its peers, turn and turn about, and prints the ratios as Markdown."""

import argparse
import io
import json
import os
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean, median
from time import perf_counter

import chess.pgn
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from patience.engine import GAMES, Board
from patience.engine.referee import IS_COMPILED
from patience.formats import read_records

PATIENCE = Path(sys.executable).with_name("patience")
RELEASED = Path(__file__).parents[2] / "build/release/venv/bin/patience"  # by `make bench`
FIXTURES = Path(__file__).parents[2] / "fixtures"
RANGE_SOLVER = "freecell-solver-range-parallel-solve"
MEMORY_CAP = 4 << 30
MOVES_TO_VERIFY = 5_000_000
LONG_GAME = 200  # moves; in a shorter record, the tags and the deal take most of the time
PLAYED_AT_RANDOM = {"klondike": "Klondike", "backbone": "Backbone", "freecell": "FreeCell"}
TYPER_APP = "import typer\napp = typer.Typer()\n@app.command()\ndef one():\n    print(1)\napp()\n"


def run(*words, output=os.devnull):
    """The seconds that a whole process takes; it is capped in memory and processor time."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (900, 900))

    with open(output, "wb") as file:
        began = perf_counter()
        process = subprocess.Popen(list(map(str, words)), stdout=file, preexec_fn=cap)
        process.wait()
    if process.returncode not in (0, 1, 3):
        sys.exit(f"{words} failed with status {process.returncode}")
    return perf_counter() - began


def peak_bytes(*words):
    """Measured from a small process of its own, as a child's peak starts at its parent's size."""
    probe = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", probe, *map(str, words)]))
    return peak * (1 if sys.platform == "darwin" else 1024)


def timed(work):
    began = perf_counter()
    work()
    return perf_counter() - began


def best_of(rounds, ours, theirs):
    times = [(ours(), theirs()) for _round in range(rounds)]
    return map(min, zip(*times, strict=True))


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def chess_games():
    chance, text, moves = random.Random(1), "", 0
    for _game in range(50):
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 100:
            board.push(chance.choice(list(board.legal_moves)))
        text, moves = f"{text}{chess.pgn.Game.from_board(board)}\n\n", moves + board.ply()
    return text * 30, moves * 30


def seconds_a_move(new_board, moves):
    """Of games of up to 200 random moves each, setting them up included."""
    chance, made, seed = random.Random(1), 0, 0
    began = perf_counter()
    while made < moves:
        board = new_board(seed := seed + 1)
        for _move in range(200):
            if not (legal := list(board.legal_moves)):
                break
            board.push(chance.choice(legal))
            made += 1
    return (perf_counter() - began) / made


def playing(_folder):
    for game, name in PLAYED_AT_RANDOM.items():
        ours, theirs = best_of(
            3,
            partial(seconds_a_move, partial(Board, game), 200_000),
            partial(seconds_a_move, lambda _seed: chess.Board(), 40_000),
        )
        label = f"Random {name} through `Board`, moves a second"
        row(label, f"{1 / ours:,.0f}", f"python-chess: {1 / theirs:,.0f}", f"{theirs / ours:.1f}×")


def verifying(folder):
    """The won games of the eight, from the vectors and the fixtures, as the product writes them."""
    cases = map(json.loads, (FIXTURES / "vectors/legal.jsonl").read_text().splitlines())
    texts = [case["record"] for case in cases if case["status"] == "won"]
    texts += [(FIXTURES / f"won/{game}.txt").read_text("utf-8") for game in GAMES[:8]]
    records = list(read_records(io.StringIO("\n".join(texts))))
    compare_verifying(folder, "`verify --quiet` of five million moves, moves a second", records)
    long_games = [record for record in records if len(record.moves) >= LONG_GAME]
    compare_verifying(folder, f"the same in games of {LONG_GAME} moves or more", long_games)


def compare_verifying(folder, label, records):
    moves = sum(len(record.moves) for record in records)
    copies = -(-MOVES_TO_VERIFY // moves)
    (folder / "won").write_text("\n".join([each.text() for each in records] * copies), "utf-8")
    moves *= copies
    pgn, half_moves = chess_games()

    def read_chess():
        file = io.StringIO(pgn)
        while chess.pgn.read_game(file):
            pass

    ours, theirs = best_of(
        3, lambda: run(PATIENCE, "verify", "--quiet", folder / "won"), lambda: timed(read_chess)
    )
    ours, theirs = moves / ours, half_moves / theirs
    peer = f"python-chess `read_game`: {theirs:,.0f}"
    row(label, f"{ours:,.0f}", peer, f"{ours / theirs:.1f}×")


def dealing(_folder):
    def deal_freecell():
        renderer = CardRenderer(True)
        for number in range(1, 10_001):
            Game("freecell", number, RandomBase.DEALS_MS).calc_layout_string(renderer)

    words = (PATIENCE, "deal", "mill", "--seeds", "1..50000", "--json")
    ours, theirs = best_of(3, lambda: run(*words), lambda: timed(deal_freecell))
    ours, theirs = 50_000 / ours, 10_000 / theirs
    peer = f"pysol-cards, FreeCell: {theirs:,.0f}"
    row("`deal mill --json`, deals a second", f"{ours:,.0f}", peer, f"{ours / theirs:.1f}×")


def starting(folder):
    (folder / "one.py").write_text(TYPER_APP)
    ours, theirs = best_of(
        20,
        lambda: run(PATIENCE, "verify", FIXTURES / "won/mill.txt"),
        lambda: run(sys.executable, folder / "one.py"),
    )
    peer = f"a one-command Typer app: {theirs * 1000:.0f}"
    row("`verify` of one record, ms", f"{ours * 1000:.0f}", peer, f"{ours / theirs:.2f}×")


def streaming(folder):
    peaks = []
    for records in (100_000, 1000):
        text = (FIXTURES / "won/mill.txt").read_text("utf-8")
        (folder / "many").write_text(text * records, "utf-8")
        peaks.append(peak_bytes(PATIENCE, "verify", "--quiet", folder / "many") / 2**20)
    many, few = peaks
    peer = f"itself, on 1,000: {few:.1f}"
    row("`verify` of 100,000 records, peak MiB", f"{many:.1f}", peer, f"{many / few:.2f}×")


def solving(folder):
    if not shutil.which(RANGE_SOLVER):
        row("`solve`", "", "not measured: freecell-solver-bin is not installed", "")
        return
    words = (PATIENCE, "solve", "freecell", "--seeds", "ms:1..8000", "--jobs", 1, "--json")
    peer = (RANGE_SOLVER, 1, 8000, 8000, "-l", "lg")
    ours, theirs = best_of(3, lambda: run(*words, output=folder / "ours"), lambda: run(*peer))
    label = "`solve` of `ms:1..8000`, seconds"
    row(label, f"{ours:.2f}", f"Freecell Solver: {theirs:.2f}", f"{ours / theirs:.1f}×")
    solutions = [json.loads(line)["solution"] for line in (folder / "ours").open()]
    ours = sum(map(len, solutions[::8])) / 1000
    theirs = sum(map(fc_solve_length, range(1, 8001, 8))) / 1000
    row("its solutions, mean moves", f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}×")
    ours, theirs = best_of(3, lambda: run(*words, "--no-solution"), lambda: run(*peer))
    label = "the same with `--no-solution`, seconds"
    row(label, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}×")


def klondike(folder):
    """Each deal's own seconds, as `solve` gives them. The release has no `--no-solution`."""
    if not RELEASED.exists():
        row("Klondike", "", f"not measured: there is no {RELEASED}", "")
        return
    commands = [(PATIENCE, "solve", "--no-solution"), (PATIENCE, "solve"), (RELEASED, "solve")]
    results = [[] for _ in commands]
    for first in range(10_001, 13_001, 250):
        asked = ("klondike", "--seeds", f"{first}..{first + 249}", "--time", 1, "--jobs", 1)
        for command, lines in zip(commands, results, strict=True):
            run(*command, *asked, "--json", output=folder / "verdicts")
            lines += map(json.loads, (folder / "verdicts").read_text().splitlines())
    for deal in zip(*results, strict=True):
        if {"winnable", "unwinnable"} <= {line["verdict"] for line in deal}:
            sys.exit(f"The verdicts on Klondike {deal[0]['seed']} differ.")
    alone, ours, theirs = (1000 * median(line["seconds"] for line in each) for each in results)
    peer = f"the release `b7e63bb`: {theirs:.3f}"
    row("Klondike, median ms to a verdict", f"{alone:.3f}", peer, f"{alone / theirs:.2f}×")
    row("the same with a solution", f"{ours:.3f}", f"{theirs:.3f}", f"{ours / theirs:.2f}×")
    _, ours, theirs = (fmean(line["verdict"] != "unknown" for line in each) for each in results)
    row("decided in one second", f"{ours:.1%}", f"{theirs:.1%}", "")


def fc_solve_length(number):
    board = subprocess.check_output(["make-microsoft-freecell-board", "-t", str(number)])
    words = ["fc-solve", "-l", "lg", "-m", "-mi", "1000000"]
    ran = subprocess.run(words, input=board, capture_output=True, timeout=60, check=True)
    return len(re.findall(b"(?m)^Move", ran.stdout))


def microsofts_deals(folder):
    words = ("solve", "freecell", "--seeds", "ms:1..32000", "--json", "--jobs", os.cpu_count())
    run(PATIENCE, *words, output=folder / "all")
    lines = list(map(json.loads, (folder / "all").open()))
    others = {line["seed"]: line["verdict"] for line in lines if line["verdict"] != "winnable"}
    print(f"\nOf `ms:1..32000`, {len(lines) - len(others):,} are won; the others: {others}\n")


PARTS = {
    "play": playing,
    "verify": verifying,
    "deal": dealing,
    "start": starting,
    "stream": streaming,
    "solve": solving,
    "klondike": klondike,
    "microsoft": microsofts_deals,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="just these rows")
    chosen = parser.parse_args().only
    if not IS_COMPILED:
        print("The referee is not compiled here, so these are its plain speeds.\n")
    row("Work", "Patience", "Peer", "Ratio")
    print("|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as name:
        for part, measure in PARTS.items():
            if part in chosen:
                measure(Path(name))


if __name__ == "__main__":
    main()
