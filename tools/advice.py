"""Measures the advice on the Russian games' pages: `python tools/advice.py [GAME...]`.

The fair player plays the same deals freely, and then bound to each habit that the advice names.
Whenever the habit has a move, the first such is made; in all else the player does its best.
The status is 1 if a result does not bear the advice out. All the games take about two minutes.
"""

import sys
from functools import cache

from patience.engine.analysis.fair.player import FairPlayer
from patience.engine.dealing.start import from_seed
from patience.engine.moves import DRAW, REDEAL
from patience.engine.referee import after, is_won, legal_moves
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import make_seen, views_along

LIMITS = Limits(seconds=None, positions=50_000)
MOST_MOVES = 1000

# What the advice says of a habit, as the least and the greatest share of the wins that it keeps.
HARMLESS, COSTS_SOME, COSTS_MOST = (0.9, float("inf")), (0, 0.9), (0, 0.5)
MOSTLY_RIGHT = 0.75, float("inf")


def goes(move, sources, target):
    """Whether the move is from a pile with one of these letters to a pile with that one."""
    return not move.action and move.source[0] in sources and move.target[0] == target


def any_move(_view, _move):
    return True


def home_at_once(_view, move):
    return goes(move, "trcwh", "f")


def starts_foundation(view, move):
    return goes(move, "t", "f") and not view.piles[move.target]


def fills_space_from_waste(view, move):
    return goes(move, "w", "t") and not view.piles[move.target]


def builds_from_waste(view, move):
    return goes(move, "w", "t") and bool(view.piles[move.target])


def builds_on_tableau(_view, move):
    return goes(move, "t", "t")


def empties_pile(view, move):
    return builds_on_tableau(view, move) and len(view.piles[move.source]) == 1


def holds_card(_view, move):
    return goes(move, "t", "h")


def covers_king(_view, move):
    return goes(move, "wt", "t")


def draws_at_once(_view, move):
    return move == DRAW


def turns_when_nothing_goes_home(view, move):
    is_turn = move in (DRAW, REDEAL)
    return is_turn and not any(home_at_once(view, each) for each in legal_moves(view))


# For each game: how many deals are played, and what the advice says of each habit.
CLAIMS = {
    "backbone": (
        60,
        {home_at_once: COSTS_SOME, builds_from_waste: HARMLESS, fills_space_from_waste: COSTS_MOST},
    ),
    "betrothed": (1500, {any_move: HARMLESS}),
    "mill": (
        600,
        {home_at_once: HARMLESS, builds_on_tableau: COSTS_MOST, empties_pile: COSTS_SOME},
    ),
    "egyptian-pyramid": (
        200,
        {
            builds_from_waste: MOSTLY_RIGHT,
            fills_space_from_waste: COSTS_MOST,
            home_at_once: COSTS_SOME,
            turns_when_nothing_goes_home: COSTS_MOST,
        },
    ),
    "macedonian-phalanx": (200, {any_move: HARMLESS}),
    "crescent": (
        100,
        {
            home_at_once: COSTS_SOME,
            holds_card: COSTS_SOME,
            turns_when_nothing_goes_home: COSTS_MOST,
        },
    ),
    "picture-gallery": (80, {home_at_once: HARMLESS, covers_king: COSTS_MOST}),
    "first-and-last": (
        60,
        {home_at_once: COSTS_MOST, starts_foundation: HARMLESS, draws_at_once: COSTS_MOST},
    ),
}


def is_won_with(habit, game, seed):
    """Whether the fair player wins this deal. A habit never leads back to an earlier position."""
    world = from_seed(variant_of(game), str(seed))
    view = next(views_along(world, ())).copy()
    player, line, met = FairPlayer(world.variant, LIMITS), (), set()
    for _move in range(MOST_MOVES):
        met.add(view.key())
        bound = (move for move in legal_moves(view) if habit(view, move)) if habit else ()
        move = next((move for move in bound if after(view, move).key() not in met), None)
        if move is None:
            if not (line := line or player.plan(view).moves):
                break
            move = line[0]
        line = line[1:] if line[:1] == (move,) else ()
        make_seen(view, world, move)
    return is_won(world)


@cache
def wins(habit, game, deals):
    return sum(is_won_with(habit, game, seed) for seed in range(1, deals + 1))


def is_borne_out(game, habit, deals):
    least, most = CLAIMS[game][1][habit]
    return least <= wins(habit, game, deals) / wins(None, game, deals) <= most


def main(games):
    is_sound = True
    for game in games:
        deals, habits = CLAIMS[game]
        print(f"{game}: {wins(None, game, deals)} of {deals} deals won freely", flush=True)
        for habit in habits:
            holds = is_borne_out(game, habit, deals)
            is_sound &= holds
            note = "" if holds else ", against the advice"
            print(f"  {habit.__name__}: {wins(habit, game, deals)}{note}", flush=True)
    return 0 if is_sound else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or CLAIMS))
