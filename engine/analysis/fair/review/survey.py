"""The chance at every node of a game, measured on shared worlds, with the noise taken out."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean

from ..chances import LEAST_WORLDS
from .candidates import Difference
from .playouts import Playouts
from .stages import ChanceNode, Stage
from .worlds import Arrangement, cards_of

_MOST_WORLDS = 400
# One step in the graph, and all the small slips together, count beyond so many standard errors.
_STEP, _SLIPS = 3, 2


def survey(
    stages: Sequence[Stage], playouts: Playouts, random: Random, share: float, least: int = 1
) -> None:
    """Play a world at a time through the whole game, so that a short allowance is spread evenly.

    Only the clock stops it short of the `least` number of worlds.
    """
    nodes = _nodes(stages)
    # Every eighth node is played first, in case the time ends within the first world.
    order = sorted(range(len(nodes)), key=lambda at: f"{at:03b}"[:-4:-1])
    while nodes and len(nodes[0].shared) < _MOST_WORLDS:
        played = len(nodes[0].shared)
        if (played >= least and playouts.has_spent(share)) or (played and playouts.is_late()):
            break
        world: Arrangement = nodes[0].unseen.shuffled(random)
        trials = []
        for node in nodes:
            world = node.unseen.carried(world)
            trials.append((node, cards_of(world)))
        for at, won in zip(order, playouts.run([trials[at] for at in order]), strict=False):
            nodes[at].shared.append(won)


def worlds_played(stages: Sequence[Stage]) -> int:
    return min((len(each.shared) for each in _nodes(stages)), default=0)


def _nodes(stages: Sequence[Stage]) -> list[ChanceNode]:
    return list(dict.fromkeys(node for each in stages for node in each.steps))


def steadied(stages: Sequence[Stage], exact: Collection[ChanceNode]) -> dict[ChanceNode, float]:
    """Return each node's chance, smoothed so that sampling noise does not show as a change.

    Neighbours in a stage that differ by no more than noise share one chance. That hides small
    slips, so they are restored as far as their sum is significant. The `exact` nodes, which lie
    either side of the mistakes, keep their own chances. A node with too few playouts is left out.
    """
    runs = [run for stage in stages for run in _runs(stage, exact)]
    slips = Difference()
    for run in runs:
        slips.add(run[0].shared, run[-1].shared)
    kept = 1 - _SLIPS**2 * slips.unlike / slips.net**2 if slips.is_beyond(_SLIPS) else 0
    chances: dict[ChanceNode, float] = {}
    for run in runs:
        if not (measured := [g for g in run if len(g.shared) >= LEAST_WORLDS or g in exact]):
            continue
        level = fmean(each.chance for each in [g for g in run if g in exact] or measured)
        for node in measured:
            own = node.chance
            chances[node] = own if node in exact else level + kept * (own - level)
    return chances


def _runs(stage: Stage, exact: Collection[ChanceNode]) -> list[list[ChanceNode]]:
    runs = [[stage.nodes[0]]]
    for last, node in pairwise(dict.fromkeys(stage.steps)):
        if (
            (last in exact and node in exact)
            or None in (last.move, node.move)
            or Difference().add(last.shared, node.shared).is_beyond(_STEP)
        ):
            runs.append([])
        runs[-1].append(node)
    return runs
