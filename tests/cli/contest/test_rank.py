"""`verify --against` with several deals, and `rank`."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patience.cli.contest.ranking import Ranking, Score, score_of
from patience.engine import GAMES
from patience.engine.dealing.start import from_seed
from patience.engine.referee import after
from patience.engine.referee.variant import variant_of
from patience.formats.records.checking import Played
from patience.formats.records.scoresheet import Scoresheet
from support import FIXTURES, random_play

MILL = "game: mill\nseed: 42\n"
GOLF = "game: golf\nseed: 1\n"
KLONDIKE = "game: klondike\nseed: 1\n"
WON = (FIXTURES / "won/mill.txt").read_text("utf-8")  # seed 6, in 72 moves


def rows(ran):
    return [tuple(line.values()) for line in ran.lines]


def test_any_of_the_deals_is_accepted(club):
    ran = club("verify", {"a": GOLF + WON + KLONDIKE + MILL})
    assert (ran.status, ran.err) == (0, "4 records: 4 legal, 1 won, 0 failed\n")


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("game: mill\nseed: 7\n", "another position than any of the deals to play"),
        (MILL + "rules: redeals=9\n", "with redeals=9, but the deal to play has redeals=3"),
        ("game: yukon\nseed: 1\n", "of yukon, but the deals to play are of mill, golf, klondike"),
    ],
)
def test_a_refusal_names_the_difference_alike_in_both_commands(club, entry, reason):
    verified, ranked = club("verify -q", {"a": entry}), club("rank --json", {"a": entry})
    assert reason in verified.err
    assert (ranked.status, ranked.out) == (verified.status, "") == (1, "")
    assert ranked.err == verified.err + "1 entry: 1 refused\n"


def test_an_entry_with_unknown_cards_is_told_its_deal(club, cli):
    piles = cli("deal klondike --seed 1 --json").json["piles"]
    seen = "".join(f"t{n}: {'?? ' * (n - 1)}{piles[f't{n}'][-1]}\n" for n in range(1, 8))
    ran = club("rank", {"a": f"game: klondike\n{seen}stock: unknown\n"})
    assert (ran.status, "has unknown cards; write 'deal: 3'" in ran.err) == (1, True)


@pytest.mark.parametrize("command", ["rank", "verify"])
def test_a_deal_whose_cards_an_entry_could_invent_is_refused(cli, command):
    path = FIXTURES / "unknown/klondike.txt"
    ran = cli(f"{command} --json --against", path, path)
    assert (ran.status, ran.out, "write every card of a deal to play" in ran.err) == (2, "", True)


def test_a_users_copy_of_a_game_is_another_game(club, cli, here):
    (here / "mill.toml").write_text(cli("rules mill --format toml").out, "utf-8")
    ran = club("rank --json", {"a": cli("deal mill.toml --seed 42").out})
    assert (ran.status, ran.out, "mill by own rules" in ran.err) == (1, "", True)


def test_the_order_and_shared_places(club):
    entries = {
        "slow.txt": MILL + "5D-6D 2H-f",
        "tied.txt": MILL + "hints: 5\n2H-f",
        "quick.txt": MILL + "2H-f",
        "drawer.txt": GOLF + "draw*9",
        "winner.txt": WON,
        "cheat.txt": MILL + "result: won\n2H-f",
        "illegal.txt": MILL + "2H-f t1-t3",
    }
    ran = club("rank --json", entries)
    assert list(ran.lines[0]) == ["place", "player", "won", "cards_home", "moves", "hints"]
    assert rows(ran) == [
        (1, "winner", 1, 52, 72, 0),
        (2, "quick", 0, 5, 1, 0),
        (2, "tied", 0, 5, 1, 5),
        (4, "slow", 0, 5, 2, 0),
        (5, "drawer", 0, 0, 0, 0),
    ]
    assert (ran.status, ran.err.splitlines()[-1]) == (1, "7 entries: 2 refused")


def test_only_the_best_entry_for_each_deal_counts(club):
    games = [MILL + "hints: 9\n", MILL + "hints: 2\n2H-f\n", MILL + "hints: 1\n2H-f\n", WON, WON]
    for order in (games, games[::-1]):
        assert rows(club("rank --json", {"a": "".join(order)})) == [(1, "a", 1, 57, 73, 1)]


def test_hints_that_are_no_number_are_unknown(club):
    entries = {"a": MILL + "hints: none\n2H-f\n" + GOLF + "hints: 2\ndraw"}
    assert club("rank --json", entries).json["hints"] is None
    assert club("rank --format csv", entries).out.endswith("1,a,0,5,1,\n")
    assert club("rank", entries).out.endswith(" ?\n")


def test_a_folder_is_its_files_less_the_deals_and_the_hidden(club, here):
    ran = club("rank --json", {"a.txt": MILL, "late/b.txt": GOLF, ".DS_Store": "\0"}, ".")
    assert (ran.status, [row[1] for row in rows(ran)]) == (0, ["a", "b"])
    (here / "empty").mkdir()
    ran = club("rank --json", {}, "empty", "missing", "a.txt")
    assert (ran.status, len(ran.lines)) == (2, 1)
    assert ran.err.startswith("empty: there is no file in this folder\nmissing: there is no such")


def test_a_bad_file_of_deals_gives_no_table(cli, here):
    (here / "deals.txt").write_text(MILL + "game: nothing\nseed: 1\n")
    ran = cli("rank --against deals.txt", stdin=MILL)
    assert (ran.status, ran.out, ran.err.startswith("deals.txt:3:")) == (2, "", True)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("+7", "'+7"),
        ("a;=1+1", "a;'=1+1"),
        ("007", "'007"),
        ("1/2", "'1/2"),
        ('Smith-Lee, "Jo"', 'Smith-Lee, "Jo"'),
        *((name, "'" + name) for name in ("May 5", "5-Mar", "Sept2", "9 мая 1945", "5 pm")),
        *((name, name) for name in ("3 Kings", "May", "Mark 5", "Jan Smith 2", "Майя 2", "Sam 5")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(club, name, cell):
    table = club("rank --format csv", {"a": f"{MILL}player: {name}\n"}).out
    assert list(csv.DictReader(io.StringIO(table.lstrip("\ufeff")))) == [
        {"place": "1", "player": cell, "won": "0", "cards_home": "0", "moves": "0", "hints": "0"}
    ]


def test_excel_is_told_of_cyrillic(club):
    table = club("--lang ru rank --format csv", {"Анна.txt": MILL}).out
    assert table == "\ufeffplace,player,won,cards_home,moves,hints\n1,Анна,0,0,0,0\n"


@pytest.mark.parametrize("output", ["text", "csv", "json", "html"])
def test_no_control_character_of_a_name_is_written(club, output):
    out = club(f"rank --format {output}", {"a\x1b[2J\u202e\x9b.txt": MILL}).out
    assert "[2J" in out
    assert out.replace("\n", "").isprintable()


def test_the_text_table_lines_up(club):
    assert club("rank", {"王小明": WON, "x" * 50: MILL}).out.splitlines() == [
        "Place  Player" + " " * 32 + "Won  Cards home  Moves  Hints",
        "    1  王小明" + " " * 32 + "  1          52     72      0",
        "    2  " + "x" * 33 + "...    0           0      0      0",
    ]


def test_a_token_move_earns_no_more_than_skipping_the_deal(club):
    entries = {
        "skipped": WON,
        "tried": WON + KLONDIKE + "draw*8 redeal\n",
        "token": WON + MILL + "5D-6D\n" + GOLF + "draw\n",
        "idle": MILL + GOLF,
    }
    assert rows(club("rank --json", entries)) == [
        *((1, name, 1, 52, 72, 0) for name in ("skipped", "token", "tried")),
        (4, "idle", 0, 0, 0, 0),
    ]


def test_an_entry_counts_as_far_as_its_best_point(club):
    entries = {"stopped": KLONDIKE + "t3-f", "went on": KLONDIKE + "t3-f draw draw AH-t5"}
    assert [row[2:5] for row in rows(club("rank --json", entries))] == [(0, 1, 1)] * 2


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=4)
@given(seed=st.integers(1, 999), length=st.integers(1, 40))
def test_no_further_move_lowers_a_players_place(game, seed, length):
    start = from_seed(variant_of(game), str(seed))
    moves = list(random_play(start.copy(), seed, length))
    ranking = Ranking()
    for count in range(-1, len(moves) + 1):  # The player named -1 skips the deal.
        ranking.add(str(count), "other", Score(0, 3, 9, 0), is_tagged=True)
        if count >= 0:
            played = Played(Scoresheet(start), None, moves[:count], None)
            ranking.add(str(count), "tried", score_of(played), is_tagged=True)
    places = [row.place for row in sorted(ranking.rows(), key=lambda row: int(row.player))]
    assert places == sorted(places, reverse=True)
    homes = [
        Played(Scoresheet(start), after(start, *moves[:count]), moves[:count], None).cards_home()
        for count in range(len(moves) + 1)
    ]
    assert (places[-1] < places[0]) == (max(homes) > homes[0])


@pytest.mark.parametrize("rest", ["", "\n" + GOLF, "5D-6D\n" + GOLF])
def test_a_late_player_elsewhere_is_not(club, rest):
    err = club("verify -q", {"a": f"{MILL}2H-f\nplayer: B\n{rest}"}).err
    assert err.endswith("where the only tag is result:\n")


def test_verify_leaves_the_deals_out_of_a_folder(club):
    ran = club("verify", {"a": MILL, "late/b": WON}, ".")
    assert (ran.status, ran.err) == (0, "2 records: 2 legal, 1 won, 0 failed\n")
    assert club("verify", {}, "deals.txt").err.startswith("5 records: 5 legal")


def test_an_entry_may_cite_its_deal_by_number(club):
    entries = {
        "a": "game: klondike\ndeal: 3\nt3-f\ngame: mill\ndeal: 5\n2H-f",
        "b": "deal: 1\n2H-f",
    }
    assert rows(club("rank --json", entries)) == [(1, "a", 0, 6, 2, 0), (2, "b", 0, 5, 1, 0)]
    assert club("verify -q", entries) == (0, "", "")


@pytest.mark.parametrize("command", ["rank", "verify"])
@pytest.mark.parametrize(
    ("entry", "status"),
    [
        ("game: mill\nseed: 7\n", 0),
        (MILL, 0),
        ("game: yukon\ndeal: 1\n", 0),
        ("game: mill\ndeal: 1\n2H-f", 0),
        ("game: klondike\ndeal: 3\nt3-f", 0),  # Both files have this very deal.
        ("deal: 4\n", 0),
        ("deal: 1\n", 2),
        ("deal: 2.1\n", 0),
        ("game: golf\ndeal: 2\n", 0),
        ("game: mill\ndeal: 5\n", 2),
        ("game: spider\ndeal: 1\n", 1),
    ],
)
def test_among_several_files_a_number_must_fit_one_deal(club, here, command, entry, status):
    more = "game: yukon\nseed: 1\ngame: mill\nseed: 7\n" + KLONDIKE + "game: mill\nseed: 6\n"
    (here / "more.txt").write_text(more + "game: mill\nseed: 8\n")
    ran = club(f"{command} --against more.txt", {"a": entry}, ".")
    assert (ran.status, "several files of --against" in ran.err) == (status, status == 2)


@pytest.mark.parametrize(
    ("command", "record"),
    [
        ("solve", "game: mill\nseed: 6\n"),
        ("solve", "game: mill\nseed: 6\nQH-t2 6D-t6\n"),
        ("solve --fair --time inf --max-positions 20000", GOLF),
        ("analyze --format record", "game: mill\nseed: 6\nQH-t2\n"),
        ("analyze --format record", (FIXTURES / "lost/mill.txt").read_text("utf-8")),
        ("analyze --fair --format record", "game: mill\nseed: 6\nQH-t2\n"),
    ],
)
def test_an_entry_with_the_machines_moves_is_refused(club, cli, command, record):
    entry = cli(command, stdin=record).out
    ran = club("rank --json", {"a": entry})
    assert (ran.status, ran.out) == (1, "")
    assert f"patience {command.split()[0]} wrote this comment" in ran.err
    assert club("verify -q", {"a": entry}).status == 0


def test_an_entry_cannot_have_a_file_opened(cli, here):
    (here / "private.toml").write_text("password = 1")
    (here / "deals.txt").write_text((FIXTURES / "rules/towers.txt").read_text("utf-8"), "utf-8")
    ran = cli("verify --against deals.txt", stdin="game: private.toml\nseed: 1\n")
    assert (ran.status, "password" in ran.err, "cannot name a rule file" in ran.err) == (
        2,
        False,
        True,
    )
    assert cli("verify --against deals.txt", stdin="game: towers.toml\nseed: 1\n").status == 0


def test_a_labelled_hint_is_the_machines_move(club, cli):
    start = "game: mill\nseed: 6\n"
    move = cli("hint", stdin=start * 2).out.splitlines()[0]
    assert "patience hint wrote this comment" in club("rank", {"a": start + move}).err


@pytest.mark.parametrize(
    ("comment", "status"),
    [
        ("# Дальше идут ходы, найденные поиском, который видит все карты.", 1),
        ("# Дальше идут ходы честного игрока, который не видел закрытых карт.", 1),
        ("# The moves from here on\n# were found by a search that sees every card.", 1),
        ("# Move 8, draw, cost 12 points; TD@t6-t1 was\n#   better.", 1),
        ("# unwinnable from here: proved by a search that sees every card", 0),
        ("# I think that t3-f would have won", 0),
        ("2H@t3-f3  # 12:30", 0),
    ],
)
def test_which_comments_mark_the_machines_moves(club, comment, status):
    assert club("rank", {"a": f"{MILL}{comment}\n"}).status == status


@pytest.mark.parametrize(
    "entry",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"",
        b"game: nowhere/x.toml\nseed: 1\n",
        b"game: ../folder.toml\nseed: 1\n",
        b"game: x\n| name = 'x'\n" + b"| # padding\n" * 20_000 + b"seed: 1\n",
        b'{"game": ' + b"[" * 100_000,
    ],
    ids=["binary", "empty", "no rule file", "a folder", "long rules", "deep JSON"],
)
def test_an_unreadable_entry_does_not_end_the_contest(club, here, entry):
    (here / "folder.toml").mkdir()
    (here / "in").mkdir()
    (here / "in/bad").write_bytes(entry)
    ran = club("rank --json", {"in/good": WON}, "in")
    assert (ran.status, ran.json["player"], ran.err.startswith("in/bad:")) == (2, "good", True)


@pytest.mark.parametrize(("taken", "counted", "then"), [("3", 3, "4"), ("нет", None, "1")])
def test_hints_in_russian(club, cli, here, taken, counted, then):
    assert club("rank --json", {"a": f"{MILL}Подсказки: {taken}\n2H-f"}).json["hints"] == counted
    cli("play a", stdin="hint\n")
    assert cli("verify --json a").json["tags"] == {"подсказки": then}


def test_an_entry_among_several_files_is_refused_as_any_record_is(club, here):
    (here / "first.txt").write_text("game: yukon\nseed: 1\n")
    entry = "game: mill\ndeal: 1\nmoves: HG @AD\n"
    ran = club("verify --against first.txt", {"a": entry})
    assert (ran.status, "MinimalKlondike's moves" in ran.err) == (2, True)
