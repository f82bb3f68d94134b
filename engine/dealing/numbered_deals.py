"""Other programs' deal numbers: `ms:N` and `pysol:N`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import mod
from struct import Struct
from sys import intern
from typing import NamedTuple, TypeVar

from ..cards import ONE_PACK, RANKS
from ..errors import DealError
from ..translation import _, clip

_Card = TypeVar("_Card")

HIGHEST = {"ms": 2**33 - 1, "pysol": 10**20}

_NUMBERED = re.compile(r"(ms|pysol):(.*)", re.IGNORECASE)
# PySolFC itself stops at 31999, but a seed keeps the cards that it has always dealt.
_LAST_MICROSOFT_IN_PYSOL = 32000

_MICROSOFT_PACK = [intern(rank + suit) for rank in RANKS for suit in "CDHS"]
_PYSOL_PACK = [intern(rank + suit) for suit in "CSHD" for rank in RANKS]
# These go by the number of suits. Its Spider of one suit is in clubs, and ours in spades.
_PYSOL_SUITS = {1: "SSSS", 2: "SSHH", 4: "CSHD"}


class DealNumber(NamedTuple):
    program: str
    number: int

    def __str__(self) -> str:
        return f"{self.program}:{self.number}"


# PySolFC changes generators one number sooner than the deals that were released here.
PYSOL_ODD_DEAL = DealNumber("pysol", _LAST_MICROSOFT_IN_PYSOL)


def odd_deal_reason() -> str:
    return _(
        "PySolFC itself deals other cards for its number 32000, and for that one alone; to "
        "play those, write them out as a position"
    )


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
    return _shuffled(_MICROSOFT_PACK if _is_microsofts(deal) else _PYSOL_PACK, deal)


def pysol_pack(
    deal: DealNumber, pack: Sequence[str], taken: Sequence[str], source: int
) -> list[str]:
    """Return these cards in the order in which PySolFC deals them. This must never change.

    Of two packs, it takes the cards `taken` out of the one numbered `source`, and they come first.
    """
    if len(pack) == len(ONE_PACK):
        return numbered_pack(deal)
    suits = _PYSOL_SUITS[len({card[1] for card in pack})]
    cards = [(copy, intern(rank + suit)) for copy in (0, 1) for suit in suits for rank in RANKS]
    rest = [card for copy, card in _shuffled(cards, deal) if copy != source or card not in taken]
    return [*taken, *rest]


def _is_microsofts(deal: DealNumber) -> bool:
    return deal.program == "ms" or deal.number <= _LAST_MICROSOFT_IN_PYSOL


def _shuffled(pack: list[_Card], deal: DealNumber) -> list[_Card]:
    places = _microsoft_places if _is_microsofts(deal) else _twister_places
    cards, dealt = pack.copy(), []
    for place in places(deal.number, len(pack)):
        dealt.append(cards[place])
        cards[place] = cards[-1]
        cards.pop()
    return dealt


def _microsoft_places(number: int, size: int) -> Iterable[int]:
    """The `rand` of Microsoft's C library, as FreeCell Pro widened it from 2**31 and from 2**32."""
    factors, terms, ones, high_halves = _microsoft_steps(size)
    states = number % 2**32 * factors + terms
    if number < 2**31:
        states &= ones * 0x7FFF_FFFF
    elif number < 2**32:
        states |= ones * 0x8000_0000
    draws: Sequence[int] = high_halves.unpack(states.to_bytes(high_halves.size, "little"))
    draws = draws if number < 2**32 else [bits + 1 for bits in draws]
    return map(mod, draws, range(size, 0, -1))


@cache
def _microsoft_steps(size: int) -> tuple[int, int, int, Struct]:
    """Each state is `number * factor + term`, modulo 2**32.

    With 64 bits to each in one long integer, a single product gives the states for all the cards.
    """
    factor, term, factors, terms, ones = 1, 0, 0, 0, 0
    for shift in range(0, 64 * size, 64):
        factor, term = factor * 214013 % 2**32, (term * 214013 + 2531011) % 2**32
        factors, terms, ones = factors | factor << shift, terms | term << shift, ones | 1 << shift
    return factors, terms, ones, Struct("<" + "2xH4x" * size)


def _twister_places(number: int, size: int) -> Iterable[int]:
    """Python promises the sequence of `random()` for a seed, but not that of `shuffle`."""
    from random import Random

    fraction = Random(number).random
    return [int(fraction() * count) for count in range(size, 0, -1)]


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
