"""The fair player's network and settings, from the `player` part of a game's profile."""

from __future__ import annotations

import os
import sys
import zlib
from array import array
from functools import cache
from typing import NamedTuple

from ..profiles import FOLDER, Profile, profile_for
from ..referee.variant import Variant
from .limits import PlanLimits


class Rivals(NamedTuple):
    """How the player finds other lines than the network's best, and plays each on to choose one."""

    searches: int  # So many more searches are made, each with other noise. Many find the same line.
    noise: int = 50  # This is the size of their `Noise`.
    turns: int = 1  # Each line is played on for so many turns.
    worlds: int = 52  # It is played on in at most so many worlds.
    positions: int = 60  # The search of each of those turns gets so many positions.
    ending: int = 2000  # The search of an ending in one of those worlds gets so many.
    # If given, rivals are sought only between these two of the network's chances, in 10,000ths.
    between: tuple[int, int] | None = None


class PlayerSettings(NamedTuple):
    network: str  # This names the profile whose .weights file holds the network.
    limits: PlanLimits
    # These larger limits serve in real play, where they win more. Playouts keep to `limits`.
    in_play: PlanLimits | None = None
    rivals: Rivals | None = None  # These too serve only in real play.
    worlds: int = 52  # A move that shows a card is evaluated in at most so many worlds.
    short_positions: int = 60  # An evaluation gives the search for a plan so many positions.
    short_ending: int = 2000  # An evaluation gives the search of an ending so many positions.
    long_ending: int = 0  # Where most are left undecided, a few get so many positions instead.
    # An evaluation also plays games to their end, until they have turned up about so many cards.
    playout_cards: int = 0
    # Otherwise a closer look at a move plays each world so many turns on, or with 0 to its end.
    closer_turns: int = 15
    # A closer look at a large gap gets so many positions. The profiles of slow games set fewer.
    blunder_work: int = 400_000
    small_gaps: float = 1  # Playouts bear out this share of the gaps too small for a closer look.
    # The calibration goes by the cards left in the stock, and not by all that are unseen.
    calibrated_by_stock: bool = False
    inputs: str = "building"  # This names the network's set of inputs in `features/inputs.py`.
    move_cost: int = 12  # A longer line must be better by so much a move, in the units of `margin`.


def settings_of(profile: Profile) -> PlayerSettings:
    chosen = profile.read("player")["chosen"]
    kinds = {"limits": PlanLimits, "in_play": PlanLimits, "rivals": Rivals}
    tables = {key: kind(**chosen[key]) for key, kind in kinds.items() if key in chosen}
    return PlayerSettings(profile.name, **chosen | tables)


def settings_for(variant: Variant) -> PlayerSettings:
    return settings_of(profile_for(variant, "player"))


@cache
def read_network(network: str) -> bytes:
    """Read the C struct `Network`, stored as little-endian 16-bit numbers under zlib."""
    with open(os.path.join(FOLDER, f"{network}.weights"), "rb") as file:
        weights = array("h", zlib.decompress(file.read()))
    if sys.byteorder == "big":
        weights.byteswap()
    return weights.tobytes()
