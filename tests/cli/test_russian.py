import re
from string import Formatter

import pytest

import messages
from patience.engine import GAMES
from support import FIXTURES

LOST = (FIXTURES / "lost/mill.txt").read_text("utf-8")


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def fields(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("path", messages.CATALOGUES, ids=lambda path: path.parent.parent.name)
def test_no_message_lacks_a_translation(path):
    catalogue = messages.catalogue(path)
    translations = {message.id: message for message in catalogue if message.id}
    wanted = {message.id for message in messages.in_source() if message.id}
    assert len(wanted) > 300
    assert set(translations) == wanted, "run make messages"
    for english, message in translations.items():
        assert not message.fuzzy
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for form in forms(message.string):
            assert form, english
            assert fields(form) == fields(forms(english)[-1]), english


@pytest.mark.parametrize("game", GAMES)
def test_rules_boards_and_reasons(cli, game):
    page = cli(f"--lang ru rules {game}").out
    assert max(map(len, page.splitlines())) <= 80
    assert page.startswith(cli(f"rules {game} --json").json["russian"])
    refusal = cli("--lang ru verify", stdin=(FIXTURES / f"illegal/{game}.txt").read_bytes())
    assert refusal.status == 1
    assert "против правил" in refusal.err
    assert not re.search(
        r"\b(the|and|of|is|moves?|cards?)\b",
        page.replace("-card", "").replace(game, "") + refusal.err,
    )


@pytest.mark.parametrize(
    ("count", "words"),
    [(1, "1 ход "), (2, "2 хода "), (5, "5 ходов "), (11, "11 ходов "), (21, "21 ход ")],
)
def test_plurals(cli, count, words, monkeypatch):
    monkeypatch.setenv("PATIENCE_LANG", "ru")
    assert words in cli("show", stdin=f"game: backbone\nseed: 1\ndraw*{count}").out


@pytest.mark.parametrize(
    "words",
    [
        "deal mill --seed 42",
        "deal klondike --blank",
        "fmt",
        "show --json",
        "solve",
        "solve crescent --seed 1 --max-positions 5",
        "analyze --format record --time inf",
    ],
)
def test_records_and_statuses_do_not_change(cli, words):
    assert cli(f"--lang ru {words}", stdin=LOST)[:2] == cli(words, stdin=LOST)[:2]


def test_play(cli, here):
    ran = cli("--lang ru play Мельница --seed 42", stdin="2ч help t1-t2")
    assert "отменить последний ход" in ran.out
    assert "нельзя положить на J♥" in ran.err


def test_the_flag_beats_the_variable_and_unknown_languages_are_refused(cli, monkeypatch):
    monkeypatch.setenv("PATIENCE_LANG", "ru_RU.UTF-8")
    assert "Мельница" in cli("games").out
    assert "Мельница" not in cli("--lang en games").out
    assert "Мельница" not in cli("games --lang en").out
    assert cli("--lang de games")[:2] == (2, "")
