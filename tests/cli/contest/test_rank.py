"""`verify --against` with several deals, and `rank`."""

import csv
import io
import re
from html import unescape

import pytest

from support import FIXTURES

MILL = "game: mill\nseed: 42\n"
GOLF = "game: golf\nseed: 1\n"
KLONDIKE = "game: klondike\nseed: 1\n"
WON = (FIXTURES / "won/mill.txt").read_text("utf-8")  # seed 6, in 72 moves


@pytest.fixture
def club(cli, here):
    """Writes these entries, and runs a command on them against four deals of three games."""
    (here / "deals.txt").write_text(MILL + GOLF + KLONDIKE + "game: mill\nseed: 6\n" + MILL)

    def run(command, entries, *more):
        for name, text in entries.items():
            (here / name).parent.mkdir(parents=True, exist_ok=True)
            (here / name).write_text(text, "utf-8")
        return cli(f"{command} --against deals.txt", *(more or entries))

    return run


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
    assert (ran.status, "looks like deal 3, but has unknown cards" in ran.err) == (1, True)


def test_a_deal_with_unknown_cards_is_warned_of(cli):
    path = FIXTURES / "unknown/klondike.txt"
    ran = cli("rank --json --against", path, path)
    assert (ran.json["moves"], "go unchecked" in ran.err) == (7, True)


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
        (5, "drawer", 0, 1, 9, 0),
    ]
    assert (ran.status, ran.err.splitlines()[-1]) == (1, "7 entries: 2 refused")


def test_only_the_best_entry_for_each_deal_counts(club):
    games = [MILL + "hints: 9\n", MILL + "hints: 2\n2H-f\n", MILL + "hints: 1\n2H-f\n", WON, WON]
    for order in (games, games[::-1]):
        assert rows(club("rank --json", {"a": "".join(order)})) == [(1, "a", 1, 57, 73, 1)]


def test_hints_that_are_no_number_are_unknown(club):
    entries = {"a": MILL + "hints: none\n2H-f\n" + GOLF + "hints: 2\ndraw"}
    assert club("rank --json", entries).json["hints"] is None
    assert club("rank --format csv", entries).out.endswith("1,a,0,6,2,\n")
    assert club("rank", entries).out.endswith(" ?\n")


def test_one_name_in_several_spellings_is_one_player(club):
    entries = {
        "алена к. ли.txt": KLONDIKE + "draw",
        "1": MILL + "Игрок:  Алёна   К. Ли\n2H-f",
        "2": "player: АЛЕ\u0308НА\u00a0К.ЛИ\n" + GOLF + "draw",
        "A. Petrov": MILL + "player:\n2H-f",
    }
    ran = club("rank --json", entries)
    assert rows(ran) == [(1, "Алёна К. Ли", 0, 6, 3, 0), (2, "A. Petrov", 0, 5, 1, 0)]


def test_a_name_from_a_file_that_may_mislead_is_warned_of(club):
    entries = {"x/1.txt": MILL, "y/1.txt": MILL, "mail.txt": MILL + "player: Anna\n" + GOLF}
    ran = club("rank --json", entries)
    assert (ran.status, [row[1] for row in rows(ran)]) == (0, ["1", "Anna", "mail"])
    assert "y/1.txt: warning: this and x/1.txt both count for '1'" in ran.err
    assert "mail.txt: warning: only some of its records have player:" in ran.err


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


def test_the_page_has_each_deal_and_keeps_names_as_text(club):
    name = "<script>alert(1)</script> & co"
    page = club("rank --format html", {"a": f"player: {name}\n{WON}", "b": GOLF + "draw"}).out
    assert "<script" not in page
    table = [
        [unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<t[dh].*?</t[dh]>", row)]
        for row in re.findall("(?s)<tr>(.*?)</tr>", page)
    ]
    assert table == [
        ["Place", "Player", "Won", "Cards home", "Moves", "Hints", "2", "4"],
        ["1", name, "1", "52", "72", "0", "–", "✓ / 72"],
        ["2", "b", "0", "1", "1", "0", "1 / 1", "–"],
    ]
    assert '<li value="4">Mill · seed 6</li>' in page


def test_an_entry_with_no_moves_counts_for_nothing(club):
    entries = {"idle": MILL + GOLF + KLONDIKE, "tried": KLONDIKE + "draw\n" + KLONDIKE + MILL}
    assert rows(club("rank --json", entries)) == [(1, "tried", 0, 0, 1, 0), (2, "idle", 0, 0, 0, 0)]


def test_only_known_extensions_are_cut(club):
    ran = club("rank --json", dict.fromkeys(("Ivan.Li", "Ivan.Wu.TXT", "Jo.txt.txt"), MILL))
    assert ([row[1] for row in rows(ran)], ran.err) == (["Ivan.Li", "Ivan.Wu", "Jo"], "")


@pytest.mark.parametrize(
    ("entries", "warning"),
    [
        ({"x/a.txt": MILL, "y/a.txt": GOLF}, "y/a.txt: warning: this and x/a.txt both count"),
        ({"x/1.txt": MILL}, "x/1.txt: warning: this counts for a player named '1'"),
        ({"a": MILL + "player: Team #1"}, "a:3:1: warning: '#1' is a comment"),
        ({"a": MILL + "игрок: Team # 1"}, "a:3:1: warning: '# 1' is a comment"),
        ({"a": MILL + "player: C", "b": MILL + "name: N", "c": GOLF, "d": GOLF}, ": 'b', 'd'\n"),
        ({"a": MILL, "mill-20260131-120000.txt": MILL}, "player: 'mill-20260131-120000'\n"),
    ],
)
def test_players_who_may_be_merged_or_split(club, entries, warning):
    ran = club("rank --json", entries)
    assert (ran.status, ran.err.count("\n"), warning in ran.err) == (0, 1, True)


@pytest.mark.parametrize("first", ["player: Z\n", ""])
def test_a_player_above_the_next_game_is_told_its_place(club, first):
    ran = club("rank --json", {"a": f"{first}{MILL}2H-f\n\nplayer: B\nhints: 1\n{GOLF}draw\n"})
    assert "put it below that game: line" in ran.err
    assert "a: warning: only some of its records have player:" in ran.err


@pytest.mark.parametrize("rest", ["", "\n" + GOLF, "5D-6D\n" + GOLF])
def test_a_late_player_elsewhere_is_not(club, rest):
    err = club("verify -q", {"a": f"{MILL}2H-f\nplayer: B\n{rest}"}).err
    assert err.endswith("where the only tag is result:\n")


def test_verify_takes_a_folder_only_against_deals(club, cli):
    ran = club("verify", {"a": MILL, "late/b": WON}, ".")
    assert (ran.status, ran.err) == (0, "2 records: 2 legal, 1 won, 0 failed\n")
    assert club("verify", {}, "deals.txt").err.startswith("5 records: 5 legal")
    assert cli("verify late").status == 2


@pytest.mark.parametrize(("taken", "counted", "then"), [("3", 3, "4"), ("нет", None, "1")])
def test_hints_in_russian(club, cli, here, taken, counted, then):
    assert club("rank --json", {"a": f"{MILL}Подсказки: {taken}\n2H-f"}).json["hints"] == counted
    cli("play a", stdin="hint\n")
    assert cli("verify --json a").json["tags"] == {"подсказки": then}
