"""`review`, the accuracy in `history`, and the cache behind both."""

import os
import pickle
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from patience import engine
from patience.cli.coach import cache, overview, reviews
from patience.cli.render.review.kinds import KIND_NAMES
from patience.engine.analysis.fair.review_results import MistakeKind
from support import FIXTURES

FILES = "lost.txt won.txt hopeless.txt"


def timeless(lines):
    return [{**line, "seconds": 0} for line in lines]


def cached(here):
    return [path for path in (here / "cache").rglob("*") if path.is_file()]


def test_one_game_gets_the_screen_of_a_fair_analysis(cli, analysed):
    for language in ("en", "ru", "en", "ru"):
        assert cli(f"--lang {language} review lost.txt") == cli(
            f"--lang {language} analyze --fair lost.txt"
        )
    assert len(analysed) == 4 + 2  # The review is worked out once in each language.


@pytest.mark.parametrize("jobs", [1, 2])
def test_json_has_each_analysis_and_then_the_whole(cli, jobs):
    expected = cli(f"analyze --fair --json {FILES}").lines
    for language in ("ru", "ru", "en"):
        *lines, whole = cli(f"--lang {language} review --json -j {jobs} {FILES}").lines
        assert timeless(lines) == timeless(expected)
        assert [line["accuracy"] for line in lines] == [0, 1, None]
        kind = lines[0]["mistakes"][0]["kind"]
        assert whole == {"games": 3, "accuracy": 0.5, "luck": 0, "kinds": {kind: 1}}


def test_several_games_get_a_line_each_a_graph_and_an_example(cli):
    text = cli(f"review -j1 --ascii {FILES}").out
    rows = [line.split() for line in text.splitlines()[1:4]]
    assert [(row[0], *row[-4:]) for row in rows] == [
        ("lost.txt", "lost", "0%", "0", "1"),
        ("won.txt", "won", "100%", "0", "0"),
        ("hopeless.txt", "lost", "-", "0", "0"),
    ]
    assert "100% +      ######\n" in text
    assert "Mean accuracy: 50%. 1 game had no chance" in text
    assert "  lost.txt\n  Move 3, TH@t9-t2, cost 100 points" in text
    assert text.isascii()


def test_a_win_lost_by_a_move_that_was_not_found_is_not_passed_as_faultless(cli, monkeypatch):
    analyze, unproved = engine.analyze, {"losing_move": None, "first_lost": 4, "mistakes": ()}
    monkeypatch.setattr(
        engine, "analyze", lambda *given, **named: replace(analyze(*given, **named), **unproved)
    )
    text = cli("review -j1 lost.txt lost.txt").out
    assert text.splitlines()[1].endswith(" 0+")
    assert "In 2 games the search could not tell which move" in " ".join(text.split())
    assert "No mistake" not in text


def test_a_long_history_is_drawn_by_the_means_of_neighbours():
    assert overview._bars([0, 1, None] * 72) == [0.5] * 72
    assert overview._bars([0.2, None, 0.4]) == [0.2, 0.4]


def test_every_kind_of_mistake_has_a_name():
    assert set(KIND_NAMES) == set(get_args(MistakeKind))


def test_a_faulty_record_keeps_its_place_and_the_rest_are_reviewed(cli, here):
    (here / "bad.txt").write_text("game: mill\nseed: 42\nt1-t3\n")
    ran = cli("review --json -j1 lost.txt bad.txt won.txt")
    assert [line.get("source") for line in ran.lines] == ["lost.txt", "bad.txt", "won.txt", None]
    assert (ran.status, ran.lines[1]["ok"], ran.lines[-1]["games"]) == (1, False, 2)
    ran = cli("review nowhere.txt")
    assert (ran.status, ran.out) == (2, "")


def test_with_no_file_it_reviews_the_history(cli, history):
    assert cli("review --json -j1").lines[-1]["games"] == 3
    assert cli("review mill --json").lines[-1]["games"] == 3
    assert cli("review golf --json").json == {
        "games": 0,
        "accuracy": None,
        "luck": None,
        "kinds": {},
    }
    for command in ("review golf", "puzzles --game golf", "play --puzzles golf"):
        ran = cli(command)
        assert "No game of golf is in your history" in ran.out + ran.err
    assert cli("review --seed 1").status == 2


def test_a_review_is_worked_out_once_whatever_its_file_and_tags(cli, here, analysed):
    first = cli("review lost.txt")
    text = (here / "lost.txt").read_text().replace("Anna", "Boris")
    assert cli("review -", stdin=text) == first
    assert len(analysed) == 1
    cli("review -", stdin=text.replace("4. 3H@t10-f3", ""))
    assert len(analysed) == 2


@pytest.mark.parametrize("flags", ["--time 11", "--memory 512M", "--max-positions 99999"])
def test_other_limits_are_worked_out_afresh(cli, analysed, flags):
    cli("review lost.txt")
    cli(f"review lost.txt {flags}")
    assert len(analysed) == 2


def test_another_program_is_worked_out_afresh_and_old_ones_are_removed(
    cli, here, analysed, monkeypatch
):
    cli("review lost.txt")
    (old,) = cached(here)
    os.utime(old.parent, (0, 0))
    monkeypatch.setattr(cache, "program_checksum", lambda: "another")
    cli("review lost.txt")
    assert (len(analysed), [path.parent.name for path in cached(here)]) == (2, ["another"])


@pytest.mark.parametrize(
    "name",
    [
        "engine/profiles/data/golf.weights",
        "engine/profiles/data/golf.toml",
        "engine/analysis/fair/costs.py",
        "cli/locale/ru/LC_MESSAGES/patience.mo",
    ],
)
def test_the_checksum_follows_networks_calibrations_code_and_words(here, name):
    assert (cache._PACKAGES / name).is_file()
    (here / name).parent.mkdir(parents=True)
    checksums = set()
    for content in "12":
        (here / name).write_text(content)
        checksums.add(cache.program_checksum.__wrapped__(here))
    assert len(checksums) == 2


def test_a_review_that_the_clock_cut_short_is_kept_until_more_time_is_given(cli, analysed):
    game = FIXTURES / "unknown/klondike.txt"
    first, again = (cli("review --json --time 0", game).lines for _ in range(2))
    assert (first[0]["cut_short"], again, len(analysed)) == (True, first, 1)
    assert not cli("review --json --time inf", game).lines[0]["cut_short"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], bytes.swapcase])
def test_a_damaged_cache_is_mended(cli, here, analysed, damage):
    first = cli("review lost.txt")
    (path,) = cached(here)
    path.write_bytes(damage(path.read_bytes()))
    assert [cli("review lost.txt"), cli("review lost.txt")] == [first, first]
    assert len(analysed) == 2


def test_a_cache_holds_only_the_engines_data():
    store = cache.Cache()
    store.put("move", [engine.Move("AH", "t1", "f1")])
    store.put("path", Path("x"))
    assert (store.get("move"), store.get("path")) == ([engine.Move("AH", "t1", "f1")], None)
    assert pickle.loads(store._path("path").read_bytes()[32:]) == Path("x")


def test_a_cache_that_cannot_be_written_does_no_harm(cli, here):
    (here / "cache").write_text("a file, where the folder should be")
    assert cli("review lost.txt") == cli("analyze --fair lost.txt")


def accuracies(cli, language="en"):
    lines = cli(f"--lang {language} history --each --json").lines
    return {Path(line["source"]).stem: line["accuracy"] for line in lines}


def test_the_history_works_out_its_latest_games(cli, history, analysed, monkeypatch):
    monkeypatch.setattr(reviews, "_WAIT_SECONDS", 1000)
    monkeypatch.setattr(reviews, "_QUICK_SECONDS", 1000)
    assert accuracies(cli) == {"lost": 0, "won": 1, "hopeless": None}
    assert cli("history --json").json["accuracy"] == 0.5
    rows = [line.split() for line in cli("history").out.splitlines() if line]
    assert sorted(row[-1] for row in rows) == ["-", "0%", "100%", "50%", "accuracy"]
    assert len(analysed) == 3


def test_the_history_leaves_slow_games_to_the_review(cli, history, analysed, monkeypatch):
    analyze = engine.analyze
    monkeypatch.setattr(reviews, "_WAIT_SECONDS", 1000)
    monkeypatch.setattr(
        engine, "analyze", lambda *given, **named: replace(analyze(*given, **named), cut_short=True)
    )
    assert set(accuracies(cli).values()) == {None}
    assert "leaves out 3 games" in cli("history").out
    assert len(analysed) == 3
    monkeypatch.setattr(engine, "analyze", analyze)
    cli("--lang ru review -j1")
    assert accuracies(cli) == accuracies(cli, "ru") == {"lost": 0, "won": 1, "hopeless": None}
