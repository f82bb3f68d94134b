"""The referee against a separate implementation of the rules."""

import json

import pytest

from patience.engine import referee
from patience.formats.json import position_line
from support import sheet_of, vectors


@pytest.mark.parametrize("case", vectors("legal") + vectors("more-games"))
def test_legal_record(case):
    played = sheet_of(case["record"])
    assert played.fault is None
    found = json.loads(position_line("", played.sheet, played.position, len(played.moves)))
    for key in ("piles", "redeals_left", "moves", "status"):
        assert found[key] == case[key] if key in case else key == "redeals_left"
    assert sorted(map(str, referee.legal_moves(played.position))) == case["legal_moves"]


@pytest.mark.parametrize("case", vectors("illegal"))
def test_illegal_record(case):
    fault = sheet_of(case["record"]).fault
    assert (fault.kind, fault.move) == (case["kind"], case["move"])
    line = case["record"].split("\n")[fault.line - 1]
    assert line[fault.column - 1 :].startswith(fault.text)


@pytest.mark.parametrize("case", vectors("perft"))
def test_perft(case):
    positions, counts = [sheet_of(case["record"]).position], []
    for _depth in case["counts"]:
        positions = [referee.after(p, move) for p in positions for move in referee.legal_moves(p)]
        counts.append(len(positions))
    assert counts == case["counts"]
