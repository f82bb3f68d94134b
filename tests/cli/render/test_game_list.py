"""The list of games, and finding one by its name."""

import re
import sys

import pytest

from patience.engine import GAMES, RulesError
from patience.engine.games.register import FAMILIES, all_games, find_game

BY_FAMILY = [name for names in FAMILIES.values() for name in names]


def test_every_game_is_in_one_family_and_the_russian_ones_come_first():
    assert sorted(BY_FAMILY) == sorted(GAMES)
    assert BY_FAMILY[:8] == list(GAMES[:8])


@pytest.mark.parametrize("language", ["en", "ru"])
def test_in_a_pipe_only_names_stand_in_the_first_column(cli, language):
    lines = cli(f"games --lang {language}").out.splitlines()
    assert [line.split(" ")[0] for line in lines if not line.startswith(" ")] == BY_FAMILY
    assert max(map(len, lines)) <= 80


def test_a_terminal_gets_headings(cli, monkeypatch, snapshot):
    monkeypatch.setenv("NO_COLOR", "1")
    piped = cli("games").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli("games").out
    assert shown == snapshot
    assert re.sub(r"(?m)^([A-Z].*:)?\n", "", shown) == piped


def test_every_title_finds_its_game():
    for game in all_games():
        assert find_game(game.title.en) == find_game(game.title.ru.upper()) == game


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("пирамида", "pyramid"),
        ("египетская-пирамида", "egyptian-pyramid"),
        ("черная дыра", "black-hole"),
        ("Napoleon’s Square", "napoleons-square"),
        ("tri-peaks", "tripeaks"),
    ],
)
def test_other_spellings(typed, name):
    assert find_game(typed).name == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("8 off", "eight-off"),
        ("3 peaks", "tripeaks"),
        ("castle", "beleaguered-castle"),
        ("spider solitaire", "spider"),
        ("pyramid of cheops", "pyramid"),
        ("egiptian pyramid", "egyptian-pyramid"),
        ("Streets and Alleys", "beleaguered-castle --rule aces=in"),
        ("дыра", "black-hole"),
        ("пасьянс паук", "spider"),
    ],
)
def test_a_near_miss_gets_a_suggestion(typed, name):
    with pytest.raises(RulesError, match=f"; did you mean {name}\\?$"):
        find_game(typed)


@pytest.mark.parametrize("typed", ["chess", "sir tommy", "", "'"])
def test_with_no_near_name_the_list_is_pointed_to(typed):
    with pytest.raises(RulesError, match=r"^there is no game \S.*; `patience games` lists them$"):
        find_game(typed)
