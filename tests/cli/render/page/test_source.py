"""What can be told of a page without a browser."""

import re
import subprocess
import sys
from html import unescape

import pytest

import messages
from patience.cli.render.html.fault import fault_marks
from patience.cli.render.html.page import html_page
from patience.cli.render.page_content import PageContent, RefusedMove, Verdicts
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import GAMES
from patience.engine.moves import REDEAL
from patience.engine.referee.variant import variant_of
from support import ROOT, sheet_of

MOST_BYTES = 300_000
MILL = "game: mill\nseed: 42\n\n"


def without_code(page):
    return re.sub(r"(?s)<(script|style|defs).*?</\1>", "", page)


def listed(page):
    items = re.findall(r"(?s)<li.*?>(.*?)</li>", without_code(page))
    return [unescape(re.sub("<.*?>", "", item)).strip() for item in items]


@pytest.mark.parametrize("game", GAMES)
def test_300_moves_make_a_small_page(game, content):
    has_redeals = "redeals" in variant_of(game).options and not variant_of(game).shuffles
    variant = variant_of(game, {"redeals": "unlimited"} if has_redeals else {})
    assert len(html_page(content(variant, 300, reveal=True)).encode()) < MOST_BYTES


def test_even_300_redeals_of_the_phalanx_make_a_small_page():
    variant = variant_of("macedonian-phalanx", {"redeals": "unlimited", "redeal-when": "any"})
    content = PageContent(from_seed(variant, "42"), "42", [REDEAL] * 300, reveal=True)
    assert len(html_page(content).encode()) < MOST_BYTES


@pytest.mark.parametrize("game", ["klondike", "alternation", "tripeaks", "pyramid", "canfield"])
def test_hidden_cards_are_not_in_the_source(game, content, shuffled_unseen):
    told = content(game, 0)
    other = told._replace(start=shuffled_unseen(told.start))
    assert html_page(told) == html_page(other)
    assert html_page(told._replace(reveal=True)) != html_page(other._replace(reveal=True))


def test_the_story_is_left_as_it_was(content):
    told = content("mill", 10)
    key = told.start.key()
    html_page(told)
    assert told.start.key() == key


def test_every_label_is_translated(content, wordy):
    told = content("mill", 3, tags=[("ю", "ю")], refusal=RefusedMove("t1-t2", "ю"))
    page = html_page(told._replace(verdicts=Verdicts(["ю"], 1, 1, told.moves[1:])))
    page = without_code(page)
    labels = re.findall(r'(?:lang|title|aria-label)="(.*?)"', page)
    labels += re.findall(r">([^<]*[a-z]{4}[^<]*)<", page)
    assert len(labels) > 20
    assert [label for label in labels if "ю" not in label] == []


@pytest.mark.parametrize(
    ("command", "record", "expected"),
    [
        ("replay", "game: klondike\nseed: 42\nhints: 2\nresult: lost\ndraw*8 redeal", "пересдача"),
        ("replay", MILL + "2H-f TH-f draw", "(10ч-ф)"),
        ("analyze --time inf", MILL + "2H-f 5D-6D TH@t9-t2", "10ч/т9-т2"),
    ],
    ids=["tags", "illegal", "analysis"],
)
def test_a_russian_page_has_no_english_word_and_no_latin_card(cli, command, record, expected):
    page = without_code(cli(f"--lang ru {command} --format html", stdin=record).out)
    words = " ".join(re.findall(r'(?:title|aria-label)="(.*?)"', page))
    words += re.sub("<[^>]*>", "", page.replace("</p>", " "))
    assert set(re.findall(r"[A-Za-z]{2,}|\d[CDHS]", words)) == {"Home", "End", "JavaScript"}
    assert expected in words


def test_a_users_text_is_neither_markup_nor_a_template(cli):
    text = "</script><b>{{ 7 * 7 }}{% x %}\u202e"
    page = cli(
        "replay --format html", stdin=f"{MILL[:-1]}player: {text}\n2H-f # {text}\nzz {text}"
    ).out
    assert unescape(page).count("</script><b>{{ 7 * 7 }}{% x %}\\u202e") == 3
    assert (page.count("</script>"), page.count("\u202e")) == (2, 0)


def test_the_templates_messages_are_extracted():
    found = {message.id for message in messages.in_source()}
    assert {"First position", "The stock", "Refused entries"} <= found
    assert ("The record has {count} more move.", "The record has {count} more moves.") in found


def test_the_templates_are_loaded_only_for_a_page():
    code = (
        "import sys; from patience.cli.app import run; run(['--help']); "
        "run(['replay', 'mill', '--seed', '1']); print('jinja2' in sys.modules, file=sys.stderr)"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.strip() == b"False"
    )


def test_the_notation_is_explained_once(cli):
    page = re.sub("<.*?>", "", cli("replay --format html", stdin=MILL + "2H-f 5D-6D").out)
    assert page.count(" means: ") == 1
    assert re.search(r"2H@(\w+)-(f\d) means: 2♥ goes from \1 to \2\.", page)


def test_comments_stay_with_the_illegal_move_and_those_after_it(cli):
    record = MILL + "2H-f # good\nt1-t2 # bad\ndraw*2 # later\n5D-6D"
    items = listed(cli("replay --format html", stdin=record).out)
    assert items[3].startswith("2. t1-t2 ✗ ")
    assert [items[2], *items[4:]] == [
        *("good", "bad", "3 more moves were not played:"),
        *("3. draw", "4. draw", "later", "5. 5D-6D"),
    ]


def test_what_could_not_be_read_is_still_shown(cli):
    items = listed(cli("replay --format html", stdin=MILL + "2H-f\nt1-zz9 draw # why\ndraw").out)
    assert items[-2:] == ["The rest of the record was not read:", "draw # why\ndraw"]


@pytest.mark.parametrize("rest", ["5D-6D # second\ndraw", "t1-t2 # illegal\ndraw"])
def test_comments_past_the_last_move_asked_for_are_left_out(cli, rest):
    items = listed(cli("replay --format html --to 1", stdin=MILL + "2H-f # first\n" + rest).out)
    assert items[2:] == ["first", "The record has 2 more moves."]


@pytest.mark.parametrize("game", GAMES)
def test_every_illegal_fixture_has_marks_on_cards_that_are_there(game):
    played = sheet_of((ROOT / f"fixtures/illegal/{game}.txt").read_text("utf-8"))
    written = played.sheet.written[len(played.moves)]
    marks = fault_marks(played.position, written)
    piles = played.position.piles
    assert any(marks)
    assert all(-1 <= depth < len(piles[pile]) for kind in marks for pile, depth in kind)
    if written.card:
        assert {piles[pile][depth] for pile, depth in marks.card} == {written.card}


def test_a_card_that_must_fit_two_foundations_is_blocked_by_the_other():
    played = sheet_of((ROOT / "fixtures/illegal/crescent.txt").read_text("utf-8"))
    marks = fault_marks(played.position, played.sheet.written[-1])
    assert [played.position.piles[pile][depth] for pile, depth in marks.blocker] == ["AD", "KD"]
