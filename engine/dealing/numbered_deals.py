"""Other programs' deal numbers: `ms:N` and `pysol:N`."""

from __future__ import annotations

import re
from collections.abc import Callable
from sys import intern
from typing import NamedTuple

from ..cards import RANKS
from ..errors import DealError
from ..translation import _, clip

HIGHEST = {"ms": 2**33 - 1, "pysol": 10**20}

_NUMBERED = re.compile(r"(ms|pysol):(.*)", re.IGNORECASE)
# PySolFC itself stops at 31999, but a seed keeps the cards that it has always dealt.
_LAST_MICROSOFT_IN_PYSOL = 32000


class DealNumber(NamedTuple):
    program: str
    number: int

    def __str__(self) -> str:
        return f"{self.program}:{self.number}"


def deal_number(seed: str) -> DealNumber | None:
    """The deal number that a clean seed is, or None for an ordinary seed."""
    match = _NUMBERED.fullmatch(seed)
    if not match:
        return None
    program, digits = match[1].lower(), match[2].strip()
    if not (digits.isascii() and digits.isdigit() and 1 <= int(digits) <= HIGHEST[program]):
        reason = _("{seed} is not a deal number: they run from {program}:1 to {program}:{highest}")
        raise DealError(reason.format(seed=clip(seed), program=program, highest=HIGHEST[program]))
    return DealNumber(program, int(digits))


def numbered_pack(deal: DealNumber) -> list[str]:
    """The pack in the order in which that program deals it. This must never change."""
    if deal.program == "ms" or deal.number <= _LAST_MICROSOFT_IN_PYSOL:
        cards = [rank + suit for rank in RANKS for suit in "CDHS"]
        pick = _microsoft_picker(deal.number)
    else:
        cards = [rank + suit for suit in "CSHD" for rank in RANKS]
        pick = _twister_picker(deal.number)
    dealt = []
    while cards:
        place = pick(len(cards))
        dealt.append(intern(cards[place]))
        cards[place] = cards[-1]
        cards.pop()
    return dealt


def _microsoft_picker(number: int) -> Callable[[int], int]:
    """The `rand` of Microsoft's C library, as FreeCell Pro widened it from 2**31 and from 2**32."""
    state = number

    def pick(count: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**32
        bits = state >> 16
        if number < 2**31:
            return (bits & 0x7FFF) % count
        return (bits | 0x8000 if number < 2**32 else bits + 1) % count

    return pick


def _twister_picker(number: int) -> Callable[[int], int]:
    """Python promises the sequence of `random()` for a seed, but not that of `shuffle`."""
    from random import Random

    fraction = Random(number).random
    return lambda count: int(fraction() * count)


def for_staircase(cards: list[str], piles: int) -> list[str]:
    """The pack in the order that makes our staircase come out as PySolFC's.

    PySolFC deals from right to left, and all the face-down cards before the face-up ones.
    """
    hand = iter(cards)
    columns: list[list[str]] = [[] for _pile in range(piles)]
    for first in (*range(1, piles), 0):
        for column in reversed(columns[first:]):
            column.append(next(hand))
    return [column[row] for row in range(piles) for column in columns[row:]] + list(hand)
