"""Chooses a game's search weights by its rules, from the sets in `weights.toml`.

`tools/tune.py` writes that file. It is read when the first kernel is built.
"""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ..referee.variant import Variant
from .traits import Traits, traits_of
from .weights import Tactics, tactics_from

WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "weights.toml")


class WeightSet(NamedTuple):
    label: str  # for people: no game is matched by it
    traits: Mapping[str, object]  # those that the rules must have; the default set asks for none
    tactics: Tactics


def read_sets(text: str) -> tuple[WeightSet, ...]:
    """Raises `ValueError`, naming the set and the key, for anything that the kernel cannot use."""
    sets = []
    for label, table in tomllib.loads(text).items():
        traits = table.get("traits", {})
        try:
            if unknown := traits.keys() - Traits._fields:
                raise ValueError(f"there is no trait {min(unknown)}")
            sets.append(WeightSet(label, traits, tactics_from(table.get("weights", {}))))
        except ValueError as error:
            raise ValueError(f"in the weights for {label}: {error}") from None
    if not sets or sets[-1].traits:
        raise ValueError("the last set of weights must be the default, with no traits")
    return tuple(sets)


@cache
def shipped_sets() -> tuple[WeightSet, ...]:
    with open(WEIGHTS_FILE, encoding="utf-8") as file:
        return read_sets(file.read())


def set_for(variant: Variant) -> WeightSet:
    """The first set whose traits the rules all have."""
    traits = traits_of(variant)._asdict().items()
    return next(each for each in shipped_sets() if each.traits.items() <= traits)


def tactics_for(variant: Variant) -> Tactics:
    return set_for(variant).tactics
