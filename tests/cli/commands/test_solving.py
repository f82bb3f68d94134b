"""`solve`, `hint`, `analyze`, `stats` and `deal --winnable`."""

import pytest

from patience.engine import GAMES
from patience.engine.analysis.simple_player import play_simply
from patience.engine.dealing.start import from_seed
from patience.engine.referee.variant import variant_of
from patience.engine.solver.deadline import Deadline
from patience.engine.solver.search import backend
from patience.formats.records.writer import options_text
from solving import needs_kernel
from support import FIXTURES, sheet_of

LOST = (FIXTURES / "lost/mill.txt").read_text("utf-8")
MILL = "game: mill\nseed: 42\n"
HARD = "game: crescent\nseed: 1\n"
HOPELESS = "game: mill\nseed: 1\nrules: redeals=0, reach=adjacent\n"
BETROTHED = "betrothed --rule couples=1"


def nearly_won(game, short=8):
    played = sheet_of((FIXTURES / f"won/{game}.txt").read_text("utf-8"))
    moves = " ".join(map(str, played.moves[:-short]))
    rules = options_text(played.sheet.start.variant)
    return (
        f"game: {game}\nrules: {rules}\nseed: {played.sheet.seed}\nplayer: Anna\n{moves} # mine\n"
    )


@pytest.mark.parametrize("wanted", ["compiled", "plain"])
@pytest.mark.parametrize("game", GAMES)
def test_solve_goes_on_from_the_last_move(cli, game, wanted, monkeypatch):
    monkeypatch.setenv("PATIENCE_BACKEND", wanted)
    solved = cli("solve --time inf", stdin=nearly_won(game) + "result: unfinished")
    assert solved.status == 0
    for words in ("player: Anna", "# mine", "sees every card", "result: won"):
        assert words in solved.out
    assert cli("verify --require-win", stdin=solved.out).status == 0
    assert cli("solve", stdin=solved.out).out == solved.out
    named = cli("solve --json", stdin=solved.out).json["backend"]
    assert named == (backend() if wanted == "compiled" else "plain")


def test_the_plain_search_decides_whole_deals_of_betrothed(cli, monkeypatch):
    words = f"solve {BETROTHED} --seeds 1..6 --time inf --max-positions 20000 --json"
    usual = [line["verdict"] for line in cli(words).lines]
    monkeypatch.setenv("PATIENCE_BACKEND", "plain")
    assert [line["verdict"] for line in cli(words).lines] == usual
    assert "unknown" not in usual


def test_solve_says_whether_the_line_is_shortened(cli, monkeypatch):
    monkeypatch.setenv("PATIENCE_BACKEND", "plain")
    text = nearly_won("klondike")
    assert cli("solve --json --time inf", stdin=text).json["shortened"] is True
    assert "not shortened" not in cli("solve --time inf", stdin=text).out
    assert cli("solve --json --max-positions 5", stdin=HARD).json["shortened"] is None
    # The shortening alone finds its time ended.
    monkeypatch.setattr("patience.engine.solver.search.Deadline", lambda seconds: Deadline(0))
    assert cli("solve --json --time inf", stdin=text).json["shortened"] is False
    solved = cli("solve --time inf", stdin=text)
    assert (solved.status, solved.out.count("# The line is not shortened")) == (0, 1)
    assert cli("verify --require-win", stdin=solved.out).status == 0


def test_lost_and_undecided_deals_come_back_with_a_comment(cli):
    lost = cli("solve", stdin=LOST)
    assert (lost.status, lost.out.count("# unwinnable")) == (1, 1)
    assert cli("solve", stdin=lost.out).out == lost.out
    undecided = cli("solve --max-positions 5", stdin=HARD)
    assert (undecided.status, undecided.out.count("# unknown")) == (3, 1)
    assert cli("verify", stdin=lost.out + undecided.out).status == 0


@pytest.mark.parametrize(
    ("text", "status"),
    [(HARD + HOPELESS, 1), (HARD + HOPELESS + MILL + "what", 2), (HARD + nearly_won("mill", 1), 3)],
)
def test_2_beats_1_which_beats_3(cli, text, status):
    ran = cli("solve --json --max-positions 50", stdin=text)
    assert (ran.status, len(ran.lines)) == (status, text.count("game:"))


def test_jobs_keep_the_order_and_the_answers(cli):
    def answers(jobs):
        ran = cli(f"solve mill --seeds 1..12 --json --time inf --max-positions 2000 --jobs {jobs}")
        return [{**line, "seconds": None} for line in ran.lines]

    assert answers(2) == answers(1)
    assert [line["seed"] for line in answers(2)] == [str(n) for n in range(1, 13)]


def test_without_the_kernel_it_says_so(cli, monkeypatch):
    monkeypatch.delenv("PATIENCE_BACKEND", raising=False)
    monkeypatch.setattr("patience.engine.solver.search._BUILT", False)
    assert "using the plain search" in cli("solve --max-positions 1", stdin=MILL).err


@pytest.mark.parametrize(
    "flag", ["--time -1", "--time nan", "--memory lots", "--memory 5k", "--jobs 0"]
)
def test_bad_limits(cli, flag):
    assert cli(f"solve {flag}", stdin=MILL)[:2] == (2, "")


def test_hints_lead_to_the_win(cli):
    text = nearly_won("crescent", 12)
    while move := cli("hint --time inf", stdin=text).out:
        text += move
        assert text.count("\n") < 60
    assert cli("verify --require-win", stdin=text).status == 0


def test_hint_on_every_move(cli):
    ran = cli("hint --all --json --at 2 --time inf", stdin=LOST)
    verdicts = {each["move"]: each["verdict"] for each in ran.json["all"]}
    assert set(verdicts) == set(cli("moves --at 2", stdin=LOST).out.split())
    assert (verdicts[ran.json["move"]], verdicts["TH@t9-t2"]) == ("winnable", "unwinnable")
    assert cli("hint", stdin=LOST)[:2] == (1, "")
    assert cli("hint --json --max-positions 5", stdin=HARD).json["move"] is None


def test_analyze_finds_the_move_that_lost(cli):
    ran = cli("analyze --json --time inf", stdin=LOST)
    found = ran.json
    assert (ran.status, found["verdict"], found["losing_move"]) == (0, "winnable", 3)
    assert (found["cards_home"], found["better_move"]) == (6, found["winning_line"][0])
    mended = f"{MILL}2H-f 5D-6D {' '.join(found['winning_line'])}"
    assert cli("verify --require-win", stdin=mended).status == 0
    story = cli("analyze --line --time inf", stdin=LOST).out
    assert "Move 3, TH@t9-t2, lost it" in story
    assert cli("show --at 2", stdin=LOST).out in story
    assert story.split()[-len(found["winning_line"]) :] == found["winning_line"]


def test_analyze_writes_comments_and_a_page(cli):
    noted = cli("analyze --format record --time inf", stdin=LOST).out
    assert "# Move 3 lost the game" in noted
    assert sheet_of(noted).moves == sheet_of(LOST).moves
    assert cli("analyze --format record --time inf", stdin=noted).out == noted
    assert "lost it" in cli("analyze --format html --time inf", stdin=LOST).out


def test_analyze_owns_up_to_what_it_does_not_know(cli):
    ran = cli("analyze --json --max-positions 5", stdin=HARD + "redeal")
    assert (ran.status, ran.json["verdict"], ran.json["losing_move"]) == (3, "unknown", None)


@needs_kernel
def test_analyze_names_the_likeliest_move_and_says_that_it_is_not_proved(cli):
    moves = play_simply(from_seed(variant_of("picture-gallery"), "try-21"))
    record = f"game: picture-gallery\nseed: try-21\n{' '.join(map(str, moves))}"
    command = "analyze --time inf --max-positions 5000"
    ran = cli(f"{command} --json", stdin=record)
    assert (ran.status, ran.json["losing_move"], ran.json["likely_move"]) == (3, None, 257)
    assert "Move 257, draw, most likely lost it, but that is not" in cli(command, stdin=record).out
    noted = cli(f"{command} --format record", stdin=record).out
    assert "Move 257 most likely lost the game (not proved)." in noted
    assert cli(f"{command} --format record", stdin=noted).out == noted
    page = cli(f"{command} --format html", stdin=record).out
    assert "<i>257.</i> draw</button> <b>? most likely the losing move; not proved" in page


def test_stats_agrees_with_solve(cli):
    limits = "mill --seeds 1..20 --json --time inf --max-positions 1000"
    *each, summary = cli(f"stats {limits} --each --jobs 2").lines
    solved = [line["verdict"] for line in cli(f"solve {limits}").lines]
    solved = [
        "winnable" if line["simple_player_won"] else verdict
        for line, verdict in zip(each, solved, strict=True)
    ]
    assert [line["verdict"] for line in each] == solved
    assert all(
        summary[word] == solved.count(word) for word in ("winnable", "unwinnable", "unknown")
    )
    assert summary["interval"][0] <= summary["winnable"] / 20 <= summary["interval"][1]


def test_stats_in_words(cli, snapshot):
    assert cli(f"stats {BETROTHED} --seeds 1..50 --jobs 1").out == snapshot


def test_winnable_is_an_ordered_filter(cli):
    solved = cli(f"solve {BETROTHED} --seeds 1..30 --json").lines
    winners = [line["seed"] for line in solved if line["verdict"] == "winnable"]
    loser = next(line["seed"] for line in solved if line["verdict"] == "unwinnable")
    for flags, expected in (("", winners), ("--count 2", winners[:2]), ("--jobs 2", winners)):
        ran = cli(f"deal {BETROTHED} --winnable --seeds 1..30 --json {flags}")
        assert [line["seed"] for line in ran.lines] == expected
    assert cli(f"deal {BETROTHED} --winnable --seed {loser}")[:2] == (1, "")
    assert cli("solve", stdin=cli(f"deal {BETROTHED} --winnable").out).status == 0


@pytest.mark.parametrize("backend", ["compiled", "plain"])
def test_no_solution_gives_the_verdict_alone(cli, monkeypatch, backend):
    monkeypatch.setenv("PATIENCE_BACKEND", backend)
    whole = cli("solve mill --seeds 41,42 --json --time inf")
    bare = cli("solve mill --seeds 41,42 --json --no-solution --time inf")
    verdicts = [[line["verdict"] for line in ran.lines] for ran in (whole, bare)]
    assert verdicts == [["unwinnable", "winnable"]] * 2
    assert (bare.status, bare.lines[1]["solution"]) == (1, None)
    record = cli("solve mill --seed 42 --no-solution --time inf")
    assert (record.status, "result" in record.out) == (0, False)
    assert "# winnable from here" in record.out
    assert cli("solve mill --seed 42 --no-solution --fair").status == 2


def test_no_solution_writes_a_won_game_as_won(cli):
    game = (FIXTURES / "won/mill.txt").read_text("utf-8").replace("result: won", "")
    record = cli("solve --no-solution", stdin=game).out
    assert record.endswith("72. KD@t2-f2\nresult: won\n")
