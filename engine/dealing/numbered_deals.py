"""Other programs' deal numbers: `ms:N` and `pysol:N`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import mod
from struct import Struct
from sys import intern
from typing import NamedTuple

from ..cards import RANKS
from ..errors import DealError
from ..translation import _, clip

HIGHEST = {"ms": 2**33 - 1, "pysol": 10**20}

_NUMBERED = re.compile(r"(ms|pysol):(.*)", re.IGNORECASE)
# PySolFC itself stops at 31999, but a seed keeps the cards that it has always dealt.
_LAST_MICROSOFT_IN_PYSOL = 32000

_MICROSOFT_PACK = [intern(rank + suit) for rank in RANKS for suit in "CDHS"]
_PYSOL_PACK = [intern(rank + suit) for suit in "CSHD" for rank in RANKS]
_CARDS_LEFT = range(52, 0, -1)


class DealNumber(NamedTuple):
    program: str
    number: int

    def __str__(self) -> str:
        return f"{self.program}:{self.number}"


@lru_cache(maxsize=16)  # A seed is read, and then dealt.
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
        cards, places = _MICROSOFT_PACK.copy(), _microsoft_places(deal.number)
    else:
        cards, places = _PYSOL_PACK.copy(), _twister_places(deal.number)
    dealt = []
    for place in places:
        dealt.append(cards[place])
        cards[place] = cards[-1]
        cards.pop()
    return dealt


def _microsoft_places(number: int) -> Iterable[int]:
    """The `rand` of Microsoft's C library, as FreeCell Pro widened it from 2**31 and from 2**32."""
    factors, terms, ones, high_halves = _microsoft_steps()
    states = number % 2**32 * factors + terms
    if number < 2**31:
        states &= ones * 0x7FFF_FFFF
    elif number < 2**32:
        states |= ones * 0x8000_0000
    draws: Sequence[int] = high_halves.unpack(states.to_bytes(high_halves.size, "little"))
    return map(mod, draws if number < 2**32 else [bits + 1 for bits in draws], _CARDS_LEFT)


@cache
def _microsoft_steps() -> tuple[int, int, int, Struct]:
    """Each state is `number * factor + term`, modulo 2**32.

    With 64 bits to each in one long integer, a single product gives the states for all the cards.
    """
    factor, term, factors, terms, ones = 1, 0, 0, 0, 0
    for shift in range(0, 64 * len(_CARDS_LEFT), 64):
        factor, term = factor * 214013 % 2**32, (term * 214013 + 2531011) % 2**32
        factors, terms, ones = factors | factor << shift, terms | term << shift, ones | 1 << shift
    return factors, terms, ones, Struct("<" + "2xH4x" * len(_CARDS_LEFT))


def _twister_places(number: int) -> Iterable[int]:
    """Python promises the sequence of `random()` for a seed, but not that of `shuffle`."""
    from random import Random

    fraction = Random(number).random
    return [int(fraction() * count) for count in _CARDS_LEFT]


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
