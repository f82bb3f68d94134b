"""Seeds that were surely meant for something else: a number, another program's deal, a deck.

Any text deals some cards, so such a seed would give an answer about a deal that nobody played.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from ....engine.dealing.numbered_deals import PYSOL_ODD_DEAL, deal_number, odd_deal_reason
from ....engine.moves import Move
from ....engine.referee.short_forms import Written
from ....engine.referee.variant import Variant
from ....engine.translation import _, clip, quote
from ...notation.cards import CARD_SHAPE
from ..scoresheet import Scoresheet
from ..text.lines import holds_card_move, only_moves
from ..text.other_programs import holds_digit_deck
from ..text.russian import RUSSIAN_OPTION, holds_russian_move
from ..text.tags import KNOWN, RUSSIAN

DECK_DIGITS = 40  # so many digits are no number that a person chose

_CONFIRMING_MOVES = 5

# These patterns are left uncompiled, as most runs need none of them.
_QUOTED = r"""["'“”„‘’«`]([^"“”«»]+)["'“”‘’»`][.,;]?"""
_NUMBER_IN_MARKS = (
    r"(?i)(?:no\.?|nr\.?|№|(?:game|deal|seed|number|сид|номер|расклад)[ =]|[(\[{<=:*_+'\"])* *"
    r"((?:ms:|pysol:)?[0-9]+)(?:[.,]0+)?(?:[ .,;:!?)\]}>*_'\"\\]|<br ?/?>)*"
)
_GROUPED_NUMBER = r"[0-9]{1,3}(?:[,. ][0-9]{3})+"
_NUMBER_AND_REMARK = r"([0-9]+) *(?:\(.*\)|//.*)"
_OUR_PROGRAMS = {
    "ms": r"[mм][sс]|microsoft|м[аи]й?крософт|win(?:dows)? ?(?:xp|9[58])|windows|fc ?pro",
    "pysol": r"pysol(?:[ -]?fc)?",
}
_FREECELL = r"|free ?cell(?: ?pro)?|fc(?= *:)"  # in FreeCell itself, these name Microsoft's too
_OTHER_PROGRAMS = (
    r"green ?felt|kpat(?:ience)?|aisle ?riot|solvitaire|lonely ?bot|minimal\W?klondike"
    r"|fc\W?solve|freecell\W?solver|klondike\W?solver|net ?cell|politaire|solitr|solitaired|xsol"
    r"|sol ?suite|good ?sol|pgs|bvs|mobility ?ware|world ?of ?solitaire|solitaire ?bliss"
    r"|pretty ?good|card ?games|\w*solitaire\w*(?=:)"
)
_BETWEEN = r"game|deal|seed|number|no|nr|net|com|ms|free ?cell|klondike|spider|solitaire"
_WITH_NUMBER = (
    rf"(?i)\W*(?:(?:{{0}})(?:[\W_]|{_BETWEEN})*?([0-9]+)|([0-9]+) *\(?(?:{{0}}))(?:\W.*)?"
)
_WEB_ADDRESS = r"(?i)\w://|\bwww\.|\w\.[a-z]{2,}[/?]"
_CARD = rf"(?:{CARD_SHAPE}|1[cdhs]|[🂡-🃞])"
_CARD_SUIT_FIRST = r"(?:[cdhs♣♦♥♠](?:1[0-3]|0?[1-9]|[atjqk]))"
_DECK = rf"(?i)(?<!\w)(?:(?:{_CARD}[\W_]*?){{8,}}|(?:{_CARD_SUIT_FIRST}[\W_]*?){{8,}})(?!\w)"


def seed_doubt(variant: Variant, seed: str) -> str | None:
    """Say why this text was probably not meant as a seed, and what to write, if that is so."""
    if seed.isascii() and seed.isdigit() and len(seed) < DECK_DIGITS:
        return None
    if seed == str(PYSOL_ODD_DEAL):
        return odd_deal_reason()
    if deal_number(seed):
        return None
    plain = unicodedata.normalize("NFKC", seed)
    if reason := _ran_into_it(variant, seed) or _from_elsewhere(variant, plain):
        return reason.format(seed=quote(seed))
    if meant := _meant_seed(variant, plain):
        reason = _("the seed {seed} deals other cards than {meant}; did you mean {meant}?")
        return reason.format(seed=quote(seed), meant=clip(meant))
    return None


def sheets_seed_doubt(sheet: Scoresheet) -> str | None:
    """Do as `seed_doubt`, and also doubt a number that became a comment: `seed: MS #11982`."""
    if sheet.seed is None or sheet.variant is None:
        return None
    for comment in sheet.comments:
        is_beside = comment.tag == "seed" and comment.beside
        if is_beside and _continues_seed(sheet.variant, sheet.seed, comment.text):
            reason = _("the seed is just {seed}, for # starts a comment; leave the # out")
            return reason.format(seed=quote(sheet.seed))
    return seed_doubt(sheet.variant, sheet.seed)


def _continues_seed(variant: Variant, seed: str, comment: str) -> bool:
    if not (number := re.match("#( *)([0-9]+)", comment)) or seed.isdigit() or ":" in seed:
        return False
    has_no_number = not number[1] and not re.search("[0-9]", seed)
    return has_no_number or bool(seed_doubt(variant, f"{seed} {number[2]}"))


def name_enough_cards(moves: Iterable[Written]) -> bool:
    """Whether so many moves name their cards that, being legal, they confirm the seed."""
    return sum(bool(_card_of(move)) for move in moves) >= _CONFIRMING_MOVES


def _card_of(move: Written) -> str:
    return move.card if isinstance(move, Move) else move.card or move.onto


def _ran_into_it(variant: Variant, seed: str) -> str | None:
    words = seed.replace(",", " ").split()
    if len(words) > 1 and (holds_card_move(seed) or _ends_in_move(words)):
        return _("the seed {seed} holds a move; put that on the next line")
    if re.search(RUSSIAN_OPTION, seed) or any(
        re.search(rf"(?i)(?<![a-z]){name} ?=|^[0-9]+,? {name}\b", seed) for name in variant.options
    ):
        return _("the seed {seed} holds an option, which counts only after rules: or --rule")
    if re.search(rf"(?i)\b(?:{'|'.join([*KNOWN, *RUSSIAN, 'player'])}) ?:", seed):
        return _("the seed {seed} holds a tag; put that on a line of its own")
    return None


def _ends_in_move(words: list[str]) -> bool:
    """Whether a seed is a number and then moves, as `42 draw` is and `lucky draw` is not."""
    rest = " ".join(words[1:])
    is_move = holds_russian_move(rest) or (only_moves(rest) and not rest[0].isdigit())
    return words[0].isdigit() and is_move


def _from_elsewhere(variant: Variant, seed: str) -> str | None:
    if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", seed):
        return _(
            "the seed {seed} looks like a number that a spreadsheet has rounded; write every digit"
        )
    if holds_digit_deck(seed) or holds_digit_deck("0" + seed):  # a number loses its leading zero
        return _(
            "the seed {seed} looks like a deck of MinimalKlondike's, but a seed is only shuffled; "
            "give the deck to patience convert"
        )
    is_digits = re.fullmatch(r"[\W0-9]+", seed) and len(re.findall("[0-9]", seed)) >= DECK_DIGITS
    if is_digits or re.search(_DECK, seed):
        return _(
            "the seed {seed} looks like a deck, but a seed is only shuffled; list the cards in "
            "dealing order after pack:"
        )
    dealt = variant.rules.deal_numbers
    undealt = [names for program, names in _OUR_PROGRAMS.items() if program not in dealt]
    programs = "|".join([_OTHER_PROGRAMS, *undealt])
    if re.search(_WEB_ADDRESS, seed) or re.fullmatch(_WITH_NUMBER.format(programs), seed):
        return _(
            "the seed {seed} names a deal of another program or site, which Patience cannot deal; "
            "write its cards out as a position or a pack"
        )
    return None


def _meant_seed(variant: Variant, seed: str) -> str | None:
    for program in variant.rules.deal_numbers:
        names = _OUR_PROGRAMS[program] + _FREECELL * (program == "ms")
        if number := re.fullmatch(_WITH_NUMBER.format(names), seed):
            return f"{program}:{number[1] or number[2]}"
    if re.fullmatch(_GROUPED_NUMBER, seed):
        return re.sub("[,. ]", "", seed)
    for pattern in (_QUOTED, _NUMBER_IN_MARKS, _NUMBER_AND_REMARK):
        if match := re.fullmatch(pattern, seed):
            return match[1]
    return None
