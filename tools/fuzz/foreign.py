"""Fuzzing of `convert`, by `make fuzz`. What it finds belongs in `test_damaged_saves`."""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

with atheris.instrument_imports(include=["patience"]):
    import reader_laws
    from patience.engine.games.register import all_games
    from patience.formats.foreign.saves.packing import unpacked
    from support import FIXTURES

    all_games()


def write_samples(corpus):
    """Unpacked, for a changed byte of a compressed file only spoils its checksum."""
    corpus.mkdir(parents=True, exist_ok=True)
    for path in (FIXTURES / "saves").iterdir():
        if path.suffix != ".jsonl":
            (corpus / path.name).write_bytes(unpacked(path.read_bytes()))
    (corpus / "standard").write_text("Game #1\n6a 6b 5c 57\n#2 Anna\n1a 1b 12v2\n")


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]))
    atheris.Setup(sys.argv, reader_laws.check_foreign)
    atheris.Fuzz()
