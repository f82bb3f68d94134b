"""A redeal that shuffles: its order for ever, the names that decide it, and who may know it."""

import json
from hashlib import sha256

import pytest

from patience.engine import Board, IllegalMoveError, analyze, hint, parse_game, safe_move
from patience.engine.dealing.start import pack_of_seed
from patience.engine.moves import REDEAL
from patience.formats import Record, parse_records
from patience.formats.json import position_line
from patience.formats.notation.names import line_texts
from patience.formats.records.writer import write_position
from support import sheet_of

ENDING = "game: la-belle-lucie\nf1: KC\nf2: KD\nf3: KH\nf4: 9S\ncomposed: yes\nredeals-left: 1\n"
BLOCKED = ENDING + "t1: TS JS QS KS\n"


def board_of(text):
    (record,) = parse_records(text)
    return record.board()


def redealt(board, *names):
    board = board.copy()
    board.push(REDEAL, *names)
    return board


def cards(board):
    return [card for name, pile in board.piles.items() if name[0] == "t" for card in pile]


def test_the_order_is_the_one_that_the_manual_states():
    board = Board("la-belle-lucie", 1)
    piles = (f"{name}:{''.join(pile)}" for name, pile in sorted(board.piles.items()) if pile)
    key = str(int(sha256(" ".join(piles).encode()).hexdigest(), 16))[-16:]
    assert key == "7469582272549482"
    for number, first in ((1, "9C QS AD 7C QD 3C"), (2, "3C QC 6H TC 7C 8H")):
        digests = {c: sha256(f"{key} {number} {c} 1".encode()).digest() for c in cards(board)}
        board.push(REDEAL)
        assert cards(board) == sorted(digests, key=digests.get)
        assert " ".join(cards(board)[:6]) == first


def test_a_seed_its_pack_and_a_position_written_later_all_shuffle_alike():
    board = Board("la-belle-lucie", 1)
    pack = " ".join(pack_of_seed(board._start.variant, "1"))
    assert redealt(board_of(f"game: la-belle-lucie\npack: {pack}")).piles == redealt(board).piles
    board.push(REDEAL)
    text = write_position(board._position, None, {})
    played = sheet_of(text)
    line = position_line("", played.sheet, played.position, 0)
    assert f"shuffle-key: {json.loads(line)['shuffle_key']}" in text
    for written in (text, line):
        assert redealt(board_of(written)).piles == redealt(board).piles
    assert "shuffle-key" not in write_position(redealt(board)._position, None, {})


def test_the_key_is_checked_and_is_a_remark_in_other_games():
    assert "takes 16 digits" in str(sheet_of(BLOCKED + "shuffle-key: 12\n").fault)
    assert sheet_of("game: golf\nseed: 1\nshuffle-key: 12\n").sheet.tags == {"shuffle-key": "12"}


def test_names_decide_the_order_and_are_kept():
    (record,) = parse_records(BLOCKED + "redeal +KS +QS +JS +TS TS-f JS-f QS-f KS-f")
    assert "1. redeal +KS +QS +JS +TS" in record.text()
    board = record.board()
    assert board.status == "won"
    assert board_of(Record(board).text()) == board
    for _move in range(4):
        board.pop()
    assert board.view().piles["t1"] == board.piles["t1"] == ["KS", "QS", "JS"]


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ("KS QS", "turns up 4 cards, not 2; name all"),
        ("KS QS JS 9S", "9♠ is not"),
        ("KS QS KS TS", "K♠ is not"),
    ],
)
def test_wrong_names_are_refused(names, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        redealt(board_of(BLOCKED), *names.split())


@pytest.mark.parametrize(
    ("names", "verdict"), [("KS QS JS TS", "winnable"), ("TS QS KS JS", "unwinnable")]
)
def test_an_analysis_takes_the_order_that_was_named(names, verdict):
    assert analyze(redealt(board_of(BLOCKED), *names.split())).verdict == verdict


def test_a_view_and_the_fair_hint_do_not_depend_on_the_key():
    boards = [board_of(BLOCKED + f"shuffle-key: {digit * 16}\n") for digit in "0123"]
    assert len({str(redealt(board).piles) for board in boards}) > 1
    assert len({board.key() for board in boards}) == 4
    assert len({board.view() for board in boards}) == 1
    hints = [hint(board, fair=True) for board in boards]
    ((verdict, move, chance),) = {(each.verdict, each.move, each.chance) for each in hints}
    assert (verdict, move) == ("unknown", REDEAL)
    assert 0 < chance < 1


def test_each_sampled_board_has_a_key_of_its_own():
    view = Board("la-belle-lucie", 1).view()
    first, again, other = (redealt(Board.sample(view, seed)).piles for seed in (1, 1, 2))
    assert first == again != other


def test_no_move_is_safe_before_the_last_shuffle():
    assert safe_move(board_of(ENDING + "t1: JS QS KS TS\n")) is None


def test_in_an_unknown_deal_the_cards_of_a_shuffle_wait_for_their_names():
    rules = (
        "name = 'x'\nranks = 'A23'\nsuits = 'HS'\ntableau = {piles = 2, face-down = 'covered'}\n"
        "redeal = {how = 'repeat', shuffle = true}"
    )
    text = "t1: ?? ?? 3H\nt2: ?? ?? 3S\nredeals-left: 1\nredeal +AH"
    (record,) = parse_records(text, game=parse_game(rules))
    board = record.board()
    assert (board.waiting, [each.pile for each in board.to_name]) == (("t2",), ["t2"])
    board.name_cards("3H")
    assert (board.piles["t1"], board.piles["t2"]) == (["??", "??", "AH"], ["??", "??", "3H"])


EARLY = ENDING.replace("f4: 9S", "f4: 6S") + "t1: 8S KS\nt2: 9S QS TS JS\nt3: 7S\n"


def test_a_winning_line_through_a_named_shuffle_names_its_cards_and_replays():
    played = redealt(board_of(EARLY), *["7S", "KS", "QS", "JS", "TS", "9S", "8S"])
    result = analyze(played)
    assert (result.losing_move, result.better_move.card) == (1, "7S")
    text = " ".join(line_texts(result.winning_line))
    assert "redeal +KS +QS +JS +TS +9S +8S" in text
    for digit in "012":
        start = EARLY + f"shuffle-key: {digit * 16}\n"
        assert board_of(start + text).status == "won"
        board = board_of(start)
        for move in result.winning_line:
            board.push(move)
        assert board.status == "won"
