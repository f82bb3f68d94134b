"""Fair hints cannot peek and never loop, and their chances follow from the view alone."""

import random
from dataclasses import replace

import pytest

from patience.engine import GAMES, Board, Limit, PatienceError, UnnamedCardError, hint, solve
from patience.engine.analysis.fair.chances import Comparison
from patience.engine.analysis.fair.player import FairPlayer, Plan
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import game_from_source
from patience.engine.moves import DRAW
from patience.engine.referee import after, make, objection
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from random_rules import random_rules
from solving import needs_kernel
from support import FIXTURES, position_text, random_play, sheet_of, suit_up_to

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
        showing = [
            c for name, pile in position.piles.items() for c in pile[position.hidden(name) :]
        ]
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


def test_nor_does_it_under_rules_that_nobody_has_seen():
    pairs = (lookalikes(variant_of(game_from_source(random_rules(n))), n, n % 7) for n in range(60))
    with_a_move = 0
    for board, other in filter(None, pairs):
        found = advice(board, all_moves=True)
        assert found == advice(other, all_moves=True), board.rule_file.text
        assert [each.move for each in found.all_moves] == board.view().legal_moves
        with_a_move += bool(found.move and found.reason)
    assert with_a_move >= 15


def test_a_view_and_a_record_of_unknown_cards_get_the_same_hint():
    board = Board("klondike", 5)
    piles = board.view().piles
    text = "".join(f"{name}: {' '.join(piles[name])}\n" for name in piles if name[0] == "t")
    typed = sheet_of(f"game: klondike\n{text}stock: unknown\n").board()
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
    monkeypatch.setattr(FairPlayer, "wins", lambda *_: False)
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
    for _ in range(min(len(board.move_stack), 40 if game != "klondike" else 999)):
        board.pop()
    assert follow_hints(board, monkeypatch)


def test_nor_under_rules_that_nobody_has_seen(monkeypatch):
    starts = (from_seed(variant_of(game_from_source(random_rules(n))), "1") for n in range(25))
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
    rows = [(each.verdict, each.chance) for each in fair.all_moves]
    assert rows == [(each.verdict, each.verdict == "winnable") for each in seeing.all_moves]
    assert {chance for _verdict, chance in rows} == {0, 1}
    assert solve(board, fair=True).line == solve(board).line


def toss():
    """Two cards lie face down under the jack."""
    homes = {f"f{n}": suit_up_to(card) for n, card in enumerate(("KC", "KD", "KH", "TS"), 1)}
    rules = "klondike take-back=no"
    text = position_text(rules, "t2", t1="<QS> <KS> JS", **homes)
    return sheet_of(text).board()


class Tosser(FairPlayer):
    """Wins when the queen lies above the king, for 100 positions a game."""

    def plan(self, view):
        return Plan(())

    def wins(self, view, world):
        self.budget.positions += 100
        return world.piles["t1"][:2] == ["KS", "QS"]


def test_lines_are_compared_on_the_same_worlds_and_bounded_by_work():
    board = toss()
    view, line = board._views()[-1], board.legal_moves[:1]

    def compared(seconds, *bounds):
        return Comparison(Tosser(view.variant, Limits(seconds)), view, [(), line]).run(*bounds)

    whole = compared(None, 400)
    assert 0.4 < whole.chance() < 0.6
    assert whole.gain(line, ()) == (0, 0)
    assert compared(None, 100).run(400).chance() == whole.chance()
    assert [compared(None, 400, n).worlds for n in (1, 2000, 10**6)] == [8, 20, 400]
    assert compared(0, 400).worlds == 1
