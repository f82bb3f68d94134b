import pytest

WARNING = "patience: warning: {} is given more than once; using '{}'"


@pytest.mark.parametrize(
    ("words", "dropped", "flag", "value"),
    [
        ("deal mill {} --seed=2", "--seed 1", "--seed", "2"),
        ("deal mill {} --seed 1", "--seed 1 --seed 2", "--seed", "1"),
        ("deal mill {} --seeds 3..4", "--seeds 1..2", "--seeds", "3..4"),
        ("verify {} --game mill --seed 42", "--game crescent", "--game", "mill"),
        ("show mill --seed 1 {} --at 0", "--at x", "--at", "0"),
        ("deal mill --seed 1 {} --format json", "--format text", "--format", "json"),
        ("{} games --lang en", "--lang ru", "--lang", "en"),
        ("{} games --lang en", "--lang=ru", "--lang", "en"),
        ("games {} --lang=en", "--lang ru", "--lang", "en"),
    ],
)
def test_the_last_value_is_used_with_a_warning(cli, words, dropped, flag, value):
    once, twice = cli(words.format(""), stdin="2H-f"), cli(words.format(dropped), stdin="2H-f")
    assert twice == (0, once.out, WARNING.format(flag, value) + "\n" + once.err)


def test_each_flag_is_named_in_full(cli):
    ran = cli("solve mill --seed 1 -j2 --jobs 1 --time 9 --time 0")
    assert {WARNING.format("--jobs", 1), WARNING.format("--time", 0)} <= set(ran.err.splitlines())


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
    ran = cli(words)
    assert ran.status == 0
    assert "warning" not in ran.err
