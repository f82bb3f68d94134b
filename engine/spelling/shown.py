"""Cards, piles and moves as people read them. In Russian they have the letters that are typed.

This is only for a terminal or a page: what goes to a pipe, a record or JSON stays `str(move)`. Pass
a whole message through `shown_text` just before it is wrapped, but no file's name or seed.
"""

from __future__ import annotations

import re

from ..cards import RANKS, SUIT_SYMBOLS, SUITS
from ..moves import Move
from ..referee.variant import Variant
from ..rules.phrases import title_of
from .russian import (
    ACTION_WORDS,
    PILE_WORDS,
    RUSSIAN_RANKS,
    RUSSIAN_SUITS,
    russian_card,
    shown_name,
    speaks_russian,
)

_CARD = f"(?:10|[{RANKS}])[{SUITS}]"
_FACE = "(?:10|[2-9AKQJ])[♣♦♥♠]"
_PILE = f"[{''.join(PILE_WORDS)}][0-9]*"
_SIDE = f"(?:{_CARD}|{_FACE}|{_PILE})"
_ACTION = "|".join(move.action for move in ACTION_WORDS)
# Some messages give our Latin letters on purpose, or another program's.
_LATIN = "латиницей:[^)]*|[A-Z](?= — это)"
# What a user typed is quoted, or in brackets after a move's number, or else is a seed.
_VERBATIM = rf"(?<!\w)'.*?'(?!\w)|(?<=[Хх]од )[0-9]+ \(.*?\)(?= )|(?<=\bсид )\S+|{_LATIN}"
# Ours is a whole word, and so no part of a file's name or an option.
_START, _END = r"(?<![^\s(«])", r"(?=[.,;:!?)»]*(?:\s|$))"
_OURS = (
    rf"{_START}(?:(?:{_CARD}@)?{_SIDE}(?:-|–|\.\.){_SIDE}|\+{_CARD}|{_FACE}|[AKQJ]|{_PILE}"
    rf"|(?:{_ACTION})(?:\*[0-9]+)?){_END}"
)

# The piles that go by a noun, in the nominative, genitive, accusative and prepositional cases.
_NOUNS = {
    "w": ("сброс", "сброса", "сброс", "сбросе"),
    "s": ("колода", "колоды", "колоду", "колоде"),
    "q": ("стопка дам", "стопки дам", "стопку дам", "стопке дам"),
}
_NOUN = (
    rf"(?:\b(?P<preposition>[Вв]|[Нн]а|[Ии]з|[Сс]о?|[Дд]ля|[Уу]) )?"
    rf"(?:\b[Сс]топк(?P<ending>[аиуе]) )?{_START}(?P<noun>[wsq])(?: \([а-я]+\)|\xa0[а-я]+)?{_END}"
)
# A pile that follows this shares the preposition of those before it: «из t1..t7 или w».
_FROM_OTHERS = r"\b[Ии]з (?:[a-z0-9.–]+(?:,| или| и) )+$"
# In a clause with one of these, a card goes to the pile and does not merely lie there.
_MOTION = (
    "клад|полож|ид[её]т|идут|отправ|уход|перен[ое]с|сда[её]|сдаю|попад|подход|хода? на|только в"
)
_RANK_LETTERS = str.maketrans(RUSSIAN_RANKS)
_SUIT_LETTERS = str.maketrans({SUIT_SYMBOLS[suit]: each for suit, each in RUSSIAN_SUITS.items()})


def shown_move(move: Move) -> str:
    """Spell a move in the language that is spoken. It reads back as the same move."""
    return shown_text(str(move))


def shown_pile(variant: Variant, name: str) -> str:
    """A lone letter is lost in a sentence, so its title goes with it: `w (waste)`."""
    return name if name[1:] else f"{name} ({title_of(variant.kinds[name])})"


def shown_ranks(text: str) -> str:
    """Spell the ranks of a card's corner, such as `Q♥`, or of an empty place, such as `K-A`."""
    return text.translate(_RANK_LETTERS) if speaks_russian() else text


def shown_text(text: str, *, has_symbols: bool = True) -> str:
    """Spell the cards, piles and moves of one of our own sentences as the reader types them.

    Without `has_symbols`, the suits of a Russian sentence become Russian letters.
    """
    if not speaks_russian():
        return text
    text = re.sub(f"{_VERBATIM}|{_NOUN}|(?P<ours>{_OURS})", _in_russian, text)
    return text if has_symbols else text.translate(_SUIT_LETTERS)


def _in_russian(match: re.Match[str]) -> str:
    if match["noun"]:
        return _declined(match)
    if not match["ours"]:
        return match[0]
    word, star, times = match[0].partition("*")
    if words := ACTION_WORDS.get(Move(action=word)):
        return _set_off(words[0] + star + times, match)
    if word in PILE_WORDS:
        return _set_off(shown_name(word), match)
    word = re.sub(_CARD, lambda card: russian_card(card[0].replace("10", "T")), word)
    return shown_ranks(re.sub(_PILE, lambda pile: shown_name(pile[0]), word)).replace("@", "/")


def _set_off(word: str, match: re.Match[str]) -> str:
    """Put quotes round an action or a pile's lone letter that stands among Russian words."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    is_in_prose = re.search("[а-яё],? $", before[-3:]) or re.match(" [а-яё]", after)
    has_title = after.startswith("\xa0")
    return f"«{word}»" if is_in_prose and not has_title else word


def _declined(match: re.Match[str]) -> str:
    """Put a pile's noun in the case that its sentence needs: `из стопки w` is `из сброса`."""
    forms, preposition, ending = _NOUNS[match["noun"]], match["preposition"], match["ending"]
    before, after = match.string[: match.start()], match.string[match.end() :]
    if not (preposition or ending):
        if re.search(_FROM_OTHERS, before):
            return forms[1]
        name = shown_name(match["noun"])
        return _set_off(name, match) if match[0] == "q" else name
    if ending:
        case = "аиуе".index(ending)
    elif preposition.lower() in ("в", "на"):
        clause = re.split("[,;:.]", before + match[0])[-1] + re.split("[,;:.]", after)[0]
        case = 2 if re.search(_MOTION, clause) else 3
    else:
        case = 1
    words = f"{preposition} {forms[case]}" if preposition else forms[case]
    # Russian does not say «с сброса», nor «на сбросе».
    words = re.sub("(?i)^со? ", "из ", re.sub("(?i)^на (?=.*е( |$))", "в ", words))
    return words.capitalize() if match[0][0].isupper() else words
