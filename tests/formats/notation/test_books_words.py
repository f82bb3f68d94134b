"""The words of Russian books of patience, in records and as they are typed."""

import pytest

from patience.engine import Board
from patience.engine.games.register import all_games
from patience.formats import parse_move, push_word, split_line
from support import sheet_of, sheets_of

MILL = "игра: Мельница\nсид: 42\n"
KLONDIKE = "игра: Косынка\nсид: 1\n"


def moves_of(text, **given):
    played = sheet_of(text, **given)
    assert played.fault is None
    return " ".join(map(str, played.moves))


@pytest.mark.parametrize(
    "moves",
    [
        "2ч-дом 5б на 6б",
        "2ч-Основание, 5Б НА 6Б",
        "1.2ч в дом 2. т12 на т8 // так",
        "2ч/т3 на основание\n5♦\xa0на\t6♦",
        "- 2ч в дом3.\n- 5б на 6б.",
    ],
)
def test_moves(moves):
    assert moves_of(MILL + moves) == "2H@t3-f3 5D@t12-t8"


def test_the_waste():
    head = "игра: Обручённые\nсид: 1\n"
    move = Board("betrothed", 1).legal_moves[0]
    for typed in (f"{move.source}-сборная", f"{move.source} в сборную"):
        assert moves_of(head + typed) == str(move)


def test_a_refusal_quotes_the_whole_move():
    fault = sheet_of(MILL + "2ч в дом 5б на 7б").fault
    assert (fault.kind, fault.move, fault.text, fault.column) == ("illegal", 2, "5б на 7б", 10)


def test_a_preposition_joins_only_cards_and_piles():
    words, _comment = split_line("2ч в дом зря на 6б 5б на столе")
    assert [word.text for word in words] == ["2ч в дом", "зря", "на", "6б", "5б", "на", "столе"]
    board = Board("mill", 42)
    push_word(board, words[0].text)
    assert str(parse_move(board, "5б на 6б")) == "5D@t12-t8"


def test_a_stored_title_never_becomes_a_move():
    text = f"{MILL}2ч-ф\n\n5б на 6б\n{MILL}"
    first, second = sheets_of(text)
    assert (len(first.moves), first.fault) == (1, None)
    assert "--as-written" in second.fault.reason
    assert sheets_of(text, as_written=True)[1].sheet.comments[0].text == "# 5б на 6б"


def test_a_remark_may_mention_a_move_but_not_be_one():
    assert moves_of(MILL + "заметка: зря положил 5б на 6б\nдом: у бабушки\nсборная: России") == ""
    assert "--as-written" in sheet_of(MILL + "ходы: 2ч в дом, 5б на 6б").fault.reason


@pytest.mark.parametrize("first", ["Пасьянс", "игра"])
def test_the_books_tag_begins_a_record(first):
    text = f"{first}: Мельница\nсид: 42\n2ч-дом\nитог: проиграна\n"
    text += "ПАСЬЯНС: Египетская пирамида\nсид: 1\n\nЕщё раз\nпасьянс: Косынка\nсид: 1\nсдать\n"
    found = [
        (each.sheet.variant.game.name, len(each.moves), each.fault) for each in sheets_of(text)
    ]
    assert found == [("mill", 1, None), ("egyptian-pyramid", 0, None), ("klondike", 1, None)]


def test_a_fault_below_the_books_tag_keeps_its_place():
    fault = sheet_of("Пасьянс: Мельнца\nсид: 42\n").fault
    assert (fault.line, fault.column) == (1, 10)
    assert "did you mean mill?" in fault.reason


@pytest.mark.parametrize("moves", ["2ч-ф", "- 2ч-ф"])
@pytest.mark.parametrize("remark", ["Мельница", "любимый"])
def test_a_stored_remark_of_that_name_stays_one(remark, moves):
    (played,) = sheets_of(f"{MILL}\nпасьянс: {remark}\n{moves}")
    assert (played.fault, played.sheet.tags, len(played.moves)) == (None, {"пасьянс": remark}, 1)


def test_beside_a_game_tag_it_splits_no_record_that_has_a_slip():
    (played,) = sheets_of(f"{MILL}пасьянс: Мельница\n2ч-ф здать")
    assert played.fault.text == "здать"


def test_it_may_not_name_another_game():
    for text, game in ((MILL + "пасьянс: Косынка", None), ("Пасьянс: Косынка\nсид: 1", "mill")):
        assert "names another game than mill" in sheet_of(text, game=game).fault.reason
        assert sheet_of(text, game=game, as_written=True).sheet.variant.game.name == "mill"


def test_a_name_needs_no_quotes_in_a_tag():
    for game in all_games():
        assert sheet_of(f"Пасьянс: {game.title.ru}\nсид: 1").sheet.variant.game == game
