"""A user's game in records and on the screen."""

import html
import shutil
import textwrap

import pytest

from patience.engine import GAMES
from support import FIXTURES

TOWERS = (FIXTURES / "rules/towers.toml").read_text("utf-8")
CARRIED = (FIXTURES / "rules/towers.txt").read_text("utf-8")


@pytest.fixture
def towers(here):
    (here / "towers.toml").write_text(TOWERS)
    return here / "towers.toml"


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_plays_as_the_game_but_never_passes_for_it(cli, here, game):
    (here / "copy.toml").write_text(cli(f"rules {game} --format toml").out, "utf-8")
    won = (FIXTURES / f"won/{game}.txt").read_text("utf-8")
    (here / "shipped.txt").write_text(won, "utf-8")
    ours = cli("fmt", stdin=won.replace(f"game: {game}", "game: copy.toml")).out
    (here / "copy.toml").unlink()
    (here / "ours.txt").write_text(ours, "utf-8")
    assert ours.startswith(f"game: {game}\nformat: 2\n| ")
    assert f"({game} by own rules, " in cli("verify --require-win ours.txt").out
    assert cli("fmt --check ours.txt").status == 0
    for one, other in (("ours.txt", "shipped.txt"), ("shipped.txt", "ours.txt")):
        assert cli("verify --json --against", one, other).json["error"]["kind"] == "deal"


def test_a_record_outlives_its_file(cli, towers):
    record = cli("deal towers.toml --seed 1").out + "KH-c3\n"
    towers.write_text(TOWERS.replace("piles = 4", "piles = 2"))
    assert cli("verify", stdin=record).status == 0
    assert "other rules" in cli("verify --game towers.toml", stdin=record).err


def test_the_flag_is_compared_under_the_records_options(cli, here):
    rules = '[options.kings]\nvalues = ["free", "proud"]\n[[restrictions]]\nif = "kings=proud"\n'
    for rank in "KQ":
        (here / f"{rank}.toml").write_text(f'{TOWERS}{rules}to = "c"\nnot-ranks = "{rank}"')
    record = cli("deal Q.toml --seed 1 --rule kings=proud").out
    assert [cli(f"verify --game {rank}.toml", stdin=record).status for rank in "KQ"] == [2, 0]


def test_a_record_that_mail_has_wrapped(cli, here):
    (here / "ours.toml").write_text(cli("rules klondike --format toml").out, "utf-8")
    record = cli("deal ours.toml --seed 1 --format record").out
    lines = record.splitlines()
    wrapped = "\n".join(textwrap.fill(line, 40, break_on_hyphens=False) for line in lines)
    assert "#" not in record
    assert cli("fmt", stdin=wrapped).out == record != wrapped + "\n"


def test_an_option_with_no_words_of_its_own_names_its_key(cli, towers):
    towers.write_text(TOWERS + "[options.gaps]\nsets = 'tableau.move'")
    assert "It sets tableau.move." in " ".join(cli("rules towers.toml").out.split())


def test_a_rule_file_is_suggested(cli, towers):
    for name in ("towers", "towers.toml.txt"):
        assert "as 'towers.toml'" in cli(f"deal {name}").err


def test_records_among_others_and_pasted(cli):
    quoted = "".join(f"> {line}\n" for line in CARRIED.splitlines())
    text = "\n".join([CARRIED, "game: mill\nseed: 1\n", CARRIED.replace("\n", "\n\n"), quoted])
    assert [line["moves"] for line in cli("verify --json", stdin=text).lines] == [1, 0, 1, 1]


def test_against_compares_the_rules_and_not_their_words(cli, here):
    (here / "today.txt").write_text(CARRIED)
    entries = {
        "retitled": CARRIED.replace("| [cells]", '| title = "Spires"\n| [cells]'),
        "easier": CARRIED.replace('spaces = "K"', 'spaces = "any"'),
        "renamed": CARRIED.replace("towers", "spires"),
    }
    for name, text in entries.items():
        (here / name).write_text(text)
    ran = cli("verify --json --against today.txt", *entries)
    assert [line["ok"] for line in ran.lines] == [True, False, False]
    assert "by other rules" in ran.err


def test_a_named_file_is_found_beside_the_record(cli, towers, here):
    (here / "club").mkdir()
    shutil.move(towers, here / "club")
    (here / "club/game.txt").write_text(
        "game: towers.toml\nseed: 1\nKH-c3 # the rules travel with the game"
    )
    assert cli("fmt club/game.txt").out == CARRIED


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "| spaces",
            "| space",
            "<stdin>:9:1: in the rules that this record carries: tableau.space",
        ),
        ("game: towers", "game: mill", "the rules below are those of 'towers', not of 'mill'"),
    ],
)
def test_a_fault_in_carried_rules(cli, old, new, said):
    ran = cli("verify", stdin=CARRIED.replace(old, new))
    assert (ran.status, said in ran.err) == (2, True)


def test_format_2_is_written_only_where_it_is_needed(cli):
    assert cli("fmt", stdin="game: mill\nformat: 2\nseed: 1").out == "game: mill\nseed: 1\n"
    assert cli("fmt", stdin=CARRIED.replace("format: 2\n", "")).out == CARRIED


def test_a_blank_form_carries_the_rules(cli, towers):
    assert (
        "the cards are not towers's pack"
        in cli("verify", stdin=cli("deal towers.toml --blank").out).err
    )


def test_a_rule_file_is_no_record_and_a_record_may_have_any_name(cli, towers, here):
    assert "this is a rule file" in cli("verify towers.toml").err
    assert "say which deal" in cli("show towers.toml").err
    (here / "game.toml").write_text("game: mill\nseed: 42\n")
    assert cli("show --json game.toml").json["game"] == "mill"


def test_a_title_and_prose_stay_text(cli, here):
    words = "<script>&[red]{0}%s"
    keys = f'title = "{words}\\u001b[2J"\ntext = "{words}\\u0007"\n'
    (here / "odd.toml").write_text(keys + TOWERS + f'[foundations]\ntitle = "{words}"\n')
    for command in ("rules odd.toml", "deal odd.toml --seed 1"):
        out = cli(command).out
        assert (f"{words}\\x1b[2J" in out, all(map(str.isprintable, out.split("\n")))) == (
            True,
            True,
        )
    for command in (
        "deal odd.toml --seed 1 --format svg",
        "replay odd.toml --seed 1 --format html",
    ):
        out = cli(command).out
        assert (html.escape(words) in out, words in out, "\x1b" in out) == (True, False, False)
