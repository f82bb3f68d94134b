"""The commands' JSON, read back as records."""

import json

import pytest

from patience.engine import GAMES, Board
from patience.engine.games.register import find_game
from patience.engine.referee import after
from patience.formats import parse_records
from patience.formats.json import position_line
from support import FIXTURES, sheet_of, sheets_of

KLONDIKE = "game: klondike\nseed: 7\nrules: draw=1, redeals=2\nplayer: Анна\n"
MILL = '{"game": "mill", "seed": "6"}\n'
MILL_RECORD = "game: mill\nseed: 6\n"


def shown(text, at=None):
    played = sheet_of(text)
    moves = played.moves[:at]
    position = after(played.sheet.start, *moves)
    return json.loads(position_line("-", played.sheet, position, len(moves))), position


def read(data, **given):
    return sheet_of(json.dumps(data), **given)


def without(data, *keys):
    return {key: value for key, value in data.items() if key not in keys}


@pytest.mark.parametrize(
    "name",
    [
        *(f"won/{game}" for game in GAMES),
        *(f"unknown/{game}" for game in ("klondike", "betrothed", "macedonian-phalanx")),
        "rules/towers",
    ],
)
def test_a_line_reads_back_as_its_seed_or_its_position(name):
    text = (FIXTURES / f"{name}.txt").read_text("utf-8")
    for at in (0, 9, -3, None):
        data, position = shown(text, at)
        again = read(data)
        assert (again.fault, again.sheet.warnings) == (None, [])
        assert again.position.is_same(position)
        assert again.position.variant.substance == position.variant.substance
        assert again.position.variant.game.is_shipped == position.variant.game.is_shipped
        assert again.sheet.seed == (data["seed"] if data["moves"] == 0 else None)


@pytest.mark.parametrize(
    "spell",
    [
        lambda data: json.dumps(data, indent=2, sort_keys=True) + "\r\n",
        lambda data: json.dumps(data, separators=(",", ":"), ensure_ascii=False),
        lambda data: "\n" + json.dumps(data | {"mine": {"a": '}"{'}, "seed": 7}, indent="\t"),
        lambda data: json.dumps(without(data, "piles", "face_down", "moves")) + "\n",
        lambda data: json.dumps(data | {"piles": {"t1": data["piles"]["t1"]}}) + "\n",
    ],
)
def test_as_jq_may_write_it(spell):
    records = parse_records(spell(shown(KLONDIKE)[0]) * 2)
    assert [record.text() for record in records] == [KLONDIKE] * 2


def test_piles_that_contradict_the_seed():
    data = shown(KLONDIKE)[0]
    data["piles"]["s"].reverse()
    assert "'piles.s' is not as the seed '7' deals it" in read(data).fault.reason
    doubtful = without(data, "moves")
    assert "set seed to null" in read(doubtful).fault.reason
    for played in (read(data | {"seed": None}), read(doubtful, as_written=True)):
        assert (played.sheet.seed, played.position.piles) == (None, data["piles"])


@pytest.mark.parametrize(
    ("moves", "change", "reason"),
    [
        ("", {"rules": None}, "'redeals_left' is not as the seed"),
        ("", {"face_down": {}}, "'face_down' is not as the seed"),
        ("", {"game": None}, "names no game"),
        ("", {"game": "klondike\nseed: 1"}, "'game' cannot be"),
        ("", {"seed": 7.5}, "'seed' cannot be '7.5'"),
        ("", {"seed": "7 # 8"}, "holds '#'"),
        ("", {"seed": None, "piles": None}, "neither a seed nor piles"),
        ("", {"moves": ["draw"]}, "'moves' cannot be"),
        ("", {"rules": {"draw": "1 redeals=2"}}, "'rules.draw' cannot be"),
        ("", {"tags": {"seed": "8"}}, "'seed' cannot name a tag"),
        ("", {"tags": {"note": "a\ndraw"}}, "'tags.note' cannot be"),
        ("", {"tags": {"note": "a # b"}}, "'tags.note' cannot be"),
        ("", {"ok": False, "error": {}}, "a record with a fault"),
        ("", {"own_rules": True}, "give --game FILE.toml"),
        ("", {"rule_file": "name = "}, "in the rules that this record carries"),
        ("draw", {"piles": None}, "has no piles"),
        ("draw", {"face_down": None}, "needs the key face_down"),
        ("draw", {"face_down": {"t2": 2}}, "the top card of t2 must be face up"),
        ("draw", {"piles": {"t9": []}}, "klondike has no pile 't9'"),
        ("draw", {"piles": {"t1": ["AS 2S"]}}, "AS 2S"),
        ("draw", {"piles": {"t1": ["AS"]}, "face_down": {}}, "missing: "),
    ],
)
def test_refusals(moves, change, reason):
    line = json.dumps(shown(KLONDIKE + moves)[0] | change)
    first, refused, last = sheets_of(f"{MILL}{line}\n{MILL}")
    assert (first.fault, refused.fault.line, last.fault, last.sheet.number) == (None, 2, None, 3)
    assert reason in refused.fault.reason


def test_only_a_deal_may_lack_its_count_of_redeals():
    dealt, later = (without(shown(KLONDIKE + m)[0], "redeals_left", "seed") for m in ("", "draw"))
    assert read(dealt).fault is read(without(dealt, "moves")).fault is None
    for data in (later, without(later, "moves")):
        assert "needs the key redeals_left" in read(data).fault.reason


def test_flags_fill_in_and_never_overrule():
    assert read({"seed": 6}, game="mill").board().piles == Board("mill", 6).piles
    assert "contradicts" in read(shown(KLONDIKE)[0], rules={"draw": 3}).fault.reason
    own = find_game(str(FIXTURES / "rules/golf.toml"))
    played = read({"game": own.name, "own_rules": True, "seed": 1}, game=own)
    assert (played.fault, played.sheet.variant.game.is_shipped) == (None, False)


@pytest.mark.parametrize("broken", ['{"game": "mill", "se', "null", '{"a":' * 5000, '{"a": "\0"}'])
def test_the_lines_after_a_broken_one_are_read(broken):
    found = sheets_of(f"{MILL * 2}{broken}\n{MILL}")
    assert [each.fault and each.fault.line for each in found] == [None, None, 3, None]


@pytest.mark.parametrize(
    ("title", "is_refused"),
    [
        ('{"event": "club"}\n{"round": 2}\n', 0),
        ("{club night}\n", 0),
        ('{"game": "golf", "seed": 1}\n\n', 1),
        ('{\n  "game": "golf"\n}\n', 1),
        ('{"game": the third\n', 1),
    ],
)
def test_json_above_a_record_is_its_title_unless_it_names_a_deal(title, is_refused):
    assert bool(sheet_of(title + MILL_RECORD).fault) == is_refused
    assert sheet_of(title + MILL_RECORD, as_written=True).sheet.seed == "6"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"[\n{MILL}]", "jq '.[]'"),
        ('{"verdict": "winnable"}', "names no deal"),
        (MILL + "2H-f", "patience fmt"),
    ],
)
def test_other_json_is_named(text, reason):
    assert reason in sheet_of(text).fault.reason
