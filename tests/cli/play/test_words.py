"""The words of `play`, in a pipe."""

from dataclasses import replace

import pytest

from patience.cli.play.words import VERBS, verb_of
from patience.engine import analyze
from patience.engine.games.register import all_games
from patience.engine.referee.variant import variant_of
from patience.formats.errors import NotationError
from patience.formats.notation.moves import pile_or_row, read_token
from support import DEAD_STOCK, position_text, sheet_of, suit_up_to

KLONDIKE = "play klondike --seed 1 --save game.txt"


def record(here):
    played = sheet_of((here / "game.txt").read_bytes())
    assert played.fault is None
    return played


def saved(here):
    return " ".join(map(str, record(here).moves))


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("d d d d undo 3", "draw"),
        ("d*3 u redo u*2", "draw"),
        ("d\nundo 9\nredo 9", "draw"),
        ("draw*8 d", "draw " * 8 + "redeal"),
        ("draw 3", "draw draw draw"),
        ("Сдать 2 d 2 u", "draw draw draw"),
        ("1. draw 2. t3", "draw AH@t3-f3"),
        ("\n \n", ""),
        ("t4 t3", "AD@t4-f2 AH@t3-f3"),
        ("t3 t4 restart redo", "AH@t3-f3"),
        ("t3 t4 d retry 2 t1", "AH@t3-f3 JS@t1-t2"),
        ("сдать т3-ф отмена 2 вернуть ходы выход сдать", "draw"),
        ("auto on", "AH@t3-f3 AD@t4-f2"),
        ("auto on\nd\nundo 2", ""),
        ("авто да t4-t5 авто нет", "AD@t4-t5"),
        ("auto on\nf3-t5\n", "AH@t3-f3 AD@t4-f2 AH@f3-t5"),
    ],
)
def test_words(cli, here, typed, moves):
    assert cli(KLONDIKE, stdin=typed).status == 0
    assert saved(here) == moves


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("d undo 0", "counts from 1"),
        ("d d 0", "from 1 up"),
        ("d new ms:0", "ms:"),
        ("d new greenfelt:4", "greenfelt"),
        ("d new pysol:32000", "32000"),
        ("d new klondike " + "1" * 40, "seed"),
        ("d retry", "no mistake is known"),
        ("d retry 5", "the record has 1 move"),
        ("d new klondyke2", "klondike"),
        ("d отменаа", "отмена"),
    ],
)
def test_a_refused_word_loses_nothing(cli, here, typed, reason):
    ran = cli(KLONDIKE, stdin=typed)
    assert (ran.status, saved(here)) == (2, "draw")
    assert reason in ran.err


def test_no_word_is_a_move_in_any_game():
    words = [w for name, verb in VERBS.items() for w in (name, verb.russian, *verb.others.split())]
    assert len(set(words)) == len(words)
    for variant in map(variant_of, all_games()):
        for word in words:
            assert verb_of(word.upper())
            assert word == "q" or not pile_or_row(variant, word)  # q quits all the same
            with pytest.raises(NotationError):
                read_token(variant, word)


def test_new_keeps_the_old_game_and_its_rules(cli, here):
    ran = cli(f"{KLONDIKE} --rule draw=1", stdin="d new d d")
    (other,) = (sheet_of(path.read_bytes()) for path in here.glob("data/patience/*.txt"))
    assert (ran.status, saved(here), len(other.moves)) == (0, "draw", 2)
    assert other.position.variant == record(here).position.variant
    assert other.sheet.seed != "1"
    assert "FreeCell" in cli(KLONDIKE.replace("game", "more"), stdin="new freecell").out


def test_a_script_never_reads_or_keeps_the_setting(cli, here):
    cli("play freecell --seed 1", stdin="auto on")
    settings = here / "data/patience/settings.json"
    assert not settings.exists()
    settings.write_text('{"auto": true}')
    cli(KLONDIKE, stdin="d")
    assert saved(here) == "draw"
    cli(f"{KLONDIKE} --auto", stdin="d")
    assert saved(here) == "draw draw AH@t3-f3 AD@t4-f2"


@pytest.mark.parametrize(
    ("tag", "count"), [("", 2), ("hints: 3\n", 5), ("hints: none\n", 2)], ids=repr
)
def test_hints_and_peeks_are_counted_and_an_undo_gives_none_back(cli, here, tag, count):
    (here / "game.txt").write_text(f"game: freecell\nseed: ms:1\n{tag}")
    assert cli("play game.txt", stdin="t1-c1 hint moves подсмотреть undo").status == 0
    assert record(here).sheet.tags["hints"] == str(count)
    assert ("# hints: none" in (here / "game.txt").read_text()) == ("none" in tag)


def test_a_game_with_no_hint_has_no_tag(cli, here):
    cli(KLONDIKE, stdin="d moves help")
    assert "hints" not in (here / "game.txt").read_text()


def test_finish_draws_and_turns_the_waste(cli, here):
    homes = {f"f{at}": suit_up_to(f"T{suit}") for at, suit in enumerate("CDHS", 1)}
    (here / "game.txt").write_text(position_text("klondike draw=1", "s", **homes))
    assert "You have won" in cli("play game.txt", stdin="finish").out
    assert "draw" in saved(here)
    assert record(here).sheet.result == "won"


def test_a_dead_stock_is_announced_though_the_game_is_still_playing(cli, here):
    (here / "game.txt").write_text(DEAD_STOCK)
    ran = cli("play game.txt", stdin="d")
    assert "The game is lost: only turning the stock is left." in ran.out
    assert (ran.status, cli("verify game.txt --json").json["status"]) == (0, "playing")


def test_a_loss_is_not_told_by_cards_that_have_not_been_seen(cli, here):
    (here / "game.txt").write_text(DEAD_STOCK.replace("draw*8 redeal", "draw*7"))
    assert "lost" not in cli("play game.txt").out
    assert "lost" in cli("play game.txt", stdin="d").out


def test_q_quits_even_where_it_names_a_pile(cli):
    assert cli("play picture-gallery --seed 1", stdin="draw q oops").status == 0


def test_retry_goes_back_to_the_move_that_lost(cli, here):
    ran = cli("play golf --seed 1 --save game.txt", stdin="8H-f d d d d d d d d d analyze")
    number = cli("analyze game.txt --json").json["losing_move"]
    assert f"type retry {number}." in ran.out
    assert f"Move {number} was draw. It lost" in cli("play game.txt", stdin="analyze retry").out
    assert len(record(here).moves) == number - 1 > 0


def test_retry_goes_back_to_the_likeliest_move_where_none_is_proved(cli, here, monkeypatch):
    def unproved(board, limit):
        found = analyze(board, limit)
        return replace(found, losing_move=None, likely_move=found.losing_move, first_lost=10)

    monkeypatch.setattr("patience.engine.analyze", unproved)
    ran = cli("play golf --seed 1 --save game.txt", stdin="8H-f d d d d d d d d d analyze retry")
    assert f"Move {len(record(here).moves) + 1} was draw. It most likely lost" in ran.out


@pytest.mark.parametrize(
    ("typed", "game", "seed"),
    [
        ("new klondike 5", "klondike", "5"),
        ("new 42", "klondike", "42"),
        ("новая сорок разбойников 2026-12-25", "forty-thieves", "2026-12-25"),
        ("new klondike pysol:7", "klondike", "pysol:7"),
    ],
)
def test_new_takes_a_seed(cli, here, typed, game, seed):
    assert cli(KLONDIKE, stdin=f"{typed} draw").status == 0
    (new,) = (sheet_of(path.read_bytes()) for path in here.glob("data/patience/*.txt"))
    assert (new.position.variant.game.name, new.sheet.seed, len(new.moves)) == (game, seed, 1)


def test_a_lone_pile_is_named_with_its_title(cli, here):
    assert "w (waste) has no legal move" in cli(KLONDIKE, stdin="w").err
