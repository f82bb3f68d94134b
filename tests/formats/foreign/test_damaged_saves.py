"""A save is a stranger's file: nothing in it runs, and no fault in it is more than a refusal."""

import gzip
import pickle
import random
import sys

import pytest

import reader_laws
from patience.formats.foreign.saves.packing import SAVE_LIMIT, unpacked
from support import FIXTURES

SAVES = FIXTURES / "saves"
PSO = (SAVES / "yukon-a-3.2.0.pso").read_bytes()
KPAT = (SAVES / "freecell-a.kpat").read_bytes()
HEAD = pickle.dumps("PySolFC", 2)
OPEN = b'<kpat-game game-type="golf">'


def test_nothing_is_called_or_imported(cli, here):
    """These stand where the version does, so the rest of the save is still read."""
    name_end = PSO.index(b".", PSO.index(b"PySolFC")) + 1
    sys.modules.pop("colorsys", None)
    calls = b"ccolorsys\nrgb_to_hsv\n0cos\nmkdir\n(Vmade\ntR0(Vmade\nios\nmkdir\n0"
    ran = cli("convert", stdin=PSO[:name_end] + calls + PSO[name_end:])
    assert ran == cli("convert", stdin=PSO)
    assert (ran.status, (here / "made").exists(), "colorsys" in sys.modules) == (0, False, False)


@pytest.mark.parametrize("data", [b"\n " + KPAT, KPAT.decode().encode("utf-16")], ids=["gap", "16"])
def test_a_save_that_was_pasted_or_recoded(data, cli):
    assert cli("convert", stdin=data) == cli("convert", stdin=KPAT)


def test_another_file_is_not_called_a_damaged_save(cli):
    assert "not a game saved by KPat" in cli("convert --from kpat", stdin="6a 6b").err


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (PSO[:5000], "cut short"),
        (HEAD + b"(" * 1000, "nested too deeply"),
        (HEAD + b"Nr\xff\xff\xff\x7f.", "too many objects"),
        (HEAD + b"\x8d" + (2**62).to_bytes(8, "little"), "cut short"),
        (HEAD + b"}N" + b"\x85" * 50_000 + b"Ns." * 3, "cut short"),
        (HEAD + b"\x82\x01.", "cut short"),
        (HEAD + b"N" * SAVE_LIMIT, "at most 4 MiB"),
        (gzip.compress(HEAD + bytes(2 * SAVE_LIMIT), 1), "at most 4 MiB"),
        (gzip.compress(PSO)[:-20], "compressed file is damaged"),
        (PSO.replace(b"AMoveMove", b"AMove\x1bove"), "unknown step"),
        (KPAT[:3000], "XML breaks off"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]>' + OPEN + b"&b;</kpat-game>", "declares XML entities"),
        (b'<!DOCTYPE a SYSTEM "ours.dtd">' + OPEN + b"</kpat-game>", "declares XML entities"),
        (b'<?xml version="1.0" encoding="nothing"?>' + OPEN, "XML breaks off"),
        (OPEN + b"<state>" * 1000, "out of place"),
        (OPEN + b"<state/>" * 20_002, "at most 20,000 steps"),
        (OPEN + b"</kpat-game>", "has no deal"),
        (KPAT.replace(b'position="0"', b'position="1"', 1), "lies on a gap"),
        (KPAT.replace(b'rank="three"', b'rank="four"', 1), "doubled: 4♥"),
        (b'<!DOCTYPE kpat><dealer id="3"/>', "old format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, words, cli):
    ran = cli("convert", stdin=data)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err
    assert "\x1b" not in ran.err


@pytest.mark.parametrize(
    "name", ["klondike3-b-3.2.0.pso", "scorpion-2.6.4.pso.xz", "freecell-a.kpat", "golf.board"]
)
def test_random_damage(name):
    whole, chance = unpacked((SAVES / name).read_bytes()), random.Random(name)
    for _try in range(25):
        at, other = chance.randrange(len(whole)), chance.randrange(len(whole))
        size = chance.choice((1, 1, 2, 30))
        put = chance.choice((b"", chance.randbytes(size), whole[other : other + size]))
        reader_laws.check_foreign(whole[:at] + put + whole[at + size :])
