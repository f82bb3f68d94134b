"""What Tab offers. Each line is given as its shell gives it."""

import re

import pytest

from patience.engine import GAMES
from patience.engine.games.register import find_game, russian_names


@pytest.fixture
def bash(cli, here, monkeypatch):
    def offers(line):
        words = ["patience", *re.findall(r"[=:]|[^\s=:]+", line), *[""] * line.endswith(" ")]
        monkeypatch.setenv("_PATIENCE_COMPLETE", "complete_bash")
        monkeypatch.setenv("COMP_WORDS", "\n".join(words))
        monkeypatch.setenv("COMP_CWORD", str(len(words) - 1))
        ran = cli("")
        assert (ran.status, ran.err) == (0, "")
        return ran.out.split()

    return offers


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("deal мел", "мельница"),
        ("deal Мел", "Мельница"),
        ("play егип", "египетская-пирамида"),
        ("verify --game мел", "мельница"),
        ("solve --seed ms:1 freec", "freecell"),
        ("deal canfield --rule dr", "draw=1 draw=3"),
        ("deal canfield --rule draw=", "1 3"),
        ("deal canfield --rule=draw=", "1 3"),
        ("deal klondike --rule draw=1 --rule redeals=u", "unlimited"),
        ("solve --seed ms:1 паук --rule suits=", "1 2 4"),
        ("verify log.txt --game canfield --rule draw=", "1 3"),
        ("stats canfield --versus draw=", "1 3"),
        ("deal mill --rule draw=", ""),
        ("--version de", "deal"),
        ("rules --schema --form", "--format"),
        ("rules mill --format=to", "toml"),
    ],
)
def test_in_bash(bash, line, offered):
    assert sorted(bash(line)) == offered.split()


def test_the_options_are_those_of_the_game_that_is_named(bash, here):
    options = 'options.a.sets = "tableau.build"\noptions.b.sets = "tableau.match"'
    (here / "ours.toml").write_text(f'name = "ours"\ntableau.piles = 8\n{options}')
    (here / "bad.toml").write_text("name =")
    assert bash("play ours.toml --rule ") == ["a=", "b="]
    assert {"draw=", "cells="} <= set(bash("play --rule ")) == set(bash("play bad.toml --rule "))


def test_a_file_comes_before_a_game_where_either_may_stand(bash, here):
    assert (bash("solve gol"), bash("solve ")) == (["golf"], [])
    (here / "golf-1.txt").touch()
    assert bash("solve gol") == []


def test_zsh_gets_whole_words(cli, monkeypatch):
    monkeypatch.setenv("_PATIENCE_COMPLETE", "complete_zsh")
    monkeypatch.setenv("_TYPER_COMPLETE_ARGS", "patience deal canfield --rule draw=")
    assert sorted(re.findall('"(.*?)"', cli("").out)) == ["draw=1", "draw=3"]


def test_each_russian_name_needs_no_quotes_and_names_its_game():
    assert all(re.fullmatch(r"[\w-]+", name) for name in russian_names())
    assert tuple(find_game(name).name for name in russian_names()) == GAMES
