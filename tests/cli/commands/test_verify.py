import os

import pytest

from patience.engine import GAMES, Board
from patience.engine.cards import ONE_PACK
from patience.engine.dealing.shuffle import shuffle
from support import FIXTURES

MILL = "game: mill\nseed: 42\n"
WON = (FIXTURES / "won/mill.txt").read_text("utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_fixtures(cli, game, snapshot, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    assert cli(f"verify --require-win won/{game}.txt").status == 0
    ran = cli(f"verify illegal/{game}.txt")
    assert (ran.status, ran.out) == (1, "")
    assert ran.err == snapshot


def test_json(cli):
    assert cli("verify --json", stdin=MILL + "player: Anna\n2H-f  t1-t2").json == {
        "source": "<stdin>",
        "record": 1,
        "game": "mill",
        "seed": "42",
        "rules": {"redeals": 3, "redeal-when": "stuck", "reach": "any"},
        "tags": {"player": "Anna"},
        "result": None,
        "ok": False,
        "moves": 1,
        "status": "playing",
        "cards_home": 5,
        "error": {
            "kind": "illegal",
            "move": 2,
            "line": 4,
            "column": 7,
            "text": "t1-t2",
            "reason": "Q♣ cannot go on J♥; t2 takes only 10♥ (it builds down in suit)",
        },
        "warnings": [],
    }


@pytest.mark.parametrize(
    ("flags", "text", "status", "kinds"),
    [
        ("", MILL, 0, [None]),
        ("--require-win", MILL, 1, ["result"]),
        ("", MILL + "result: won", 1, ["result"]),
        ("", WON.replace("result: won", "result: lost"), 1, ["result"]),
        ("", MILL + "draw\n" + WON, 1, ["illegal", None]),
        ("", MILL + "what\n" + MILL + "draw\n" + WON, 2, ["syntax", "illegal", None]),
        ("", "game: backbone\nseed: 42\nAD-f 2H-t", 2, ["ambiguous"]),
        ("", "# nothing\n", 2, ["syntax"]),
        ("--game mill --seed 42", "2H-f", 0, [None]),
    ],
)
def test_statuses(cli, flags, text, status, kinds):
    ran = cli(f"verify --json {flags}", stdin=text)
    assert ran.status == status
    assert [line["error"] and line["error"]["kind"] for line in ran.lines] == kinds


def test_cards_home_leaves_out_those_that_a_draw_put_there(cli):
    homes = {"golf": 1 + 35, "tripeaks": 1 + 28, "spider": 104, "betrothed": 0}
    ran = cli("verify --json", *(FIXTURES / f"won/{game}.txt" for game in homes))
    assert {line["game"]: line["cards_home"] for line in ran.lines} == homes
    ran = cli("verify --json", stdin="game: golf\nseed: 1\ndraw*16\ngame: golf\n")
    assert [line["cards_home"] for line in ran.lines] == [1, None]


def test_quiet_says_only_what_is_wrong(cli):
    assert cli("verify -q", stdin=WON + WON) == (0, "", "")
    assert cli("verify -q", stdin=WON + MILL + "draw").err.count("\n") == 1


def test_moves_that_ran_into_the_seed_are_refused(cli):
    ran = cli("verify", stdin=MILL.rstrip() + "2H-f 5D-6D\n")
    assert ran.status == 2
    assert ran.err.startswith("<stdin>:2:1: the seed '422H-f 5D-6D' holds a move")


def test_a_contest(cli, here):
    (here / "today.txt").write_text("game: mill\nseed: 6\n")
    entries = {
        "won": WON,
        "by-pack": WON.replace("seed: 6", "pack: " + " ".join(shuffle(ONE_PACK, "6"))),
        "easier": WON.replace("seed: 6", "seed: 6\nrules: redeals=9"),
        "other-seed": MILL,
        "other-game": "game: crescent\nseed: 6",
        "unfinished": "game: mill\nseed: 6",
    }
    for name, text in entries.items():
        (here / name).write_text(text)
    ran = cli("verify --json --against today.txt --require-win", *entries)
    kinds = [line["error"] and line["error"]["kind"] for line in ran.lines]
    assert (ran.status, kinds) == (1, [None, None, "deal", "deal", "deal", "result"])
    assert "redeals=9, but the deal to play has redeals=3" in ran.err
    assert ran.err.endswith("6 records: 3 legal, 2 won, 4 failed\n")


def test_a_position_cannot_bring_more_redeals_or_fewer_hidden_cards(cli, here):
    (here / "today.txt").write_text("game: klondike\nseed: 1\n")
    piles = Board("klondike", 1).piles
    open_deal = "game: klondike\n" + "".join(f"{n}: {' '.join(c)}\n" for n, c in piles.items())
    open_deal += "composed: yes\n"
    assert cli("verify", stdin=open_deal).status == 0
    assert cli("verify --against today.txt --json", stdin=open_deal).json["error"]["kind"] == "deal"


@pytest.mark.parametrize("deal", ["", MILL + "game: mill", "game: mill"])
def test_the_deals_to_play_must_all_be_good_records(cli, here, deal):
    (here / "today.txt").write_text(deal)
    ran = cli("verify --against today.txt", stdin=MILL)
    assert (ran.status, ran.out) == (2, "")


def test_bad_files_are_named_and_the_rest_still_checked(cli, here):
    (here / "folder").mkdir()
    (here / "empty").touch()
    (here / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + MILL.encode())
    (here / "good").write_text(WON)
    ran = cli("verify missing folder empty picture good")
    assert (ran.status, ran.out.count("ok")) == (2, 1)
    assert ran.err.splitlines()[:4] == [
        "missing: there is no such file",
        "folder: there is no file in this folder",
        "empty: there is no record in it",
        "picture:3:1: this is not text: it is binary data, or UTF-16 with no byte order mark",
    ]


def test_a_folder_stands_for_its_records(cli, here):
    (here / "club/late").mkdir(parents=True)
    (here / "club/towers.toml").write_bytes((FIXTURES / "rules/towers.toml").read_bytes())
    (here / "club/a").write_text("game: towers.toml\nseed: 1\n")
    (here / "club/late/b").write_text(WON)
    (here / "club/moved").symlink_to("nowhere")
    os.mkfifo(here / "club/pipe")
    ran = cli("verify --json club")
    assert [(line["source"], line["ok"]) for line in ran.lines] == [
        ("club/a", True),
        ("club/late/b", True),
        ("club/moved", False),
    ]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[x] партия.txt", "[x] партия.txt"),
        ("a\x1b[31m\n", "a\\x1b[31m\\n"),
        (os.fsdecode(b"\xff"), "\\xff"),
    ],
)
def test_a_file_name_stays_text(cli, here, name, shown):
    (here / name).write_text(MILL + MILL + "draw")
    ran = cli("verify", name)
    assert ran.out.startswith(f"{shown}: record 1")
    assert ran.err.startswith(f"{shown}:5:1: ")
    assert cli("verify --json", name).lines[0]["source"] == name
