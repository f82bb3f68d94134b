"""Deals and solutions as other solvers hold them."""

import json
import re

import pytest

from patience.engine.cards import RANKS, SUITS
from patience.engine.dealing.start import from_seed, pack_of_seed
from patience.engine.games.register import all_games
from patience.engine.referee import legal_moves
from patience.engine.referee.variant import variant_of
from support import FIXTURES, sheet_of, sheets_of

ELSEWHERE = FIXTURES / "elsewhere"


def refusal(ran, status=2):
    assert (ran.status, ran.out) == (status, ""), ran.err
    return ran.err


def record(ran):
    assert ran.status == 0, ran.err
    played = sheet_of(ran.out)
    assert played.fault is None
    return played


def pack_of(game):
    return pack_of_seed(variant_of(game), "1")


def dealt(game):
    return from_seed(variant_of(game), "1")


def cut(cards, lengths, indent=0):
    """These cards in lines of these lengths, and the rest in a last one."""
    cards, lines = list(cards), []
    for row, length in enumerate([*lengths, len(cards)]):
        lines.append(" " * indent * row + " ".join(cards[:length]))
        del cards[:length]
    return "\n".join(lines)


@pytest.mark.parametrize("game", [game.name for game in all_games()])
def test_a_line_of_cards_is_the_pack(game, cli):
    ran = cli(f"convert --game {game}", stdin=" ".join(pack_of(game)))
    assert record(ran).position.is_same(dealt(game))


@pytest.mark.parametrize(
    ("game", "lengths", "indent"),
    [
        ("pyramid", range(1, 8), 0),
        ("pyramid", [28], 0),
        ("pyramid", [1] * 51, 0),
        ("tripeaks", [3, 6, 9, 10, 1, 12], 0),
        ("tripeaks", [13] * 3, 0),
        ("golf", [7] * 5, 0),
        ("klondike", range(7, 0, -1), 3),
        ("spider", [10] * 5 + [4], 0),
        ("canfield", [13, 1, 4], 0),
        ("freecell", [8] * 6, 0),
        ("eight-off", [8] * 6, 0),
        ("seahaven-towers", [10] * 5, 0),
    ],
)
def test_so_is_a_picture_or_a_wrapped_line(game, lengths, indent, cli):
    ran = cli(f"convert --game {game}", stdin=cut(pack_of(game), lengths, indent))
    assert record(ran).position.is_same(dealt(game))


@pytest.mark.parametrize(
    ("game", "lengths"), [("black-hole", [17] * 2), ("beleaguered-castle", [8] * 5)]
)
def test_the_cards_that_are_taken_out_may_be_left_out(game, lengths, cli):
    start = dealt(game)
    cards = [card for card in pack_of(game) if [card] not in start.piles.values()]
    assert record(cli(f"convert --game {game}", stdin=cut(cards, lengths))).position.is_same(start)


@pytest.mark.parametrize(
    ("game", "lengths"),
    [
        ("pyramid", [3, 6, 9, 10, 1]),  # the peaks
        ("pyramid", range(7, 0, -1)),  # upside down
        ("pyramid", [24]),  # the stock first
        ("tripeaks", [3, 6, 9, 10, 23]),  # the foundation last
        ("tripeaks", range(1, 8)),
        ("golf", [5] * 7),
        ("scorpion", [7] * 7),
        ("klondike", range(1, 8)),
        ("klondike", range(7, 0, -1)),
        ("black-hole", [3] * 17),
        ("canfield", [1, 13, 4]),
        ("forty-thieves", [64, *[4] * 9]),  # the stock, and then the piles
        ("forty-thieves", [64]),
        ("easthaven", [31, 7, 7]),
        ("backbone", [75, 21]),
        ("first-and-last", [88, 8]),
        ("mill", [4, 12, 12, 12]),  # rows, where the deal fills one pile at a time
        ("mill", [12] * 4),
    ],
)
def test_lines_that_could_mean_another_deal(game, lengths, cli):
    ran = cli(f"convert --game {game}", stdin=cut(pack_of(game), lengths))
    assert "may not be in the dealing order" in refusal(ran)


@pytest.mark.parametrize("name", ["pyramid", "tripeaks"])
def test_a_picture_is_never_freecell(name, cli):
    assert refusal(cli("convert --game freecell", ELSEWHERE / f"{name}-picture.deal"))


def test_four_runs_in_freecell_are_still_its_columns(cli):
    text = "".join(" ".join(rank + suit for rank in RANKS[::-1]) + "\n" for suit in SUITS)
    ran = cli("convert --game freecell --rule build=suit", stdin=text)
    assert len(record(ran).position.piles["t4"]) == len(RANKS)


def test_the_stock_may_be_labelled_where_it_begins(cli):
    *picture, stock = cut(pack_of("pyramid"), range(1, 8)).split("\n")
    ran = cli("convert --game pyramid", stdin="\n".join([*picture, "Stock: " + stock]))
    assert record(ran).position.is_same(dealt("pyramid"))
    assert refusal(cli("convert --game pyramid", stdin="Stock: " + " ".join(pack_of("pyramid"))))


@pytest.mark.parametrize("form", ["{}\nDeck: {}", "Deck: {} {}", "Колода: {} {}"])
def test_a_deck_is_the_stock_or_the_whole_pack(form, cli):
    parts = cut(pack_of("pyramid"), [28]).split("\n")
    ran = cli("convert --game pyramid", stdin=form.format(*parts))
    assert record(ran).position.is_same(dealt("pyramid"))
    assert refusal(cli("convert --game pyramid", stdin="Deck: {1}\n{0}".format(*parts)))


def test_the_foundations_may_be_drawn_below_the_picture(cli):
    start = dealt("crescent")
    rows = [*zip(*start.row(start.variant.tableau), strict=True)]
    rows.append([pile[0] for pile in start.row(start.variant.foundations)])
    ran = cli("convert --game crescent", stdin="\n".join(map(" ".join, rows)))
    assert record(ran).position.is_same(start)


@pytest.mark.parametrize(("game", "lengths"), [("canfield", []), ("first-and-last", [8, 8])])
def test_the_order_of_the_groups_of_piles_is_said_to_be_assumed(game, lengths, cli):
    ran = cli(f"convert --game {game}", stdin=cut(pack_of(game), lengths))
    assert "compare the board with yours" in ran.err


@pytest.mark.parametrize("between", [" ", ""])
def test_a_note_on_many_deals_is_said_once_and_kept_in_each(between, cli):
    ran = cli("convert --game pyramid", stdin=(between.join(pack_of("pyramid")) + "\n") * 3)
    assert (ran.err.count("--rule decides"), ran.out.count("--rule decides")) == (1, 3)


def test_a_short_row_that_is_spread_over_other_piles(cli):
    lines = cut(pack_of("spider"), [10] * 5 + [4]).split("\n")
    lines[5] = lines[5].replace(" ", " " * 7)
    assert "dealing order" in refusal(cli("convert --game spider", stdin="\n".join(lines)))


@pytest.mark.parametrize("spelling", [json.dumps, str, "".join, ",".join, " ".join])
def test_a_line_as_programs_print_it(spelling, cli):
    text = spelling([card.replace("T", "10").capitalize() for card in pack_of("golf")])
    ran = cli("convert --game golf", stdin=f"# a deal\r\n{text}\r\n")
    assert record(ran).position.is_same(dealt("golf"))


def test_a_deal_on_each_line_and_one_spoilt(cli):
    line = " ".join(pack_of("pyramid"))
    ran = cli("convert --game pyramid", stdin=f"{line}\n{line.replace('AS', 'AX')}\n{line}\n")
    assert (ran.status, len(sheets_of(ran.out))) == (2, 2)
    assert f"2:{line.index('AS') + 1}: 'AX' is not a card" in ran.err


def test_a_pack_with_the_peaks_unknown(cli):
    text = (ELSEWHERE / "tripeaks-unknown.pack").read_text()
    assert cli("hint --json", stdin=text).json["move"] in map(
        str, legal_moves(sheet_of(text).position)
    )
    formatted = cli("fmt", stdin=text).out
    assert ("pack: ??" in formatted, cli("fmt", stdin=formatted).out) == (True, formatted)
    assert record(cli("convert --game tripeaks", stdin=text.partition("pack:")[2])).sheet.pack
    assert cli("solve", stdin=text).status == 2


@pytest.mark.parametrize("game", [game.name for game in all_games()])
def test_a_card_of_a_pack_may_be_unknown_just_where_it_is_dealt_face_down(game):
    start, pack = dealt(game), pack_of(game)
    showing = [card for name in start.piles for card in start.showing(name)]
    for rank in "".join(step.ranks for step in start.variant.rules.deal):  # The dealer sees these.
        showing += pack[: [card[0] for card in pack].index(rank)]
    showing += [card for card in pack if card[0] in start.variant.rules.discards]
    for card in dict.fromkeys(pack[::5]):
        played = sheet_of(f"game: {game}\npack: " + " ".join(pack).replace(card, "??"))
        if card in showing:
            assert "cannot be written ??" in played.fault.reason
        else:
            assert (played.fault, played.position.has_unknown()) == (None, True)


def test_an_unknown_base_card():
    pack = pack_of("canfield")
    pack[13] = "??"
    assert "card 14 of the pack" in sheet_of("game: canfield\npack: " + " ".join(pack)).fault.reason


def as_solvitaire(position):
    def words(name):
        return [
            card.replace("T", "10")[:-1]
            + (card[1].lower() if position.is_hidden(name, at) else card[1])
            for at, card in enumerate(position.piles[name])
        ]

    variant = position.variant
    homes = [word for name in variant.foundations for word in words(name)]
    deal = {
        "tableau piles": list(map(words, variant.tableau)),
        "cells": ["".join(words(name)) for name in variant.cells],
        **{key: words(key[0]) for key in ("stock", "waste", "reserve") if key[0] in position.piles},
    }
    return deal | ({"hole": homes[0]} if len(variant.foundations) == 1 else {"foundations": homes})


@pytest.mark.parametrize(
    "game",
    [
        *("klondike", "freecell", "spider", "golf", "black-hole", "canfield", "yukon"),
        *("eight-off", "beleaguered-castle", "forty-thieves", "alternation"),
    ],
)
def test_solvitaires_deal(game, cli):
    text = json.dumps(as_solvitaire(dealt(game)), indent=1)
    assert record(cli(f"convert --game {game}", stdin=text)).position.is_same(dealt(game))


@pytest.mark.parametrize(
    ("game", "key"), [("black-hole", "hole"), ("beleaguered-castle", "foundations")]
)
def test_it_may_leave_out_the_foundations_first_cards(game, key, cli):
    deal = as_solvitaire(dealt(game))
    del deal[key]
    ran = cli(f"convert --from solvitaire --game {game}", stdin=json.dumps(deal))
    assert record(ran).position.is_same(dealt(game))


def test_it_may_be_a_game_in_progress(cli):
    text = (FIXTURES / "won" / "klondike.txt").read_text()
    position = sheet_of(cli("show --at 60 --format record", stdin=text).out).position
    ran = cli("convert --game klondike", stdin=json.dumps(as_solvitaire(position)))
    assert (position.cards_home() > 1, record(ran).position.is_same(position)) == (True, True)


def test_it_may_list_klondikes_piles_from_the_deepest(cli):
    deal = as_solvitaire(dealt("klondike"))
    deal["tableau piles"].reverse()
    ran = cli("convert --game klondike", stdin=json.dumps(deal))
    assert (record(ran).position.is_same(dealt("klondike")), "deepest" in ran.err) == (True, True)


@pytest.mark.parametrize("gap", ["", "AS"])
def test_its_sequences_are_the_rows_of_gaps(gap, cli):
    start = dealt("gaps")
    places = ["".join(pile).replace("T", "10") or gap for pile in start.piles.values()]
    text = json.dumps({"sequences": [places[at : at + 13] for at in range(0, 52, 13)]})
    assert record(cli("convert --game gaps", stdin=text)).position.is_same(start)


@pytest.mark.parametrize(
    ("text", "flags"), [('{"accordion": ["5H", "10S", "1S"]}', ""), ("5H TS AS", "--rule cards=3")]
)
def test_a_short_accordion_needs_only_the_cards_of_its_line(text, flags, cli):
    position = record(cli(f"convert --game accordion {flags}", stdin=text)).position
    assert position.piles == {"t1": ["5H"], "t2": ["TS"], "t3": ["AS"]}


def test_its_cells_are_counted(cli):
    deal = as_solvitaire(dealt("freecell")) | {"cells": ["", ""]}
    assert "rules: cells=2" in cli("convert --game freecell", stdin=json.dumps(deal)).out


KLONDIKE = json.dumps(as_solvitaire(dealt("klondike")))


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (KLONDIKE, "", "add --game klondike"),
        (KLONDIKE, "--game freecell", "piles number 7, and the game's 8"),
        (KLONDIKE, "--game yukon", "does not fit yukon"),
        (
            re.sub(r'"\w\w\w?"', lambda card: card[0].upper(), KLONDIKE),
            "--game klondike",
            "no card is face down",
        ),
        (KLONDIKE[:-9], "--game klondike", "not a deal in Solvitaire's JSON"),
        ('{"tableau piles": [1]}', "--game klondike", "does not hold cards"),
        ('{"freecells": []}', "--game klondike", "no game of ours"),
        ('{"accordion": ["5H"]}', "--game klondike", "has no place for 'accordion'"),
        ('{"sequences": [["5H"], []]}', "--game gaps", "must list every place"),
        ("[" * 5000, "--game klondike", "not a deal in Solvitaire's JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_with_it_is_named(text, flags, words, cli):
    assert words in refusal(cli(f"convert --from solvitaire {flags}", stdin=text))


def digits(pack):
    return "".join(f"{RANKS.index(rank) + 1:02}{SUITS.index(suit) + 1}" for rank, suit in pack)


def lettered(moves):
    letters = {"w": "A", "f1": "B", "f2": "C", "f4": "D", "f3": "E"}
    letters |= {f"t{number}": letter for number, letter in enumerate("FGHIJKL", 1)}
    words = {"draw": "@", "redeal": ""}
    return "".join(
        words[m.action] if m.action else f"{letters[m.source]}{letters[m.target]} " for m in moves
    )


DECK = digits(pack_of("klondike"))


@pytest.mark.parametrize("name", ["won/klondike.txt", "saves/klondike1-a-3.2.0.pso"])
@pytest.mark.parametrize(
    "form",
    [
        "{deck}\n{moves}\n",
        "{moves}\n{deck}",
        'Klondike.exe -D {draw} -M "{moves}" {deck}',
        "Deal: {deck}\n\n  A        B  C  D  E\n\n  F  G\n+7D TH\n JD KC\n\nMoves: {moves}\n\n"
        "(Deal State: Solved Foundation: 52 Moves: 99 Rounds: 3 Took: 00:00:01)\nDone 00:00:01\n",
    ],
    ids=["plain", "deck last", "command", "output"],
)
def test_minimal_klondikes_moves_tell_the_draw(name, form, cli):
    path = FIXTURES / name
    game = sheet_of(path.read_text() if path.suffix == ".txt" else cli("convert", path).out)
    variant = game.sheet.variant
    deck = digits(pack_of_seed(variant, game.sheet.seed))
    text = form.format(deck=deck, moves=lettered(game.moves), draw=variant.options["draw"])
    found = record(cli("convert", stdin=text))
    assert (found.moves, found.sheet.variant) == (game.moves, variant)


def test_its_moves_below_a_records_tags(cli):
    game = sheet_of((FIXTURES / "won" / "klondike.txt").read_text())
    text = f"game: klondike\nseed: {game.sheet.seed}\nMoves: {lettered(game.moves)}"
    assert record(cli("convert", stdin=text)).moves == game.moves
    assert "not golf" in refusal(cli("convert", stdin=text.replace("klondike", "golf")))


@pytest.mark.parametrize(
    "text",
    [
        f"{DECK[:80]}\r\n{DECK[80:]}\r\n",
        f"{DECK[:72]}\n{DECK[72:144]}\n{DECK[144:]}\n",
        f"Klondike.exe -D 3 -S 1000000 {DECK}",
        f"game: klondike\r\n{DECK}\r\n",
        f"game: klondike\npack: {DECK}\n",
    ],
    ids=["wrapped", "wrapped twice", "command", "below a tag", "as a pack"],
)
def test_its_deck_as_people_paste_it(text, cli):
    assert record(cli("convert", stdin=text)).position.is_same(dealt("klondike"))


def test_its_deck_is_no_seed(cli):
    assert "give the deck to patience convert" in refusal(cli("solve klondike --seed", DECK))


def test_microsofts_deal_is_offered_for_freecells_moves_alone(cli):
    assert "ms:101" in cli("convert --seed 101", stdin="3a 32 7b").err
    assert "ms:101" not in cli("convert --seed 101", stdin="move 3 6 1").err


def test_its_moves_with_the_deal_apart(cli, tmp_path):
    (tmp_path / "deck").write_text(DECK)
    for flag in (["--board", tmp_path / "deck"], ["--seed", "1"]):
        ran = cli("convert --from minimal-klondike --rule draw=3", *flag, stdin="@" * 9)
        assert record(ran).position.is_same(
            sheet_of("game: klondike\nseed: 1\ndraw*8 redeal draw").position
        )


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (f"{DECK}\n@@", 2, "legal by ones and by threes"),
        (f"{DECK}\n@ @FF", 1, "2:4: move 3 (FF) is illegal"),
        (f"{DECK}\n@AZ", 2, "2:1: '@AZ' is not a move"),
        (DECK[:-3], 2, "51 given"),
        (DECK[:-3] + "145", 2, "1:154: '145' is not a card"),
        ("HG @AD", 2, "give --seed or --board"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_is_wrong_with_them_is_named(text, status, words, cli):
    assert words in refusal(cli("convert", stdin=text), status)


SPIDER = (ELSEWHERE / "spider-counts.moves").read_text()
COUNTED = SPIDER.partition("seed: 101\n")[2]
FLAGS = "--seed 101 --rule suits=1"


def from_zero(line):
    name, *numbers = line.split()
    return f"move {int(numbers[0]) - 1} {int(numbers[1]) - 1} {numbers[2]}" if numbers else name


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (SPIDER, ""),
        (COUNTED, FLAGS),
        (COUNTED.upper().replace("\n", "; "), FLAGS + " --game spider"),
        ("".join(f"{n}. {line}\r\n" for n, line in enumerate(COUNTED.splitlines(), 1)), FLAGS),
        ("\n".join(map(from_zero, COUNTED.splitlines())), FLAGS),
    ],
    ids=["record", "bare", "one line", "numbered", "from zero"],
)
def test_a_spider_solvers_moves(text, flags, cli):
    found = record(cli(f"convert {flags}", stdin=text))
    assert (found.sheet.result, len(found.moves), found.sheet.seed) == ("won", 112, "101")


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("move 1 2 2", 1, "t1 has no run of that length"),
        (
            "deal\nmove 1 11 1",
            2,
            "2:1: move 2 (move 1 11 1) cannot be read: the piles are numbered",
        ),
        ("draw\nt1-t2\nmove 1 2 1", 2, "no other moves"),
        (COUNTED[:200].rpartition("\n")[0] + "\nresult: won", 1, "do not end as result"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_what_is_wrong_with_those_is_named(text, status, words, cli):
    assert words in refusal(cli(f"convert {FLAGS}", stdin=text), status)
