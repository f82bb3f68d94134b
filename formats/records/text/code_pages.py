"""Tells Windows-1251 from Windows-1252, in the lines of a record that were not UTF-8.

They come here read as Windows-1251. A word tells which it is: Russian ones are all Cyrillic, and
Western ones are Latin with an accent or two.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from ...notation.cards import CARD_SHAPE
from .lines import TAG
from .tags import tag_name

_Sign = Literal["russian", "western", "either", "neither"]

# Both pages have the same dashes, quotes and spaces, so those end a word.
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~‚„…†‡‰‹‘’“”•–—™›¤¦§©«¬®°±µ¶·»]+")
_CYRILLIC = re.compile("[A-Za-z0-9№]*+[А-ЯЁІЇЄҐЎ]*+[а-яёіїєґў]*+[A-Za-z0-9]*+")
# A Latin word may have been typed with one of these for the Latin letter that it looks like.
_LOOK_ALIKES = re.compile("[\0-\x7fАВЕКМНОРСТХаеорсух]*+")
_VOWEL = "[aeiouyáéíóúý]"
# These bytes are as likely to be Czech, Polish or Hungarian letters, of Windows-1250.
_CENTRAL = re.compile(
    f"(?i){_VOWEL}[èøæòï]|[èøæòï]{_VOWEL}|[êìùûœÿýðþ]|[ãõ](?![oe])|ñ(?!{_VOWEL})|[ºª](?=\\w)"
)


class Decoded(NamedTuple):
    text: str
    doubt: tuple[int, str] | None  # the offset of the first word that may be misread, and that word


def choose_code_page(text: str, guessed: Iterable[int]) -> Decoded:
    """`guessed` numbers, from 0, the lines that were not UTF-8."""
    lines = text.split("\n")
    signs = {
        at: [(word, _sign(word[0])) for word in _WORD.finditer(lines[at]) if not word[0].isascii()]
        for at in guessed
    }
    found = {sign for words in signs.values() for _word, sign in words}
    is_western = "western" in found and "russian" not in found
    western = (word[0] for words in signs.values() for word, sign in words if sign == "western")
    is_sure = not all(map(_LOOK_ALIKES.fullmatch, western))
    doubt = None
    for at, words in signs.items():
        if is_western:
            lines[at] = _as_western(lines[at])
        for word, sign in () if doubt else words:
            read = lines[at][word.start() : word.end()]
            if is_western:
                is_odd = sign == "neither" or _CENTRAL.search(read) or _is_seed(lines[at])
                is_plain = is_sure and not is_odd
            else:
                is_plain = sign == "russian" or (sign == "either" and "russian" in found)
            if not is_plain:
                doubt = sum(map(len, lines[:at])) + at + word.start(), read
                break
    return Decoded("\n".join(lines), doubt)


def _as_western(text: str) -> str:
    return text.encode("cp1251").decode("cp1252", "replace")


def _is_seed(line: str) -> bool:
    """One wrong letter there deals other cards."""
    tag = TAG.match(line)
    return tag is not None and tag_name(tag["name"]) == "seed"


def _sign(word: str) -> _Sign:
    if re.fullmatch(CARD_SHAPE, word.lower()) or re.fullmatch("№[0-9]*", word):
        return "russian"
    latin = len(re.findall("[A-Za-z]", word))
    foreign = sum(not letter.isascii() for letter in word)
    if _CYRILLIC.fullmatch(word) and (not latin or re.search("[^\0-\x7f]{3}", word)):
        return "russian" if foreign > 1 else "either"
    western = _as_western(word).lstrip("¡¿")
    letters = re.sub("[0-9]", "", western)
    odd_case = any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(letters))
    return "western" if latin and letters.isalpha() and not odd_case else "neither"
