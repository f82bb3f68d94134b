"""Fair hints cannot peek and never loop, and their chances follow from the view alone."""

import random
from dataclasses import replace

import pytest

from patience.engine import (
    GAMES,
    Board,
    Limit,
    PatienceError,
    UnnamedCardError,
    analyze,
    hint,
    solve,
)
from patience.engine.analysis.fair.costs import Judge
from patience.engine.analysis.fair.player import FairPlayer
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import game_from_source
from patience.engine.moves import DRAW
from patience.engine.referee import after, make, objection
from patience.engine.referee.variant import variant_of
from random_rules import random_rules
from solving import needs_kernel
from support import FIXTURES, random_play, sheet_of

LITTLE = Limit(None, positions=1)
ENOUGH = Limit(None, positions=20_000)


class Card(str):
    """A card that can be told from its twin."""


def unseen_places(start, moves):
    """Where the cards lay that never showed, found by following each card itself."""
    position = start.copy()
    for pile in position.piles.values():
        pile[:] = map(Card, pile)
    places = {
        id(card): (name, depth, card)
        for name, pile in position.piles.items()
        for depth, card in enumerate(pile)
    }
    for move in (*moves, None):
        showing = [card for name in position.piles for card in position.showing(name)]
        if move == DRAW and position.variant.actions["draw"].effect == "sort":
            showing.append(position.piles["s"][-1])
        for card in showing:
            places.pop(id(card), None)
        if move:
            make(position, move)
    return [(name, depth) for name, depth, _card in places.values()]


def lookalikes(variant, seed, length):
    """A game, and the same with its unseen cards rearranged; None if that changes nothing."""
    start = from_seed(variant, str(seed))
    moves = list(random_play(start.copy(), seed, length))
    places = unseen_places(start, moves)
    other = start.copy()
    cards = random.Random(seed).sample([start.piles[n][d] for n, d in places], len(places))
    for (name, depth), card in zip(places, cards, strict=True):
        other.piles[name][depth] = card
    end = other.copy()
    for move in moves:
        if objection(end, move):  # a rule looked at a face-down card
            return None
        make(end, move)
    if other.key() == start.key():
        return None
    return Board._at(start, str(seed), moves, after(start, *moves)), Board._at(
        other, None, moves, end
    )


def small_games(files):
    variants = (variant_of(game_from_source(random_rules(seed))) for seed in range(files))
    return [(seed, each) for seed, each in enumerate(variants) if len(each.rules.pack) <= 24]


def advice(board, **more):
    return replace(hint(board, LITTLE, fair=True, **more), seconds=0)


def first_moves(board):
    """The fair player's, up to the first that shows a card."""
    board, unseen = board.copy(), board.view().unseen
    for move in solve(board, ENOUGH, fair=True).line:
        yield move
        board.push(move)
        if board.view().unseen != unseen:
            return


@needs_kernel
@pytest.mark.parametrize("game", GAMES)
def test_rearranging_the_unseen_cards_changes_nothing(game):
    variant = variant_of(game)
    pair = lookalikes(variant, 3, 12)
    assert bool(pair) == (len(set(Board(game, 3).view().unseen)) > 1)
    if pair:
        board, other = pair
        assert board.piles != other.piles
        assert advice(board) == advice(other)
        assert list(first_moves(board)) == list(first_moves(other))


@needs_kernel
def test_nor_does_it_under_rules_that_nobody_has_seen(monkeypatch):
    monkeypatch.setattr("patience.engine.analysis.fair.evaluation.calibrating._WORK", 5000)
    pairs = (lookalikes(variant, seed, seed % 7) for seed, variant in small_games(45))
    with_a_move = 0
    for board, other in filter(None, pairs):
        found = advice(board, all_moves=True)
        assert found == advice(other, all_moves=True), board.rule_file.text
        assert sorted(each.move for each in found.all_moves) == sorted(board.view().legal_moves)
        with_a_move += bool(found.move and found.reason)
    assert with_a_move >= 10


@needs_kernel
def test_a_view_and_a_record_of_unknown_cards_get_the_same_hint():
    board = Board("klondike", 5)
    start = board._views()[0]
    typed = Board._at(start, None, (), start)
    found = advice(board)
    assert found.move
    assert not found.sees_every_card
    assert replace(hint(typed, LITTLE), seconds=0) == found
    assert replace(hint(board.view(), LITTLE), seconds=0) == found
    with pytest.raises(PatienceError, match=r"needs every card.*hint"):
        solve(typed, fair=True)
    typed.push(DRAW)
    for waiting in (typed, typed.view()):
        with pytest.raises(UnnamedCardError):
            hint(waiting)


def follow_hints(board, monkeypatch):
    """To the game's end, with no chances worked out."""
    monkeypatch.setattr(Judge, "chance", lambda *_: 0.5)
    met = set()
    while move := hint(board, ENOUGH if board.view().unseen[1:] == [] else LITTLE, fair=True).move:
        assert board.view() not in met, board.move_stack
        met.add(board.view())
        board.push(move)
    return len(met)


@needs_kernel
@pytest.mark.parametrize("game", GAMES)
def test_following_hints_never_loops(game, monkeypatch):
    board = sheet_of((FIXTURES / "won" / f"{game}.txt").read_bytes()).board()
    for _ in range(min(len(board.move_stack), 25 if game != "klondike" else 999)):
        board.pop()
    assert follow_hints(board, monkeypatch)


@needs_kernel
def test_nor_under_rules_that_nobody_has_seen(monkeypatch):
    starts = (from_seed(variant, "1") for _seed, variant in small_games(45))
    assert sum(follow_hints(Board._at(s, "1", (), s), monkeypatch) for s in starts) > 100


@needs_kernel
def test_proofs_stand_where_nothing_is_hidden():
    board = sheet_of((FIXTURES / "lost/mill.txt").read_bytes()).board()
    lost = hint(board, fair=True)
    assert (lost.verdict, lost.chance, lost.move, lost.reason) == ("unwinnable", 0, None, None)
    board.pop(), board.pop()
    fair, seeing = (hint(board, all_moves=True, fair=flag) for flag in (True, False))
    assert (fair.verdict, fair.chance, fair.line) == ("winnable", 1, seeing.line)
    assert seeing.chance is None
    rows = {each.move: (each.verdict, each.chance) for each in fair.all_moves}
    assert rows == {row.move: (row.verdict, row.verdict == "winnable") for row in seeing.all_moves}
    assert (fair.all_moves[0].move, fair.all_moves[-1].chance) == (fair.move, 0)
    assert solve(board, fair=True).line == solve(board).line


@needs_kernel
def test_a_hint_and_a_review_both_see_a_certain_win_that_the_plan_missed(monkeypatch):
    line = FairPlayer._line
    board = sheet_of("game: golf\ncomposed: yes\nt1: 9C 8C\nf: rest 7H\nstock: KC KD 2H\n").board()
    start = board.view()._position.key()
    monkeypatch.setattr(
        FairPlayer, "_line", lambda self, view: (DRAW,) if view.key() == start else line(self, view)
    )
    found = hint(board, fair=True)
    board.push(DRAW)
    review = analyze(board, fair=True)
    assert (str(found.move), found.chance) == ("8C@t1-f", 1)
    assert (review.mistakes[0].better, review.chances[0]) == (found.move, 1)
