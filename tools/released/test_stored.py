"""What users stored with any release opens whole, as it is or through `fmt --as-written`."""

import json
import re

import pytest

from released.releases import CHECKOUT, NEW, OLD, RELEASES, SEARCH, run

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)

STATE = ("game", "piles", "face_down", "redeals_left", "moves", "status")
SEEDS = ("42.", "ms11982", '"42"', "1 draw=1", "greenfelt:4", "pysol:32000", "7" * 45)
DOUBTFUL = [
    *(path.read_text("utf-8") for path in sorted(CHECKOUT.glob("fixtures/misread/*.txt"))),
    *(f"game: klondike\nseed: {seed}\nplayer: Anna\ndraw draw\n" for seed in SEEDS),
    "game: freecell\nseed: ms:1\ntake-back: yes\nMoves: HG @AD\nt6-c1\n",
    "game: klondike\nseed: 1\nходы: т3-ф\ndraw\n",
]


def patience(version, words, stdin=""):
    return run(version, "patience", *words.split(), stdin=stdin)


def lines(version, words, stdin=""):
    ran = patience(version, f"{words} --json", stdin)
    assert ran.returncode == 0, ran.stderr
    return [json.loads(line) for line in ran.stdout.splitlines()]


def states(version, files, text):
    """Every position of every record."""
    return [[line[key] for key in STATE] for line in lines(version, f"replay {files}", text)]


@each_release
def test_its_fixtures_and_the_records_that_it_writes(release):
    old = release / "venv/bin"
    folders = ("won", "lost", "typed", "unknown", "rules")
    paths = [path for name in folders for path in release.glob(f"source/fixtures/{name}/*.txt")]
    text = run(old, "patience", "fmt", *sorted(paths)).stdout
    games = [game["game"] for game in lines(old, "games")]
    for command in (f"solve {SEARCH}", f"analyze --format record {SEARCH}"):
        deals = "".join(f"game: {game}\nseed: 6\n" for game in games)
        text += patience(old, command, deals).stdout
    text += patience(old, "deal mill --seeds 1..3").stdout + patience(old, "deal golf").stdout
    assert text.count("game: ") > len(paths) + 2 * len(games)
    assert patience(NEW, "fmt --strict", text).stdout == patience(old, "fmt", text).stdout
    assert states(NEW, "-", text) == states(old, "-", text)


def test_the_positions_that_it_writes():
    paths = sorted(RELEASES[-1].glob("source/fixtures/won/*.txt"))
    for at in (0, 1, 9, -3):
        text = run(OLD, "patience", "show", "--format", "record", "--at", at, *paths).stdout
        assert text.count("game: ") >= len(paths) - 1
        assert states(NEW, "-", text) == states(OLD, "-", text)


@each_release
def test_a_doubtful_record_is_refused_and_then_migrated(release, tmp_path):
    old = release / "venv/bin"
    paths = [tmp_path / f"{number}.txt" for number in range(len(DOUBTFUL))]
    for path, text in zip(paths, DOUBTFUL, strict=True):
        path.write_text(text, "utf-8")

    def verdicts(version, files):
        ran = patience(version, f"verify --json {' '.join(map(str, files))}")
        return list(map(json.loads, ran.stdout.splitlines()))

    opened = [line["source"] for line in verdicts(old, paths) if line["ok"]]
    assert len(opened) >= 18
    refusals = [line["error"]["reason"] for line in verdicts(NEW, opened)]
    assert ["fmt --as-written" in reason for reason in refusals] == [True] * len(opened)
    before = states(old, files := " ".join(opened), "")
    assert patience(NEW, f"fmt --strict --as-written --write {files}").returncode == 0
    assert states(NEW, files, "") == before
    for path, text in zip(paths, DOUBTFUL, strict=True):
        for remark in re.findall(r"(?im)^(?:player|solution|moves|ходы): (.*)", text):
            assert remark in path.read_text("utf-8")


def test_a_history_folder(tmp_path):
    folder = tmp_path / "data/patience"
    folder.mkdir(parents=True)
    won = "\n".join(lines(OLD, f"solve mill --seed 6 {SEARCH}")[0]["solution"])
    for words, moves in (
        (f"mill --seed 6 --save {folder}/won.txt", won),
        (f"klondike --seed 1 --save {tmp_path}/elsewhere.txt", "draw hint"),
        (f"klondike --seed 42. --save {folder}/doubtful.txt", "draw"),
    ):
        assert patience(OLD, f"play {words}", moves).returncode == 0

    def games(version):
        each = lines(version, "history --each")
        return sorted(
            (line["source"], line["outcome"], line["moves"], line["hints"]) for line in each
        )

    before = games(OLD)
    assert len(before) == 3
    said = patience(NEW, "history").stderr
    assert ("doubtful.txt" in said, "fmt --as-written" in said) == (True, True)
    assert patience(NEW, f"fmt --as-written --write {folder}/doubtful.txt").returncode == 0
    assert games(NEW) == before


@each_release
def test_it_refuses_a_later_format_clearly(release):
    turned = patience(NEW, "show --format record", "game: klondike\nseed: 1\ndraw*8 redeal").stdout
    ran = patience(release / "venv/bin", "verify", turned)
    assert (ran.returncode, "upgrade" in ran.stderr) == (2, True)
