"""The networks' trainer in tools/: it agrees with the kernel, it learns, and it repeats itself."""

import pytest

pytest.importorskip("patience.engine.fair.kernel")

import numpy as np

from fitting.networks import evolution, run
from fitting.networks.levels import levelled
from fitting.networks.network import ONE, Network, level_column
from fitting.networks.plan import TRAINING_PLANS, Evolution, Levelling
from fitting.networks.self_play import play_batch
from patience.engine.dealing.start import from_seed
from patience.engine.fair.build import build_fair_kernel
from patience.engine.fair.features.inputs import SETS
from patience.engine.fair.settings import read_network, settings_for
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import GIB
from patience.engine.unseen.views import first_view

TRIPEAKS = variant_of("tripeaks")
SETTINGS = settings_for(TRIPEAKS)
TABLES = SETS[SETTINGS.inputs]
PLAN = TRAINING_PLANS["tripeaks"]._replace(rounds=6, rows=4000, hasty=0)


def shipped():
    return Network.read(TABLES, read_network("tripeaks"))


def untrained():
    return Network.fresh(TABLES, np.random.default_rng(1))


def wins(weights):
    kernel = build_fair_kernel(TRIPEAKS, weights, SETTINGS)
    deals = (from_seed(TRIPEAKS, str(seed)) for seed in range(1000))
    return sum(kernel.play_out(first_view(deal), deal, PLAN.limits, GIB).won for deal in deals)


def one_game(network, settings=SETTINGS, **limits):
    plan = PLAN._replace(
        rows=1, move_cost=settings.move_cost, limits=PLAN.limits._replace(**limits)
    )
    return play_batch([TRIPEAKS], network, settings, plan, np.random.default_rng(1), noise=0)


def test_the_trainers_network_gives_the_values_of_the_kernels():
    network, settings = shipped(), SETTINGS._replace(move_cost=0)
    assert network.to_bytes() == read_network("tripeaks")
    kernel = build_fair_kernel(TRIPEAKS, network.to_bytes(), settings)
    deal = evolution._deal(TRIPEAKS, np.random.default_rng(1))
    for turns in range(1, 9):
        limits = PLAN.limits._replace(turns=turns)
        value = kernel.evaluate(first_view(deal), deal, limits, GIB)[0].value / ONE
        batch = one_game(network, settings, turns=turns)
        chance = network.forward(batch.features, batch.stages)[1][-1]
        assert np.log(chance / (1 - chance)) == pytest.approx(value, abs=0.01)


def test_the_gradients_are_the_slopes_of_the_loss():
    network, random = shipped(), np.random.default_rng(1)
    network.inputs, network.outputs = (each.astype(float) for each in network.arrays())
    batch = one_game(network)
    targets = random.random(len(batch.stages))

    def loss():
        chances = network.forward(batch.features, batch.stages)[1]
        return -np.mean(targets * np.log(chances) + (1 - targets) * np.log(1 - chances))

    for layer in range(2):
        weights = network.arrays()[layer]
        gradient = network.gradients(batch.features, batch.stages, targets)[layer]
        step, before = random.normal(0, 1e-8, weights.shape), loss()
        weights += step
        assert loss() - before == pytest.approx(np.sum(gradient * step), rel=0.02, abs=0)


def test_self_play_learns_to_win_more():
    assert wins(run.train(SETTINGS, PLAN)) > wins(untrained().to_bytes()) + 40


def test_an_evolution_wins_more_by_changing_the_first_unit_alone(monkeypatch):
    monkeypatch.setattr(evolution, "RIVALS", 300)
    stage, before = Evolution(600, "tripeaks", 10, 0.1, 0.2, PLAN.limits), untrained()
    one, again = (
        evolution.evolve(untrained(), SETTINGS, TRIPEAKS, stage, False, np.random.default_rng(1))
        for _ in range(2)
    )
    assert one == again
    before, after = (Network.read(TABLES, each) for each in (before.to_bytes(), one))
    assert (after.inputs[:, 1:] == before.inputs[:, 1:]).all()
    assert wins(one) > wins(before.to_bytes()) + 40


@pytest.mark.parametrize("flat", [False, True])
def test_a_levelling_lifts_the_levels_that_were_never_fitted(flat):
    network = Network.fresh(SETS["suits"], np.random.default_rng(1))
    levels = np.flatnonzero(level_column(network.tables)).reshape(3, 6, 12)
    network.inputs[levels[1], 0] = [10, 10, 20, 21, 22, 22, 22, 23, 23, 24, 25, 10]
    before = Network.read(network.tables, network.to_bytes()).inputs
    after = Network.read(network.tables, levelled(network, Levelling(2, flat))).inputs
    expected = [23] * 12 if flat else [20, 20, 20, 21, 22, 22, 22, 23, 23, 24, 25, 25]
    assert after[levels[1], 0].tolist() == [expected] * 6
    assert (np.delete(after, levels[1], 0) == np.delete(before, levels[1], 0)).all()
