import pytest

from support import FIXTURES, sheet_of

DEALS = {
    "1": sheet_of("game: mill\nseed: 42\n").sheet,
    "2": sheet_of("game: klondike\nseed: 1\nrules: draw=1\n").sheet,
    "3": sheet_of((FIXTURES / "rules/towers.txt").read_text("utf-8")).sheet,
}


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("deal: 1\n2H-f", 1),
        ("deal: #1\n2H-f", 1),
        ("game: mill\ndeal: 01\n2H-f", 1),
        ("игра: Косынка\nрасклад: №2\nт3-ф", 2),
        ("game: klondike\nrules: draw=1\ndeal: 2\nt3-f", 2),
        ("game: towers\ndeal: 3", 3),
    ],
)
def test_an_entry_takes_the_deal_that_it_cites(text, number):
    played = sheet_of(text, deals=DEALS)
    assert (played.fault, played.sheet.start) == (None, DEALS[str(number)].start)
    assert played.sheet.seed is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("deal: 4", "numbered from 1 to 3"),
        ("deal: first", "there is no deal 'first'"),
        ("game: mill\ndeal: 2", "that deal is of klondike"),
        ("game: klondike\nrules: draw=3\ndeal: 2", "that deal is of klondike"),
    ],
)
def test_a_deal_that_is_not_there_or_has_other_rules(text, words):
    played = sheet_of(text, deals=DEALS)
    assert (played.position, words in played.fault.reason) == (None, True)


def test_beside_a_seed_or_outside_a_contest_it_is_a_remark():
    sheet = sheet_of("game: mill\nseed: 7\ndeal: 1", deals=DEALS).sheet
    assert (sheet.seed, sheet.tags) == ("7", {"deal": "1"})
    assert "only under verify or rank --against" in sheet_of("game: mill\ndeal: 1").fault.reason
