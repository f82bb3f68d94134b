"""Times the Python API on the records of a file, and prints the microseconds of a call as JSON.

`commands.py` runs this under our Python and under the release's, where a newer call is left out.
"""

import gc
import json
import sys
from pathlib import Path

from patience import engine, formats
from patience.engine import Board, Limit
from timing import timed

LIMIT = Limit(positions=5000)
SEARCHES = 26  # So many boards are searched, which is one of each game.


def pushed(record):
    board = record.start()
    for move in record.moves:
        board.push(move)


def popped(board):
    board = board.copy()
    for _move in range(len(board.move_stack)):
        board.pop()


def calls(path):
    """Yield each call's name, the call, its arguments, and how many units of work those make."""
    text = path.read_text("utf-8")
    records = list(formats.read_records(path))
    boards = [record.board() for record in records]
    starts = [record.start() for record in records]
    moves = sum(len(record.moves) for record in records)
    firsts = [(each.start(), str(each.moves[0])) for each in records if each.moves]
    yield "`read_records`, a record", lambda each: list(formats.read_records(each)), [path], records
    yield (
        "`parse_records`, a record",
        lambda each: list(formats.parse_records(each)),
        [text],
        records,
    )
    yield "`Record(board).text()`", lambda each: formats.Record(each).text(), boards, boards
    yield "`parse_move`", lambda each: formats.parse_move(*each), firsts, firsts
    yield "`Board(game, seed)`", lambda each: Board(each.game, each.seed), records, records
    yield "`push`", pushed, records, range(moves)
    yield "`pop`", popped, boards, range(moves)
    yield "`legal_moves`", lambda each: each.legal_moves, boards, boards
    yield "`status`", lambda each: each.status, boards, boards
    yield "`piles`", lambda each: each.piles, boards, boards
    yield "`key`", Board.key, boards, boards
    yield "`copy`", Board.copy, boards, boards
    yield "`view`", Board.view, boards, boards
    searched, played = starts[:SEARCHES], boards[:SEARCHES]
    yield "`solve`", lambda each: engine.solve(each, LIMIT), searched, searched
    yield "`hint`", lambda each: engine.hint(each, LIMIT), searched, searched
    yield "`analyze`", lambda each: engine.analyze(each, LIMIT), played, played
    yield "`grade`", engine.grade, searched[:4], searched[:4]
    if hasattr(engine, "stats"):
        seeds = range(len(records))
        yield "`str(board)`", str, boards, boards
        yield "`_repr_svg_`", Board._repr_svg_, played, played
        yield "`safe_move`", engine.safe_move, boards, boards
        yield "`stats`, a deal", lambda each: engine.stats(each, seeds), ["freecell"], seeds


def main():
    gc.disable()  # A collection would be charged to whichever call it fell in.
    times = {}
    for name, call, arguments, units in calls(Path(sys.argv[1])):
        seconds = timed(lambda: list(map(call, arguments)))  # noqa: B023 - it is called at once
        times[name] = 1e6 * seconds / len(units)
    print(json.dumps(times))


if __name__ == "__main__":
    main()
