"""A seed deals the same cards for ever."""

import hashlib

import pytest

from patience.engine import Board, DealError
from patience.engine.cards import ONE_PACK, PIQUET_PACK, TWO_PACKS
from patience.engine.seeds import shuffle


@pytest.mark.parametrize("pack", [ONE_PACK, TWO_PACKS, PIQUET_PACK], ids=len)
@pytest.mark.parametrize("seed", ["0", "42", "ёлка", "a b"])
def test_the_shuffle_sorts_by_shake_256(pack, seed):
    stream = hashlib.shake_256(seed.encode()).digest(8 * len(pack))
    keyed = [(stream[8 * place : 8 * place + 8], place) for place in range(len(pack))]
    assert shuffle(pack, seed) == [pack[place] for _key, place in sorted(keyed)]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" 042 ", "42"),
        ("000", "0"),
        ("е\u0308ж", "ёж"),
        ("Anna", "Anna"),
        ("٠٤٢", "٠٤٢"),
        ("-07", "-07"),
        ("♥\ufe0f", "♥\ufe0f"),
        ("x" * 256, "x" * 256),
    ],
)
def test_a_seed_is_tidied(typed, kept):
    assert Board("mill", typed).seed == kept
    assert Board("mill", typed).piles == Board("mill", kept).piles


@pytest.mark.parametrize(
    "seed", ["", " ", "a#b", "a\nb", "a\x1b", "a\u200b", "a\ufe0f", "\u3164", "\udcff", "x" * 257]
)
def test_a_seed_that_would_not_read_back_is_refused(seed):
    with pytest.raises(DealError, match="seed"):
        Board("mill", seed)


@pytest.mark.parametrize(
    ("game", "seed", "pile", "cards"),
    [
        ("freecell", "ms:1", "t1", "JD KD 2S 4C 3S 6D 6S"),
        ("freecell", "MS:001", "t8", "5H 3H 3C 7S 7D TC"),
        ("freecell", "ms:11982", "t1", "AH 3D KD JC 6C JD KC"),
        ("freecell", "ms:3000000000", "t1", "8D TS JS TD JH JD JC"),
        ("freecell", "ms:8589934591", "t1", "TC 8S 8C 6C 5H 5C 9C"),
        ("freecell", "pysol:123456", "t1", "3D 6C AS TS QC 8D 4D"),
        ("freecell", "pysol:100000000000000000000", "t1", "AC TD 5C KD 3S TH QD"),
        ("klondike", "pysol:123456", "t1", "3C"),
        ("klondike", "pysol:123456", "t7", "3D 4C 8C JS AH 7H 8H"),
    ],
)
def test_deal_numbers_are_pinned(game, seed, pile, cards):
    assert Board(game, seed).piles[pile] == cards.split()


def test_a_pysol_klondike_draws_from_the_front_of_its_talon():
    board = Board("klondike", "pysol:123456")
    assert (board.piles["s"][-1], board.piles["w"]) == ("6D", [])
    assert board.face_down == {"t2": 1, "t3": 2, "t4": 3, "t5": 4, "t6": 5, "t7": 6, "s": 24}


@pytest.mark.parametrize(
    ("game", "seed"),
    [
        ("freecell", "ms:0"),
        ("freecell", f"ms:{2**33}"),
        ("freecell", f"pysol:{10**20 + 1}"),
        ("freecell", "ms:x"),
        ("freecell", "ms:-1"),
        ("klondike", "ms:1"),
        ("mill", "pysol:1"),
    ],
)
def test_deal_numbers_out_of_place_are_refused(game, seed):
    with pytest.raises(DealError, match="deal number"):
        Board(game, seed)
