"""No file is read as a game that it does not fit, and whatever was assumed is said."""

import json
import re

import pytest

from patience.engine import Board
from patience.formats.foreign.pysolfc.save import _seeds
from support import FIXTURES, sheet_of, sheets_of

ELSEWHERE, SAVES = FIXTURES / "elsewhere", FIXTURES / "saves"
PICTURES = ["pyramid-picture.deal", "tripeaks-picture.deal", "tripeaks-line.deal"]
FLAGS = ["", "--from fc-solve", "--from pysolfc", "--from standard", "--game freecell"]


def text_of(name):
    return (ELSEWHERE / name).read_text()


def refusal(ran):
    assert (ran.status, ran.out) == (2, ""), ran.err
    return ran.err


def solvers_board(cli, game, more=""):
    return cli(f"convert {game} --seed 1 --to fc-solve {more}").out


@pytest.mark.parametrize("name", PICTURES)
def test_a_deal_in_dealing_order_is_refused_with_advice_that_works(name, cli):
    game, text = name.partition("-")[0], text_of(name)
    for words in ("verify", "solve", *(f"convert {flags}" for flags in FLAGS[:4])):
        ran = cli(words, stdin=text)
        assert (ran.status, "convert --game GAME reads" in ran.out + ran.err) == (2, True), words
    record = cli(f"convert --game {game}", stdin=text).out
    assert cli("solve --json", stdin=record).json["verdict"] == "unwinnable"


@pytest.mark.parametrize("width", [1, 2, 4, 5, 6, 7, 9, 10, 13, 17, 26, 52])
@pytest.mark.parametrize("flags", FLAGS[:3])
def test_a_pack_cut_into_lines_is_no_board(width, flags, cli):
    cards = text_of("tripeaks-line.deal").split()
    lines = (" ".join(cards[at : at + width]) for at in range(0, len(cards), width))
    assert refusal(cli(f"convert {flags}", stdin="\n".join(lines)))


@pytest.mark.parametrize("game", ["klondike", "yukon", "golf", "scorpion", "spider", "easthaven"])
@pytest.mark.parametrize("flags", [*FLAGS[:3], "--from pysolfc --game {game}"])
def test_nor_are_another_games_bare_piles(game, flags, cli):
    piles = Board(game, 1).piles
    text = "".join(" ".join(cards) + "\n" for cards in piles.values() if cards)
    assert refusal(cli(f"convert {flags.format(game=game)}", stdin=text))


@pytest.mark.parametrize("game", ["scorpion", "easthaven"])
def test_a_board_with_a_talon_is_not_taken_for_klondike(game, cli):
    record = cli(f"show {game} --seed 1 --format record").out
    text = "Talon: " + re.search("(?m)^stock: (.*)", record)[1] + "\n"
    text += "\n".join(re.findall(r"(?m)^t\d+: (.*)", record))
    assert "does not fit klondike" in refusal(cli("convert", stdin=text))
    position = sheet_of(cli(f"convert --game {game}", stdin=text).out).position
    assert position.piles == Board(game, 1).piles


@pytest.mark.parametrize("name", ["golf.board", "black-hole.board", "seahaven-towers.board"])
def test_nor_any_other_games_board_for_freecell(name, cli):
    assert refusal(cli("convert --from fc-solve", SAVES / name))
    assert refusal(cli("convert --game freecell", SAVES / name))


@pytest.mark.parametrize("game", ["eight-off", "beleaguered-castle"])
def test_a_solvers_board_with_the_shape_of_another_deal(game, cli):
    board = solvers_board(cli, game)
    assert f"add --game {game}" in refusal(cli("convert", stdin=board))
    position = sheet_of(cli(f"convert --game {game}", stdin=board).out).position
    assert position.piles == Board(game, 1).piles


def test_columns_that_are_built_as_in_another_game(cli):
    bakers = "game: freecell\nseed: ms:1\nrules: build=suit\n8C@t7-t2\n"
    board = cli("convert --to fc-solve", stdin=bakers).out
    assert "no deal or play of freecell" in refusal(cli("convert", stdin=board))
    read = sheet_of(cli("convert --rule build=suit", stdin=board).out)
    assert read.position.piles == sheet_of(bakers).position.piles


def test_a_composed_position_needs_colons(cli):
    lines = text_of("tripeaks-picture.deal")
    ran = cli("convert", stdin=re.sub("(?m)^(?=.)", ": ", lines))
    assert ("composed: yes" in ran.out, sheet_of(ran.out).position.piles["t5"]) == (True, ["6C"])


@pytest.mark.parametrize(
    "text",
    [
        "Foundations: 9C\n5D KC 6S 8S 3D TH 9D KH\nAD\n",
        text_of("black-hole.board").rpartition("JD")[0],
        text_of("black-hole.board").replace("QC\n", "QC "),
    ],
    ids=["too deep", "cut short", "two lines as one"],
)
def test_a_board_of_one_foundation_that_no_play_gives(text, cli):
    assert "does not fit" in refusal(cli("convert", stdin=text))


@pytest.mark.parametrize("name", ["golf.board", "klondike.board", "eight-off.board"])
def test_blank_lines_round_a_board_change_nothing(name, cli):
    text = (SAVES / name).read_text()
    pasted = f"\n{text}\n\n".replace("\n", "\r\n")
    assert cli("convert", stdin=pasted) == cli("convert", stdin=text)


def test_a_blank_line_that_may_only_set_the_labels_apart(cli):
    text = (SAVES / "golf.board").read_text().replace("9C\n", "9C\n\n").replace("QH QS", "")
    assert "may or may not be an empty column" in refusal(cli("convert", stdin=text))


def test_rows_of_a_game_in_progress_never_become_columns(cli):
    assert "could be rows" in refusal(cli("convert", ELSEWHERE / "mid-game-rows.board"))


def test_minimal_klondikes_deck_is_refused_with_advice_that_works(cli):
    digits = text_of("klondike-digits.deal")
    for words in ("convert --from standard", "verify"):
        ran = cli(words, stdin=digits)
        assert (ran.status, "--from minimal-klondike" in ran.out + ran.err) == (2, True), words
    record = cli("convert --from minimal-klondike", stdin=digits).out
    assert cli("solve --json", stdin=record).json["verdict"] == "unwinnable"


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("words", ["verify", *(f"convert {flags}" for flags in FLAGS[1:4])])
def test_solvitaires_deal_is_nothing_else(indent, words, cli):
    piles = [Board("freecell", 1).piles[f"t{number}"] for number in range(1, 9)]
    ran = cli(words, stdin=json.dumps({"tableau piles": piles}, indent=indent))
    assert (ran.status, "--from solvitaire" in ran.out + ran.err) == (2, True)


@pytest.mark.parametrize(
    "text",
    [text_of("spider-counts.moves"), "move 3 2 1\nmove 6 2 1\ndeal\n", "Moves: HG @AD\n"],
    ids=["record", "counts", "letters"],
)
def test_other_solvers_moves_are_never_freecells(text, cli):
    for flags in ("--seed ms:1", "--from standard --seed ms:1", "--from fc-solve --seed ms:1"):
        assert refusal(cli(f"convert {flags}", stdin=text))


@pytest.mark.parametrize(
    "path", [*sorted(SAVES.glob("*.board")), ELSEWHERE / "black-hole.board"], ids=lambda p: p.name
)
def test_the_command_that_is_advised_for_a_board_reads_it(path, cli):
    ran = cli("solve", path)
    advised = re.search("patience (convert.*) makes one of it", ran.out + ran.err)[1]
    if path.stem == "beleaguered-castle":
        advised += re.search(r"add( --game \S+) or", refusal(cli(advised, path)))[1]
    assert sheet_of(cli(advised, path).out).position.variant.game.name == path.stem


@pytest.mark.parametrize(
    ("path", "flags", "words"),
    [
        (ELSEWHERE / "kpat-2cells.kpat", "", "read as freecell (cells=4, build=alternate,"),
        (ELSEWHERE / "kpat-2cells.kpat", "--rule cells=2", "read as freecell (cells=2,"),
        (ELSEWHERE / "kpat-forecell.kpat", "--game eight-off", "read as eight-off"),
        (SAVES / "streets-and-alleys.kpat.xz", "", "read as beleaguered-castle (aces=in,"),
        (ELSEWHERE / "pysol-2cells.board", "", "read as freecell (cells=2,"),
        (ELSEWHERE / "pysol-2cells.board", "--from pysolfc", "read as freecell (cells=2,"),
        (SAVES / "klondike.board", "", "read as klondike (draw=1,"),
        (SAVES / "klondike.board", "--game klondike", "read with draw=1,"),
        (SAVES / "golf.board", "--game golf --rule wrap=no", "leaves out 25 cards"),
        (SAVES / "crescent-a-3.2.0.pso", "", "has no holding places"),
        (SAVES / "spider-b-3.2.0.pso", "", "a full suit stays until it is moved"),
        (SAVES / "yukon.kpat.xz", "", "an ascending group"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_what_is_assumed_or_differs_is_said_in_the_record_too(path, flags, words, cli):
    ran = cli(f"convert {flags}", path)
    (note,) = ran.err.splitlines()
    assert words in note
    assert f"\n# {note.removeprefix(f'{path}: ')}\n" in ran.out
    assert sheet_of(ran.out).fault is None


@pytest.mark.parametrize("text", [text_of("kpat-2cells.kpat"), "#1\n6a 6b"], ids=["save", "moves"])
def test_the_records_notes_are_in_english_in_any_language(text, cli):
    english, russian = (cli(f"convert --lang {lang}", stdin=text) for lang in ("en", "ru"))
    assert russian.out == english.out
    assert re.search("[а-я]", russian.err)


def test_nothing_is_said_of_what_the_flags_decide(cli):
    ran = cli(
        "convert --game klondike --rule draw=3,redeals=2,take-back=no", SAVES / "klondike.board"
    )
    assert (ran.status, ran.err, "#" in ran.out) == (0, "", False)


def test_a_boards_cells_count_for_moves_in_another_file(cli):
    board = ELSEWHERE / "pysol-2cells.board"
    ran = cli("convert --from fc-solve --board", board, stdin="1a")
    assert ("rules: cells=2" in ran.out, ran.err.count("cells=2")) == (True, 1)


def test_two_full_cells_may_be_all_or_some(cli):
    text = text_of("pysol-2cells.board").replace(" 4D", "").replace(" 5C", "")
    text = text.replace("- -", "4D 5C")
    assert "add --rule cells=2 or --rule cells=4" in refusal(cli("convert", stdin=text))
    assert "rules: cells=2" in cli("convert --rule cells=2", stdin=text).out


def test_klondike_with_winnable_deals_is_by_ones(cli):
    sheet = sheet_of(cli("convert", ELSEWHERE / "pysol-991.pso").out).sheet
    assert (sheet.variant.game.name, sheet.variant.changed_options) == ("klondike", {"draw": 1})


def test_pysol_32000_is_never_written():

    assert (_seeds(32000), _seeds(32001)) == (["ms:32000"], ["ms:32001", "pysol:32001"])


@pytest.mark.parametrize(
    ("name", "words"),
    [("kpat-forecell.kpat", "KPat's Forecell"), ("kpat-castle-facedown.kpat", "cards face down")],
)
def test_kpats_variants_that_we_lack(name, words, cli):
    assert words in refusal(cli("convert", ELSEWHERE / name))


def test_a_move_that_the_assumed_rules_forbid_is_not_called_the_players_fault(cli):
    by_rank = text_of("kpat-2cells.kpat").replace('suit="diamonds" rank="seven"', "@")
    by_rank = by_rank.replace('suit="spades" rank="seven"', 'suit="diamonds" rank="seven"')
    ran = cli("convert", stdin=by_rank.replace("@", 'suit="spades" rank="seven"'))
    assert "a variant that we do not have" in refusal(ran)


def test_kpats_spider_with_every_card_face_up_stays_so(cli):
    played = sheet_of(cli("convert", ELSEWHERE / "kpat-spider-faceup.kpat").out)
    assert (played.fault, any(played.position.unturned.values())) == (None, False)


def test_a_group_sent_home_in_kpats_yukon_begins_a_new_record(cli):
    ran = cli("convert", ELSEWHERE / "kpat-yukon-group-home.kpat")
    before, after = sheets_of(ran.out)
    assert (ran.status, before.fault, after.fault) == (0, None, None)
    assert before.position.piles["t3"] == [*after.position.piles["t3"], "AC", "2C"]
    assert after.position.piles["f1"] == ["AC", "2C"]
    assert "goes on in a new record" in ran.err
