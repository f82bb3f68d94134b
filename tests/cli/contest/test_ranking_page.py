"""`rank --format html`."""

import re
from html import unescape

from support import FIXTURES

MILL = "game: mill\nseed: 42\n"
GOLF = "game: golf\nseed: 1\n"
KLONDIKE = "game: klondike\nseed: 1\n"
WON = (FIXTURES / "won/mill.txt").read_text("utf-8")  # seed 6, in 72 moves


def texts(pattern, page):
    return [unescape(re.sub("<.*?>", "", each)) for each in re.findall(pattern, page)]


def listed(kind, page):
    return texts("<li>(.*?)</li>", page.partition(f'<ul class="{kind}">')[2].partition("</ul>")[0])


def test_the_page_has_each_deal_and_keeps_names_as_text(club):
    name = "<script>alert(1)</script> & co"
    page = club("rank --format html", {"a": f"player: {name}\n{WON}", "b": KLONDIKE + "t3-f"}).out
    assert "<script" not in page
    assert [texts("<t[dh].*?</t[dh]>", row) for row in re.findall("(?s)<tr>(.*?)</tr>", page)] == [
        ["Place", "Player", "Won", "Cards home", "Moves", "Hints", "3", "4"],
        ["1", name, "1", "52", "72", "0", "–", "✓ / 72"],
        ["2", "b", "0", "1", "1", "0", "1 / 1", "–"],
    ]
    assert listed("deals", page) == ["1 Mill · seed 42", "2 Golf", "3 Klondike", "4 Mill · seed 6"]
    assert "Refused" not in page


def test_among_several_files_a_deal_has_its_files_place_and_its_own(club, here):
    (here / "first.txt").write_text(GOLF + "game: yukon\nseed: 1\n")
    page = club("rank --format html --against first.txt", {"a": "game: mill\ndeal: 1\n2H-f"}).out
    assert [each.split()[0] for each in listed("deals", page)] == [
        "1.1",
        "1.2",
        "2.1",
        "2.3",
        "2.4",
    ]
    assert texts('<th scope="col">(.*?)</th>', page)[6:] == ["2.1"]


def test_refused_entries_are_named_with_their_reasons(club):
    entries = {"<b>.txt": MILL + "player: <i>\n2H-f t1-t2", "empty": "", "7": MILL}
    page = club("rank --format html", entries).out
    assert listed("refused", page) == [
        "<i>, <b>.txt:4: move 2 (t1-t2) is illegal: Q♣ cannot go on J♥; t2 takes only 10♥ "
        "(it builds down in suit)",
        "empty: there is no record in it",
        "7:1: this record names no player, and '7' is no person's name; add a line such as "
        "'player: Anna' below its game: line",
    ]


def test_only_a_revealed_page_gives_away_a_seed_or_a_hidden_card(club, here):
    (here / "deals.txt").write_text("game: klondike\nseed: swordfish\n")
    entries = {"a": "deal: 1\ndraw +AS +AS", "b": "deal: swordfish", "c": "deal: 2"}
    page = club("rank --format html", entries).out
    assert not re.search("swordfish|[♣♦♥♠]", page)
    assert listed("refused", page) == [
        "a:2: move 1 is illegal",
        "b:1: this line cannot be read",
        "c:1: there is no deal '2'; the deals to play are numbered from 1 to 1",
    ]
    page = club("rank --format html --reveal", entries).out
    assert "A♠" in listed("refused", page)[0]
    assert listed("deals", page) == ["1 Klondike · seed swordfish"]
