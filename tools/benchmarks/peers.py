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
from pathlib import Path
from time import perf_counter

import chess.pgn
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from patience.engine import GAMES
from patience.formats import read_records

PATIENCE = Path(sys.executable).with_name("patience")
FIXTURES = Path(__file__).parents[2] / "fixtures"
RANGE_SOLVER = "freecell-solver-range-parallel-solve"
MEMORY_CAP = 4 << 30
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
    return text * 10, moves * 10


def verifying(folder):
    """The won games of the eight, from the vectors and the fixtures, as the product writes them."""
    cases = map(json.loads, (FIXTURES / "vectors/legal.jsonl").read_text().splitlines())
    texts = [case["record"] for case in cases if case["status"] == "won"]
    texts += [(FIXTURES / f"won/{game}.txt").read_text("utf-8") for game in GAMES[:8]]
    records = list(read_records(io.StringIO("\n".join(texts))))
    (folder / "won").write_text("\n".join([record.text() for record in records] * 100), "utf-8")
    moves = 100 * sum(len(record.moves) for record in records)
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
    row("`verify --quiet`, moves a second", f"{ours:,.0f}", peer, f"{ours / theirs:.1f}×", "≥ 5×")


def dealing():
    def deal_freecell():
        renderer = CardRenderer(True)
        for number in range(1, 10_001):
            Game("freecell", number, RandomBase.DEALS_MS).calc_layout_string(renderer)

    words = (PATIENCE, "deal", "mill", "--seeds", "1..50000", "--json")
    ours, theirs = best_of(3, lambda: run(*words), lambda: timed(deal_freecell))
    ours, theirs = 50_000 / ours, 10_000 / theirs
    peer = f"pysol-cards, FreeCell: {theirs:,.0f}"
    row("`deal mill --json`, deals a second", f"{ours:,.0f}", peer, f"{ours / theirs:.1f}×", "≥ 2×")


def starting(folder):
    (folder / "one.py").write_text(TYPER_APP)
    ours, theirs = best_of(
        20,
        lambda: run(PATIENCE, "verify", FIXTURES / "won/mill.txt"),
        lambda: run(sys.executable, folder / "one.py"),
    )
    peer = f"a one-command Typer app: {theirs * 1000:.0f}"
    row(
        "`verify` of one record, ms", f"{ours * 1000:.0f}", peer, f"{ours / theirs:.2f}×", "≤ 1.15×"
    )


def streaming(folder):
    peaks = []
    for records in (100_000, 1000):
        text = (FIXTURES / "won/mill.txt").read_text("utf-8")
        (folder / "many").write_text(text * records, "utf-8")
        peaks.append(peak_bytes(PATIENCE, "verify", "--quiet", folder / "many") / 2**20)
    many, few = peaks
    peer = f"itself, on 1,000: {few:.1f}"
    row("`verify` of 100,000 records, peak MiB", f"{many:.1f}", peer, f"{many / few:.2f}×", "1×")


def solving(folder):
    words = (PATIENCE, "solve", "freecell", "--seeds", "ms:1..8000", "--jobs", 1, "--json")
    peer = (RANGE_SOLVER, 1, 8000, 8000, "-l", "lg")
    ours, theirs = best_of(3, lambda: run(*words, output=folder / "ours"), lambda: run(*peer))
    label = "`solve` of `ms:1..8000`, seconds"
    row(label, f"{ours:.2f}", f"Freecell Solver: {theirs:.2f}", f"{ours / theirs:.1f}×", "≤ 5×")
    solutions = [json.loads(line)["solution"] for line in (folder / "ours").open()]
    ours = sum(map(len, solutions[::8])) / 1000
    theirs = sum(map(fc_solve_length, range(1, 8001, 8))) / 1000
    row(
        "its solutions, mean moves", f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}×", "≤ 1×"
    )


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


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    row("Work", "Patience", "Peer", "Ratio", "Target")
    print("|---|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        verifying(folder)
        dealing()
        starting(folder)
        streaming(folder)
        if shutil.which(RANGE_SOLVER):
            solving(folder)
        else:
            row("`solve`", "", "not measured: freecell-solver-bin is not installed", "", "")
        microsofts_deals(folder)


if __name__ == "__main__":
    main()
