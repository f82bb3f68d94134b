"""A seed deals the same cards for ever."""

import hashlib
from random import Random

import pytest

from patience.engine import Board, DealError
from patience.engine.cards import ONE_PACK
from patience.engine.dealing.numbered_deals import HIGHEST
from patience.engine.dealing.shuffle import shuffle, sorted_by_keys
from patience.formats import parse_records


@pytest.mark.parametrize("pack", [ONE_PACK, ONE_PACK * 2, ONE_PACK[:32]], ids=len)
@pytest.mark.parametrize("seed", ["0", "42", "ёлка", "a b"])
def test_the_shuffle_sorts_by_shake_256(pack, seed):
    stream = hashlib.shake_256(seed.encode()).digest(8 * len(pack))
    keyed = [(stream[8 * place : 8 * place + 8], place) for place in range(len(pack))]
    assert shuffle(pack, seed) == [pack[place] for _key, place in sorted(keyed)]


@pytest.mark.parametrize("values", [(0,), (255,), (0, 255), (127, 128, 129), range(256)], ids=len)
def test_cards_are_sorted_by_their_whole_keys_and_equal_keys_keep_the_order(values):
    chance, pack = Random(1), [str(place) for place in range(312)]
    for _trial in range(10):
        keys = [bytes(chance.choices(values, k=8)) for _card in pack]
        assert sorted_by_keys(pack, b"".join(keys)) == sorted(pack, key=lambda at: keys[int(at)])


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


@pytest.mark.parametrize(
    ("game", "program", "digest"),
    [
        ("freecell", "ms", "a5103228e8196a79c557d238998370e6"),
        ("freecell", "pysol", "cff66ba837b3e894c42b4561c983ab45"),
        ("klondike", "pysol", "8eb4a4e5d3ab2526b5461d3116b436bc"),
    ],
)
def test_every_range_of_deal_numbers_is_pinned(game, program, digest):
    """The digests are of the cards that pysol-cards 0.24 deals."""
    highest = HIGHEST[program]
    edges = [edge + step for edge in (32000, 2**31, 2**32, 2**33, 2**64) for step in (-1, 0, 1)]
    found = hashlib.sha256()
    for number in (*range(1, 200), *edges, *(highest // part for part in range(1, 500))):
        if number <= highest:
            found.update(repr(sorted(Board(game, f"{program}:{number}").piles.items())).encode())
    assert found.hexdigest()[:32] == digest


@pytest.mark.parametrize(
    ("game", "seed", "piles"),
    [
        (
            "freecell",
            "pysol:32000",
            "QD 3S 8C JH 3D 6H TC, 8D JD 9H 7D 7S 8H 2S, QS 7C 5S 6S 2H TS 3H, "
            "4H 9D 4C 9C AD 6C AH, 2C KD 5H 3C AS 4D, JC 5C AC 9S JS QC, "
            "2D 5D KS TD KH KC, TH 6D 7H QH 8S 4S",
        ),
        (
            "freecell",
            "pysol:32001",
            "4C JC 7S QD 9D 6C 3S, AC 4S 2H TS KD 7D 8C, JD 7H TD QC 9S AD 9H, "
            "8H TC 8S 2C 5C 6H 7C, 5S JH 9C TH QH 3H, 6S 2D AS 8D 5D KS, "
            "6D 3D 3C 2S 5H 4D, KH JS 4H AH QS KC",
        ),
        (
            "klondike",
            "pysol:32000",
            "9C, JC 6S, 2C 7C 7D, 4H JD 5D JH, QS 3S 5C 9H 7H, 8D TH KD 8C 4C KS, "
            "QD 2D 9D 6D 5S 5H AC, "
            "AH 3H 2S TC 4S KC QC 4D 6C TS 8H 6H 8S KH JS AS AD 2H 7S 3D QH TD 9S 3C",
        ),
    ],
)
def test_whole_deals_where_pysol_changes_its_generator(game, seed, piles):
    assert ", ".join(" ".join(pile) for pile in Board(game, seed).piles.values() if pile) == piles


@pytest.mark.parametrize("seed", [1.0, True, b"1", [1], object(), Board("mill", 1)])
def test_what_is_no_seed(seed):
    view = Board("klondike", 1).view()
    for call in (Board, lambda _game, seed: Board.sample(view, seed)):
        with pytest.raises(DealError, match="a seed is text or a whole number"):
            call("mill", seed)
    with pytest.raises(TypeError):
        parse_records("2H-f", game="mill", seed=seed)


def test_a_seed_of_endless_accents_is_refused_at_once():
    with pytest.raises(DealError, match="at most 256"):
        Board("mill", "a" + "\u0301\u0316" * 200_000)


def test_a_sample_draws_from_a_random():
    view = Board("klondike", 1).view()
    first, second = (
        [Board.sample(view, chance).key() for _call in range(20)]
        for chance in (Random(1), Random(1))
    )
    assert (len(set(first)), first) == (20, second)
    with pytest.raises(DealError):
        Board("mill", Random(1))
