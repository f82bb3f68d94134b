"""Views to draw."""

import sys
from itertools import islice, pairwise

import pytest

from patience.cli.render.page_content import PageContent
from patience.engine import FairAnalysisResult, Mistake
from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.referee import after, legal_moves
from patience.engine.referee.variant import variant_of
from patience.engine.translation import speaking
from support import random_play, sheet_of


def _deal(game):
    return from_seed(variant_of(game) if isinstance(game, str) else game, "42")


_GAMES = {}  # listing moves is most of these tests' time, so each game is played only once


def _moves(game, length):
    start = _deal(game)
    moves, more = _GAMES.setdefault(start.variant, ([], random_play(start, 1, sys.maxsize)))
    moves += islice(more, max(length - len(moves), 0))
    return moves[:length]


@pytest.fixture
def views():
    """The views of one random game of seed 42, from its deal on. It takes a name or a variant."""

    def play(game, length):
        position = _deal(game)
        seen = [Scene(position.copy(), "42")]
        for number, move in enumerate(_moves(game, length), 1):
            position = after(position, move)
            seen.append(Scene(position, "42", number, move, before=seen[-1].position))
        return seen

    return play


@pytest.fixture
def content():
    """The same game as `views` gives."""

    def play(game, length, **more):
        return PageContent(_deal(game), "42", _moves(game, length), **more)

    return play


@pytest.fixture
def shuffled_unseen():
    """A twin of a position, in which every hidden card has changed places."""

    def shuffle(position):
        twin = position.copy()
        spots = [(name, at) for name in twin.piles for at in twin.hidden_depths(name)]
        for (name, at), (other, was_at) in zip(spots, spots[1:] + spots[:1], strict=True):
            twin.piles[name][at] = position.piles[other][was_at]
        return twin

    return shuffle


class Wordy:
    """A language in which everything takes over twice the room."""

    def gettext(self, message):
        return "ю" * len(message) + " " + message

    def ngettext(self, singular, plural, number):
        return self.gettext(plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture
def wordy():
    with speaking(Wordy()):
        yield


@pytest.fixture
def made_up_review():
    """A record of 40 random moves of Klondike, and an analysis of it with four mistakes."""
    moves = list(random_play(_deal("klondike"), 1, 40))
    played = sheet_of(f"game: klondike\nseed: 42\n\n{' '.join(map(str, moves))}\n")
    levels = {0: 0.48, 3: 0.62, 6: 0.5, 9: 0.81, 14: 0.45, 20: 0.58, 25: 0.33, 31: 0.15, 38: 0.0}
    chances = [levels[max(each for each in levels if each <= at)] for at in range(41)]
    mistakes = []
    for number in (6, 14, 25, 31):
        position = after(_deal("klondike"), *moves[: number - 1])
        better = next(move for move in legal_moves(position) if move != moves[number - 1])
        reason = f"it buries 5♥ in t3 under 4♠, while {better} turns up a card in t6, under 10♦"
        cost = chances[number - 1] - chances[number]
        mistakes.append(
            Mistake(
                move=number,
                played=moves[number - 1],
                better=better,
                cost=cost,
                reason=reason,
                line=(better,),
                ending="the rest depends on what turns up here",
            )
        )
    lucks = [max(b - a, 0) - 0.15 * (n == 38) for n, (a, b) in enumerate(pairwise(chances), 1)]
    review = FairAnalysisResult(
        **dict.fromkeys(("last_winnable", "losing_move", "played_move")), first_lost=38,
        verdict="unknown", positions=0, seconds=0, backend="plain", winning_line=(), moves=40,
        status="playing", cards_home=played.position.cards_home(), cards_needed=52,
        chances=tuple(chances), mistakes=tuple(mistakes), samples=100,
        lucks=tuple(lucks),
        costs=tuple(sum(m.cost for m in mistakes if m.move == n) for n in range(1, 41)),
        all_seen_at=None, cut_short=False,
    )  # fmt: skip
    return played, review
