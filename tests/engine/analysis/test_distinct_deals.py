import tracemalloc
from collections import deque

import pytest

from patience.engine.analysis.distinct_deals import distinct_deals


@pytest.mark.parametrize(
    ("seeds", "stdin", "counted"),
    [
        ("6,6,6,1", "", "6 1"),
        ("06,6,5..7,06..8", "", "6 5 7 8"),
        ("oak,0,oak,Oak", "", "oak 0 Oak"),
        ("1,ms:1,MS:01,pysol:1..2,ms:2", "", "1 ms:1 pysol:2"),
        ("ms:32001,pysol:32001", "", "ms:32001 pysol:32001"),
        ("-", "6\n06\n1030\n6\n", "6 1030"),
    ],
)
def test_stats_counts_each_deal_once(cli, seeds, stdin, counted):
    ran = cli(f"stats freecell --seeds {seeds} --each --json -j1 --max-positions 1", stdin=stdin)
    *deals, total = ran.lines
    assert [each["seed"] for each in deals] == counted.split()
    assert (ran.status, total["deals"], total["complete"]) == (0, len(deals), True)
    assert "warning" not in ran.err


def test_a_long_range_takes_little_memory():
    tracemalloc.start()
    deque(distinct_deals(map(str, range(50_000))), maxlen=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000
