import pytest

SEARCH = "--max-positions 10"


def seeds(ran):
    return [line["seed"] for line in ran.lines if "seed" in line]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3,9,14..16", "3 9 14 15 16"),
        ("007", "7"),
        (" 9 , 3,9", "9 3 9"),
        ("5,MS:1..ms:2,pysol:7", "5 ms:1 ms:2 pysol:7"),
        ("ms:1,Anna,2026-01-31,Тверь", "ms:1 Anna 2026-01-31 Тверь"),
    ],
)
def test_a_list(cli, typed, meant):
    assert seeds(cli("deal freecell --json --seeds", typed)) == meant.split()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((each, "a range such as") for each in ("1-9", "1 2 3", "1 to 9", "1.9", "1…9", "1,,2")),
        *((each, "a range such as") for each in ("", "32,000", "a..b", "1,-")),
        ("ms:3,9..11", "write ms:9..11 if that is meant"),
        ("1,9..3", "runs backwards"),
        ("1,ms:x", "not a deal number"),
        *((each, "--seeds - < FILE") for each in ("seeds.txt", "gone.txt", "../gone", "C:\\gone")),
    ],
)
def test_a_slip_is_not_taken_for_a_seed(cli, here, typed, reason):
    (here / "seeds.txt").touch()
    ran = cli("deal freecell --seeds", typed)
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err


@pytest.mark.parametrize(
    "words", ["deal mill", f"solve mill {SEARCH}", f"stats mill --each -j1 {SEARCH}", "grade mill"]
)
def test_standard_input_gives_what_a_list_does(cli, words):
    piped = cli(words, "--json", "--seeds", "-", stdin="\ufeff03\r\n\n# a remark\nclub night")
    listed = cli(words, "--json", "--seeds", "3,club night")
    for ran in (piped, listed):
        keys = [[line[key] for key in ("source", "record", "seed")] for line in ran.lines[:2]]
        assert keys == [["mill", 1, "3"], ["mill", 2, "club night"]]
    assert piped.lines[-1].get("complete", True)


@pytest.mark.parametrize("line", ['"2"', "null", '{"seed": 2}', "2..5", "game: mill", "ms:2", "\0"])
def test_a_bad_line_ends_the_run_after_those_before_it(cli, line):
    ran = cli("deal mill --json --seeds -", stdin=f"1\n{line}\n3\n")
    assert (ran.status, seeds(ran)) == (2, ["1"])
    assert "<stdin>:2: " in ran.err


def test_no_seed_at_all(cli):
    assert cli("deal mill --seeds -") == (2, "", "patience: <stdin>: there is no seed in it\n")


@pytest.mark.parametrize("typed", ["1..2, 500", "1..2,500..501", "1..2,5000", "31/01/26", "J.Doe"])
def test_what_only_resembles_a_slip(cli, typed):
    assert cli("deal mill --json --seeds", typed)[::2] == (0, "")


def test_a_list_is_reported_in_a_spelling_that_is_taken(cli):
    assert cli("stats betrothed -j1 --json --seeds", "1..2, 500").json["seeds"] == "1..2, 500"
    assert "write 1000..2000" in cli("deal mill --seeds 1,000..2,000").err


def test_a_comma_in_the_end_of_a_range_is_refused(cli):
    ran = cli("deal mill --json --seeds 1..2,500")
    assert (ran.status, ran.out, "write 1..2500 or '1..2, 500'" in ran.err) == (2, "", True)


@pytest.mark.parametrize("line", ["3, 9", "5 6", "1-5", "2 hard", "42.", "greenfelt:4"])
def test_a_line_of_more_than_a_seed_ends_the_run(cli, line):
    ran = cli("deal mill --json --seeds -", stdin=f"2026-01-31\nclub night\n{line}\n{line}\n")
    assert (ran.status, len(ran.lines), ran.err.count("\n")) == (2, 2, 1)
    assert ran.err.startswith("patience: <stdin>:3: ")


def test_stats_of_one_number_offers_the_range(cli):
    ran = cli(f"stats mill --seeds 1000 -j1 --json {SEARCH}")
    assert (ran.json["deals"], "write --seeds 1..1000" in ran.err) == (1, True)


@pytest.mark.parametrize("flag", ["--winnable", "--winnable -j2", "--grade {grade}"])
def test_a_kept_deal_is_numbered_by_its_place_and_a_shortfall_is_told(cli, flag):
    flag = flag.format(grade=cli("grade mill --seed 6 --json").json["grade"])
    ran = cli(f"deal mill --seeds 5,6 --count 7 --json {flag}")
    assert (ran.status, ran.json["record"], ran.json["seed"]) == (0, 2, "6")
    assert ran.err == "patience: found only 1 of the 7 deals asked for\n"


@pytest.mark.parametrize("command", ["deal", "play"])
def test_one_deal_of_another_grade_is_told_its_own(cli, command):
    grade = cli("grade mill --seed 6 --json").json["grade"]
    other = "hard" if grade == "easy" else "easy"
    ran = cli(f"{command} mill --seed 6 --grade {other}")
    assert ran == (1, "", f"patience: the grade of deal '6' is {grade}, not {other}\n")


def test_grade_labels_a_record_but_not_a_seed(cli):
    assert cli("grade mill --seeds 6").out.startswith("6\t")
    for deal in ("game: mill\nseed: 6\n", cli("deal mill --seed 6 --json").out):
        assert cli("grade", stdin=deal).out.startswith("<stdin>:1 (mill, seed 6)\t")
