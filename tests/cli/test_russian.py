import re
import sys
import tomllib
from itertools import chain
from string import Formatter

import pytest
import typer

import messages
from patience.cli.app import COMMANDS
from patience.cli.contest.table import headings
from patience.cli.output.catalogues import catalogue
from patience.cli.play.console import Console
from patience.cli.play.game import GameInPlay
from patience.cli.play.saved.savefile import SaveFile
from patience.cli.play.words import VERBS
from patience.cli.render.screen import Screen
from patience.engine import GAMES, Board
from patience.engine.spelling.russian import PILE_WORDS, RUSSIAN_ACTIONS, latin_pile, russian_card
from patience.engine.translation import in_english, speaking
from patience.formats import Record, complete_move, parse_move, word_kind
from patience.formats.records.text.russian import RESULT_WORDS
from support import FIXTURES, ROOT, sheet_of

LOST = (FIXTURES / "lost/mill.txt").read_text("utf-8")


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def fields(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("path", messages.CATALOGUES, ids=lambda path: path.parent.parent.name)
def test_no_message_lacks_a_translation(path):
    catalogue = messages.catalogue(path)
    translations = {(each.context, each.id): each for each in catalogue if each.id}
    wanted = {(each.context, each.id) for each in messages.in_source() if each.id}
    assert len(wanted) > 300
    assert set(translations) == wanted, "run make messages"
    for (_context, english), message in translations.items():
        assert not message.fuzzy
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for form in forms(message.string):
            assert form, english
            assert fields(form) == fields(forms(english)[-1]), english


@pytest.mark.parametrize("game", GAMES)
def test_rules_boards_and_reasons(cli, game):
    page = cli(f"--lang ru rules {game}").out
    assert max(map(len, page.splitlines())) <= 80
    assert page.startswith(cli(f"rules {game} --json").json["russian"])
    page = re.sub("(?m)(^ *|Параметр )cards", "", page)  # the name of an option
    refusal = cli("--lang ru verify", stdin=(FIXTURES / f"illegal/{game}.txt").read_bytes())
    assert refusal.status == 1
    assert "против правил" in refusal.err
    assert not re.search(
        r"\b(the|and|of|is|moves?|cards?)\b",
        page.replace("-card", "").replace(game, "") + refusal.err,
    )


@pytest.mark.parametrize(
    ("count", "words"),
    [(1, "1 ход "), (2, "2 хода "), (5, "5 ходов "), (11, "11 ходов "), (21, "21 ход ")],
)
def test_plurals(cli, count, words, monkeypatch):
    monkeypatch.setenv("PATIENCE_LANG", "ru")
    assert words in cli("show", stdin=f"game: backbone\nseed: 1\ndraw*{count}").out


@pytest.mark.parametrize(
    "words",
    [
        "deal mill --seed 42",
        "fmt",
        "show --json",
        "solve",
        "solve crescent --seed 1 --max-positions 5",
        "analyze --format record --time inf",
    ],
)
def test_records_and_statuses_do_not_change(cli, words):
    assert cli(f"--lang ru {words}", stdin=LOST)[:2] == cli(words, stdin=LOST)[:2]


def test_play(cli, here):
    ran = cli("--lang ru play Мельница --seed 42", stdin="2ч help t1-t2")
    assert "отмена [N]" in ran.out
    assert "т3-т5, 9ч-ф" in ran.out
    assert "нельзя положить на J♥" in ran.err


def test_the_flag_beats_the_variable_and_unknown_languages_are_refused(cli, monkeypatch):
    monkeypatch.setenv("PATIENCE_LANG", "ru_RU.UTF-8")
    assert "Мельница" in cli("games").out
    assert "Мельница" not in cli("--lang en games").out
    assert "Мельница" not in cli("games --lang en").out
    assert cli("--lang de games")[:2] == (2, "")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(cli, command):
    page = cli(f"{command} --help --lang ru").out
    assert page.startswith("Вызов: patience")
    prose = [
        line for line in page.splitlines() if not re.match(r"    \S.*patience|    p|    e", line)
    ]
    assert max(map(len, prose)) <= 80
    english = r"(?i)(?<![-\w])(the|a [a-z]+|of|is|options?|default|required|examples?|file|str)\b"
    assert not re.findall(english, "\n".join(prose))


def test_help_follows_the_variable(cli, monkeypatch):
    monkeypatch.setenv("PATIENCE_LANG", "ru")
    assert "Команды:" in cli("").err
    assert "Commands:" in cli("--lang=en -h").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "не указана команда"),
        ("dael", "команды 'dael' нет; может быть, 'deal'?"),
        ("zzz", "команды 'zzz' нет"),
        ("deal", "не указан аргумент 'ИГРА'"),
        ("games -x", "флага -x нет"),
        ("deal mill --sed 1", "флага --sed нет; может быть, --seed, --seeds?"),
        ("deal mill GAME {x}", "лишние аргументы: GAME {x}"),
        ("deal mill --rule", "флагу '--rule' нужно значение"),
        ("games --json=1", "флаг '--json' пишется без значения"),
        ("show --at x", "неверное значение '--at': нужно целое число"),
        ("replay --to -1", "неверное значение '--to': нужно число не меньше 0"),
        ("solve -j 2000", "неверное значение '--jobs' / '-j': нужно число не больше 1024"),
        ("solve --time x", "неверное значение '--time': нужно число"),
        ("moves --format x", "неверное значение '--format': 'x' не подходит; можно 'text', 'json'"),
    ],
)
def test_usage_errors(cli, words, message):
    ran = cli(f"--lang ru {words}")
    assert (ran.status, ran.err.splitlines()[0]) == (2, f"patience: {message}")


def test_typers_notes_on_flags_are_translated(cli):
    pages = cli("--lang ru --help").out + cli("--lang ru deal --help").out
    notes = " ".join(" ".join(re.findall(r"(?s)\[(.*?)\]", pages)).split())
    assert re.findall("required|default|env var", notes) == []
    assert "PATIENCE_LANG" in notes


def test_typers_private_names_stay_in_one_file_under_an_upper_bound():
    sources = (ROOT / "cli").rglob("*.py")
    users = [
        path for path in sources if re.search(r"typer\._|import click", path.read_text("utf-8"))
    ]
    assert [path.name for path in users] == ["typer_internals.py"]
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (bound,) = re.findall(r"typer>=[0-9.]+,<0\.([0-9]+)", " ".join(needs))
    assert tuple(map(int, typer.__version__.split(".")[:2])) < (0, int(bound))


@pytest.mark.parametrize("game", GAMES)
def test_the_blank_form_is_filled_in_in_russian(cli, game):
    form, dealt = cli(f"--lang ru deal {game} --blank").out, Board(game, 7)
    assert not re.search("[A-Za-z]{2}", re.sub("`patience[^`]*`", "", form))
    assert not re.search("[A-Za-z]", re.sub("(?m)^#.*", "", form))

    def fill(match):
        name = latin_pile(match[1])
        cards, position = list(map(russian_card, dealt.piles[name])), dealt._position
        for depth in position.hidden_depths(name) if name in position.unturned else ():
            cards[depth] = f"({cards[depth]})"
        return " ".join([match[0], *(reversed(cards) if name == "s" else cards)])

    played = sheet_of(re.sub(r"(?m)^(\w+):$", fill, form))
    assert (played.fault, played.sheet.warnings) == (None, [])
    assert (played.position.piles, played.position.face_down()) == (dealt.piles, dealt.face_down)


def test_the_blank_form_explains_the_games_own_piles(cli):
    def form(words):
        return cli(f"{words} --blank").out.replace("\n# ", " ")

    assert "ф — основания; т — рабочие стопки" in form("--lang ru deal mill")
    assert "such as t1-f or 9H-10H." in form("deal mill")
    assert "t1-f" not in form("deal betrothed") + form("deal spider")
    assert "-ф" not in form("--lang ru deal betrothed")


@pytest.fixture
def terminal(capsys, monkeypatch):
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda self: True, raising=False)
    monkeypatch.setattr("locale.getencoding", lambda: "utf-8")
    monkeypatch.setenv("TERM", "dumb")


TWO_MOVES = "game: mill\nseed: 42\n2H-f 5D-6D\n"


@pytest.mark.parametrize("words", ["moves", "hint --all", "analyze", "solve"])
def test_a_terminal_gets_the_letters_that_are_typed(cli, words, terminal):
    stdin = LOST if words in ("analyze", "solve") else TWO_MOVES
    assert "10ч/т9-т2" in cli(f"--lang ru {words}", stdin=stdin).out


@pytest.mark.parametrize("game", GAMES)
def test_all_that_a_board_shows_is_read_when_it_is_typed(cli, game, terminal):
    board = Board(game, 42)
    table = cli(f"--lang ru show {game} --seed 42 --ascii").out
    table = table[table.index("\n") : table.index("игра идёт")]
    words = re.findall(r"\w*[^\W\d]\w*", table)
    assert not re.search("[A-Za-z]", table)
    assert len(words) > 9
    # An empty pile shows the one rank or suit that it takes.
    assert {word for word in words if not word_kind(board, word)} <= set("ТКДВтбчп")
    for text in cli(f"--lang ru moves {game} --seed 42").out.split():
        assert parse_move(board, text) in board.legal_moves
        with speaking(catalogue("ru")):
            assert complete_move(board, text[:5])


def test_a_picture_has_russian_letters_and_a_piped_board_has_latin_ones(cli):
    picture = cli("--lang ru show klondike --seed 1 --format svg").out
    texts = set(re.findall(r">([^<]+)</text>", picture))
    assert {"колода 24", "сброс", "т7", "ф1", "Т"} < texts
    assert not re.search("[A-Za-z]", "".join(texts))
    piped = cli("--lang ru show klondike --seed 1").out
    assert ("A♥" in piped, "s (24)" in piped, "т7" in piped) == (True, True, False)


def test_a_pipe_and_english_keep_latin_letters(cli, request):
    assert "TH@t9-t2" in cli("--lang ru moves", stdin=TWO_MOVES).out
    request.getfixturevalue("terminal")
    assert "TH@t9-t2" in cli("moves", stdin=TWO_MOVES).out
    assert "TH@t9-t2" in cli("--lang ru moves --json", stdin=TWO_MOVES).out


def test_users_text_is_never_rewritten(cli, here, terminal):
    (here / "draw").write_text(TWO_MOVES + "TH@t9-f3\n")
    err = cli("--lang ru verify draw").err
    assert err.startswith("draw:4:1: ход 3 (TH@t9-f3) ")
    assert "10ч/т9-т2" in err
    (here / "draw").write_text("game: mill\nseed: draw\n")
    assert cli("--lang ru verify draw").out.startswith("draw: запись 1 (mill, сид draw)")


def test_a_solution_on_a_terminal_reads_back(cli, terminal):
    shown = cli("--lang ru solve", stdin=TWO_MOVES + "# draw TH@t9-t2\n").out
    assert "# draw TH@t9-t2\n# Дальше" in shown
    assert "пересдача" in shown
    assert (sheet_of(shown).fault, sheet_of(shown).sheet.result) == (None, "won")


def test_the_rules_give_the_words_to_type(cli, here, terminal):
    page = cli("--lang ru rules klondike").out
    assert "Ход «сдать»" in page
    assert re.search(r"\n  т1..т7 +рабочие стопки\n  колода\n  сброс\n", page)
    prose = " ".join(page.split())
    assert "из т1..т7 или сброса можно" in prose
    assert "кладёт их в сброс. " in prose
    toml = cli("rules klondike --format toml").out
    (here / "ours.toml").write_text(f'text = ["We draw by turns."]\n{toml}', "utf-8")
    assert "We draw by turns." in cli("--lang ru rules ours.toml").out


def test_a_path_that_cannot_be_saved_in_keeps_its_letters(capsys, here, terminal):
    game = GameInPlay(Record(Board("mill", seed=42)))
    (here / "plan A w").write_text("A file stands where the folder should.")
    with speaking(catalogue("ru")):
        Console(Screen()).save(game, SaveFile("plan A w/game.txt", None))
    assert "plan A w" in capsys.readouterr().out


def test_a_wrong_pile_gets_one_list_of_the_right_ones(cli):
    record = "игра: Мельница\nсид: 42\n2ч-т13"
    assert cli("--lang ru verify", stdin=record).err.endswith("(есть ф1..ф4, т1..т12)\n")
    assert (
        cli("--lang ru verify --json", stdin=record).out == cli("verify --json", stdin=record).out
    )


def test_the_quick_start_lists_every_word():
    page = (FIXTURES.parent / "docs/ru.md").read_text("utf-8").replace("ё", "е")
    words = [*RUSSIAN_ACTIONS, *chain(*PILE_WORDS.values())]
    words += (spellings[0] for spellings in RESULT_WORDS.values())
    spellings = " ".join(f"{verb.russian} {verb.others}" for verb in VERBS.values())
    words += (word for word in spellings.split() if not word.isascii())
    assert [word for word in words if not re.search(f"`{word}[` ]", page)] == []


def test_the_page_and_the_history_give_a_result_as_it_is_typed(cli, here):
    record = "игра: Мельница\nсид: 42\nplayer: Анна\ndate: 2026\n2ч-ф\nитог: проиграна"
    page = cli("--lang ru replay --format html", stdin=record).out
    assert re.findall("<dt>(.*?)</dt>", page) == ["игрок", "дата", "итог"]
    assert "<dd>проиграна</dd>" in page
    cli("play mill --seed 42 --save game.txt", stdin="2H-f")
    assert "не доиграна" in cli("--lang ru history").out


def test_one_english_word_is_translated_to_suit_each_place(cli):
    assert "<h2>Ходы</h2>" in cli("--lang ru replay --format html", stdin=TWO_MOVES).out
    with speaking(catalogue("ru")):
        assert "Ходов" in headings()
        assert "Moves" in map(in_english, headings())


@pytest.mark.parametrize("name", ["Египетская пирамида", "Первые и последние", "forty thieves"])
def test_a_name_of_several_words_needs_no_quotes(cli, here, name):
    dealt = cli(f"deal {name.replace(' ', '_')} --seed 1")
    assert cli(f"deal {name} --seed 1") == cli(f"deal --seed 1 {name}") == dealt
    assert cli(f"show --game {name} --seed 1", stdin="draw") == cli(
        "show", stdin=dealt.out + "draw"
    )
    game = sheet_of(dealt.out).sheet.variant.game
    assert f"{game.title.en} · seed 1" in cli("play mill --seed 1", stdin=f"новая {name} 1").out


def test_files_and_seeds_are_never_joined_into_a_name(cli, here):
    assert cli("deal --seed Египетская пирамида").out.startswith("game: pyramid\n")
    for name in ("black", "hole"):
        (here / name).write_text(TWO_MOVES)
    assert cli("verify black hole").out.count("ok, 2 legal moves") == 2


def test_the_books_words_at_the_table(cli, here):
    assert cli("play mill --seed 42 --save a.txt", stdin="2ч в дом 5б на 6б").status == 0
    assert (here / "a.txt").read_text().endswith("1. 2H@t3-f3  2. 5D@t12-t8\n")
