"""Fuzzing of the reader, by `make fuzz`. What it finds belongs in `test_round_trip`."""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

with atheris.instrument_imports(include=["patience"]):
    import reader_laws
    from patience.engine.games.register import all_games
    from patience.engine.referee import after
    from patience.formats.errors import RecordError
    from patience.formats.foreign.fc_solve.solution import follow, read_output
    from patience.formats.records.scoresheet import Scoresheet
    from patience.formats.records.writer import write_record
    from support import FIXTURES, sheet_of

    all_games()

FREECELL = sheet_of("game: freecell\nseed: ms:1").position


def write_samples(corpus):
    """Short records of every game: typed, seeded, and as a position."""
    corpus.mkdir(parents=True, exist_ok=True)
    samples = [path.read_bytes() for path in FIXTURES.glob("typed/*.txt")]
    samples.append((FIXTURES / "rules/towers.txt").read_bytes())
    for path in FIXTURES.glob("won/*.txt"):
        played = sheet_of(path.read_bytes())
        ending = Scoresheet(after(played.sheet.start, *played.moves[:-8]))
        samples += [path.read_bytes()[:150], write_record(ending, played.moves[-8:]).encode()]
    samples.append(b"-=-=-=-=\nMove a card from stack 4 to freecell 0\n5b 12v2\nFreecells: - 6C\n")
    for number, sample in enumerate(samples):
        (corpus / f"sample-{number}").write_bytes(sample)


def one_input(data):
    reader_laws.check(data)
    if data.startswith(b"-"):
        try:
            follow(FREECELL, read_output(data.decode(errors="replace")))
        except RecordError as error:
            if not error.line:
                raise


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]))
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
