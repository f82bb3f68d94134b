"""What the kernel lets its fair player see, against `unseen/views.py`."""

import random

import pytest

from patience.engine import parse_game
from patience.engine.analysis.fair.planners import fair_kernel
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import game_from_source
from patience.engine.referee import is_won
from patience.engine.referee.variant import variant_of
from patience.engine.rule_file import name_or_game
from patience.engine.solver import search
from patience.engine.solver.tables.coverage import suits_fair_kernel
from patience.engine.unseen.views import first_view, make_seen
from random_rules import random_rules
from solving import needs_kernel
from support import every_variant, variant_id

pytestmark = needs_kernel

# Its suits are of two cards, so that moves and rows often complete one, and then another.
SHORT_SUITS = parse_game("""
name = "short-suits"
ranks = "A2"
packs = 2
suits = 2
foundations.full-suits = true
tableau = { piles = 3, match = "any", move = "suit-runs", face-down = "covered" }
deal = [{ cards = 9 }]
draw.to = "tableau"
""")


def is_played_by_the_kernel(variant):
    return search.backend(variant=variant) == "compiled" and not variant.looks_at_hidden_cards


def cards_shown(variant, seed, length):
    """Plays at random, and compares every move on offer. Gives how many of them showed a card."""
    kernel, world, chance = (
        fair_kernel(variant),
        from_seed(variant, str(seed)),
        random.Random(seed),
    )
    view, count = first_view(world), 0
    for _ in range(length):
        if is_won(world) or not (sightings := kernel.sightings(view, world)):
            break
        choices = []
        for move, shows, seen in sightings:
            later_view, later = view.copy(), world.copy()
            showed = make_seen(later_view, later, move)
            assert (shows, seen.piles) == (showed, later_view.piles), (move, variant.game.source)
            choices += [(later_view, later)] * (1 + 5 * (later.cards_home() > world.cards_home()))
            count += showed
        view, world = chance.choice(choices)
    return count


@pytest.mark.parametrize(
    "variant",
    [
        each
        for each in every_variant()
        if not each.changed_options and first_view(from_seed(each, "1")).has_unknown()
        if suits_fair_kernel(each) and not each.looks_at_hidden_cards
    ],
    ids=variant_id,
)
def test_the_kernel_sees_what_a_player_sees(variant):
    assert cards_shown(variant, 1, 50)


def test_it_does_so_as_full_suits_leave():
    variant = variant_of(name_or_game(SHORT_SUITS))
    assert sum(cards_shown(variant, seed, 20) for seed in range(60)) > 100


def test_it_does_so_by_random_rules():
    count = 0
    for seed in range(70):
        variant = variant_of(game_from_source(random_rules(seed)))
        if variant.hiding and is_played_by_the_kernel(variant):
            count += cards_shown(variant, seed, 15)
    assert count > 100
