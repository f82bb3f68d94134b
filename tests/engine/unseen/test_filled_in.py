"""A record with unknown cards is judged as it would be with its cards filled in."""

import pickle
import random
from collections import Counter
from itertools import accumulate, groupby

import pytest

from game_laws import conceivable_moves
from patience.engine import Board, IllegalMoveError, referee
from patience.engine.cards import UNKNOWN
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import game_from_source
from patience.engine.moves import ACTIONS, DRAW
from patience.engine.referee.making import make_in_stages
from patience.engine.referee.variant import variant_of
from patience.engine.unseen.showing import with_traces
from patience.engine.unseen.views import first_view, sample, views_along
from patience.formats.records.scoresheet import Scoresheet
from patience.formats.records.writer import write_record
from random_rules import random_rules
from support import every_variant, random_play, sheet_of, variant_id

HIDING = [variant for variant in every_variant() if variant.hiding]
# Whether a draw is legal here may depend on cards that nobody has seen.
DOUBTFUL = """
name = "doubtful"
ranks = "A2345"
tableau = { piles = 3, face-down = "covered", match = "any" }
deal = [{ cards = 6 }]
draw.cards = 1
restrictions = [{ action = "draw", not-only-ranks = "2345" }]
"""


def is_sorted(variant):
    return "draw" in variant.actions and variant.actions["draw"].effect == "sort"


def turned_up(before, move, after):
    """The cards seen for the first time, worked out from the views alone."""
    if move == DRAW and is_sorted(before.variant):
        return list((cards_of(after) - cards_of(before)).elements())
    blind = referee.after(before, move)
    return [
        card
        for name in sorted(after.piles, key="s".__eq__)
        for card, was in zip(after.piles[name], blind.piles[name], strict=True)
        if card != was
    ]


def turned_up_with_suits(before, move, world):
    """The same where full suits leave: whatever then shows is looked up in the world."""
    view, world, names = before.copy(), world.copy(), []
    for _ in zip(make_in_stages(world, move), make_in_stages(view, move), strict=True):
        for name in sorted(view.piles, key="s".__eq__):
            pile = view.piles[name]
            for depth in range(view.hidden(name), len(pile)):
                if pile[depth] == UNKNOWN:
                    pile[depth] = world.piles[name][depth]
                    names.append(pile[depth])
    return names


def check_views(start, moves, views):
    """Each has just the cards that have shown, which are told apart here by where they began."""
    world = with_traces(start)
    seen = set()
    for move, view in zip([None, *moves], views, strict=True):
        for _ in make_in_stages(world, move) if move else [None]:
            seen |= {id(card) for name in world.piles for card in world.showing(name)}
        assert view.piles == {
            name: [card if id(card) in seen else UNKNOWN for card in pile]
            for name, pile in world.piles.items()
        }


def cards_of(position):
    return Counter(card for pile in position.piles.values() for card in pile)


def log_text(moves, names, chance):
    """In any of the spellings, and with draws run together."""
    form = chance.choice(["+{}", "{}", "({})"])
    words = []
    for move, same in groupby(zip(moves, names, strict=True), lambda pair: pair[0]):
        same = [cards for _move, cards in same]
        if move == DRAW and chance.random() < 0.5:
            words += [f"draw*{len(same)}", *(form.format(c) for cards in same for c in cards)]
        else:
            words += [each for cards in same for each in (str(move), *map(form.format, cards))]
    return " ".join(words) + "\n"


def check_game(variant, seed, length):
    chance, counts = random.Random(seed), Counter()
    start = from_seed(variant, str(seed))
    moves = list(random_play(start.copy(), seed, length))
    views = list(views_along(start, moves))
    if variant.leaving.collects == "suits" and not is_sorted(variant):
        worlds = accumulate(moves, referee.after, initial=start)
        names = list(map(turned_up_with_suits, views, moves, worlds))
        counts["after a suit"] = sum(
            bool(cards) and after.cards_home() > before.cards_home()
            for before, cards, after in zip(views, names, views[1:], strict=False)
        )
    else:
        names = list(map(turned_up, views, moves, views[1:]))
    check_views(start, moves, views)
    known, unknown = (write_record(Scoresheet(each)) for each in (start, views[0]))
    log = log_text(moves, names, chance)

    played = sheet_of(unknown + log)
    assert (played.fault, played.sheet.warnings, played.moves) == (None, [], moves)
    assert [each.key() for each in played.board()._views()] == [each.key() for each in views]
    text = write_record(played.sheet, played.moves)
    again = sheet_of(text)
    assert write_record(again.sheet, again.moves) == text
    assert again.position.key() == views[-1].key()
    claimed = sheet_of(known + log)
    assert (claimed.fault, claimed.moves) == (None, moves)
    assert claimed.board().view() == played.board().view()
    counts["names"] = sum(map(len, names))

    for count in chance.sample(range(len(moves) + 1), min(len(moves) + 1, 4)):
        world, view = referee.after(start, *moves[:count]), views[count]
        so_far = unknown + log_text(moves[:count], names[:count], chance)
        others = list(conceivable_moves(world))
        legal = referee.legal_moves(world)
        assert set(referee.legal_moves(view)) <= set(legal)
        assert referee.status(view) in (referee.status(world), "playing")
        for move in [*chance.sample(others, min(len(others), 2)), *legal[:2], *ACTIONS]:
            tried = sheet_of(f"{so_far}{move}\n")
            referee.status(tried.position)
            if tried.fault:
                assert (tried.fault.kind, tried.fault.move) == ("illegal", count + 1)
                assert move not in legal
                counts["illegal"] += 1
            elif move not in legal:  # then some other way to fill the cards in allows it
                worlds = (sample(view, chance) for _ in range(500))
                assert any(referee.objection(each, move) is None for each in worlds)
    return counts


@pytest.fixture
def _bare_refusals(monkeypatch):
    """Looking for a forgotten draw only adds to a reason, and would take most of the time."""
    monkeypatch.setattr("patience.formats.records.named_play.forgotten_draw_note", lambda *_: "")


@pytest.mark.usefixtures("_bare_refusals")
@pytest.mark.parametrize("variant", HIDING, ids=variant_id)
def test_every_game(variant):
    counts = check_game(variant, 1, 60 if variant.changed_options else 150)
    assert counts["names"] > 0
    assert counts["illegal"] > 0


def test_games_that_nobody_has_seen():
    counts = Counter()
    for seed in range(100):
        variant = variant_of(game_from_source(text := random_rules(seed)))
        if first_view(from_seed(variant, str(seed))).has_unknown():
            try:
                counts += check_game(variant, seed, 40)
            except Exception as error:
                error.add_note(f"# seed {seed}\n{text}")
                raise
    assert min(counts["names"], counts["illegal"]) > 200


SHORT_SUITS = """
name = "short"
ranks = "{ranks}"
suits = {suits}
packs = 2
foundations.full-suits = true
tableau = {{ piles = 3, match = "any", move = "suit-runs", {facing} }}
deal = [{{ cards = 10 }}]
draw.to = "tableau"
"""


@pytest.mark.parametrize("facing", ["face-down = 'covered'", "face-down-rows = [2]"])
@pytest.mark.parametrize(("ranks", "suits"), [("A2", 1), ("A2", 4), ("A23", 1)])
def test_games_whose_suits_are_soon_complete(ranks, suits, facing):
    text = SHORT_SUITS.format(ranks=ranks, suits=suits, facing=facing)
    variant = variant_of(game_from_source(text))
    counts = sum((check_game(variant, seed, 25) for seed in range(8)), Counter())
    assert counts["after a suit"] >= 5


def test_a_move_that_unknown_cards_might_allow_is_judged_once_they_are_named():
    variant = variant_of(game_from_source(DOUBTFUL))
    for seed in range(20):
        check_game(variant, seed, 30)
    deal = write_record(Scoresheet(from_seed(variant, "1"), "1")).replace("seed: 1\n", "")
    deal += "t1: ?? 2C\nt2: 3C\nt3: 4C\nstock: unknown\ncomposed: yes\n"
    assert DRAW not in sheet_of(deal).board().legal_moves
    assert sheet_of(deal + "draw +5C t1-t2").fault is None
    assert sheet_of(deal + "draw +5C t1-t2 +AD").fault is None
    played = sheet_of(deal + "draw +5C t1-t2 +2D")
    assert (played.fault.kind, played.fault.move, played.moves) == ("illegal", 1, [])
    board = sheet_of(deal + "draw +5C t1-t2").board()
    with pytest.raises(IllegalMoveError, match="move 1 is illegal"):
        board.name_cards("2D")
    assert board.waiting == ("t1",)


@pytest.mark.parametrize("seed", range(12))
def test_covered_cards_may_be_passed_over_and_known_ones_named_again(seed):
    chance = random.Random(seed)
    world = from_seed(variant_of("klondike"), str(seed))
    known, text = write_record(Scoresheet(world)), write_record(Scoresheet(first_view(world)))
    board, log = sheet_of(text).board(), ""
    before = world.copy()
    for move in random_play(world, seed, 120):
        mine = board.piles
        if move == DRAW:
            cards = list(zip(mine["s"][::-1][:3], before.piles["s"][::-1], strict=False))
            is_whole = chance.random() < 0.5
            names = [
                UNKNOWN if at < len(cards) - 1 and chance.random() < 0.5 else true
                for at, (card, true) in enumerate(cards)
                if is_whole or card == UNKNOWN
            ]
            board.push(move, *names)
        else:
            board.push(move)
            names = [world.piles[pile][-1] for pile in board.waiting]
            board.name_cards(*names)
        log += " ".join([str(move), *(f"+{name}" for name in names), ""])
        before = world.copy()
        assert not board.waiting
        for name, pile in board.piles.items():
            assert all(a in (b, UNKNOWN) for a, b in zip(pile, world.piles[name], strict=True))
    assert "+??" in log
    assert sheet_of(text + log).board().key() == board.key()
    assert sheet_of(known + log).fault is None


@pytest.mark.parametrize("variant", HIDING, ids=variant_id)
def test_a_view_holds_no_unseen_card_and_its_samples_look_the_same(variant):
    board = Board(variant.game.name, "a secret seed", variant.options)
    for move in random_play(board._position.copy(), 1, 6):
        board.push(move)
    view = board.view()
    one, other = Board.sample(view, 1), Board.sample(view, 2)
    assert one.view() == other.view() == one.copy().view() == view
    assert one.piles == Board.sample(view, 1).piles != other.piles
    assert cards_of(one._position) == Counter(variant.rules.pack)
    assert len(view.unseen) == cards_of(view._position)[UNKNOWN] > 0
    assert (view.legal_moves, view.status) == (board.legal_moves, board.status)
    kept = pickle.dumps(view)
    assert b"secret" not in kept
    assert vars(type(view))["__slots__"] == ("_position",)
    assert pickle.loads(kept)._position.piles == other.view().piles
