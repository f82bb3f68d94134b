"""Drops the seeds whose deal has come before, so that a win rate counts each deal once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..dealing.numbered_deals import DealNumber, deal_number, numbered_pack

_BLOCK = 1024  # so many neighbouring numbers share one bit set, so that ranges take little memory


def distinct_deals(seeds: Iterable[str]) -> Iterator[str]:
    """Give each deal's first seed as it comes. The seeds must be as `read_seed` writes them."""
    blocks: dict[tuple[str, int], int] = {}
    for seed in seeds:
        series, number = _series_and_number(seed)
        block, bit = (series, number // _BLOCK), 1 << number % _BLOCK
        if not (met := blocks.get(block, 0)) & bit:
            blocks[block] = met | bit
            yield seed


def _series_and_number(seed: str) -> tuple[str, int]:
    """Split a seed into its series, such as `ms:`, and its number in that series.

    A seed that is no number is a series by itself. PySolFC's first deals count as Microsoft's.
    """
    if seed.isascii() and seed.isdigit():
        return "", int(seed)
    if not (deal := deal_number(seed)):
        return seed, 0
    microsoft = DealNumber("ms", deal.number)
    if deal == microsoft or numbered_pack(deal) == numbered_pack(microsoft):
        return "ms:", deal.number
    return f"{deal.program}:", deal.number
