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
        *((each, "a range such as") for each in ("", "1..32,000", "a..b", "1,-")),
        ("ms:3,9..11", "write ms:9..11 if that is meant"),
        ("1,9..3", "runs backwards"),
        ("1,ms:x", "not a deal number"),
        ("seeds.txt", "--seeds - < FILE"),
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


def test_stats_warns_once_of_repeats(cli):
    ran = cli(f"stats mill --seeds 1..2,1..2 -j1 --json {SEARCH}")
    assert (ran.json["seeds"], ran.json["deals"]) == ("1..2,1..2", 4)
    assert ran.err.count("more than once") == 1
