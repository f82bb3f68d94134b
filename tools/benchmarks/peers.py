"""Times `patience` beside its peers, turn and turn about, and prints the ratios as Markdown."""

import argparse
import io
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean, median
from time import process_time

import chess.pgn
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from patience.engine import GAMES, Board
from patience.engine.referee import IS_COMPILED
from patience.formats import read_records
from timing import OURS, RELEASE, add_common_options, best_of, heading, row, run, scaled, timed

PATIENCE = OURS / "patience"
FIXTURES = Path(__file__).parents[2] / "fixtures"
RANGE_SOLVER = "freecell-solver-range-parallel-solve"
MOVES_TO_VERIFY = 5_000_000
LONG_GAME = 200  # moves; in a shorter record, the tags and the deal take most of the time
PLAYED_AT_RANDOM = {"klondike": "Klondike", "backbone": "Backbone", "freecell": "FreeCell"}
TYPER_APP = "import typer\napp = typer.Typer()\n@app.command()\ndef one():\n    print(1)\napp()\n"


def peak_bytes(*words):
    """Measured from a small process of its own, as a child's peak starts at its parent's size."""
    probe = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", probe, *map(str, words)]))
    return peak * (1 if sys.platform == "darwin" else 1024)


def chess_games(copies):
    chance, text, moves = random.Random(1), "", 0
    for _game in range(50):
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 100:
            board.push(chance.choice(list(board.legal_moves)))
        text, moves = f"{text}{chess.pgn.Game.from_board(board)}\n\n", moves + board.ply()
    return text * copies, moves * copies


def seconds_a_move(new_board, moves):
    """Of games of up to 200 random moves each, setting them up included."""
    chance, made, seed = random.Random(1), 0, 0
    began = process_time()
    while made < moves:
        board = new_board(seed := seed + 1)
        for _move in range(200):
            if not (legal := list(board.legal_moves)):
                break
            board.push(chance.choice(legal))
            made += 1
    return (process_time() - began) / made


def playing(_folder, options):
    for game, name in PLAYED_AT_RANDOM.items():
        ours, theirs = best_of(
            options.rounds,
            partial(seconds_a_move, partial(Board, game), scaled(200_000, options.size)),
            partial(seconds_a_move, lambda _seed: chess.Board(), scaled(40_000, options.size)),
        )
        label = f"Random {name} through `Board`, moves a second"
        row(label, f"{1 / ours:,.0f}", f"python-chess: {1 / theirs:,.0f}", f"{theirs / ours:.1f}×")


def verifying(folder, options):
    """The won games of the eight, from the vectors and the fixtures, as the product writes them."""
    cases = map(json.loads, (FIXTURES / "vectors/legal.jsonl").read_text().splitlines())
    texts = [case["record"] for case in cases if case["status"] == "won"]
    texts += [(FIXTURES / f"won/{game}.txt").read_text("utf-8") for game in GAMES[:8]]
    records = list(read_records(io.StringIO("\n".join(texts))))
    compare_verifying(folder, options, "`verify --quiet` of won games, moves a second", records)
    long_games = [record for record in records if len(record.moves) >= LONG_GAME]
    compare_verifying(
        folder, options, f"the same in games of {LONG_GAME} moves or more", long_games
    )


def compare_verifying(folder, options, label, records):
    moves = sum(len(record.moves) for record in records)
    copies = -(-scaled(MOVES_TO_VERIFY, options.size) // moves)
    (folder / "won").write_text("\n".join([each.text() for each in records] * copies), "utf-8")
    moves *= copies
    pgn, half_moves = chess_games(scaled(30, options.size))

    def read_chess():
        file = io.StringIO(pgn)
        while chess.pgn.read_game(file):
            pass

    ours, theirs = best_of(
        options.rounds,
        lambda: run(PATIENCE, "verify", "--quiet", folder / "won"),
        lambda: timed(read_chess),
    )
    ours, theirs = moves / ours, half_moves / theirs
    peer = f"python-chess `read_game`: {theirs:,.0f}"
    row(label, f"{ours:,.0f}", peer, f"{ours / theirs:.1f}×")


def dealing(_folder, options):
    our_count, their_count = scaled(50_000, options.size), scaled(10_000, options.size)

    def deal_freecell():
        renderer = CardRenderer(True)
        for number in range(1, their_count + 1):
            Game("freecell", number, RandomBase.DEALS_MS).calc_layout_string(renderer)

    words = (PATIENCE, "deal", "mill", "--seeds", f"1..{our_count}", "--json")
    ours, theirs = best_of(options.rounds, lambda: run(*words), lambda: timed(deal_freecell))
    ours, theirs = our_count / ours, their_count / theirs
    peer = f"pysol-cards, FreeCell: {theirs:,.0f}"
    row("`deal mill --json`, deals a second", f"{ours:,.0f}", peer, f"{ours / theirs:.1f}×")


def starting(folder, options):
    (folder / "one.py").write_text(TYPER_APP)
    ours, theirs = best_of(
        7 * options.rounds,
        lambda: run(PATIENCE, "verify", FIXTURES / "won/mill.txt"),
        lambda: run(sys.executable, folder / "one.py"),
    )
    peer = f"a one-command Typer app: {theirs * 1000:.0f}"
    row("`verify` of one record, ms", f"{ours * 1000:.0f}", peer, f"{ours / theirs:.2f}×")


def streaming(folder, options):
    most, peaks = scaled(100_000, options.size), []
    for records in (most, 1000):
        text = (FIXTURES / "won/mill.txt").read_text("utf-8")
        (folder / "many").write_text(text * records, "utf-8")
        peaks.append(peak_bytes(PATIENCE, "verify", "--quiet", folder / "many") / 2**20)
    many, few = peaks
    peer = f"itself, on 1,000: {few:.1f}"
    row(f"`verify` of {most:,} records, peak MiB", f"{many:.1f}", peer, f"{many / few:.2f}×")


def solving(folder, options):
    if not shutil.which(RANGE_SOLVER):
        row("`solve`", "", "not measured: freecell-solver-bin is not installed", "")
        return
    last = scaled(8000, options.size)
    words = (PATIENCE, "solve", "freecell", "--seeds", f"ms:1..{last}", "--json")
    ours, alone, theirs = best_of(
        options.rounds,
        lambda: run(*words, output=folder / "ours"),
        lambda: run(*words, "--no-solution"),
        lambda: run(RANGE_SOLVER, 1, last, last, "-l", "lg"),
    )
    label = f"`solve` of `ms:1..{last}`, seconds"
    row(label, f"{ours:.2f}", f"Freecell Solver: {theirs:.2f}", f"{ours / theirs:.2f}×")
    label = "the same with `--no-solution`, seconds"
    row(label, f"{alone:.2f}", f"{theirs:.2f}", f"{alone / theirs:.2f}×")
    solutions = [json.loads(line)["solution"] for line in (folder / "ours").open()]
    ours = fmean(map(len, solutions[::8]))
    theirs = fmean(map(fc_solve_length, range(1, last + 1, 8)))
    row("the solutions, mean moves", f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}×")


def counting(_folder, options):
    """Both commands work in one process."""
    asked = ("freecell", "--seeds", f"1..{scaled(4000, options.size)}", "--jobs", 1)
    ours, theirs = best_of(
        options.rounds,
        lambda: run(PATIENCE, "stats", *asked),
        lambda: run(PATIENCE, "solve", *asked),
    )
    peer = f"`solve` of the same deals: {theirs:.2f}"
    row("`stats freecell`, seconds", f"{ours:.2f}", peer, f"{ours / theirs:.1f}×")


def klondike(folder, options):
    """Each deal's own seconds, as `solve` gives them."""
    released = options.release / "patience"
    if not released.exists():
        row("Klondike", "", f"not measured: there is no {released}", "")
        return
    results = [[], []]
    for first in range(10_001, 10_001 + scaled(1000, options.size), 50):
        asked = ("klondike", "--seeds", f"{first}..{first + 49}", "--time", 1, "--json")
        for command, lines in zip((PATIENCE, released), results, strict=True):
            run(command, "solve", *asked, output=folder / "verdicts")
            lines += map(json.loads, (folder / "verdicts").read_text().splitlines())
    for deal in zip(*results, strict=True):
        if {"winnable", "unwinnable"} <= {line["verdict"] for line in deal}:
            sys.exit(f"The verdicts on Klondike {deal[0]['seed']} differ.")
    ours, theirs = (1000 * median(line["seconds"] for line in each) for each in results)
    peer = f"the release `{RELEASE}`: {theirs:.3f}"
    row("Klondike, median ms to a solution", f"{ours:.3f}", peer, f"{ours / theirs:.2f}×")
    ours, theirs = (fmean(line["verdict"] != "unknown" for line in each) for each in results)
    row("decided in one second", f"{ours:.1%}", f"{theirs:.1%}", "")


def fc_solve_length(number):
    board = subprocess.check_output(["make-microsoft-freecell-board", "-t", str(number)])
    words = ["fc-solve", "-l", "lg", "-m", "-mi", "1000000"]
    ran = subprocess.run(words, input=board, capture_output=True, timeout=60, check=True)
    return len(re.findall(b"(?m)^Move", ran.stdout))


def microsofts_deals(folder, options):
    seeds = f"ms:1..{scaled(32_000, options.size)}"
    words = ("solve", "freecell", "--seeds", seeds, "--json", "--jobs", os.cpu_count())
    run(PATIENCE, *words, output=folder / "all")
    lines = list(map(json.loads, (folder / "all").open()))
    others = {line["seed"]: line["verdict"] for line in lines if line["verdict"] != "winnable"}
    print(f"\nOf `{seeds}`, {len(lines) - len(others):,} are won; the others: {others}\n")


PARTS = {
    "play": playing,
    "verify": verifying,
    "deal": dealing,
    "start": starting,
    "stream": streaming,
    "solve": solving,
    "stats": counting,
    "klondike": klondike,
    "microsoft": microsofts_deals,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="just these rows")
    add_common_options(parser)
    options = parser.parse_args()
    if not IS_COMPILED:
        print("The referee is not compiled here, so these are its plain speeds.\n")
    heading("Work", "Patience", "Peer", "Ratio")
    with tempfile.TemporaryDirectory() as name:
        for part, measure in PARTS.items():
            if part in options.only:
                measure(Path(name), options)


if __name__ == "__main__":
    main()
