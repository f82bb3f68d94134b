"""Seeds and the shuffle. A seed deals the same cards for ever: nothing here may change."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from hashlib import shake_256
from typing import SupportsIndex

from ..errors import DealError
from ..translation import _, quote

SEED_LIMIT = 256

_KEY_BYTES = 8

# Unicode calls these letters and marks, but they are invisible.
_INVISIBLE = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u2800\u3164\uffa0")


class SeedTypeError(DealError, TypeError):
    """An object that is neither text nor a whole number was given as a seed."""


def seed_text(seed: object) -> str:
    """Return the text of a seed that a program gives.

    NumPy's whole numbers serve as Python's do.
    """
    if isinstance(seed, str | int | SupportsIndex) and not isinstance(seed, bool):
        return str(seed)
    reason = _("a seed is text or a whole number, not {kind}")
    raise SeedTypeError(reason.format(kind=type(seed).__name__))


def clean_seed(seed: str) -> str:
    """Return the seed as it is hashed and written. Refuse it if a record would not read it back."""
    seed = seed.strip()
    # Composing a longer one takes quadratic time, and it would still be too long.
    if not seed.isascii() and len(seed) <= 4 * SEED_LIMIT:
        seed = unicodedata.normalize("NFC", seed)
    if not seed:
        raise DealError(_("the seed is empty"))
    if len(seed) > SEED_LIMIT:
        raise DealError(_("a seed has at most {limit} characters").format(limit=SEED_LIMIT))
    if seed.isascii() and seed.isdigit():
        return seed.lstrip("0") or "0"
    if "#" in seed:
        reason = _("the seed {seed} holds '#', which starts a comment in a record")
        raise DealError(reason.format(seed=quote(seed)))
    if seed.isascii() and seed.isprintable():
        return seed
    for place, letter in enumerate(seed):
        if _is_invisible(letter, seed[place - 1] if place else ""):
            reason = _("the seed {seed} holds a control or invisible character, U+{code:04X}")
            raise DealError(reason.format(seed=quote(seed), code=ord(letter)))
    return seed


def _is_invisible(letter: str, before: str) -> bool:
    if "\ufe00" <= letter <= "\ufe0f":  # a variation selector shows only as part of an emoji
        return not before or unicodedata.category(before)[0] != "S"
    if letter in _INVISIBLE or "\U000e0000" <= letter <= "\U000e0fff":
        return True
    # What is unassigned depends on Python's version; whether a seed is valid must not.
    return not letter.isprintable() and unicodedata.category(letter) != "Cn"


def shuffle(pack: Sequence[str], seed: str) -> list[str]:
    """Return the pack in dealing order, for a seed from `clean_seed`."""
    return sorted_by_keys(pack, shake_256(seed.encode()).digest(_KEY_BYTES * len(pack)))


def sorted_by_keys(pack: Sequence[str], keys: bytes) -> list[str]:
    """Sort the cards by their keys, which are eight bytes each. Equal keys keep the pack's order.

    The keys are spread evenly, so a key's first byte all but tells its place. Each card goes to
    the slot of that number; of two that meet in a slot, the later in order moves on to the next.
    """
    slots: list[int | None] = [None] * (256 + len(pack))
    for card in range(len(pack)):
        moving, slot = card, keys[_KEY_BYTES * card]
        while (held := slots[slot]) is not None:
            if _comes_before(keys, moving, held):
                slots[slot], moving = moving, held
            slot += 1
        slots[slot] = moving
    return [pack[held] for held in slots if held is not None]


def _comes_before(keys: bytes, card: int, other: int) -> bool:
    for at in range(_KEY_BYTES):
        byte, other_byte = keys[_KEY_BYTES * card + at], keys[_KEY_BYTES * other + at]
        if byte != other_byte:
            return byte < other_byte
    return card < other
