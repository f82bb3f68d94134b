"""On rule files that nobody has seen, the solver agrees with the referee and with itself."""

import tomllib
from collections import Counter
from functools import cache

from patience.engine.games.register import game_from_source
from patience.engine.referee.variant import variant_of
from patience.engine.rules.file.keys import SECTIONS, TOP
from patience.engine.solver.proofs.prunings import Pruning
from patience.engine.solver.tables.coverage import KERNEL_WORDS, words_of
from random_rules import random_rules
from solver_laws import compare_searches
from solving import needs_kernel

FILES, RARE_FILES = 150, 30
# The test for room needs two whole packs, which these files are too small for, and few of them
# have the tests for a deadlock and of the last rows. Each of the three has a file in `proofs`.
PRUNINGS = list(~(Pruning.ROOM | Pruning.DEADLOCK | Pruning.LAST_ROWS))


@cache
def texts():
    return [random_rules(seed) for seed in range(-150, 600)]


@needs_kernel
def test_the_searches_agree():
    counts = Counter()
    for seed in range(-RARE_FILES, FILES):
        text = random_rules(seed)
        try:
            counts += compare_searches(variant_of(game_from_source(text)), seed, starts=4)
        except Exception as error:
            error.add_note(f"# seed {seed}\n{text}")
            raise
    assert counts["files", "compiled"] > 0.9 * FILES
    assert counts["moves", "same"] > 10 * FILES
    for verdict in ("winnable", "unwinnable"):
        assert min(counts[pruning.name, verdict] for pruning in PRUNINGS) >= 20
        assert counts["plain", verdict] >= 100
        assert min(counts["near a loss", verdict], counts["mirrored", verdict]) >= 1000
        assert min(counts["all prunings", verdict], counts["any weights", verdict]) >= 600


def test_the_files_reach_every_key():
    found = set()
    for data in map(tomllib.loads, texts()):
        found |= {("", name) for name in data}
        for name in data.keys() & SECTIONS.keys():
            form, value = TOP[name].form, data[name]
            entries = [value] if form == "table" else value if form == "tables" else value.values()
            found |= {(name, key) for entry in entries for key in entry}
    keys = {(name, key) for name, section in {"": TOP, **SECTIONS}.items() for key in section}
    assert keys - found == set()


def test_the_files_reach_every_word_that_the_kernel_plays():
    rules = (variant_of(game_from_source(text)).rules for text in texts())
    assert KERNEL_WORDS - set().union(*map(words_of, rules)) == set()
