"""The messages in the source. `make messages` runs this to bring the catalogues up to date."""

from pathlib import Path

import typer.main
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from patience.cli.app import build_app
from patience.cli.input.help import help_messages

ROOT = Path(__file__).parents[1]

CATALOGUES = sorted(ROOT.glob("cli/locale/*/LC_MESSAGES/patience.po"))


def in_source():
    found = Catalog()
    for folder in ("engine", "formats", "cli"):
        for _file, _line, message, comments, context in extract_from_dir(
            ROOT / folder,
            method_map=[("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")],
            options_map={"**.html": {"silent": "false"}},
            keywords=DEFAULT_KEYWORDS | {"N_": None},
            comment_tags=["Translators:"],
        ):
            found.add(message, auto_comments=comments, context=context)
    for message in help_messages(typer.main.get_command(build_app())):
        found.add(message)
    return found


def catalogue(path):
    with path.open("rb") as file:
        return read_po(file)


def update(path):
    """Bring a catalogue up to date. Its header is kept, as Babel's would add dates and names."""
    header = path.read_bytes().partition(b"\n\n")[0].rstrip()
    translations = catalogue(path)
    translations.update(in_source(), no_fuzzy_matching=True)
    for message in translations:
        message.flags.clear()  # Babel takes a plain % for a format.
    with path.open("wb") as file:
        file.write(header + b"\n\n")
        write_po(file, translations, 100, no_location=True, omit_header=True, ignore_obsolete=True)


if __name__ == "__main__":
    for each in CATALOGUES:
        update(each)
