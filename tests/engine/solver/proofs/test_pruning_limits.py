"""Rules just outside a pruning's proof, with a position where it would lose the only win."""

from patience.engine.solver.search import solve
from solving import made_up, needs_kernel, position_of, successors, verdicts

pytestmark = needs_kernel


def test_a_run_is_split_to_let_a_card_into_a_cell():
    variant = made_up(ranks="A2345", tableau={"piles": 3, "move": "runs"}, cells={"piles": 1})
    position = position_of(
        variant, f1="AC 2C", f2="AD 2D", f3="AH 2H 3H 4H", f4="AS",
        t1="5D 4S", t2="3C 2S 5S 5H", t3="3D 4C 5C 3S", c1="4D",
    )  # fmt: skip
    assert verdicts(position) == {"winnable"}


def test_a_split_leaves_the_foundation_that_the_reserve_needs():
    variant = made_up(
        ranks="A234", suits="SHHS", tableau={"piles": 2, "move": "runs"},
        reserve={"to": "f1..f3"}, deal=[{"to": "r", "cards": 7}, {"to": "tableau"}],
    )  # fmt: skip
    position = position_of(
        variant, f1="AS 2S", f4="AS 2S", t1="AH AH 4S 3S 2H", r="4H 4H 3H 3H 4S 3S 2H"
    )
    assert verdicts(position) == {"winnable"}


def test_a_shift_bares_a_card_on_the_one_pile_that_the_waste_reaches():
    variant = made_up(
        ranks="A234", tableau={"piles": 3, "move": "runs", "spaces": "4"},
        waste={"to": ["foundations", "t1"]}, deal=[{"cards": 9}], draw={"cards": 1},
    )  # fmt: skip
    position = position_of(
        variant, f1="AC 2C", f2="AD", f3="AH 2H",
        t1="AS 4D 4S", t2="2D 4C 3D 3H", t3="3S", w="3C 2S 4H",
    )  # fmt: skip
    assert verdicts(position) == {"winnable"}


def test_a_card_that_turns_up_leaves_with_the_face_up_one_beneath():
    variant = made_up(
        ranks="A2345", deal=[{"cards": 8}], draw={"cards": 1},
        tableau={"piles": 2, "move": "runs", "spaces": "5", "face_down_rows": [2, 3]},
    )  # fmt: skip
    position = position_of(
        variant, {"t1": 2, "t2": 3}, f1="AC 2C 3C", f2="AD 2D 3D", f4="AS",
        t1="4H 3S AH", t2="2S 4C 4D 5C", s="5S 4S 5D 5H 3H 2H",
    )  # fmt: skip
    assert verdicts(position) == {"winnable"}
    assert successors(position)


def test_a_full_suit_stays_on_a_pile_that_shows_only_its_top():
    blind = {"kind": "tableau", "piles": 1, "match": "any", "only_top_shows": True}
    variant = made_up(
        ranks="A23", suits="SH", foundations={"full_suits": True},
        tableau={"piles": 1, "match": "any"}, piles={"blind": blind},
    )  # fmt: skip
    position = position_of(variant, f1="3H 2H AH", t1="AS", t2="3S 2S")
    assert solve(position).verdict == "unwinnable"
