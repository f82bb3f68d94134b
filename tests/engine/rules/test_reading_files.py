"""A bad rule file gets its file, line, key and cause; a good one reads however it was saved."""

import codecs
import re
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rule_file_laws
from patience.engine import GAMES
from patience.engine.errors import RuleFileError
from patience.engine.games.register import find_game, game_from_path, game_from_source
from patience.engine.referee.variant import variant_of
from patience.engine.rules.file.keys import SECTIONS, TOP
from support import FIXTURES, every_variant, variant_id

PLAIN = 'name = "x"\n[tableau]\npiles = 8\n'
KLONDIKE = find_game("klondike").source
STOCKED = PLAIN + "[[deal]]\ncards = 24\n[draw]\n"


def top(keys, rest=PLAIN):
    return f"{keys}\n{rest}"


def of(game, old, new):
    source = find_game(game).source
    assert old in source
    return source.replace(old, new, 1)


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ("", "name", "this key is needed"),
        ('name = "x"', "tableau", "this key is needed"),
        (PLAIN.replace('"x"', '"a#b"'), "name", "letters, digits"),
        (top("format = 2\nnovelty = 1"), "format", "upgrade"),
        (top("pack = 2"), "pack", "did you mean packs?"),
        (top("packs = 5"), "packs", "1 to 4, not 5"),
        (top("packs = true"), "packs", "1 to 4, not true"),
        (top('packs = "2"'), "packs", "without quotes"),
        (top('ranks = "AX"'), "ranks", "such as K or AK"),
        (top('suits = "XY"'), "suits", "C, D, H and S"),
        (top('title.fr = "x"'), "title", "the languages are en, ru"),
        (top(f'title = "{"x" * 61}"'), "title", "1 to 60 characters"),
        (PLAIN + "packs = 2", "tableau.packs", "belongs at the top"),
        (PLAIN + 'face_down = "covered"', "tableau.face_down", "did you mean face-down?"),
        (PLAIN + "times = 2", "tableau.times", "belongs under [redeal]"),
        (PLAIN + 'match = "alternating"', "tableau.match", "did you mean alternate?"),
        (PLAIN + "[tablo]", "tablo", "did you mean tableau?"),
        (PLAIN + "spaces = any", "spaces", "words go in quotes"),
        (PLAIN + "spaces = “any”", "spaces", "plain quotes"),
        (PLAIN + "piles = 9", "piles", "given twice"),
        (PLAIN + "spaces: any", "", "write key = value"),
        (top("x = " + "[" * 5000), "", "nested at most 16 deep"),
        (top("x = " + "{a = " * 17), "", "nested at most 16 deep"),
        (top("a." * 30_000 + "a = 1"), "", "at most 16 parts"),
        (top("a." * 15 + "a = 1"), "a", "no such key"),
        (top("[" + "'a' . \"a\"." * 8 + "a]"), "", "at most 16 parts"),
        (top("x = { " + "a." * 16 + "a = 1 }"), "", "at most 16 parts"),
        (top("packs = " + "9" * 5000), "", "a number is too long"),
        (PLAIN + f"to = '{'t ' * 129}'", "tableau.to", "at most 128"),
        # Each of these once took minutes or gigabytes to place.
        (top("x = '''\n" + "a." * 30_000 + "a = 1'''"), "x", "no such key"),
        (top("x = '''\n[" + " " * 60_000 + "\n'''"), "x", "no such key"),
        (top("x =" + " " * 60_000 + "!"), "x", "not TOML"),
        (top("#" * 70_000), "", "at most 64 KiB"),
        (PLAIN.replace("8", "60"), "tableau.piles", "at most 62 piles"),
        # Piles that are named exist, and can do what is asked of them.
        (PLAIN + 'to = "fundations"', "tableau.to", "did you mean foundations?"),
        (PLAIN + 'to = "cells"', "tableau.to", "no piles 'cells'"),
        (PLAIN + '[[deal]]\nto = "t1..t9"', "deal[1].to", "it has foundations f1..f4"),
        (STOCKED + '[waste]\nto = "stock"', "waste.to", "no card can ever be put on s"),
        (PLAIN + "[cells]\n[reserve]\nletter = 'c'", "reserve.letter", "has the letter c"),
        (PLAIN + "[reserve]", "reserve", "the deal gives it none"),
        (PLAIN + "[piles.more]\npiles = 1", "piles.more.kind", "needed"),
        # The deal fits the pack.
        (PLAIN + "[[deal]]\ncards = 53", "deal[1].cards", "only 52 of the 52"),
        (KLONDIKE.replace("piles = 7", "piles = 10"), "deal[1].to", "deals 55 cards"),
        (PLAIN + "[[deal]]\ncards = 40", "deal", "nothing brings them into play"),
        (PLAIN + "[[deal]]\ncards = [3, 2]", "deal[1].cards", "a step for each size"),
        (PLAIN + "[[deal]]\nhow = 'take-out'\ntake = 'K'\nto = 't'", "deal[1].take", "pack has 4"),
        (PLAIN + "[stock]\ntop-shows = true", "stock.top-shows", "write deal = []"),
        (top("deal = []"), "deal", "52 cards in the stock"),
        (top("deal = 0"), "deal", "a list of sections, not 0"),
        (top("layout = []"), "layout", "f1 has 0"),
        (PLAIN + "[draw]", "draw", "leaves no card to draw"),
        (PLAIN + "capacity = 6", "tableau.capacity", "7 cards on t1, which holds 6"),
        (PLAIN + "face-down = 7", "tableau.face-down", "the top one lies face up"),
        (PLAIN + "face-down = [1]", "tableau.face-down", "each of the 8 piles"),
        (of("mill", 'take = "A"', 'take = "2"'), "deal[1].to", "may give f1 2♣, and its start"),
        (of("mill", 'take = "A"', 'take = "AC AC AH AS"'), "deal[1].take", "no AC left"),
        (PLAIN + "[foundations]\nstart = 'base'", "foundations.start", "base-card"),
        (PLAIN + "[redeal]", "redeal.how", "a [draw] that goes to the waste"),
        (PLAIN + "[redeal]\nhow = 'rounds'\ncards = 20", "redeal.cards", "no stock for the rest"),
        (of("klondike", "[redeal]", "[redeal]\nhow = 'restock'"), "redeal", "cannot be gathered"),
        # The goal can be met by count.
        (PLAIN + "[foundations]\npiles = 8", "foundations.piles", "104 cards, and only 52"),
        (PLAIN + "[foundations]\nstart = '5'", "foundations.start", "wrap = true"),
        (
            top('suits = "SH"') + "[foundations]\npiles = 4\ncapacity = 5",
            "foundations.piles",
            "too few",
        ),
        (PLAIN + "to = 'tableau'", "foundations", "no move leads to f1"),
        (top('goal = "tableau"') + "[cells]", "goal", "room for 4"),
        (top('goal = "couples"'), "goal", "go together"),
        (top('goal = "tableau"') + "[foundations]\npiles = 1", "goal", "room for 13"),
        (
            top('suits = "CDH"') + "[foundations]\nmatch = 'alternate'",
            "foundations.match",
            "colour",
        ),
        (PLAIN + "[[restrictions]]\nto = 'f'\nnot-ranks = 'К'", "restrictions", "rank K from f1"),
        (STOCKED + "[[restrictions]]\naction = 'draw'\nempty = 's'", "restrictions", "never"),
        (of("first-and-last", 'occupied = "stock"', 'occupied = "t1"'), "moves", "s is occupied"),
        # A move must have one name.
        (top("packs = 2") + "move = 'groups'", "tableau.move", "both twins"),
        (top('suits = "SS"') + "move = 'runs'\nwrap = true", "tableau.move", "both twins"),
        # No key is ignored.
        (PLAIN + "build = 'none'\nwrap = true", "tableau.wrap", "no effect"),
        (top('ranks = "789TJQKA"'), "ranks", 'add ace = "high"'),
        (top('ranks = "A32"'), "ranks", "from ace up to king"),
        (of("eight-off", 'to = "c1..c4"', 'to = "cells"\ncards = 4'), "deal[2].cards", '"c1..c4"'),
        (of("golf", "cards = 35", "cards = 5"), "deal[1].cards", "write cards = 35"),
        (PLAIN + "[[moves]]\nfrom = 't'\nto = 'f t'", "moves[1]", "adds nothing"),
        (PLAIN + "move = 'suit-runs'", "tableau.move", "never of one suit"),
        (PLAIN + "move = 'runs'\nrun-limit = 'cells'", "tableau.run-limit", "no cells"),
        (PLAIN + "to = 'f'\n[cells]", "cells", "no move leads there"),
        (PLAIN + "[[deal]]\nto = 't1 t2 t2'", "deal[1].to", "named twice"),
        (PLAIN + "[[deal]]\ncards = 4\n[draw]", "deal[1].cards", "write cards = 32"),
        (of("freecell", "[0, 8]", "[0, 99]"), "options.cells.range", "0 to 16"),
        (of("forty-thieves", "[redeal]\ntimes = 0", ""), "options.redeals.sets", "no [redeal]"),
        (PLAIN + "# \x9b", "", "U+009B"),
        (PLAIN + "run-limit = 'cells'", "tableau.run-limit", "no effect"),
        (PLAIN + "face-down = 1\nonly-top-shows = true", "tableau.only-top-shows", "no effect"),
        (of("klondike", 'staircase"', 'staircase"\ncards = 28'), "deal[1].cards", "no effect"),
        (STOCKED + "to = 'tableau'\ncards = 3", "draw.cards", "no effect"),
        (of("klondike", "packs = 1", "packs = 2"), "deal-numbers", "one whole pack"),
        (PLAIN + "[[restrictions]]\nfrom = 'f'\nkeep-first = true", "restrictions[1]", "no such"),
        (PLAIN + "[[restrictions]]\nwhy = 'no'", "restrictions[1]", "no condition"),
        (PLAIN + "[[refusals]]\nfrom = 't'\nto = 'f'\nwhy = 'no'", "refusals[1]", "allowed"),
        (PLAIN + "[options.a]\nvalues = ['b', 'c']", "options.a", "changes nothing"),
        # Options and words.
        (
            PLAIN + "".join(f"[options.o{n}]\nvalues = [1, 2]\n" for n in range(51)),
            "options",
            "100",
        ),
        (of("klondike", '"draw.cards"', '"draw.card"'), "options.draw.sets", "draw.cards?"),
        (of("klondike", "range = [1, 13]", "values = [3, 99]"), "draw.cards", "(with draw=99)"),
        (of("mill", '"reach=adjacent"', '"reach=near"'), "restrictions[1].if", "any or adjacent"),
        (of("backbone", "{blocker}", "{blocer}"), "restrictions[1].why", "did you mean blocker?"),
        (of("mill", "piles = 12", "piles = 11"), "layout[4].piles", "tableau t1..t11"),
        (of("mill", "x = 3.25", "x = 11"), "layout[1]", "off the table"),
        (of("mill", "x = 3.25", "y = 1"), "layout[2]", "t1 lies on f1"),
        (of("mill", '"t9..t12"', '"t9..t11"'), "layout", "t12 has 0"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_fault_is_named(text, key, words):
    with pytest.raises(RuleFileError) as refusal:
        game_from_source(text)
    assert (refusal.value.key, words in refusal.value.reason) == (key, True), refusal.value


def test_a_fault_is_placed(here):
    (here / "ours.toml").write_text(STOCKED + "\n[[deal]]\n# next\nhwo = 1\n")
    with pytest.raises(RuleFileError) as refusal:
        game_from_path("ours.toml")
    assert (
        str(refusal.value) == "ours.toml:10: deal[2].hwo: there is no such key; did you mean how?"
    )


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_texts_and_comments_are_no_nesting(quotes):
    words = "a.[{" * 20 + "a." * 20
    assert game_from_source(top(f"summary = {quotes}{words}{quotes} # {words}")).summary.en == words


def test_an_accent_stored_apart_reads_as_the_one_letter(cli, here):
    text = 'name = "Мой café"\ntitle = "Ёлка"\ntext = "Играй"\ntableau.piles = 8\n'
    (here / "one.toml").write_text(text, "utf-8")
    (here / "two.toml").write_text(normalize("NFD", text), "utf-8")
    assert game_from_path("two.toml") == game_from_path("one.toml")
    record = cli("deal one.toml --seed 1 --format record").out
    assert cli("fmt", stdin=normalize("NFD", record)).out.startswith("game: Мой café\n")
    assert find_game(normalize("NFD", "Сорок разбойников")).name == "forty-thieves"


def test_a_fault_names_the_code_page_that_was_guessed(here):
    (here / "ours.toml").write_bytes(top('title = "Наш пасьянс"\npack = 2').encode("cp1251"))
    with pytest.raises(RuleFileError, match="read as windows-1251"):
        game_from_path("ours.toml")


@pytest.mark.parametrize(
    "record",
    [
        lambda key: f'game: x\n| name = "x"\n| {key}\nseed: 1\n',
        lambda key: f'{{"seed": 1, "rule_file": "{key}"}}',
    ],
    ids=["carried", "json"],
)
def test_a_record_brings_no_rules_past_the_limits(cli, record):
    ran = cli("verify", stdin=record("a." * 30_000 + "a = 1"))
    assert (ran.status, "at most 16 parts" in ran.err) == (2, True)


def test_too_few_cards_are_not_asked_to_fill_the_piles(cli):
    record = (FIXTURES / "misread/spider-too-few.txt").read_text()
    ran = cli("verify", stdin=record)
    assert ran.status == 1
    assert ran.err.endswith("too few cards are in play to fill them: 3 of 10\n")
    more = "t9: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S AS 2S"
    assert "put a card there first" in cli("verify", stdin=record.replace("f7: KS", more)).err


def test_what_is_no_file(here):
    (here / "folder.toml").mkdir()
    (here / "saved.toml.txt").write_text(PLAIN)
    (here / "binary.toml").write_bytes(b"\x89PNG\0")
    for name, words in [("folder", "plain file"), ("saved", "Notepad"), ("binary", "not text")]:
        with pytest.raises(RuleFileError, match=words):
            game_from_path(f"{name}.toml")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.rstrip().replace("\n", "\r\n").encode("cp1251"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.replace(" = ", "\xa0=\t").encode(),
    ],
)
def test_as_notepad_saves_it(save, here):
    (here / "ours.toml").write_bytes(save(find_game("mill").source))
    assert game_from_path("ours.toml").data == find_game("mill").data


@pytest.mark.parametrize("variant", every_variant(), ids=variant_id)
def test_a_shipped_file_passes_every_check_of_a_users(variant):
    copy = variant_of(game_from_source(variant.game.source), variant.options)
    rules = copy.rules._replace(deal_numbers=variant.rules.deal_numbers)
    assert (copy.game.is_shipped, rules) == (False, variant.rules)


def test_changing_a_key_changes_its_options_default():
    game = game_from_source(
        KLONDIKE.replace("cards = 3", "cards = 2").replace("range = [1, 13]", "values = [3, 1]")
    )
    assert (game.options[0].default, game.options[0].words) == (2, (2, 3, 1))
    assert [variant_of(game, o).actions["draw"].cards for o in ({}, {"draw": 3})] == [2, 3]


def test_an_option_sets_a_key_of_foundations_that_have_no_section():
    option = "[options.back]\nsets = 'foundations.take-back'"
    game = game_from_source(PLAIN + option)
    assert ["t1" in variant_of(game, o).ways["f1"] for o in ({}, {"back": "yes"})] == [False, True]
    with pytest.raises(RuleFileError, match="changes nothing"):
        game_from_source(PLAIN + "[piles.homes]\nkind = 'foundations'\n" + option)


SOURCES = [find_game(name).source.partition("[[text]]")[0] for name in GAMES]
SOURCES += [path.read_text("utf-8") for path in sorted(FIXTURES.glob("rules/*.toml"))]
KEYS = [(name, key) for keys in (TOP, *SECTIONS.values()) for name, key in keys.items()]
VALUES = ["0", "1", "2", "13", "-1", "1.5", "true", "[]", "{}", "[1]", '""', '"K"', '"t1"', '"f t"']
VALUES += [f'"{word}"' for word in ("w", "s", "reserve", "cells")]
LINES = st.sampled_from(KEYS).flatmap(
    lambda key: st.sampled_from([*(f'"{word}"' for word in key[1].words), *VALUES]).map(
        lambda value: f"{key[0]} = {value}"
    )
)


@settings(max_examples=400)
@given(st.sampled_from(SOURCES), st.data())
def test_any_edit_is_refused_or_makes_a_game(source, data):
    lines = source.split("\n")
    for _edit in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(lines) - 1))
        key = re.match(r"[\w-]+ = ", lines[at])
        new = key[0] + data.draw(st.sampled_from(VALUES)) if key else data.draw(LINES)
        lines[at : at + 1] = data.draw(st.sampled_from([[], [new], [lines[at], data.draw(LINES)]]))
    rule_file_laws.check("\n".join(lines))
