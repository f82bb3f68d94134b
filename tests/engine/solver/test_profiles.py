"""A profile is chosen by the rules, and its weights are checked when they are read."""

import re
import tomllib
from pathlib import Path

import pytest

from patience.engine.fair.settings import settings_of
from patience.engine.games.register import find_game, game_from_source
from patience.engine.profiles import FOLDER, PROFILES, profile_for
from patience.engine.profiles.traits import Traits, traits_of
from patience.engine.referee.variant import variant_of
from patience.engine.solver.weights import PileWeights, Tactics, tactics_for, tactics_from
from support import every_variant, variant_id

CASTLE = 'name = "{}"\n[tableau]\npiles = 8\nmatch = "colour"\n'
# The games that have no set of their own.
RELATIVES = {
    "pyramid": "golf", "tripeaks": "golf", "black-hole": "golf", "twenty": "default",
    "napoleons-square": "forty-thieves",
    "seahaven-towers": "freecell", "eight-off": "freecell",
    "aces-up": "default", "napoleons-tomb": "default", "la-belle-lucie": "mill",
}  # fmt: skip


def changed(game, old="", new=""):
    source = find_game(game).source.replace(f'name = "{game}"', 'name = "ours"')
    assert old in source
    return variant_of(game_from_source(source.replace(old, new, 1)))


@pytest.mark.parametrize("variant", every_variant(), ids=variant_id)
def test_a_shipped_game_gets_the_set_that_was_tuned_on_it(variant):
    tuned = RELATIVES.get(variant.game.name, variant.game.name)
    if variant.game.name == "freecell" and not {"cells", "build"} & set(variant.changed_options):
        tuned = "freecell-four-cells"
    clears_stock = variant.options.get("goal") == "foundations"  # unlike Golf
    assert profile_for(variant, "search").name == ("default" if clears_stock else tuned)


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("klondike", "", ""),
        ("klondike", 'packs = 1\ndeal-numbers = ["pysol"]', "packs = 2"),
        ("klondike", 'spaces = "K"', 'spaces = "any"'),
        ("freecell", "piles = 8", "piles = 9"),
        ("forty-thieves", "piles = 10", "piles = 12"),
    ],
)
def test_a_changed_copy_keeps_its_weights(game, old, new):
    assert tactics_for(changed(game, old, new)) == tactics_for(variant_of(game))


@pytest.mark.parametrize("name", ["castle", "klondike", "freecell"])
def test_a_name_chooses_no_profile(name):
    variant = variant_of(game_from_source(CASTLE.format(name)))
    assert {profile_for(variant, part).name for part in ("search", "player")} == {"default"}


def test_the_traits_of_klondike():
    assert traits_of(variant_of("klondike")) == Traits(
        draw="waste", by_ones=False, redeal="turn-waste", unlimited=True, one_pass=False,
        build="alternate", runs=True, face_down=True, reserve=False, refill=False,
        collects="cards", goal="foundations", groups=False, shape=False,
        start="fixed", packs=1, open_stock=False, two_ways=False, cell_count=0, wide=False,
        own_order=False, outranking=False, few_suits=False,
    )  # fmt: skip


def test_each_part_comes_from_the_first_profile_that_suits_it():
    variant = changed("klondike", 'packs = 1\ndeal-numbers = ["pysol"]', "packs = 2")
    names = [profile_for(variant, part).name for part in ("search", "player")]
    assert names == ["klondike", "alternation"]


@pytest.mark.parametrize(("piles", "name"), [(9, "forty-thieves"), (8, "egyptian-pyramid")])
def test_the_beam_gets_its_weights_by_the_width_of_the_tableau(piles, name):
    variant = changed("forty-thieves", "piles = 10", f"piles = {piles}")
    assert profile_for(variant, "beam").name == name


def test_the_files_are_those_of_the_profiles():
    files = {f"{each.name}.toml" for each in PROFILES}
    files |= {f"{each.name}.weights" for each in PROFILES if "player" in each.parts}
    assert {path.name for path in Path(FOLDER).iterdir()} == files


@pytest.mark.parametrize("profile", PROFILES, ids=lambda profile: profile.name)
def test_a_profile_asks_for_real_traits_and_says_how_each_part_was_made(profile):
    parts = tomllib.loads(Path(FOLDER, f"{profile.name}.toml").read_text("utf-8"))
    assert parts.keys() == profile.parts.keys()
    for part, entry in parts.items():
        assert {*profile.traits, *profile.parts[part]} <= set(Traits._fields)
        assert entry["command"].startswith(f"tools/fit.py {profile.name} --part {part}")
        assert entry["origin"] in ("fitted", "chosen", "unmatched")


def test_a_group_that_is_given_starts_from_zero():
    found = tactics_from({"home": 7, "waste": {"wait": -2}})
    assert found == Tactics(home=7, waste=PileWeights(wait=-2))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("weights.grain = 0", "grain must be a whole number from 1 to 10000, not 0"),
        ("weights.width = 0", "width must be a whole number from 1"),
        ("weights.proving = 0", "proving must be a whole number from 1"),
        ("weights.crowd = -1", "crowd must be a whole number from 0"),
        ("weights.haste = 2147483648", "haste must be a whole number from 0 to 2147483647"),
        ("weights.home = 1.5", "home must be a whole number"),
        ("weights.home = true", "home must be a whole number"),
        ("weights.lazy = 1", "lazy must be true or false"),
        ("weights.waste.tall = 10001", "waste.tall must be a whole number from -10000 to 10000"),
        ("weights.timing.horizon = -1", "timing.horizon must be a whole number from 0"),
        ("weights.waste = 3", "waste must be a table of weights"),
        ("weights.grian = 2", "there is no weight grian"),
        ("weights.waste.home = 2", "there is no weight waste.home"),
    ],
)
def test_a_bad_weight_is_refused_on_loading(line, reason):
    with pytest.raises(ValueError, match=re.escape(reason)):
        tactics_from(tomllib.loads(line)["weights"])


def test_a_profile_whose_chances_rest_on_playouts_plays_as_they_do():
    players = [settings_of(each) for each in PROFILES if "player" in each.parts]
    assert {(each.in_play, each.rivals) for each in players if each.playout_cards} == {(None, None)}
