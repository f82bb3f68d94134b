"""Measures how well `analyze --fair` tells mistakes from bad luck.

It reviews the fair player's own games, which should seldom be blamed, and games with a blunder
planted in them, which should be found. A blunder's cost is established on samples that the review
never sees. With --careless, the planted games have random moves too, as a person's would have odd
ones: each is a candidate mistake that the review must spend playouts on.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean
from time import process_time

from patience.engine.analysis.fair.player import FairPlayer
from patience.engine.analysis.fair.review import review_game
from patience.engine.dealing.start import from_seed
from patience.engine.referee import after, is_won, legal_moves
from patience.engine.referee.short_forms import distinct
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import hides_nothing, make_seen, sample, views_along

GAMES = [
    *("klondike", "klondike,draw=1", "backbone", "picture-gallery", "macedonian-phalanx"),
    *("first-and-last", "forty-thieves", "egyptian-pyramid"),
]
LIMITS = Limits(seconds=None)
BLUNDER = 0.3
HARMLESS = 0.05  # to name a move that costs less is to accuse the innocent
GLANCE, SIEVES = 6, (16, 40)  # worlds; a move that looks harmless on these is measured no further
MOVES_TRIED = 8  # in each position
MOST_MOVES = 400


def played_on(player, start, moves, careless, random):
    """The fair player goes on from these moves, but makes a share of them at random."""
    moves, world = list(moves), after(start, *moves)
    *_, view = views_along(start, moves)
    plan = ()
    while len(moves) < MOST_MOVES and not is_won(world):
        if not (plan := plan or player.plan(view).moves):
            break
        move, plan = plan[0], plan[1:]
        if random.random() < careless:
            move, plan = random.choice(legal_moves(world)), ()
        make_seen(view, world, move)
        moves.append(move)
    return moves


def wins_after(player, view, move, world):
    view, world = view.copy(), world.copy()
    make_seen(view, world, move)
    return is_won(world) or player.wins(view, world)


def cost_of(player, view, move, count, random):
    """The fair player's chance from the view, less its chance after this move."""
    worlds = [sample(view, random) for _ in range(count)]
    return fmean(player.wins(view, each) - wins_after(player, view, move, each) for each in worlds)


def find_blunder(player, start, moves, options, random):
    """How many of the moves come before it, the move, and its cost; None if none was met."""
    views = [
        each for each in enumerate(views_along(start, moves[:-1])) if not hides_nothing(each[1])
    ]
    for at, view in random.sample(views, min(options.tries, len(views))):
        worlds = (sample(view, random) for _ in range(GLANCE))
        won = [world for world in worlds if player.wins(view, world)]
        others = [move for move in distinct(view, legal_moves(view)) if move != moves[at]]
        for move in random.sample(others, min(len(others), MOVES_TRIED)):
            lost = sum(not wins_after(player, view, move, world) for world in won)
            if lost > 1 and all(cost_of(player, view, move, n, random) > 0.2 for n in SIEVES):
                cost = cost_of(player, view, move, options.samples, random)
                if cost >= BLUNDER:
                    return at, move, cost
    return None


def reviewed(start, moves, tally):
    views, began = list(views_along(start, moves)), process_time()
    review = review_game(views, moves, LIMITS, jobs=1)
    tally.update(reviews=1, seconds=process_time() - began)
    return views, review


def measure(game, seed, options):
    name, *rules = game.split(",")
    variant = variant_of(name, dict(rule.split("=") for rule in rules))
    start, player = from_seed(variant, str(seed)), FairPlayer(variant, LIMITS)
    random, tally = Random(f"{game} {seed}"), Counter()
    if options.only != "planted":
        _, review = reviewed(start, played_on(player, start, [], 0, random), tally)
        tally.update(own=1, blamed=bool(review.mistakes))
    if options.only == "own":
        return tally
    moves = played_on(player, start, [], options.careless, random)
    if blunder := moves and find_blunder(player, start, moves, options, random):
        at, move, cost = blunder
        moves = played_on(player, start, [*moves[:at], move], options.careless, random)
        views, review = reviewed(start, moves, tally)
        named = {each.move: each.cost for each in review.mistakes}
        tally.update(planted=1, found=at + 1 in named)
        for number in named.keys() - {at + 1}:
            view = views[number - 1]
            if not hides_nothing(view):  # else it is proved
                true = cost_of(player, view, moves[number - 1], options.samples // 2, random)
                tally.update(others=1, innocent=true < HARMLESS)
        if options.verbose:
            said = f"{named[at + 1]:.2f}" if at + 1 in named else "nothing"
            print(f"  {game} seed {seed}: move {at + 1}, {move}, costs {cost:.2f}; said {said}")
    return tally


def row(label, tally):
    pairs = (("blamed", "own"), ("found", "planted"), ("innocent", "others"))
    cells = [f"{tally[part]:d} of {tally[whole]}" for part, whole in pairs]
    seconds = tally["seconds"] / max(tally["reviews"], 1)
    return f"| {label} | {' | '.join(cells)} | {seconds:.1f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, help="as klondike or klondike,draw=1")
    parser.add_argument("--deals", type=int, default=10, help="of each game")
    parser.add_argument("--first-seed", type=int, default=500_001)
    parser.add_argument("--only", choices=("own", "planted"))
    parser.add_argument(
        "--tries", type=int, default=40, help="positions of a deal to try for a blunder"
    )
    parser.add_argument("--samples", type=int, default=300, help="to establish a blunder's cost")
    parser.add_argument("--careless", type=float, default=0, help="the share of random moves")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="a line for each blunder")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.deals)
    print("| Game | Own games blamed | Blunders found | Others named wrongly | Core-seconds |")
    print("|---|---|---|---|---|", flush=True)
    total = Counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        for game in options.games:
            runs = [pool.submit(measure, game, seed, options) for seed in seeds]
            tally = sum((run.result() for run in runs), Counter())
            total += tally
            print(row(game, tally), flush=True)
    print(row("all", total))


if __name__ == "__main__":
    main()
