"""`fmt --as-written`: a doubtful record, rewritten to say outright what version 0.1 took it for.

All that serves only the records which that version opened belongs in this file.
"""

from __future__ import annotations

import re

from ....engine.encoding import is_utf8
from ....engine.referee.variant import Variant
from ...notation.cards import SOFT_BREAKS
from ..scoresheet import Comment, Scoresheet
from ..text.decoding import Decoder
from ..text.tags import slip_in
from ..writer import tag_line, with_pack_for_seed
from .seeds import sheets_seed_doubt

# The games in which a tag named after one of these options was kept as a remark.
_OPTIONS_ONCE_REMARKS = {
    "take-back": {
        *("alternation", "beleaguered-castle", "crescent", "eight-off", "forty-thieves"),
        *("freecell", "napoleons-square", "seahaven-towers", "twenty"),
    },
    "by-hand": {"scorpion", "spider"},
    "goal": {"pyramid"},
    "wrap": {"canfield"},
}
# Above a lone `result:` with one of these words, a line of Russian moves was taken for a title.
_RESULTS_BELOW_TITLES = (
    *("lost", "unfinished", "не сошелся", "поражение", "проигрыш"),
    *("не окончен", "не окончена", "не закончен", "не закончена"),
)


class MixedDecoder(Decoder):
    """Reads a file in which some lines are UTF-8, and the others are in a code page."""

    def decode(self, block: bytes) -> str:
        in_code_page = super().decode
        lines = block.split(b"\n")
        return "\n".join(line.decode() if is_utf8(line) else in_code_page(line) for line in lines)


def was_remark(variant: Variant | None, name: str, value: str) -> bool:
    """Whether this tag, which is now a slip, was once kept as a remark."""
    if variant is None or not variant.game.is_shipped:
        return False
    later = {each for each, games in _OPTIONS_ONCE_REMARKS.items() if variant.game.name in games}
    return bool(later) and not slip_in(variant, name, value, but_for=later)


def made_moves_a_title(result: str) -> bool:
    return " ".join(result.lower().replace("ё", "е").split()) in _RESULTS_BELOW_TITLES


def say_outright(sheet: Scoresheet) -> Scoresheet:
    """Rewrite a sheet so that nothing is in doubt. The writer adds a position's tags."""
    if sheet.start is None:
        return sheet
    remarks = [doubt.remark for doubt in sheet.doubts if doubt.remark in sheet.tags]
    lines = [tag_line(name, sheet.tags.pop(name)) for name in dict.fromkeys(remarks)]
    comments = [*(Comment("# " + line) for line in lines), *sheet.comments]
    sheet.comments = [each._replace(text=_on_one_line(each.text)) for each in comments]
    sheet.tags = {name: _on_one_line(value) for name, value in sheet.tags.items()}
    return with_pack_for_seed(sheet) if sheets_seed_doubt(sheet) else sheet


def _on_one_line(text: str) -> str:
    return re.sub(f"[{SOFT_BREAKS}]", " ", text)
