"""Whose an entry is, in `rank`."""

import pytest

MILL = "game: mill\nseed: 42\n"
GOLF = "game: golf\nseed: 1\n"
KLONDIKE = "game: klondike\nseed: 1\n"


def players(ran):
    return [line["player"] for line in ran.lines]


def test_one_name_in_several_spellings_is_one_player(club):
    entries = {
        "алена к. ли.txt": KLONDIKE + "t3-f",
        "1": MILL + "Игрок:  Алёна   К. Ли\n2H-f",
        "2": "player: АЛЕ\u0308НА\u00a0К.ЛИ\n" + GOLF + "draw",
        "A. Petrov": MILL + "player:\n2H-f",
    }
    ran = club("rank --json", entries)
    assert players(ran) == ["Алёна К. Ли", "A. Petrov"]
    assert [line["cards_home"] for line in ran.lines] == [6, 5]
    assert (ran.status, ran.err) == (0, "")


def test_only_known_extensions_are_cut(club):
    ran = club("rank --json", dict.fromkeys(("Ivan.Li", "Ivan.Wu.TXT", "Jo.txt.txt"), MILL))
    assert (players(ran), ran.err) == (["Ivan.Li", "Ivan.Wu", "Jo"], "")


@pytest.mark.parametrize(
    ("tags", "names"),
    [
        (["player: Team #1", "player: Team #2", "player: Team"], ["Team", "Team #1", "Team #2"]),
        (["player: Team #1", "игрок: team # 1", "player: Team#1"], ["Team #1"]),
        (["player: Team #1  # late", "player: #2"], ["#2", "Team #1"]),
        (["player: Anna  # by mail", "player: Anna"], ["Anna"]),
        (["player: Anna\nигрок: anna", "player: Anna\nname: Sunday"], ["Anna"]),
    ],
)
def test_a_number_after_a_hash_is_part_of_the_name(club, cli, tags, names):
    text = "".join(f"{MILL}{tag}\n" for tag in tags)
    for entry in (text, cli("fmt", stdin=text).out):
        ran = club("rank --json", {"a": entry})
        assert (ran.status, players(ran), ran.err) == (0, names, "")


@pytest.mark.parametrize(
    ("entries", "reason", "counted"),
    [
        ({"x/a.txt": MILL, "y/a.txt": GOLF}, "y/a.txt would count for 'a' too", []),
        ({"a.txt": MILL, "A.rec": GOLF, "b.txt": MILL}, "A.rec would count for 'a' too", ["b"]),
        ({"x/a": MILL + "player: Boris", "y/a": MILL, "z/a": MILL}, "would count", ["Boris"]),
        ({"x/1.txt": MILL}, "'1' is no person's name", []),
        ({"a.txt": MILL, "a (1).txt": MILL}, "'a (1)' is no person's name", ["a"]),
        ({"mill-20260131-120000.txt": MILL}, "is no person's name", []),
        ({"mail.txt": GOLF + MILL + "player: Anna"}, "other names than 'mail'", ["Anna"]),
        ({"mail.txt": MILL + "name: Anna"}, "other names than 'mail'", []),
        ({"a": f"{MILL}2H-f\n\nplayer: B\n{GOLF}draw"}, "other names than 'a'", []),
        ({"a": f"{MILL}2H-f what\n\nplayer: B\n{GOLF}draw"}, "other names than 'a'", []),
        ({"a": MILL + "player: Team #A"}, "a:3:1: '#A' may be a comment, or part of", []),
        ({"a": MILL + "player: Team # Red", "b": MILL + "player: Team # Blue"}, "'# Red' may", []),
        ({"a": MILL + "player: Anna\nигрок: Борис"}, "name different players", []),
    ],
)
def test_an_entry_whose_player_is_in_doubt_is_refused(club, entries, reason, counted):
    ran = club("rank --json", entries)
    assert (ran.status, players(ran)) == (2, counted)
    assert reason in ran.err


def test_standard_input_names_no_player(club, cli):
    ran = cli("rank --json --against deals.txt", stdin=MILL + GOLF)
    assert (ran.status, ran.out, ran.err.count("add a line such as 'player: Anna'")) == (2, "", 2)


def test_a_file_that_is_given_twice_is_one_player(club):
    ran = club("rank --json", {"x/a": MILL}, "x", "./x/a")
    assert (ran.status, players(ran)) == (0, ["a"])


@pytest.mark.parametrize("first", ["player: Z\n", ""])
def test_a_player_above_the_next_game_is_told_its_place(club, first):
    ran = club("rank --json", {"a": f"{first}{MILL}2H-f\n\nplayer: B\nhints: 1\n{GOLF}draw\n"})
    assert (ran.out, "put it below that game: line" in ran.err) == ("", True)
