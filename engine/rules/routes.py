"""Which piles may send a card to which."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..translation import N_
from .building import Build
from .conditions import Condition, Never, Uncovering
from .options import Options

# no: one card. whole: any face-up run. by-space: as many as empty cells and piles allow.
Runs = Literal["no", "whole", "by-space"]


class Route(NamedTuple):
    """Sources and targets are letters or piles' names, with spaces between.

    Where two routes join the same piles, the later one stands.
    """

    sources: str
    targets: str
    conditions: tuple[Condition, ...] = ()
    build: Build | None = None  # in place of the target's own
    exception: Uncovering | None = None
    runs: Runs = "no"
    refills: bool = False  # the stock, while it lasts, at once replaces the card that left


def route(sources: str, targets: str, *conditions: Condition | None) -> Route:
    """A route for single cards. A condition that an option switches off is None."""
    return Route(sources, targets, tuple(each for each in conditions if each is not None))


def barred(sources: str, targets: str, why: str) -> Route:
    return route(sources, targets, Never(why))


STAYS_HOME = barred("f", "f t", N_("a card never leaves a foundation"))


def taking_back(options: Options) -> Route:
    """From foundation to tableau, as the option `take-back` says."""
    if options["take-back"] == "yes":
        return route("f", "t")
    return barred("f", "t", N_("with take-back=no, a card never leaves a foundation"))
