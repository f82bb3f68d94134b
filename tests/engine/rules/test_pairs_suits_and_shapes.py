"""Pairs, full suits, shapes, face-down rows and the base rank: short forms, refusals and files."""

import random

import pytest

from patience.engine import AmbiguousMoveError, IllegalMoveError, referee
from patience.engine.dealing.start import from_seed
from patience.engine.errors import RuleFileError
from patience.engine.games.register import all_games, game_from_source
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from patience.engine.rules.wording import rules_text
from patience.engine.unseen.views import sample, views_along
from patience.formats.notation.moves import play_token, read_token
from support import random_play, variant_id


def table(game, unturned=(), **piles):
    """Only these cards. `game` is a name, or a file's text after its name."""
    position = Position(
        variant_of(game_from_source(f'name = "x"\n{game}') if "=" in game else game)
    )
    position.piles.update({name: cards.split() for name, cards in piles.items()})
    position.unturned.update(unturned)
    return position


def answer(position, token):
    try:
        return str(play_token(position, token, read_token(position.variant, token)[0]))
    except (IllegalMoveError, AmbiguousMoveError) as error:
        return str(error)


BOTTOM = {"t22": "6D", "t23": "KH", "t24": "9C", "t25": "2S", "t26": "JD", "t27": "7H"}
PYRAMID = table("pyramid", t16="4D", t19="7S", s="2C 8C", w="JS 5H", f="AC QC", **BOTTOM)
PEAKS = table("tripeaks", t1="2H", t4="9D", t5="8D", t10="4C", t19="KS", f="5C")
SPIDER = table("spider", t1="9H 8S", t2="TS", t3="AS", s="2S")
ROWS = table("alternation", {"t1": 2}, t1="9H 2C 4D", t2="TS")
CANFIELD = table("canfield", f1="5C", t1="5H", t2="4S", t3="9D", t4="AD", w="KS")
RANK = "foundations.pairs = 'rank'\npacks = 2\ntableau.piles = 6\n"
TWINS = table(RANK, t1="7H", t2="7H", t3="2C 3C")
NEAR = table(
    RANK + "restrictions = [{from = 't1', to = 't2', empty = 't3'}]", t1="7H", t2="7C", t3="2C"
)


@pytest.mark.parametrize(
    ("position", "token", "expected"),
    [
        *((PYRAMID, each, "6D@t22-t27") for each in ("6D-7H", "t22-t27", "6D-f", "t22-f", "6D-t")),
        (PYRAMID, "KH-f", "KH@t23-f"),
        (PYRAMID, "s-w", "8C@s-w"),
        (PYRAMID, "5H-f", "5H@w-s"),
        (
            table("pyramid", t22="6D", t23="7C", s="7H"),
            "6D-f",
            "it could mean 6D@t22-t23 or 6D@t22-s",
        ),
        (PYRAMID, "6D@t22-f", "6♦ cannot leave alone; name its partner's pile, as 6D@t22-t27"),
        (PYRAMID, "9C-f", "9♣ cannot leave alone, and no card of rank 4 can pair with it now"),
        (PYRAMID, "9C-t", "9♣ can pair with no card of t1..t28 now"),
        (PYRAMID, "6D-9C", "6♦ and 9♣ add up to 15, not 13"),
        (PYRAMID, "4D-9C", "4♦ on t16 is covered by 6♦ on t22 and K♥ on t23"),
        (PYRAMID, "6D-7S", "7♠ on t19 is covered by 2♠ on t25 and J♦ on t26"),
        (PYRAMID, "6D-t28", "t28 is empty, so it has no partner for 6♦"),
        (PYRAMID, "KH-t22", "K♥ has no partner: it leaves alone, as KH@t23-f"),
        (PYRAMID, "JS-2S", "J♠ is covered on w: only the top card, 5♥, can go"),
        (PYRAMID, "w-w", "a pair is the top cards of two different piles"),
        (PYRAMID, "AC-f", "A♣ is on f already, and a card never leaves a foundation"),
        (PYRAMID, "2C@s-t26", "the top card of s is 8♣, not 2♣"),
        (
            table("pyramid", t22="6D", s="7H"),
            "s-w",
            "w is empty, so it has no partner for 7♥; a card goes from the stock to the waste only "
            "by draw",
        ),
        (TWINS, "7H-7H", "7H@t1-t2"),
        (TWINS, "t1-t3", "7♥ and 3♣ are not of one rank"),
        (NEAR, "t1-t2", "7♥ may pair with the card of t2 only if t3 is empty"),
        (NEAR, "t2-t1", "7♣ may pair with the card of t1 only if t3 is empty"),
        *(
            (PEAKS, each, "the card on t10 lies face down, covered by K♠ on t19")
            for each in ("t10-f", "4C@t10-f", "6C@t10-f")
        ),
        (PEAKS, "t1-f", "the card on t1 lies face down, covered by t4 and 8♦ on t5"),
        (PEAKS, "4C-f", "4♣ is not on top of any pile"),
        (SPIDER, "9H-TS", "9♥ 8♠ on t1 is not a run in one suit, so it cannot move as one"),
        (SPIDER, "AS-f", "no card is played to a foundation: a full suit goes there by itself"),
        (SPIDER, "f1-t1", "a full suit stays on its foundation"),
        (ROWS, "9H-TS", "9♥ lies beneath a face-down card on t1, so it cannot move"),
        (CANFIELD, "KS-AD", "KS@w-t4"),
        (CANFIELD, "4S-5H", "4♠ cannot go on 5♥: nothing goes on a card of the base rank, 5"),
        (CANFIELD, "9D-5H", "9♦ cannot go on 5♥: nothing goes on a card of the base rank, 5"),
        (
            table("twenty", t1="7D", t2="8D"),
            "t1-t2",
            "7♦ cannot go on 8♦: nothing is built on t2, which takes a card only when it is empty",
        ),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 11 else "",
)
def test_what_is_answered(position, token, expected):
    assert answer(position, token) == expected


HIDING = [variant for game in all_games() if (variant := variant_of(game)).hiding]


@pytest.mark.parametrize("variant", HIDING, ids=variant_id)
def test_no_answer_depends_on_a_card_that_has_not_shown(variant):
    chance, start = random.Random(1), from_seed(variant, "1")
    moves = list(random_play(start.copy(), 1, 12))
    *_, view = views_along(start, moves)
    world = referee.after(start, *moves)
    other = sample(view, chance)
    for source in chance.choices(variant.hiding, k=30):
        card = chance.choice(world.piles[source][-3:] or ["AS"])
        target = chance.choice([*chance.sample(list(variant.kinds), 2), *variant.rows, card])
        for token in (f"{card}@{source}-{target}", f"{source}-{target}", f"{card}-{target}"):
            assert answer(world, token) == answer(other, token)


SUITS = "foundations.full-suits = true\ntableau.piles = 4\n"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SUITS, "tableau.match: a run in alternating colours is never of one suit"),
        (SUITS + "tableau.build = 'up'", "a full suit runs downwards"),
        (SUITS + "tableau.build = 'any'\ntableau.only-top-shows = true", "when all of it shows"),
        (
            SUITS + "tableau.build = 'any'\ntableau.refill = 's'\ndeal = [{cards = 8}]",
            "is not refilled",
        ),
        (
            SUITS + "goal = 'tableau'\nfoundations.piles = 3\ntableau.match = 'any'",
            "there is room for 39",
        ),
        (RANK + "restrictions = [{not-ranks = 'K'}]", "only by empty, occupied or next-to"),
        (
            "tableau = {piles = 3, shape = ['.x', 'x.x']}\n"
            "deal = [{to = 't2..t3', cards = 2}]\n[draw]",
            "no card ever comes to t1",
        ),
        (
            "tableau = {piles = 26, face-down-rows = [1, 2]}",
            "tableau.face-down-rows: the deal puts",
        ),
    ],
    ids=range(8),
)
def test_keys_that_do_not_go_together(text, reason):
    with pytest.raises(RuleFileError, match=reason):
        table(text)


def test_a_run_that_stops_at_the_base_rank_holds_no_twins():
    rules = (
        "packs = 2\nfoundations.start = 'base'\ndeal = [{how = 'base-card'}, {}]\n"
        "tableau = {piles = 8, wrap = 'base', move = 'runs'}"
    )
    assert answer(table(rules, f1="5C", t1="AH KS", t2="2C"), "AH-2C") == "AH@t1-t2"


def test_a_restriction_on_pairs_is_worded_once():
    page = " ".join(rules_text(NEAR.variant.game, NEAR.variant.rules))
    assert "A card of t1 pairs with one of t2 only if t3 is empty." in page
    assert page.count("pairs with") == 1
