"""A fair analysis, written into the record as comments."""

from __future__ import annotations

from textwrap import wrap

from ....engine import FairAnalysisResult
from ....engine.translation import in_english, speaking
from ....formats.records.checking import Played
from ....formats.records.writer import write_record
from ..findings import as_sentence
from ..screen import WIDTH, listed
from .graph import graph_lines
from .wording import blame, percent, summary

_ROWS = 6


def review_record(played: Played, review: FairAnalysisResult) -> str:
    sheet = played.sheet
    chances = ["unknown" if each is None else percent(each) for each in review.chances]
    marked = [each.move for each in review.mistakes]
    graph = graph_lines(review.chances, marked, _ROWS, ascii_only=True) if review.moves else []
    with speaking(None):  # a record is the same in any language
        sheet.remark("\n".join([*graph, *_wrapped(*summary(played, review))]), 0)
        for each in review.mistakes:
            better = f"The better line: {listed(each.short_line)}; {in_english(each.ending)}."
            line = [better] if each.line[1:] else []
            words = _wrapped(blame(each), as_sentence(each.reason), *line)
            sheet.remark("\n".join(words), each.move)
    for at, chance in enumerate(chances):
        if at == 0 or chance != chances[at - 1]:
            sheet.remark(f"chance {chance}", at)
    return write_record(sheet, played.moves)


def _wrapped(*sentences: str) -> list[str]:
    return [
        line
        for sentence in sentences
        for line in wrap(sentence, WIDTH - 2, break_on_hyphens=False, subsequent_indent="  ")
    ]
