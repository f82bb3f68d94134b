import re

import pytest

from patience.engine import GAMES, Board
from support import sheet_of


@pytest.mark.parametrize("game", GAMES)
def test_redirected_it_is_a_record_with_its_board(cli, game):
    dealt = cli(f"deal {game} --seed 42").out
    assert dealt.startswith(f"game: {game}\nseed: 42\n# ")
    assert max(map(len, dealt.splitlines())) <= 80
    assert cli("fmt --check", stdin=dealt).status == 0
    shown = cli("show --json", stdin=dealt).out.replace("<stdin>", game)
    assert shown == cli(f"deal {game} --seed 42 --json").out


def test_json(cli):
    assert cli("deal mill --seed 042 --rule redeals=unlimited --json").json == {
        "source": "mill",
        "record": 1,
        "tags": {},
        "game": "mill",
        "seed": "42",
        "rules": {"redeals": "unlimited", "redeal-when": "stuck", "reach": "any"},
        "piles": Board("mill", 42).piles,
        "face_down": {},
        "redeals_left": None,
        "moves": 0,
        "status": "playing",
    }
    assert cli("deal egyptian-pyramid --seed 1 --json").json["redeals_left"] == 0


def test_a_seed_is_escaped_in_json(cli):
    assert cli("deal klondike --json --seed", 'a"b\\ёж').json["seed"] == 'a"b\\ёж'


def test_a_range_is_tags_alone_and_includes_both_ends(cli):
    assert cli("deal freecell --seeds ms:9..10 --rule cells=2").out == (
        "game: freecell\nseed: ms:9\nrules: cells=2\n\n"
        "game: freecell\nseed: ms:10\nrules: cells=2\n"
    )


def test_a_picked_seed_is_shown_and_deals_the_same_again(cli):
    first, second = cli("deal mill --count 2 --json").lines
    assert first["seed"] != second["seed"]
    assert cli(f"deal mill --seed {first['seed']} --json").json == first


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("deal mil", "did you mean mill?"),
        ("deal mill --rule redeal=1", "did you mean redeals?"),
        ("deal mill --seeds 5..1", "runs backwards"),
        ("deal mill --seeds 1-5", "a range such as"),
        ("deal mill --seeds x:1..2", "a range such as"),
        ("deal mill --seeds ms:1..2", "no ms: deal numbers"),
        ("deal freecell --seeds ms:1..9999999999", "not a deal number"),
        ("deal mill --seed 1 --seeds 1..2", "cannot be used with"),
        ("deal mill --json --format record", "cannot be used with"),
        ("deal mill --blank --seed 1", "cannot be used with"),
        ("deal mill --seeds 1..2 --format svg", "one deal"),
        ("deal mill --sed 1", "--seed"),
        ("dael mill", "deal"),
        ("deal", "GAME"),
    ],
)
def test_bad_usage(cli, words, reason):
    ran = cli(words)
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err


def test_markup_in_a_seed_stays_text(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "[/x] :a: [red]" in cli("deal mill --format board --seed", "[/x] :a: [red]").out


@pytest.mark.parametrize("game", GAMES)
def test_the_blank_form_filled_in_is_the_deal(cli, game):
    form, dealt = cli(f"deal {game} --blank").out, Board(game, 7)
    assert "missing:" in cli("verify", stdin=form).err

    def fill(match):
        if match[1] == "stock":
            return "stock: " + " ".join(reversed(dealt.piles["s"]))
        cards, position = dealt.piles[match[1]], dealt._position
        for depth in position.hidden_depths(match[1]) if match[1] in position.unturned else ():
            cards[depth] = f"<{cards[depth]}>"
        return " ".join([match[0], *cards])

    played = sheet_of(re.sub(r"(?m)^(\w+):$", fill, form))
    assert played.fault is None
    assert (played.position.piles, played.position.face_down()) == (dealt.piles, dealt.face_down)


def test_games_and_rules(cli, snapshot):
    assert [line["game"] for line in cli("games --json").lines] == list(GAMES)
    assert cli("games").out == snapshot
    assert cli("rules first-and-last --ascii").out == snapshot
    assert cli("rules mill --json").json["options"]["redeals"]["range"] == [0, 99]
