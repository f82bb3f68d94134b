"""What could be read, but not as its author meant, is refused; and a migration keeps it."""

import pytest

from patience.engine import Board
from patience.engine.dealing.reachable import is_as_dealt, why_unreachable
from patience.engine.dealing.start import from_seed
from patience.formats import Record, parse_records
from patience.formats.records.scoresheet import Scoresheet
from patience.formats.records.writer import write_record
from support import (
    FIXTURES,
    every_variant,
    position_text,
    random_play,
    sheet_of,
    sheets_of,
    suit_up_to,
    variant_id,
    vectors,
)

MILL = "game: mill\nseed: 42\n"
ALL_BUT_CLUBS = {f"f{n}": suit_up_to("K" + "CDHS"[(n - 1) % 4]) for n in range(2, 9)}
CLEAN = ("won", "lost", "illegal", "typed", "unknown", "rules")
DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]


def migrated(text):
    """The record as `fmt --as-written` writes it, which opens with the same position and moves."""
    literal = sheet_of(text, as_written=True)
    again = sheet_of(write_record(literal.sheet, literal.moves))
    assert (literal.fault, again.fault, again.sheet.warnings) == (None, None, [])
    assert (again.position.key(), again.moves) == (literal.position.key(), literal.moves)
    return again


def refusal(text):
    played = sheet_of(text)
    assert (played.position, played.fault.kind) == (None, "syntax")
    assert "fmt --as-written" in played.fault.reason
    migrated(text)
    return played.fault


def uncomposed(*place, **piles):
    return position_text(*place, **piles).replace("composed: yes\n", "")


@pytest.mark.parametrize(
    ("seed", "words"),
    [
        *((seed, "did you mean 42?") for seed in ('"42"', "42.", "«42»", "42,", "42.0", "No. 42")),
        *((seed, "did you mean 42?") for seed in ("(42)", "４２", "42 (my best)", "=42", "42;;")),
        *((seed, "did you mean ms:11982?") for seed in ("ms11982", "MS 11982", "ms-11982")),
        *((seed, "did you mean 42?") for seed in ("'42", "42\\", "42<br>", "game 42")),
        ("11982 ms", "did you mean ms:11982?"),
        ("1.23457E+11", "a spreadsheet has rounded"),
        ("42 cells 3", "only after rules:"),
        ("'ms:1'", "did you mean ms:1?"),
        ("pysol5", "did you mean pysol:5?"),
        ("11,982", "did you mean 11982?"),
        ('"two words"', "did you mean two words?"),
        ("42, cells=5", "only after rules:"),
        ("42 result: won", "holds a tag"),
        ("42 t1-c1", "holds a move"),
        ("42 draw", "holds a move"),
        ("pysol:32000", "PySolFC itself"),
        *((seed, "mean ms:11982?") for seed in ("Microsoft FreeCell 11982", "freecell:11982")),
        *((seed, "another program") for seed in ("greenfelt:4", "kpat:906", "KPat 906", "PGS-7")),
        *((seed, "another program") for seed in ("aisleriot: 5", "247solitaire.com/x", "www.x.de")),
        *((seed, "another program") for seed in ("https://example.org/k?g=4", "247solitaire:3")),
        *((seed, "mean ms:11982?") for seed in ("FreeCell 11982", "freecell game 11982")),
        *((seed, "mean ms:11982?") for seed in ("fc:11982", "Windows XP 11982", "мs:11982")),
        *((seed, "mean ms:11982?") for seed in ("ms11982 (hard)", "майкрософт 11982")),
        *((seed, "another program") for seed in ("kpat:klondike:906", "greenfelt.net 4", "a.gg/4")),
        *((seed, "mean 42?") for seed in ("seed 42", "seed=42", "расклад 42", "_42_")),
        *((seed, "like a deck") for seed in ("deck " + " ".join(DECK[:9]), "🂡🂢🂣🂤🂥🂦🂧🂨")),
        *((gap.join(DECK), "like a deck") for gap in (" ", "", ", ", "-")),
        *((seed, "like a deck") for seed in ("081" * 52, "1" * 40, "12 " * 51 + "1", "S1 H13" * 9)),
    ],
)
def test_a_seed_with_a_slip_is_refused_and_keeps_its_cards_as_a_pack(seed, words):
    text = f"game: freecell\nseed: {seed}\n"
    fault = refusal(text)
    assert (fault.line, words in fault.reason) == (2, True)
    assert migrated(text).position.piles == Board("freecell", seed).piles


def test_a_numbered_deal_that_the_game_lacks():
    assert "another program" in refusal("game: mill\nseed: ms11982\n").reason


def played_on(seed, count):
    board = Board("freecell", seed)
    for _move in range(count):
        board.push(board.legal_moves[-1])
    return board


def test_five_legal_moves_that_name_their_cards_confirm_a_seed():
    head, moves = "game: freecell\nseed: ms11982\n", played_on("ms11982", 5).move_stack
    (record,) = parse_records(head + " ".join(map(str, moves)))
    assert (record.error, record.seed, record.moves) == (None, "ms11982", moves)
    assert "did you mean ms:11982?" in record.warnings[0].reason
    assert "seed: ms11982" in record.text().split("\n")
    refusal(head + " ".join(map(str, moves[:4])))
    refusal(head + " ".join(f"{move.source}-{move.target}" for move in moves))
    others = " ".join(map(str, played_on("ms:11982", 5).move_stack))
    assert "did you mean ms:11982?" in sheet_of(head + others).fault.reason


def test_a_record_that_is_written_opens_whatever_its_seed():
    board = played_on("ms11982", 2)
    (record,) = parse_records(text := Record(board).text())
    assert (record.board().piles, "# seed: ms11982\n" in text) == (board.piles, True)


@pytest.mark.parametrize(
    "seed",
    [
        *("2026-12-25", "ёж 42", "Hello, world!", "lucky draw", "-5", "3.14", "ms:1", "msx"),
        *("pysol:31999", "pysol:32001", "12:30", "Anna's", "a=b", "club 7, round 2"),
        *("anna@mail.ru", "club.org", "Solitaire Cup: 2027", "patience:5", '"Rose" and "Lily"'),
        *("hello # 2 tries", "Ms Anna 5", "seed-42", "ms:5 #2"),
        *("round:3", "anna:1", "train-12", "klondike-5", "1" * 39, "ac5d" * 3, "da39a3ee5e6b4b0d"),
    ],
)
def test_ordinary_seeds(seed):
    played = sheet_of(f"game: freecell\nseed: {seed}\n")
    assert (played.fault, played.sheet.warnings) == (None, [])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (MILL + "solution: 3a 32 7b", 3),
        *((MILL + f"note: {moves}", 3) for moves in ('"3a 32 7b"', "(3a-32-7b)", "1-a 3-2 7-b")),
        ("game: freecell\nseed: MS #11982", 2),
        (MILL + "moves: 3A", 3),
        (MILL + "note: 1. 3a 2. 32 3. 7b", 3),
        (MILL + "ходы: 32 37", 3),
        (MILL + "answer: Move a card from stack 3 to freecell 0", 3),
        *((MILL + f"Moves: {moves}", 3) for moves in ("HG @AD", "A>B C>D", "3 6 1, 4 5 2")),
        ("game: klondike\nseed: 1\nсброс: 7ч", 3),
        ("game: freecell\nseed: 1\ntake-back: yes", 3),
        ("game: spider\nseed: 1\nby hand: yes", 3),
        *((f"game: freecell\nseed: {seed}", 2) for seed in ("Microsoft # 11982", "Win95 #11982")),
        *((MILL + line, 3) for line in ("log: 1-2 3-4 5-6", "moves: 1-2", "moves: waste to pile")),
        *((MILL + line, 3) for line in ("talon: 7H 8S", "passes: 1", "note: redeals = 0")),
        *((f"{title}\n{MILL}", 1) for title in ("Mill (redeals=1)", "1-2 3-4 5-6")),
        ("Spider, 2 suits\ngame: spider\nseed: 1", 1),
        ("3a 32 7b\n" + MILL, 1),
        ("My win, 3a 32 7b 3c.\n" + MILL, 1),
        ("> game: mill\n> seed: 1\n" + MILL, 1),
        (MILL + "# a remark\x0b2H-f", 3),
        (MILL + "player: Anna\u2028result: won", 3),
    ],
)
def test_what_would_be_passed_over_is_refused_and_kept_as_a_comment(text, line):
    assert refusal(text).line == line
    kept = write_record(migrated(text).sheet).lower()
    assert all(word in kept for word in text.split("\n")[line - 1].lower().split())


@pytest.mark.parametrize("line", ["redeals: 5", "moves: 2H-f", "sead: 4", "nonsense"])
def test_the_migration_opens_no_record_that_was_always_refused(line):
    fault = sheet_of(MILL + line, as_written=True).fault
    assert str(fault) == str(sheet_of(MILL + line).fault)
    assert "--as-written" not in fault.reason


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("misread/*.txt")), ids=lambda path: path.name)
def test_records_as_people_bring_them(path):
    fault = sheet_of(path.read_bytes()).fault
    assert fault.kind == ("illegal" if path.stem == "spider-too-few" else "syntax")
    if not path.stem.startswith(("ru-", "spider-")):
        refusal(path.read_bytes())


@pytest.mark.parametrize(
    "text",
    [
        "12 25 26\n" + MILL,
        "Class 7a, 7b, 7c\n" + MILL,
        MILL + "moves: 57 (with 3 undos)\nsolution: found by Anna, in May 2026",
        MILL + "solution: fc-solve 6.0\nрешение: А. С. Иванов\nfirst card: 7H",
        "Mill (redeals=5)\n" + MILL + "rules: redeals=5",
        MILL + "phone: 12 34 56 78 21",
        MILL + "moves: 57\nroom: 3a\n2H-f\x0b5D-6D",
    ],
)
def test_ordinary_titles_and_tags(text):
    played = sheet_of(text)
    assert (played.fault, played.sheet.warnings) == (None, [])


def klondike(spell):
    board = Board("klondike", 1)
    piles = (
        f"{name}: {' '.join([*map(spell, cards[:-1]), *cards[-1:]] if name[0] == 't' else cards)}\n"
        for name, cards in board.piles.items()
    )
    return "game: klondike\n" + "".join(piles)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (klondike(str), "no card face down; write each face-down card in angle brackets, as <7H>"),
        (klondike(lambda card: card[0] + card[1].lower()), "a small suit letter"),
        (klondike("<{}>".format).replace("t1", "T7").replace("t7", "t1"), "more cards face down"),
        (uncomposed("klondike", "s"), "there are 52 cards in s + w"),
        (uncomposed("freecell", "t1"), "higher than the deal reaches"),
        (uncomposed("backbone", "t2", **ALL_BUT_CLUBS, t1=suit_up_to("KC")), "from its bottom"),
        (uncomposed("backbone", "s", c="AC"), "none may leave it until c is empty"),
        (uncomposed("canfield", "s", f1="AC", r="2D"), "t1 is empty, though r has cards"),
    ],
)
def test_a_position_that_play_cannot_reach(text, words):
    refusal(text)
    assert any(words in fault.reason for fault in sheet_of(text).faults())
    assert "composed: yes\n" in write_record(migrated(text).sheet)


@pytest.mark.parametrize(("game", "moves"), [("yukon", 2), ("scorpion", 1), ("scorpion", 3)])
def test_forgotten_brackets_after_a_few_moves(cli, game, moves):
    text = cli(f"show --format record --at {moves}", FIXTURES / f"won/{game}.txt").out
    assert "angle brackets" in refusal(text.replace("<", "").replace(">", "")).reason


def test_seen_cards_show_that_a_position_is_past_the_deal(cli):
    text = cli(
        "show --format record --game klondike --seed 1 --rule redeals=2", stdin="draw*8 redeal"
    )
    assert "redeals-left:" in refusal(text.out.partition("redeals-left")[0]).reason


def test_a_soft_break_in_a_russian_comment():
    assert refusal(MILL + "// зря\u20282H-f").line == 3


@pytest.mark.parametrize("key", ['"draw": 1', '"options": {"draw": 1}'])
def test_an_option_outside_the_rules_of_json(key):
    assert "inside the key rules" in refusal(f'{{"game": "klondike", "seed": 1, {key}}}').reason


def test_a_remark_named_composed_stays_as_it_is():
    text = uncomposed("freecell", "t1") + "composed: by Anna\n"
    refusal(text)
    assert migrated(text).sheet.tags == {"composed": "by Anna"}
    assert sheet_of(MILL + "composed: yes").sheet.tags == {"composed": "yes"}


@pytest.mark.parametrize("game", ["mill", "backbone", "crescent", "macedonian-phalanx"])
def test_a_position_past_the_deal_says_how_many_redeals_are_left(game):
    position = Board(game, 1)._position.copy()
    lacking = [write_record(Scoresheet(position)).partition("redeals-left")[0]]
    next(move for move in random_play(position, 1, 50) if not is_as_dealt(position))
    lacking.append(write_record(Scoresheet(position)).partition("redeals-left")[0])
    assert sheet_of(lacking[0]).fault is None
    assert "add a line such as redeals-left:" in refusal(lacking[1]).reason


@pytest.mark.parametrize("variant", every_variant(), ids=variant_id)
def test_no_position_that_play_reaches_is_doubted(variant):
    for seed in range(1 if variant.changed_options else 3):
        position = from_seed(variant, str(seed))
        assert (why_unreachable(position), is_as_dealt(position)) == (None, True)
        for _move in random_play(position, seed, 250):
            assert why_unreachable(position) is None


def test_clean_files_are_not_doubted():
    texts = [path.read_bytes() for path in FIXTURES.glob("*/*.txt") if path.parent.name in CLEAN]
    texts += [case["record"] for name in ("legal", "illegal") for case in vectors(name)]
    sheets = [played.sheet for text in texts for played in sheets_of(text)]
    assert len(sheets) > 300
    assert [sheet.doubts + sheet.warnings for sheet in sheets] == [[]] * len(sheets)
