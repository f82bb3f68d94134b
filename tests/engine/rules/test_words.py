"""The words of a rule file that no shipped game uses, each on a game that needs it."""

import pytest

from patience.cli.output.catalogues import catalogue
from patience.engine import DealError, IllegalMoveError, Move, referee
from patience.engine.dealing.start import from_seed
from patience.engine.dealing.validate import check_position
from patience.engine.games.register import find_game, game_from_source
from patience.engine.referee.position import Position
from patience.engine.referee.short_forms import resolve
from patience.engine.referee.variant import variant_of
from patience.engine.rules.wording import rules_text
from patience.engine.translation import speaking
from support import FIXTURES

WITH_MORE_WORDS = ("pyramid", "tripeaks", "spider", "canfield", "alternation")
USERS = sorted(FIXTURES.glob("rules/*.toml"))


def table(game, **piles):
    """Only these cards. `game` is a fixture's name, or a file's text after its name."""
    path = FIXTURES / f"rules/{game}.toml"
    source = f'name = "x"\n{game}' if "=" in game else path.read_text("utf-8")
    position = Position(variant_of(game_from_source(source)))
    position.piles.update({name: cards.split() for name, cards in piles.items()})
    return position


def play(position, card, source, target):
    referee.make(position, resolve(position, Move(card, source, target)))
    return {name: " ".join(pile) for name, pile in position.piles.items() if pile}


def refusal(position, *move, **action):
    with pytest.raises(IllegalMoveError) as error:
        resolve(position, Move(*move, **action))
    return str(error.value)


def test_a_group_moves_out_of_order():
    position = table("yukon", t1="9H 2C KD", t2="TS")
    assert play(position, "9H", "t1", "t2") == {"t2": "TS 9H 2C KD"}


def test_only_a_run_in_one_suit_moves():
    rules = "[tableau]\npiles = 4\nmatch = 'any'\nmove = 'suit-runs'"
    position = table(rules, t1="9H 8S 7S", t2="TC", t3="9D")
    assert "not a run in one suit" in refusal(position, "9H", "t1", "t2")
    assert play(position, "8S", "t1", "t3")["t3"] == "9D 8S 7S"


def test_spaces_do_not_lengthen_a_run_that_is_limited_by_cells():
    position = table("towers", c1="2D", c2="3D", c3="4D", t1="9H 8H 7H", t2="TH")
    assert "room to move 2 (empty cells: 1)" in refusal(position, "9H", "t1", "t2")


def test_a_run_must_fit_a_piles_capacity():
    position = table("[tableau]\npiles = 26\nmove = 'runs'\ncapacity = 2", t1="9H 8S", t2="TS")
    assert refusal(position, "9H", "t1", "t2") == "t2 holds at most 2 cards"


def test_of_twins_a_move_names_the_upper():
    position = table("packs = 2\n[tableau]\npiles = 9\nmove = 'runs'", t1="9H 2C 9H 8S", t2="TS")
    assert play(position, "9H", "t1", "t2") == {"t1": "9H 2C", "t2": "TS 9H 8S"}


def test_the_reserve_refills_a_space():
    position = table("demon", r="2C 3C", t1="AH", t2="2S")
    assert play(position, "AH", "t1", "t2") == {"r": "2C", "t1": "3C", "t2": "2S AH"}


def test_an_extra_move_takes_nothing_from_the_usual_ones():
    rules = (
        "[cells]\n[tableau]\npiles = 4\nmove = 'runs'\nrefill = 's'\nto = 'f t'\n"
        "[[deal]]\ncards = 4\n[[moves]]\nfrom = 't'\nto = 't c'"
    )
    position = table(rules, t1="9H 8S", t2="TS", s="3D 2D")
    assert play(position, "9H", "t1", "t2")["t1"] == "2D"
    assert play(position, "2D", "t1", "c1")["t1"] == "3D"


def test_a_page_says_which_piles_move_runs():
    variant = table(
        "[tableau]\npiles = 4\nmove = 'runs'\n[piles.side]\nkind = 'tableau'\npiles = 4"
    ).variant
    assert "From t1..t4 to t1..t8: A face-up run" in rules_text(variant.game, variant.rules)[2]


def test_an_empty_tableau_wins_and_ends_the_game():
    position = table("golf", f="5C", t1="KH 4D", s="2C QS")
    play(position, "4D", "t1", "f")
    assert "it builds up or down in any suit" in refusal(position, "KH", "t1", "f")
    referee.make(position, resolve(position, Move(action="draw")))
    play(position, "KH", "t1", "f")
    assert (referee.status(position), referee.legal_moves(position)) == ("won", [])


def test_a_position_may_not_hold_more_than_a_redeal_can_deal():
    rules = (
        "ranks = 'A23'\nsuits = 'S'\nfoundations.start = 'any'\nfoundations.wrap = true\n"
        "tableau.piles = 2\ndeal = [{to = 'f', cards = 1}, {}]\n"
        "redeal = {how = 'rounds', cards = 2}"
    )
    check_position(table(rules, f="AS", t1="2S 3S"))
    with pytest.raises(DealError, match="may gather 3"):
        check_position(table(rules, t1="AS 2S 3S"))


def test_building_skips_the_ranks_that_a_pack_lacks():
    position = table("ranks = 'A789TJQK'\n[tableau]\npiles = 4", f1="AC", t1="7C")
    assert play(position, "7C", "t1", "f1") == {"f1": "AC 7C"}


def test_foundations_take_repeated_suits_in_turn():
    variant = table("suits = 'SSHH'\n[tableau]\npiles = 4").variant
    assert [variant.kinds[name].suits for name in variant.foundations] == list("SSHH")


def test_cards_dealt_face_down_by_count():
    position = from_seed(table("yukon").variant, "1")
    assert position.face_down() == {f"t{n + 1}": n for n in range(1, 7)}
    assert [len(pile) for pile in position.row(position.variant.tableau)] == [1, *range(6, 12)]


def test_an_empty_deal_leaves_the_pack_in_the_stock():
    rules = "deal = []\nstock.top-shows = true\ntableau = {piles = 4, build = 'any', to = 'f'}"
    position = from_seed(table(rules).variant, "1")
    assert {name: len(pile) for name, pile in position.piles.items() if pile} == {"s": 52}


def test_neighbours_lie_as_their_rule_counts_them():
    rules = table("tableau.piles = 15\nrestrictions = [{to = 't', from = 't', next-to = 5}]")
    places = {place.pile: place for place in rules.variant.rules.layout}
    assert (places["t6"].x, places["t6"].y) == (places["t1"].x, places["t5"].y + 1)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("tableau = {piles = 4, face-down = [1, 2, 2, 2]}", "1 in t1, 2 in each of t2..t4."),
        ("tableau.piles = 4\ndeal = [{to = 't4..t1'}]", "in turn to t4..t1."),
        ("tableau.piles = 4\ndeal = [{to = 't4 t2 t1'}]", "in turn to t4, t2, t1."),
        *(
            (f"tableau = {{piles = 6, shape = {shape}}}\ndeal = [{{cards = 6}}]\n[draw]", words)
            for shape, words in [
                (["..x", ".x.x", "x.x.x"], "t1..t6 form a pyramid"),
                (["..x", ".x.x", "..x.x.x"], "t1 by t2, t3; t2 by t4; t3 by t4, t5."),
                ([".x...x", "x.x.x.x"], "t1 by t3, t4; t2 by t5, t6."),
            ]
        ),
    ],
    ids=range(6),
)
def test_a_page_words_the_deal(rules, words):
    variant = table(rules).variant
    assert words in rules_text(variant.game, variant.rules)[0]


def test_a_restriction_words_itself():
    rules = "[tableau]\npiles = 4\n[cells]\n[[restrictions]]\nto = 'c'\nnot-ranks = 'K'"
    assert refusal(table(rules, t1="KH"), "KH", "t1", "c1") == (
        "K♥ may go from t1 to c1 only if the card is not a king"
    )


def test_own_words_are_no_format_string_and_give_no_card_away():
    rules = (
        "[tableau]\npiles = 4\n[[deal]]\ncards = 4\n[draw]\n[[restrictions]]\nto = 'f'\n"
        "empty = 's'\nwhy = '{card} waits for {blocker} {card.__class__} { %s'"
    )
    assert refusal(table(rules, t1="AC", s="2D"), "AC", "t1", "f1") == (
        "A♣ waits for a face-down card {card.__class__} { %s"
    )


@pytest.mark.parametrize("language", ["en", "ru"])
def test_pages_worded_from_the_rules(language, snapshot):
    sources = [path.read_text("utf-8") for path in USERS]
    for name in ("first-and-last", "betrothed", "picture-gallery", "mill", *WITH_MORE_WORDS):
        sources.append(find_game(name).source.partition("[[text]]")[0])
    with speaking(catalogue(language)):
        games = map(game_from_source, sources)
        pages = ["\n".join([g.name, *rules_text(g, variant_of(g).rules)]) for g in games]
    assert "\n\n".join(pages) == snapshot
