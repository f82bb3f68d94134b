"""How well fallible players, who do not peek, fare in a deal."""

from __future__ import annotations

from itertools import count
from math import ceil
from typing import NamedTuple

from ...cards import ONE_PACK
from ...errors import PatienceError
from ...fair.limits import Noise, PlanLimits
from ...referee.position import Position
from ...referee.variant import Variant
from ...solver.outcome import GIB, Limits, Outcome, Verdict
from ...solver.search import backend, how_to_get_kernel, solve
from ...solver.tables.coverage import suits_fair_kernel
from ...translation import _
from ...unseen.views import first_view
from ..fair.planners import fair_kernel

_POSITIONS_A_PACK = 500_000  # The search for the verdict gets so many positions for each pack.


class _Player(NamedTuple):
    positions: int  # looked at for each plan, once a way to show a card is known
    most_positions: int  # This is the limit until then, and when no card is hidden.
    noise: int  # how badly it misjudges: see `Noise` in the kernel


# The players range from a beginner to a careful one, to tell apart both easy and hard deals.
_PLAYERS = (
    _Player(1, 30, 400),
    _Player(10, 100, 600),
    _Player(10, 100, 200),
    _Player(40, 300, 100),
    _Player(200, 1500, 50),
)
_WORK = 16_000  # positions; no round is begun after so many
_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 16
_WIN = 3  # A win earns so many times what a loss at the last card would.
_STEPS = 10_000


class Judgement(NamedTuple):
    verdict: Verdict
    ease: int  # only of a winnable deal; greater is easier
    positions: int


def check_gradable(variant: Variant) -> None:
    """Refuse unless the compiled kernel covers the game, as other players would grade otherwise."""
    if backend() != "compiled":
        raise PatienceError(
            _("grades need the compiled search, which was not built. {remedy}").format(
                remedy=how_to_get_kernel()
            )
        )
    may_need_choices = variant.looks_at_hidden_cards and not variant.game.is_shipped
    if backend(variant=variant) != "compiled" or may_need_choices:
        raise PatienceError(_("grades need the compiled search, which does not cover these rules"))


def judge(start: Position) -> Judgement:
    check_gradable(start.variant)
    outcome = _solved(start)
    if outcome.verdict != "winnable":
        return Judgement(outcome.verdict, 0, outcome.positions)
    ease, positions = ease_of(start)
    return Judgement("winnable", ease, outcome.positions + positions)


def _solved(start: Position) -> Outcome:
    packs = ceil(len(start.variant.rules.pack) / len(ONE_PACK))
    return solve(start, Limits(None, _POSITIONS_A_PACK * packs), shortening=False)


def ease_of(start: Position) -> tuple[int, int]:
    """Return the deal's ease, and the number of positions searched to measure it.

    Of two deals that are won as often, the one that takes fewer positions is the easier. Under
    rules that the players do not know, only the positions count, and they are the solver's.
    """
    if start.variant.looks_at_hidden_cards:  # the one shipped game of this kind leaves no choice
        return 0, 0
    if not suits_fair_kernel(start.variant):
        positions = _solved(start).positions
        return -positions, positions
    kernel, view = fair_kernel(start.variant), first_view(start)
    cards = len(start.variant.rules.pack)
    games = points = positions = 0
    for rounds in count(1):
        for player in _PLAYERS:
            limits = PlanLimits(player.positions, 3000, 0, player.most_positions, crowd=50)
            noise = Noise(games << 16, player.noise, hasty=1000)
            end = kernel.play_out(view, start, limits, GIB, noise)
            points += _WIN * cards if end.won else min(end.most_home, cards)
            games, positions = games + 1, positions + end.positions
        if rounds == _MOST_ROUNDS or (rounds >= _FEWEST_ROUNDS and positions >= _WORK):
            break
    share = _STEPS * points // (games * _WIN * cards)
    return _STEPS * share - min(positions // games, _STEPS - 1), positions
