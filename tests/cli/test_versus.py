import pytest

from solving import needs_kernel

STATS = "stats mill --seeds 1..30 -j1 --json"


def test_each_side_is_what_it_would_be_alone(cli):
    *deals, both = cli(STATS, "--each", "--versus", "redeals=5", "--rule", "redeals=2").lines
    for side, redeals in ((both, 2), (both["versus"], 5)):
        alone = cli(STATS, "--rule", f"redeals={redeals}").json
        for key in ("rules", "winnable", "unwinnable", "interval", "simple_player_won"):
            assert side[key] == alone[key]
    pairs = [(each["verdict"], each["versus"]["verdict"]) for each in deals]
    gained = pairs.count(("unwinnable", "winnable"))
    assert (both["gained"], both["lost"], both["undecided"]) == (gained, 0, 0)
    low, high = both["difference_interval"]
    assert 0 < low < both["difference"] == gained / 30 < high


@needs_kernel
def test_fair_play_compares_the_fair_players_wins(cli):
    found = cli("stats golf --seeds 1..6 -j1 --json --fair --versus wrap=yes").json
    more = found["versus"]["fair_player_won"] - found["fair_player_won"]
    assert more > 0
    assert (found["difference"], found["undecided"]) == (more / 6, 0)


def test_text(cli):
    lines = cli("stats mill --seeds 5..6 -j1 --each --versus redeals=0").out.splitlines()
    assert lines[1] == "6\twinnable\tunwinnable"
    assert lines[3].split() == ["redeals=3", "redeals=0"]
    assert "only with redeals=3: 1. With redeals=0 the share changes by -50.00" in " ".join(lines)


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--versus redeals=3", "changes nothing"),
        ("--rule redeals=5 --versus redeals=05", "changes nothing"),
        ("--versus draw=1", "no option"),
        ("--versus redeals", "name=value"),
    ],
)
def test_refusals(cli, flags, reason):
    ran = cli(f"{STATS} {flags}")
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err
