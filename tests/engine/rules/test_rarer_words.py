"""The words that look beyond a move's two piles, or change the deal."""

import re

import pytest

from patience.engine import Board, DealError, IllegalMoveError, Move, RuleFileError, referee
from patience.engine.cards import ONE_PACK
from patience.engine.dealing.start import from_pack, from_seed
from patience.engine.games.register import game_from_source
from patience.engine.moves import DRAW, REDEAL
from patience.engine.referee.position import Position
from patience.engine.referee.short_forms import resolve
from patience.engine.referee.variant import variant_of
from patience.engine.solver.proofs.prunings import prunings_of
from patience.engine.solver.tables import bits, tables_of
from support import sheet_of


def rules(text):
    """Return a shipped game, or that of a file's lines after its name, parted by semicolons."""
    if "=" not in text:
        return variant_of(text)
    return variant_of(game_from_source('name = "x"\n' + text.replace("; ", "\n")))


def table(text, **piles):
    position = Position(rules(text))
    position.piles.update({name: cards.split() for name, cards in piles.items()})
    return position


def dealt(text, first):
    """Deal a pack that begins with these cards, and has the others in order."""
    return from_pack(rules(text), list(dict.fromkeys([*first.split(), *ONE_PACK])))


def held(position):
    return {name: " ".join(pile) for name, pile in position.piles.items() if pile}


def play(position, move):
    move = Move(*re.split("[@-]", move)) if isinstance(move, str) else move
    referee.make(position, resolve(position, move))
    return held(position)


def refusal(position, move):
    with pytest.raises(IllegalMoveError) as error:
        play(position, move)
    return str(error.value)


def moves(position):
    return sorted(map(str, referee.legal_moves(position)))


def test_kings_sink_and_the_other_cards_keep_their_order():
    text = "tableau.piles = 13; deal = [{how = 'packets', cards = 4, sink = 'K'}]"
    assert held(dealt(text, "5H KD 2S KH"))["t1"] == "KD KH 5H 2S"


def test_a_card_that_is_sent_home_leaves_its_pile_short():
    found = held(
        dealt("tableau.piles = 2; draw = {}; deal = [{cards = 4, send-home = true}]", "2H AH 9S 3H")
    )
    assert (found["t1"], found["t2"], found["f3"]) == ("2H 9S", "3H", "AH")


def test_a_rank_taken_out_to_piles_four_apart_gives_each_another_suit():
    found = held(
        dealt("tableau.piles = 9; deal = [{how = 'take-out', take = 'A', to = 't1 t5'}, {}]", "")
    )
    assert (found["t1"][:2], found["t5"][:2]) == ("AC", "AD")


def test_a_repeated_rank_goes_under_the_pack():
    text = "tableau.piles = 1; draw = {}; deal = [{cards = 3, ranks-apart = true}]"
    position = dealt(text, "5H 5S 9D 9C 2S")
    assert (position.piles["t1"], position.piles["s"][:2]) == (["5H", "9D", "2S"], ["9C", "5S"])


PENGUIN = (
    "foundations.start = 'base'; cells.piles = 7; "
    "tableau = {piles = 7, match = 'suit', wrap = true, spaces = 'below-base'}; "
    "deal = [{how = 'base-rank', to = 't1'}, {to = 't2..t7 t1'}]"
)


def test_a_base_card_on_the_tableau_sends_its_rank_home_and_sets_the_spaces():
    position = dealt(PENGUIN, "AH")
    found = held(position)
    assert (found["t1"][:2], found["f1"], found["f2"], found["f4"]) == ("AH", "AC", "AD", "AS")
    assert [len(position.piles[f"t{n}"]) for n in range(1, 8)] == [7] * 7
    position = table(PENGUIN, f1="AC", t1="KD", t2="QD")
    assert "takes only a card of rank K" in refusal(position, "QD@t2-t3")
    assert play(position, "KD@t1-t3")["t3"] == "KD"


def test_calculation_starts_from_the_first_cards_of_their_ranks_and_counts_round_the_corner():
    found = held(dealt("calculation", "9D 4S 2H 2D 3H AS"))
    assert [found[f"f{n}"] for n in range(1, 5)] == ["AS", "2H", "3H", "4S"]
    assert found["s"].endswith("2D 9D")
    position = table("calculation", f2="QH", f3="QS", s="AD", t1="2C")
    assert [move for move in moves(position) if "-f" in move] == ["2C@t1-f3", "AD@s-f1", "AD@s-f2"]
    assert "in the order 3 6 9 Q 2" in refusal(position, "AD@s-f3")


def test_a_pack_must_name_the_cards_that_the_deal_looks_through():
    variant = rules("calculation")
    assert from_pack(variant, ["AS", "2S", "3S", "4S", "9H", *["??"] * 47]).piles["s"][-1] == "9H"
    with pytest.raises(DealError, match="looks through the pack for the rank 4"):
        from_pack(variant, ["AS", "2S", "3S", "9H", "??", "4S", *["??"] * 46])


def test_the_centre_of_the_tomb_starts_again_after_its_ace():
    position = table(
        "napoleons-tomb", f5="AC", c1="6D", c2="KD", c3="7D", f1="7C", f2="7H", f3="7S"
    )
    assert moves(position) == ["6D@c1-f5", "7D@c3-f4"]


def test_a_high_ace_ends_a_foundation_and_changes_no_seeds_cards():
    low = "ranks = 'A6789TJQK'; tableau.piles = 6"
    high = f"ace = 'high'; {low}"
    assert held(from_seed(rules(low), "1")) == held(from_seed(rules(high), "1"))
    position = table(high, f1="KC", t1="AC", t2="6D", t3="KH", t4="AS", t5="9S", t6="9C")
    assert moves(position) == ["6D@t2-f2", "AC@t1-f1", "KH@t3-t1", "KH@t3-t4"]


def test_a_draw_deals_to_the_piles_named_while_the_stock_lasts():
    text = "tableau.piles = 4; reserve.piles = 3; deal = [{cards = 8}]; draw.to = 'reserve'"
    position = table(text, s="2C 3C 4C 5C")
    play(position, DRAW)
    assert play(position, DRAW) == {"r1": "5C 2C", "r2": "4C", "r3": "3C"}


def test_an_accordion_closes_up_and_is_won_with_one_pile():
    position = table("accordion", t1="5H", t2="9S", t3="9D", t4="KC 2H", t5="9C")
    assert moves(position) == ["2H@t4-t1", "9C@t5-t2", "9D@t3-t2"]
    assert "neither suit nor rank" in refusal(position, "9C@t5-t4")
    assert "just to its left" in refusal(position, "9C@t5-t3")
    assert play(position, "2H@t4-t1") == {"t1": "5H KC 2H", "t2": "9S", "t3": "9D", "t4": "9C"}
    position = table("accordion", t1="5H", t2="KC 2H")
    play(position, "2H@t2-t1")
    assert referee.status(position) == "won"


def test_a_short_accordion_has_only_the_cards_dealt():
    start = "game: accordion\nrules: cards=3\n"
    assert Board("accordion", 1, {"cards": 3}).view().unseen == []
    assert sheet_of(start + "t1: 5H\nt2: 9S 2H\n").fault is None
    assert "played with 3 cards here, and 2" in str(sheet_of(start + "t1: 5H 9S\n").fault)
    assert "t2 is empty before t3" in str(sheet_of(start + "t1: 5H\nt3: 9S 2H\n").fault)


GRID = (
    "foundations.pairs = 'rank'; tableau.piles = 6; deal = [{cards = 6}]; "
    "restrictions = [{next-to = 3, corners = true}]"
)


def test_a_grid_pairs_across_corners_and_closes_up_on_a_redeal():
    text = f"{GRID}; redeal = {{how = 'close-up', times = 'unlimited'}}"
    position = table(text, t1="5H", t2="9S", t3="5D", t4="9D", t5="KC", t6="2C", s="3C 4C 6C")
    assert moves(position) == ["9D@t4-t2", "9S@t2-t4"]
    assert "no space to close up" in refusal(position, REDEAL)
    play(position, "9D@t4-t2")
    found = play(position, REDEAL)
    assert [found[f"t{n}"] for n in range(1, 7)] == ["5H", "5D", "KC", "2C", "6C", "4C"]


def test_a_grid_that_closes_at_once_is_filled_at_its_end():
    text = f"{GRID}; tableau.close-up = true; tableau.refill = 'stock'"
    position = table(text, t1="5H", t2="9S", t3="5D", t4="9D", t5="KC", t6="2C", s="3C 4C 6C")
    found = play(position, "9S@t2-t4")
    assert [found[f"t{n}"] for n in range(1, 7)] == ["5H", "5D", "KC", "2C", "6C", "4C"]


def test_a_gap_takes_the_card_after_its_neighbour():
    position = table("gaps", t1="9H", t3="TH", t13="2S", t14="KD", t27="5C", t40="6D")
    assert moves(position) == ["TH@t3-t2"]
    assert "the gap after 9♥ takes only 10♥" in refusal(position, "5C@t27-t2")
    assert "after K♦, which no card follows" in refusal(position, "5C@t27-t15")
    assert "after a gap" in refusal(position, "5C@t27-t16")
    assert refusal(position, "2S@t13-t1") == "t1 is not a gap"
    position.piles["t27"].clear()
    assert "2S@t13-t27" in moves(position)


def test_a_redeal_leaves_each_rows_sequence_and_a_gap_after_it():
    text = (
        "ranks = 'A234'; suits = 'HS'; goal = 'rows'; deal = [{discard = 'A'}]; "
        "redeal.how = 'gaps'; "
        "tableau = {piles = 8, gaps = 4, build = 'up', match = 'suit', spaces = '2'}"
    )
    position = table(text, t1="2H", t2="3H", t3="4S", t5="3S", t6="4H", t8="2S")
    found = play(position, REDEAL)
    assert found == {"t1": "2H", "t2": "3H", "t4": "4S", "t6": "3S", "t7": "4H", "t8": "2S"}
    for move in ("4H@t7-t3", "2S@t8-t5", "4S@t4-t7"):
        assert referee.status(position) == "playing"
        play(position, move)
    assert referee.status(position) == "won"


def test_a_card_is_discarded_only_under_a_higher_one_of_its_suit():
    position = table("aces-up", t1="AH", t2="KH", t3="QS 9C", t4="2S")
    assert moves(position) == ["KH@t2-f"]
    assert "no higher card of its suit" in refusal(position, "2S@t4-f")


def test_a_rank_must_be_on_the_foundation_before():
    text = (
        "foundations = {build = 'any', start = 'base', suited = false}; reserve.piles = 4; "
        "deal = [{how = 'base-card'}, {to = 'reserve'}]; "
        "restrictions = [{to = 'f', rank-in-previous = true}]"
    )
    position = table(text, f1="7S 2S", f2="7H", r1="2H", r2="9H", r3="9S", r4="7C")
    assert moves(position) == ["2H@r1-f2", "7C@r4-f3", "9S@r3-f1"]
    assert refusal(position, "9H@r2-f2") == "9♥ must wait until f1 holds a card of rank 9"


def test_the_first_pile_that_has_a_card_refills():
    text = "tableau = {piles = 4, refill = 'waste stock'}; deal = [{cards = 4}]; draw = {}"
    position = table(text, t1="AC", t2="AD", w="9H", s="5S")
    assert play(position, "AC@t1-f1")["t1"] == "9H"
    assert play(position, "AD@t2-f2")["t2"] == "5S"


def test_a_repeated_deal_turns_cards_face_down_again():
    text = "tableau = {piles = 3, face-down = 'covered'}; deal = [{how = 'staircase'}, {}]"
    position = table(f"{text}; redeal.how = 'repeat'", t1="2C 3C 4C", t3="5C 6C")
    assert play(position, REDEAL) == {"t1": "2C", "t2": "3C 5C", "t3": "4C 6C"}
    assert position.unturned == {"t1": 0, "t2": 1, "t3": 1}


def test_only_one_card_or_a_whole_pile_moves():
    text = "tableau = {piles = 4, move = 'runs'}; restrictions = [{one-or-all = true}]"
    position = table(text, t1="9H 8S 7H", t2="TS", t3="9D", t4="8C")
    assert [move for move in moves(position) if "@t1" in move] == ["7H@t1-t4", "9H@t1-t2"]
    assert "or else the whole pile" in refusal(position, "8S@t1-t3")


def test_a_card_goes_on_any_suit_but_its_own():
    position = table(
        "tableau = {piles = 4, match = 'other-suit'}", t1="8H", t2="9H", t3="9D", t4="9S"
    )
    assert moves(position) == ["8H@t1-t3", "8H@t1-t4"]


def test_no_queen_goes_on_a_king():
    golf = rules("golf").game.source + "[[restrictions]]\nto = 'f'\nnot-on = 'K'"
    position = Position(variant_of(game_from_source(golf)))
    position.piles.update(f=["KH"], t1=["QS"])
    assert refusal(position, "QS@t1-f") == "Q♠ may not go on K♥"


def test_a_card_pairs_with_its_only_cover_if_that_is_free():
    text = (
        "foundations = {pairs = 13, with-cover = true}; draw = {}; deal = [{cards = 6}]; "
        "tableau = {piles = 6, shape = ['..x', '.x.x', 'x.x.x']}"
    )
    assert moves(table(text, t1="6H", t2="7S", w="7C")) == ["6H@t1-t2", "7S@t2-t1"]
    assert moves(table(text, t1="6H", t2="7S", t3="9C")) == []
    assert moves(table(text, t1="6H", t2="7S", t4="9C")) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("ranks = '6789TJQKA'; tableau.piles = 4", 'add ace = "high"'),
        ("tableau.piles = 4; foundations.sequence = '2462'", "each only once"),
        ("tableau = {piles = 4, face-down = 1}; deal = [{sink = 'K'}]", "deals them face up"),
        ("tableau = {piles = 4, face-down = 1, close-up = true}", "no card dealt face down"),
        ("tableau = {piles = 52, gaps = 10}", "whole rows of 10"),
        ("tableau.piles = 4; goal = 'rows'", "a tableau with gaps"),
        ("tableau = {piles = 52, gaps = 13, build = 'up'}; redeal.how = 'gaps'", "a gap a row"),
        ("tableau = {piles = 52, gaps = 13, build = 'up', spaces = '2'}; goal = 'rows'", "only 48"),
        ("tableau.piles = 4; deal = [{cards = 8}]; undealt = 'out'", "can be left out only"),
        ("tableau.piles = 4; deal = [{cards = 8, discard = 'A'}]", "deals the whole pack"),
        ("cells = {}; goal = 'tableau'", "without a [tableau]"),
        ("cells = {}; draw.to = 'tableau'", "has no tableau"),
        ("tableau.piles = 4; deal = []; draw = {}; redeal.shuffle = true", "can shuffle"),
        (
            "tableau.piles = 4; redeal = {how = 'rounds', shuffle = true, times = 'unlimited'}",
            "counted",
        ),
        ("tableau.piles = 4; deal = [{sink = 'K'}]; redeal.how = 'repeat'", "can be repeated only"),
        ("tableau.piles = 4; restrictions = [{one-or-all = true}]", "nothing to restrict"),
        ("tableau = {piles = 4, spaces = 'below-base'}", "there is no base rank"),
    ],
)
def test_words_that_cannot_go_together_are_refused(text, reason):
    with pytest.raises(RuleFileError, match=re.escape(reason)):
        rules(text)


def test_a_row_that_is_wider_than_the_table_never_shares_a_line_with_another():
    places = rules(
        "goal = 'rows'; deal = [{to = 't2..t14 t16..t28 t30..t42 t44..t56'}]; "
        "tableau = {piles = 56, gaps = 14, build = 'up', match = 'suit', spaces = 'A'}"
    ).rules.layout
    assert [place.pile for place in places if place.x == 0] == ["t1", "t15", "t29", "t43"]
    assert [place.y for place in places] == [at // 7 for at in range(56)]


def test_once_the_stock_is_out_a_second_refill_still_makes_a_move_to_a_space_matter():
    tables = tables_of(
        rules(
            "tableau = {piles = 4, refill = 'stock reserve'}; reserve.piles = 1; "
            "draw.to = 'tableau'; deal = [{to = 'reserve', cards = 8}, {cards = 4}]"
        )
    )
    last = prunings_of(tables).phases[1]
    assert last.like[tables.tableau[1]] == tables.tableau[0]
    assert not last.idle_sources & bits(tables.tableau)
