"""The Russian words for cards, piles and actions, which need no Latin letter."""

from __future__ import annotations

from ..cards import SUITS, UNKNOWN, rank_face
from ..moves import DRAW, PAIR, REDEAL
from ..referee.variant import Variant
from ..translation import Text, in_language

RUSSIAN_RANKS = dict(zip("AKQJ", "ТКДВ", strict=True))
RUSSIAN_SUITS = dict(zip(SUITS, "тбчп", strict=True))
SHORT_STOCK = "кол"  # for a screen that is too narrow for the whole word
# The first of each is the one that is shown.
ACTION_WORDS = {DRAW: ("сдать",), REDEAL: ("пересдача", "пересдать"), PAIR: ("пары", "пара")}
# No К, Д or В stands alone, as they are ranks; nor does С, which looks like a Latin c.
PILE_WORDS = {
    "f": ("ф", "дом", "основание"),
    "t": ("т",),
    "r": ("р", "резерв"),
    "c": ("я", "копчик"),
    "h": ("м",),
    "q": ("дамы",),
    "s": ("колода", SHORT_STOCK),
    "w": ("сброс", "сборная", "сборную"),
}

RUSSIAN_ACTIONS = {word: move for move, words in ACTION_WORDS.items() for word in words}
_LETTER_OF = {word: letter for letter, words in PILE_WORDS.items() for word in words}


def speaks_russian() -> bool:
    return in_language(Text("en", "ru")) == "ru"


def russian_card(card: str) -> str:
    """Spell a card as a Russian keyboard types it: `Дч`, `10п`."""
    if card == UNKNOWN:
        return card
    return RUSSIAN_RANKS.get(card[0], rank_face(card[0])) + RUSSIAN_SUITS[card[1]]


def latin_pile(word: str) -> str:
    """`t3` for `т3`, and `w` for `сброс`. Any other word is only put in lower case."""
    word = word.lower()
    if word.isascii():
        return word
    stem = word.rstrip("0123456789")
    return _LETTER_OF.get(stem, stem) + word[len(stem) :]


def shown_name(name: str) -> str:
    """Return the name of a pile or a row, as a board or a move has it in the spoken language."""
    return PILE_WORDS[name[0]][0] + name[1:] if speaks_russian() else name


def russian_pile(variant: Variant, name: str) -> str:
    """For a pile or a row of this game. A lone pile goes by its title, where that is read."""
    words = PILE_WORDS[name[0]]
    kind = variant.kinds.get(name)
    if kind and kind.title and not name[1:] and kind.title.ru in words:
        return kind.title.ru
    return words[0] + name[1:]


def pile_or_row(variant: Variant, word: str) -> str | None:
    """The Latin name of a pile or a row's letter, from either alphabet; None for any other word."""
    name = latin_pile(word)
    return name if name in variant.kinds or name in variant.rows else None


def pile_words(variant: Variant) -> list[tuple[str, str]]:
    """Each letter that the game's piles have, with its Russian letter or word."""
    return [(letter, russian_pile(variant, letter)) for letter in variant.rows]
