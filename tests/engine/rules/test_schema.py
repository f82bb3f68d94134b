"""The JSON Schema agrees with the reader of rule files."""

import json
import re
import tomllib

import pytest
from jsonschema import Draft7Validator

from patience.engine import RuleFileError, parse_game
from support import ROOT

TEXT = (ROOT / "engine/rules/file/schema.json").read_text("ascii")
SCHEMA = Draft7Validator(json.loads(TEXT))
FILES = sorted([*ROOT.glob("engine/games/*.toml"), *ROOT.glob("fixtures/**/*.toml")])
SMALL = 'name = "small"\ntableau.piles = 8\n'
OPTION = 'options.a.sets = "tableau.piles"\noptions.a.'


def faults(text):
    return [error.message for error in SCHEMA.iter_errors(tomllib.loads(text))]


def test_it_is_a_schema_and_the_command_writes_it(cli):
    Draft7Validator.check_schema(SCHEMA.schema)
    assert cli("rules --schema") == (0, TEXT, "")


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_rule_file_is_valid(path):
    assert faults(path.read_text("utf-8")) == []


def test_the_manuals_rule_files_are_valid():
    page = (ROOT / "docs/rule-files.md").read_text("utf-8")
    texts = re.findall(r"(?s)\$ cat > \S+ <<'END'\n(.*?)> END", page)
    assert len(texts) >= 3
    assert [faults(re.sub("(?m)^> ?", "", text)) for text in texts] == [[]] * len(texts)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("packs = 1", "pack = 1"),
        ("packs = 1", "packs = 5"),
        ("packs = 1", 'packs = "1"'),
        ('tableau.build = "up"', 'tableau.biuld = "up"'),
        ('tableau.build = "up"', 'tableau.build = "upp"'),
        ("tableau.wrap = true", "tableau.wrap = 1"),
        ('title.ru = "Малый"', 'title.rus = "Малый"'),
        ('deal = [{ to = "t" }]', 'deal = [{ too = "t" }]'),
        ('deal = { to = "t" }', 'deal = { too = "t" }'),
        ('options.b.sets = "tableau.build"', 'options.b.set = "tableau.build"'),
        (
            'piles.more = { kind = "cells", suited = true }',
            'piles.more = { kind = "reserve", suited = true }',
        ),
        ('deal-numbers = ["ms"]', 'deal-numbers = ["microsoft"]'),
        ("tableau.face-down-rows = [2]", 'tableau.face-down-rows = ["2"]'),
        ("tableau.face-down-rows = [1]", "tableau.face-down-rows = [0]"),
        (f"tableau.face-down = {[1] * 8}", f"tableau.face-down = {['1'] * 8}"),
        (f"{OPTION}range = [7, 8]", f"{OPTION}range = [8]"),
        (f"{OPTION}range = [7, 8]", f'{OPTION}range = ["7", "8"]'),
        (f"{OPTION}values = [7, 8]", f"{OPTION}values = [[7, 8]]"),
        ('piles.more.kind = "cells"', "piles.more.piles = 2"),
    ],
)
def test_a_slip_is_refused_by_the_schema_as_by_the_reader(right, wrong):
    parse_game(SMALL + right)
    assert faults(SMALL + right) == []
    with pytest.raises(RuleFileError):
        parse_game(SMALL + wrong)
    assert faults(SMALL + wrong)
