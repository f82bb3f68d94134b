"""Fuzzing of the rule file reader, by `make fuzz`. Keep what it finds in `test_reading_files`."""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

with atheris.instrument_imports(include=["patience.engine.rules"]):
    import patience.engine.rules.file.assembly.checks
    import patience.engine.rules.file.unused  # noqa: F401 - these two are loaded only on demand
    import rule_file_laws
    from patience.engine.games.register import all_games
    from patience.engine.rules.file.keys import SECTIONS, TOP
    from support import FIXTURES


def write_samples(corpus):
    """Every game without its prose, and a dictionary of the keys and their words."""
    corpus.mkdir(parents=True, exist_ok=True)
    sources = [game.source.partition("[[text]]")[0] for game in all_games()]
    sources += [path.read_text("utf-8") for path in FIXTURES.glob("rules/*.toml")]
    for number, source in enumerate(sources):
        (corpus / f"sample-{number}").write_text(source, "utf-8")
    lines = [f"\\x0a[{name}]\\x0a" for name in SECTIONS]
    for name, key in (each for keys in (TOP, *SECTIONS.values()) for each in keys.items()):
        values = [*(f'\\"{word}\\"' for word in key.words), "2", "true", '\\"t\\"', '\\"K\\"']
        lines += [f"\\x0a{name} = {value}\\x0a" for value in values]
    words = corpus.with_suffix(".dict")
    words.write_text("".join(f'"{line}"\n' for line in lines))
    return words


def one_input(data):
    rule_file_laws.check(data.decode(errors="replace"))


if __name__ == "__main__":
    atheris.Setup([*sys.argv, f"-dict={write_samples(Path(sys.argv[1]))}"], one_input)
    atheris.Fuzz()
