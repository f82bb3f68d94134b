"""The commands on a record with unknown cards, and `play` asking for them."""

import re

import pytest

from patience.engine import Board
from patience.engine.cards import face
from support import FIXTURES, sheet_of, suit_up_to
from terminal import Terminal

LOG = (FIXTURES / "unknown/klondike.txt").read_text()
DEAL = LOG.partition("\n\n")[0] + "\n"


@pytest.fixture
def saved(here):
    (here / "game.txt").write_text(DEAL)
    return lambda: (here / "game.txt").read_text().partition("\n\n")[2].strip()


def test_piped_play_waits_for_names_and_goes_on_later(cli, saved):
    ran = cli("play game.txt", stdin="AS")
    assert (ran.status, saved()) == (0, "1. AS@t5-f4")
    assert "Which card turned up on t5?" in ran.out
    for refused, status, words in (
        ("7H", 2, "type +7H"),
        ("draw", 2, "no name yet"),
        ("finish hint", 2, "no name yet"),
        ("+6D", 1, "already on t1"),
    ):
        ran = cli("play game.txt", stdin=refused)
        assert (ran.status, saved()) == (status, "1. AS@t5-f4")
        assert words in ran.err
    assert cli("play game.txt", stdin="+7H 7H +9D\ndraw\n+3S\n+8S +JC JC 8S w").status == 0
    assert cli("play game.txt", stdin="draw +?? +?? +KD").status == 0
    assert DEAL + f"\n{saved()}\n" == LOG


def test_undo_forgets_a_name_and_redo_brings_it_back(cli, saved):
    cli("play game.txt", stdin="AS +7H 7H +9D undo undo redo redo")
    assert saved() == "1. AS@t5-f4 +7H  2. 7H@t5-t7 +9D"
    ran = cli("play game.txt", stdin="undo undo AS +2C redo")
    assert (saved(), "no move to make again" in ran.out) == ("1. AS@t5-f4 +2C", True)


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_several_draws_take_their_names_in_turn(cli, saved, gap):
    typed = "draw*2 +2C +3C +5C +?? +?? +6C".replace(" ", gap)
    assert cli("play game.txt", stdin=typed).status == 0
    assert saved() == "1. draw +2C +3C +5C  2. draw +?? +?? +6C"


def test_draws_that_were_left_unmade_are_reported(cli, saved):
    ran = cli("play game.txt", stdin="draw*4 +2C +3C +5C")
    assert (ran.status, saved()) == (2, "1. draw +2C +3C +5C  2. draw")
    assert "2 repeated moves were not made" in ran.err


def test_a_refused_move_takes_its_names_with_it(cli, saved):
    ran = cli("play game.txt", stdin="JC@w-t2 +2C\ndraw +6D +3C +5C")
    assert (ran.status, saved()) == (1, "")
    assert "forgotten draw" in ran.err.splitlines()[0]


def test_only_hint_does_without_the_cards(cli, saved):
    assert "chance of a win" in cli("play game.txt", stdin="hint").out
    ran = cli("play game.txt", stdin="peek")
    assert (ran.status, "needs every card" in ran.err) == (2, True)
    assert "chance of a win" in cli("play klondike --seed 1", stdin="hint").out
    assert "sees every card" in cli("play klondike --seed 1", stdin="peek").out


def test_finish_stops_short_of_an_unknown_card(cli, here):
    homes = f"game: klondike\ncomposed: yes\nf1: KC\nf2: KD\nf3: KH\nf4: {suit_up_to('JS')}\n"
    (here / "end.txt").write_text(homes + "t1: ?? QS\n")
    assert cli("play end.txt", stdin="finish").status == 1
    assert "You have won" in cli("play end.txt", stdin="QS +KS finish").out


def test_at_a_terminal(saved):
    with Terminal("play", "game.txt", "--prompt") as terminal:
        for prompt, keys in (
            ("1>", "as"),
            ("card on t5> +", "6d"),
            ("already on t1", None),
            ("card on t5> +", "7h 7h"),
            ("card on t5> +", "undo"),
            ("2>", "draw"),
            ("(3 to go)> +", "?? +8s"),
            ("card on w> +", "jc"),
        ):
            terminal.expect(prompt)
            terminal.type(f"{keys}\r" if keys else "")
        terminal.expect("J♣")
        terminal.expect("3>")
        terminal.type("\x04")
        assert terminal.finish() == 0
    assert saved() == "1. AS@t5-f4 +7H  2. draw +?? +8S +JC"


def test_moves_asks_for_a_card_that_waits(cli):
    text = DEAL + "AS-f"
    assert cli("verify", stdin=text).out.endswith("playing, a card to name on t5\n")
    ran = cli("moves --json", stdin=text)
    assert (ran.status, ran.json["error"]["line"]) == (2, 12)
    assert "on t5 has no name" in ran.err
    assert cli("moves --at 0", stdin=text).out == "AS@t5-f4\ndraw\n"
    assert "│ ??│" in cli("show", stdin=text).out
    assert "need every card" in cli("convert --to fc-solve", stdin=text).err


def test_a_board_shows_what_was_known_at_that_move(cli):
    piles = [line["piles"] for line in cli("replay --json", stdin=LOG).lines]
    assert [each["t5"][-2:] for each in piles[:2]] == [["??", "AS"], ["??", "7H"]]
    assert piles[-1]["w"] == ["??", "??", "KD"]
    known = {"6D", "QD", "KH", "4C", "AS", "4D", "8C"}
    drawn = cli("show --at 0 --reveal", stdin=LOG).out
    assert set(re.findall(r"\w+[♣♦♥♠]", drawn)) == set(map(face, known))
    for flags in ("show --at 0 --format svg", "replay --to 0 --format html"):
        drawn = cli(f"{flags} --reveal", stdin=LOG).out
        assert set(re.findall(r'id="card-(..)"', drawn)) == known


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("unknown/*.txt")), ids=lambda path: path.stem)
def test_every_picture_of_a_game_that_waits(cli, path):
    text = path.read_text().rpartition(" +")[0]
    assert sheet_of(text).board().waiting
    for command in ("show", "show --format svg", "replay --format html"):
        ran = cli(f"{command} --reveal", stdin=text)
        assert (ran.status, "to name on" in ran.out) == (0, True)


def test_the_blank_form_takes_unknown_cards(cli):
    form, view = cli("deal klondike --blank").out, Board("klondike", 7).view()
    assert "??*6" in form
    assert "??" not in cli("deal freecell --blank").out
    form = form.replace("\nstock:", "\nstock: unknown")
    form = re.sub(r"(?m)^(t\d):$", lambda tag: " ".join([tag[0], *view.piles[tag[1]]]), form)
    assert sheet_of(form).board().view() == view
