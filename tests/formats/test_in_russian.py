import re
from itertools import product

import pytest

from patience.cli.output.catalogues import catalogue
from patience.engine import GAMES, Move
from patience.engine.cards import ONE_PACK
from patience.engine.moves import ACTIONS
from patience.engine.referee import after
from patience.engine.referee.variant import variant_of
from patience.engine.rules.file.keys import _LETTER
from patience.engine.spelling.russian import PILE_WORDS, RUSSIAN_ACTIONS, russian_card, russian_pile
from patience.engine.translation import speaking
from patience.formats.notation.cards import CARD_SHAPE, CARDS
from patience.formats.notation.moves import (
    pile_or_row,
    pile_words,
    read_token,
    shown_move,
    shown_text,
)
from patience.formats.records.scoresheet import Scoresheet
from patience.formats.records.writer import write_record
from support import FIXTURES, sheet_of, sheets_of

RUSSIAN = catalogue("ru")
KEYBOARD = re.compile(r"""[а-яёА-ЯЁ0-9 \n!"№;%:?*()_+=\\/.,-]*""")
KLONDIKE = "игра: Косынка\nсид: 1\n"
WORDS = {
    **{"draw": "сдать", "redeal": "пересдача", "pair": "пары", "won": "выиграна"},
    **{"game": "игра", "result": "итог", "stock": "колода", "unknown": "неизвестна"},
    **{"redeals-left": "пересдач", "unlimited": "без ограничений", "paired": "пары", "yes": "да"},
    "shuffle-key": "тасовка",
}


def retyped(sheet, moves=()):
    """The record of a position, as a Russian keyboard types it."""
    variant = sheet.variant

    def word(match):
        if match[0] in variant.kinds:
            return russian_pile(variant, match[0])
        return russian_card(match[0]) if match[0] in ONE_PACK else WORDS[match[0]]

    text = write_record(sheet, moves).replace("format: 2\n", "")
    text = re.sub("(?m)^rules: .*\n", "", text)  # not every option has a Russian name
    text = text.replace(f": {variant.game.name}\n", f": {variant.game.title.ru}\n", 1)
    text = re.sub(r"redeals-left|shuffle-key|[0-9]?[A-Za-z]+[0-9]*", word, text)
    text = text.translate(str.maketrans("@<>", "/()"))
    assert KEYBOARD.fullmatch(text)
    return text


@pytest.mark.parametrize("game", GAMES)
def test_a_position_and_its_moves_need_no_latin_letter(game):
    played = sheet_of((FIXTURES / f"won/{game}.txt").read_bytes())
    variant, moves = played.sheet.variant, played.moves
    rules = dict(variant.changed_options)
    for count in (0, len(moves) // 2, len(moves)):
        sheet = Scoresheet(after(played.sheet.start, *moves[:count]))
        sheet.result = "won"
        again = sheet_of(retyped(sheet, moves[count:]), rules=rules)
        assert (again.fault, again.sheet.warnings) == (None, [])
        again.sheet.pack = []  # A stock with no other pile reads as the pack, which deals the same.
        assert write_record(again.sheet, again.moves) == write_record(sheet, moves[count:])


def test_unknown_cards():
    played = sheet_of((FIXTURES / "unknown/klondike.txt").read_bytes())
    text = retyped(played.sheet, played.moves).replace("??*5", "??х5")
    again = sheet_of(text)
    assert "колода: неизвестна" in text
    assert write_record(again.sheet, again.moves) == write_record(played.sheet, played.moves)


def test_the_rest_of_a_foundation():
    played = sheet_of("игра: Гольф\nф: остальные 7ч\nт1: 8п  # last\nт1-ф\nитог: выиграна")
    assert played.fault is None
    assert "t1: 8S  # last" in write_record(played.sheet)


def test_no_spelling_means_two_things():
    """A rule file has no letters but these, so this holds for users' games too."""
    assert set(PILE_WORDS) == {*"ftsw", *_LETTER.words}
    words = [word for words in PILE_WORDS.values() for word in words]
    assert len(set(words)) == len(words)
    look_alikes = str.maketrans("асеорхук", "aceopxyk")
    for word, number in product(words, ["", *map(str, range(1, 100))]):
        name = word + number
        assert name not in CARDS
        assert name not in RUSSIAN_ACTIONS
        assert not re.fullmatch(CARD_SHAPE, name)
        assert word.translate(look_alikes) not in PILE_WORDS


@pytest.mark.parametrize("game", GAMES)
def test_every_pile_reads_back(game):
    variant = variant_of(game)
    for name in variant.kinds:
        word = russian_pile(variant, name)
        assert pile_or_row(variant, word.upper()) == pile_or_row(variant, name.upper()) == name
        assert read_token(variant, f"Тт/{word}-{word}") == (Move("AC", name, name), 1)
    assert [pile_or_row(variant, word) for _, word in pile_words(variant)] == list(variant.rows)
    assert not any(pile_or_row(variant, word) for word in ("тт", "тб", "к", "с", "с1", "т99", ""))


def test_a_shown_move_reads_back():
    variant = variant_of("klondike")
    moves = [*ACTIONS, *(Move(card, "w", "t2") for card in ONE_PACK)]
    assert list(map(shown_move, moves)) == list(map(str, moves))
    with speaking(RUSSIAN):
        shown = list(map(shown_move, moves))
    assert [read_token(variant, each)[0] for each in shown] == moves
    assert {"сдать", "пересдача", "10ч/сброс-т2"} < set(shown)
    assert KEYBOARD.fullmatch("".join(shown))


def test_only_our_moves_are_rewritten():
    users = "ход 3 (TH@t1-f) 'draw TH-f' draw.txt a/TH@t1-f draw=3 redeals [draw] TH"
    with speaking(RUSSIAN):
        assert shown_text(users) == users
        assert shown_text("TH@t1-f1, 9H-TH (+TC) draw*5.") == "10ч/т1-ф1, 9ч-10ч (+10т) сдать*5."


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("Q♥ из стопки w идёт на A♠ в t12", "Д♥ из сброса идёт на Т♠ в т12"),
        ("в стопке s нет карт; на w пусто", "в колоде нет карт; в сбросе пусто"),
        ("K♦ лежит в w, а в s карты не кладут", "К♦ лежит в сбросе, а в колоду карты не кладут"),
        ("Стопка q; с w (сброс) на стопку q", "Стопка дам; из сброса на стопку дам"),
        ("ход draw; draw открывает c. 1. draw", "ход «сдать»; «сдать» открывает «я». 1. сдать"),
        ("стопки t1..t7 и r1–r8, достоинства J", "стопки т1..т7 и р1–р8, достоинства В"),
        ("из t1..t7 или w; из r, s и w", "из т1..т7 или сброса; из «р», колоды и сброса"),
        ("кладёт её в w (сброс); в свой ряд, q.", "кладёт её в сброс; в свой ряд, «дамы»."),
        ("r1 позвоночник, c\xa0копчик", "р1 позвоночник, я\xa0копчик"),
        ("сид t1, (или латиницей: A 2..10 J Q K)", "сид t1, (или латиницей: A 2..10 J Q K)"),
    ],
)
def test_a_sentence_gets_russian_letters_in_the_right_case(sentence, shown):
    assert shown_text(sentence) == sentence
    with speaking(RUSSIAN):
        assert shown_text(sentence) == shown_text(shown) == shown


def test_without_symbols_a_card_is_still_in_one_alphabet():
    with speaking(RUSSIAN):
        assert shown_text("Q♥ 10♣", has_symbols=False) == "Дч 10т"


@pytest.mark.parametrize(
    ("word", "result"),
    [("Проиграна", "lost"), ("проиграл", "lost"), ("не доиграна", "unfinished")],
)
def test_results_and_repeats(word, result):
    played = sheet_of(f"{KLONDIKE}СДАТЬ*8 пересдача\nитог: {word}")
    assert (played.fault, played.sheet.result, len(played.moves)) == (None, result, 9)


def test_a_bare_log_with_a_result():
    played = sheet_of("сдать сдать\nитог: проиграна", game="klondike", seed="1")
    assert (played.fault, len(played.moves), played.sheet.warnings) == (None, 2, [])


def test_slashes_begin_a_comment_among_the_moves():
    played = sheet_of(
        f"{KLONDIKE}// а: б\nсдать // раз: т1-ф\n// два\nсдать\nитог: проиграна // три"
    )
    assert write_record(played.sheet, played.moves).endswith(
        "# а: б\n\n1. draw  # раз: т1-ф\n# два\n2. draw\n# три\nresult: lost\n"
    )


@pytest.mark.parametrize("moves", ["- сдать.\n- сдать.", "1 сдать\n2 сдать", "`сдать сдать`"])
def test_pastes(moves):
    played = sheet_of(KLONDIKE + moves)
    assert (played.fault, len(played.moves)) == (None, 2)


@pytest.mark.parametrize(
    ("text", "is_refused"),
    [
        ("Пересдача\n" + KLONDIKE, True),
        ("сдать сброс-ф\n" + KLONDIKE, True),
        ("Пересдача в субботу, м-р Икс\n" + KLONDIKE, False),
        (KLONDIKE + "note: пересдача", True),
        (KLONDIKE + "ходы: сдать т3-ф", True),
        (KLONDIKE + "сдать итог: проиграна", True),
        (KLONDIKE + "заметка: надо было сдать // раньше", False),
        (KLONDIKE + "пересдача: в субботу\nсброс: 7ч лишняя\nпары: нет\nя: устал", False),
        (KLONDIKE + "т2: ?? Дб", True),
        (KLONDIKE + "пересдача: 25.12\nячеек: 4", False),
        (KLONDIKE + "заметка: пересдач=2", True),
        ("пересдач=2\n" + KLONDIKE, True),
        ("игра: Косынка\nсид: 1 пересдач=2", True),
        ("игра: Косынка\nсид: 1 сдать", True),
        ("game: golf\nf: rest 7H\nt1: 8S\nпересдач: 1", True),
        (KLONDIKE + "-- \nсдать", True),
    ],
)
def test_a_title_or_a_remark_that_holds_a_move_or_an_option_is_refused(text, is_refused):
    assert bool(sheet_of(text).fault) == is_refused
    played = sheet_of(text, as_written=True)
    assert (played.fault, played.moves) == (None, [])


def test_a_title_between_records_stays_the_second_ones():
    first, second = sheets_of(f"{KLONDIKE}draw\n\nпересдача\n{KLONDIKE}")
    assert (len(first.moves), second.sheet.comments[0].text) == (1, "# пересдача")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (KLONDIKE + "с-т1", "they are ф1..ф4, т1..т7, колода, сброс"),
        (KLONDIKE + "т8-ф", "has no pile 'т8'"),
        (KLONDIKE + "т-ф", "say which of т1..т7"),
        (KLONDIKE + "здать", "did you mean сдать?"),
        (KLONDIKE + "сдать № зря", "a comment begins with # or //"),
        (KLONDIKE + "колода-сброс", "leave the stock only by draw"),
        (KLONDIKE + "Колода - т1 сдать", "only by draw"),
        (KLONDIKE + "колода - 7ч 8п", "and a colon: колода:"),
        (KLONDIKE + "сдать\nне доиграна // жаль", "write итог: не доиграна"),
        (KLONDIKE + "draw Lost.", "write result: lost"),
        (KLONDIKE + "здать", "did you mean сдать? If this is"),
        (KLONDIKE + "пары", "has no pair"),
        (KLONDIKE + "сдать\nитог: выйграна", "did you mean выиграна?"),
        (KLONDIKE + "т1: 6б", "cannot stand beside seed"),
        ("игра: Косынка\nт1: 1ч", "'1ч' is not a card"),
        ("игра: Косынка\nт1: 6б\nt1: 6D", "given twice"),
        ("игра: Косынка\nт1: 6б\nт9: 7б", "has no pile 'т9'"),
        ("игра: Косынка\nколода: 6б", "52 needed"),
    ],
)
def test_slips(text, reason):
    assert reason in sheet_of(text).fault.reason


def test_a_pastes_title_keeps_its_number_and_its_stop():
    played = sheet_of(f"player: A\n1 сдать.\n{KLONDIKE}- draw", as_written=True)
    assert (len(played.moves), played.sheet.comments[0].text) == (1, "# 1 сдать.")


@pytest.mark.parametrize(
    ("game", "name", "value", "options"),
    [
        ("Мельница", "пересдач", "5", {"redeals": 5}),
        ("Канфилд", "пересдачи", "0", {"redeals": 0}),
        ("Мельница", "пересдач", "без ограничений", {"redeals": "unlimited"}),
        ("Косынка", "сдавать", "1", {"draw": 1}),
        ("Косынка", "возврат", "Нет", {"take-back": "no"}),
        ("Свободная ячейка", "ячеек", "2", {"cells": 2}),
        ("Паук", "мастей", "1", {"suits": 1}),
        ("Обручённые", "пар", "1", {"couples": 1}),
    ],
)
def test_an_option_as_a_tag_is_refused_and_the_fix_works(game, name, value, options):
    head = f"игра: {game}\nсид: 42\n"
    reason = sheet_of(f"{head}{name}: {value}").fault.reason
    mended = sheet_of(head + reason.partition("; write ")[2].partition(" (")[0])
    assert (mended.fault, mended.sheet.warnings) == (None, [])
    assert mended.sheet.variant.changed_options == options


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (KLONDIKE + "сдать 3", "т3-т5"),
        (KLONDIKE + "т3-ф № зря", "//"),
        (KLONDIKE + "т3-ф зря", "//"),
        ("игра: Мельница\nсид: 42\n2ч-ф итог: выиграна", "итог:"),
        (KLONDIKE + "т3-ф\nпроиграна", "«итог: проиграна»"),
        (KLONDIKE + "т3-ф\nсид: 2", "'сид:'"),
        (KLONDIKE + "сид: 2", "'сид:'"),
        (KLONDIKE + "колода: 2ч", "колода:"),
        (KLONDIKE + "колода-сброс", "«сдать»"),
        (KLONDIKE + "правила: пересдач", "пересдач=2"),
        ("игра: Косынка\nзерно: 42", "«сид:»"),
        ("сид: 42", "игра:"),
    ],
)
def test_russian_advice_needs_no_latin_letter(text, advice):
    with speaking(RUSSIAN):
        reason = sheet_of(text).fault.reason
    assert advice in reason
    assert not re.search("[A-Za-z]", re.sub("--[a-z]+", "", reason))


@pytest.mark.parametrize("move", ["пересдача", "пары"])
def test_a_refusal_names_an_action_in_russian(move):
    with speaking(RUSSIAN):
        assert f"«{move}»" in sheet_of(f"игра: Мельница\nсид: 42\n{move}").fault.reason
