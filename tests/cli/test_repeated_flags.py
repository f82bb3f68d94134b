import pytest


@pytest.mark.parametrize(
    ("words", "flag"),
    [
        ("deal mill --seed 1 --seed=2", "--seed"),
        ("deal mill --seed 1 --seed 2 --seed 1", "--seed"),
        ("deal mill --seeds 1..2 --seeds 3..4", "--seeds"),
        ("stats mill --seeds 1..2 --seeds 3..4", "--seeds"),
        ("verify --game crescent --game mill --seed 42", "--game"),
        ("convert --board one --board other", "--board"),
    ],
)
def test_two_values_for_a_deal_are_refused(cli, words, flag):
    ran = cli(words, stdin="2H-f")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith(f"patience: {flag} is given two values")


@pytest.mark.parametrize(
    ("words", "dropped"),
    [
        ("show mill --seed 1 {} --at 0", "--at x"),
        ("deal mill --seed 1 {} --format json", "--format text"),
        ("{} games --lang en", "--lang ru"),
        ("{} games --lang en", "--lang=ru"),
        ("games {} --lang=en", "--lang ru"),
    ],
)
def test_of_any_other_flag_the_last_counts_in_silence(cli, words, dropped):
    assert cli(words.format(dropped)) == (0, cli(words.format("")).out, "")


@pytest.mark.parametrize(
    "words",
    [
        "deal mill --seed 1 --seed=1",
        "deal mill --seed 1 --json --json",
        "deal mill --seed 1 --rule redeals=1 --rule reach=adjacent",
        "deal mill --seed --seed",
        "deal mill --seed --lang=ru",
        "verify --seed 42 -- --seed 2",
    ],
)
def test_what_is_no_repeat(cli, here, words):
    for name in ("--seed", "2"):
        (here / name).write_text("game: mill\nseed: 42\n")
    assert cli(words).status == 0
