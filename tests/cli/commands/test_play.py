import pytest

from patience.engine import Board
from patience.engine.cards import face
from support import FIXTURES, position_text, sheet_of
from terminal import Terminal

NEW = "play mill --seed 42 --save game.txt"


def saved(here):
    played = sheet_of((here / "game.txt").read_bytes())
    assert played.fault is None
    return " ".join(map(str, played.moves))


def test_a_script_adds_checked_moves(cli, here):
    (here / "game.txt").write_text("game: mill\nseed: 42\nplayer: Anna\n# hers\n")
    assert cli("play game.txt", stdin="t3-f  # mine\n").status == 0
    ran = cli("play game.txt", stdin="t1-t2 5♦ → 6♦\n")
    assert ran.status == 1
    assert ran.err.startswith("<stdin>:1:1: move 2 (t1-t2) is illegal: Q♣ cannot go on J♥")
    assert cli("play game.txt", stdin="udno").status == 2
    assert (here / "game.txt").read_text() == (
        "game: mill\nseed: 42\nplayer: Anna\n# hers\n\n1. 2H@t3-f3  # mine\n2. 5D@t12-t8\n"
    )


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("2h t12", "2H@t3-f3 5D@t12-t8"),
        ("2h 5d undo undo undo redo", "2H@t3-f3"),
        ("2h undo 5d redo", "5D@t12-t8"),
        ("2h quit 5d\n5d", "2H@t3-f3"),
        ("finish t1 moves help rules board", ""),
    ],
)
def test_words(cli, here, typed, moves):
    cli(NEW, stdin=typed)
    assert saved(here) == moves


def test_a_card_with_several_moves_lists_them(cli, here):
    (here / "game.txt").write_text(position_text("freecell", "t8", t1="2C 9H", t2="TS", t3="TC"))
    assert "9H@t1-t2, 9H@t1-t3" in cli("play game.txt", stdin="9h").err
    assert saved(here) == ""


def test_finish_wins_and_undo_withdraws_the_claim(cli, here):
    (here / "game.txt").write_bytes((FIXTURES / "won/first-and-last.txt").read_bytes())
    cli("play game.txt", stdin="undo " * 3)
    assert "result" not in (here / "game.txt").read_text()
    assert "You have won" in cli("play game.txt", stdin="finish").out
    assert (here / "game.txt").read_text().endswith("result: won\n")


def test_a_dead_end_offers_the_analysis(cli, here):
    ran = cli("play mill --seed 1 --rule redeals=0 --rule reach=adjacent --save game.txt", stdin="")
    while moves := cli("moves game.txt").out.split():
        ran = cli("play game.txt", stdin=moves[0])
    assert "Type analyze" in ran.out
    assert "could not be won" in cli("play game.txt", stdin="analyze hint").out


def test_with_no_save_it_goes_to_the_data_folder_and_says_where(cli, here):
    said = [cli("play mill --seed 42", stdin="2h").err for _game in range(2)]
    files = sorted((here / "data/patience").glob("*.txt"))
    assert len(files) == 2
    assert all(str(file) in "".join(said) and "2H@t3-f3" in file.read_text() for file in files)


@pytest.mark.parametrize(
    "other",
    ["game: mill\nseed: 43\n", "shopping list\n", "game: mill\nseed: 42\nrules: redeals=1\n"],
)
def test_another_game_is_never_overwritten(cli, here, other):
    (here / "game.txt").write_text(other)
    (here / "mine.txt").write_text("game: mill\nseed: 42\n")
    assert cli(NEW, stdin="2h").status == 2
    assert cli("play mine.txt --save game.txt", stdin="2h").status == 2
    assert (here / "game.txt").read_text() == other


def test_a_game_under_way_keeps_its_rules(cli, here):
    cli(NEW, stdin="2h")
    assert cli("play game.txt --rule redeals=9", stdin="5d").status == 2
    assert "redeals" not in (here / "game.txt").read_text()


def test_the_same_deal_goes_on(cli, here):
    cli(NEW, stdin="2h")
    assert "going on with it" in cli(NEW, stdin="5d").err
    assert saved(here) == "2H@t3-f3 5D@t12-t8"


@pytest.mark.parametrize("text", ["game: mill\nseed: 42\nt1-t2\n", "game: mill\nseed: 1\n" * 2])
def test_only_one_sound_record_can_be_played_on(cli, here, text):
    (here / "game.txt").write_text(text)
    assert cli("play game.txt", stdin="2h").status in (1, 2)
    assert (here / "game.txt").read_text() == text


def test_hidden_cards_never_show(cli, here):
    board = Board("klondike", 1)
    hidden = [card for name, count in board.face_down.items() for card in board.piles[name][:count]]
    tries = " ".join(f"{name}-{other}" for name in ("s", "w") for other in board.piles)
    ran = cli("play klondike --seed 1", stdin=f"moves {tries}")
    shown = ran.out + ran.err
    assert not [card for card in hidden if face(card) in shown or f"{card}@" in shown]


def test_at_a_terminal(here):
    with Terminal(*NEW.split(), "--prompt") as terminal:
        assert "saved in game.txt" in terminal.expect("1>")
        terminal.type("oops\x03")
        terminal.expect("oops")
        terminal.expect("\n1>")
        terminal.type("2♥-f\t")
        terminal.expect("@t3-f3")
        terminal.type("\r")
        terminal.expect("1 move")
        assert saved(here) == "2H@t3-f3"
        terminal.expect("2>")
        terminal.type("t1-t2 5d\r")
        terminal.expect("cannot go on J♥")
        terminal.expect("was not played")
        terminal.expect("2>")
        terminal.type("undo\r")
        terminal.expect("0 moves")
        terminal.expect("1>")
        terminal.type("\x1b[A")
        terminal.expect("undo")
        terminal.type("\x155D-6D 2H-f\r")
        terminal.expect("2 moves")
        terminal.process.kill()
    assert saved(here) == "5D@t12-t8 2H@t3-f3"


def test_a_file_changed_meanwhile_is_left_alone_and_nothing_is_lost(here):
    with Terminal(*NEW.split(), "--prompt") as terminal:
        terminal.expect("1>")
        (here / "game.txt").write_text("game: crescent\nseed: 1\n")
        terminal.type("2h\r")
        terminal.expect("It is now saved in")
        terminal.expect("2>")
        terminal.type("\x04")
        assert terminal.finish() == 0
    assert "crescent" in (here / "game.txt").read_text()
    assert "2H@t3-f3" in next((here / "data/patience").glob("*.txt")).read_text()
