"""`analyze --fair`, and what plain `analyze` says of it."""

import pytest

from solving import needs_kernel
from support import FIXTURES, sheet_of

HEAD = "game: klondike\ncomposed: yes\nrules: draw=1 redeals=0 take-back=no\n"
HEAD += "f1: KC\nf2: KD\nf3: KH\nf4: 8S\n"
UNKNOWN = HEAD + "t1: KS QS\nw: 9S\nstock: unknown\n\ndraw +JS\n"
KNOWN = UNKNOWN.replace("unknown", "JS TS").replace(" +JS", "")


@needs_kernel
def test_unknown_cards_imply_fair(cli):
    ran = cli("analyze", stdin=UNKNOWN)
    assert ran == cli("analyze --fair", stdin=KNOWN)
    assert ran.status == 0
    assert "Move 1, draw, cost 100 points; 9S@w-f4 was better." in ran.out
    assert ran.out.splitlines()[-1].startswith("Play decided the game")


@needs_kernel
def test_the_record_keeps_its_unknown_cards_in_any_language(cli):
    noted = cli("analyze --format record", stdin=UNKNOWN).out
    assert "# Move 1, draw, cost 100 points" in noted
    assert "+JS" in noted
    assert sheet_of(noted).board().has_unknown_cards
    assert cli("--lang ru analyze --format record", stdin=noted).out == noted


@needs_kernel
def test_the_status_is_0_even_when_the_time_is_too_short(cli):
    ran = cli("analyze --fair --time 0", FIXTURES / "won/klondike.txt")
    assert ran.status == 0
    assert "try --time inf" in " ".join(ran.out.split())


@pytest.mark.parametrize("output", ["text", "record", "html"])
def test_plain_analyze_names_fair_only_where_cards_were_hidden(cli, output):
    assert "analyze --fair" in cli("analyze --format", output, stdin=KNOWN).out
    assert "--fair" not in cli("analyze --format", output, FIXTURES / "lost/mill.txt").out


def test_plain_analyze_leads_with_its_finding_and_keeps_the_line_back(cli):
    reason = cli("analyze --json", stdin=KNOWN).json["reason"]
    story = " ".join(cli("analyze", stdin=KNOWN).out.split())
    assert story.startswith(
        "The deal could be won, by a player who sees every card. "
        f"Move 1, draw, lost it; 9S@w-f4 would have won. I{reason[1:]}."
    )
    assert story.endswith("--line gives the winning line.")
    assert "KS@t1-f4" not in story
    assert "KS@t1-f4" in cli("analyze --line", stdin=KNOWN).out
    assert cli("analyze --line --fair", stdin=KNOWN).status == 2


@pytest.mark.parametrize(("ending", "status"), [("t1-f", 1), ("result: won", 1), ("oops", 2)])
def test_a_faulty_record_gets_the_page_of_replay(cli, ending, status):
    ran = cli("analyze --format html", stdin=KNOWN + ending)
    assert ran == cli("replay --format html", stdin=KNOWN + ending)
    assert (ran.status, 'id="refusal"' in ran.out) == (status, True)


def test_a_record_with_no_deal_gets_no_page(cli):
    assert cli("analyze --format html", stdin="game: mill")[:2] == (2, "")
