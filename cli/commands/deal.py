from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import closing
from itertools import islice
from typing import Annotated, Literal

import typer

from ...engine.dealing.start import from_seed, random_seed
from ...engine.referee.variant import Variant
from ...engine.translation import _, speaking
from ...formats.json import position_line
from ...formats.records.scoresheet import Comment, Scoresheet
from ...formats.records.writer import write_record
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Ascii,
    Game,
    GradeFlag,
    Json,
    Reveal,
    Rules,
    Seed,
    Seeds,
    chosen_format,
    chosen_seed,
    chosen_variant,
    seed_range,
)
from ..input.limits import Jobs, SlowSearchNotice
from ..output.exits import DONE, UsageError, forbid_together
from ..output.progress import Progress
from ..output.streams import write
from ..render.view import Scene

_DEALS_A_WRITE = 64


def deal(
    game: Game,
    seed: Seed = None,
    seeds: Seeds = None,
    rule: Rules = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Only deals that the search has won.")
    ] = False,
    grade: GradeFlag = None,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Stop after N deals."),
    ] = None,
    jobs: Jobs = None,
    blank: Annotated[
        bool, typer.Option("--blank", help="A form to fill in from real cards, seen or not.")
    ] = False,
    output: Annotated[Literal["text", "board", "record", "json", "svg"] | None, FORMAT] = None,
    json: Json = False,
    reveal: Reveal = False,
    ascii_only: Ascii = False,
) -> int:
    """Lay out a deal; with no seed, pick one.

    On a terminal this draws the board. Redirected, it writes a record to type moves into.

    \b
    Examples:
      patience deal mill --seed 42
      patience deal mill --seed 42 --rule redeals=5 > game.txt
      patience deal freecell --seeds ms:1..100 --json
      patience deal backbone --winnable
      patience deal klondike --grade hard --count 2
    """
    forbid_together(seed=seed, seeds=seeds, blank=blank)
    forbid_together(seed=seed, count=count, blank=blank)
    variant = chosen_variant(game, rule)
    if blank:
        from ...formats.records.blank import blank_form

        forbid_together(blank=blank, winnable=winnable, grade=grade, json=json, format=output)
        write(blank_form(variant))
        return DONE
    many = seeds is not None or (count or 1) > 1
    kind = chosen_format(output, json, "record" if many and not sys.stdout.isatty() else "text")
    if kind == "svg" and many and count != 1:
        raise UsageError(_("a picture holds one deal; give --seed"))
    asked: Iterable[str] | None = None
    total = None
    if seeds is not None:
        span = seed_range(variant, seeds)
        asked, total = span.seeds(), span.size
    elif seed is not None:
        asked = [chosen_seed(variant, seed)]
    dealer = _DealWriter(variant, Answers(kind, ascii_only), reveal)
    most = min(count, sys.maxsize) if count else None if seeds else 1
    if winnable or grade:
        from ..workers.winnable import WinnableDeals

        deals = WinnableDeals(variant, asked, SlowSearchNotice(), total, jobs or 1, grade)
        found = 0
        with closing(deals.winnable()) as winners:
            for each in islice(winners, most):
                write(dealer.text(each))
                found += 1
        return DONE if found and (asked or found == most) else deals.none_found()
    texts = map(dealer.text, islice(asked or iter(random_seed, None), most))
    with Progress(_("dealing"), min(filter(None, (total, most)))) as progress:
        while batch := list(islice(texts, _DEALS_A_WRITE)):
            write("".join(batch))
            progress.advance(len(batch))
    return DONE


class _DealWriter:
    def __init__(self, variant: Variant, answers: Answers, reveal: bool) -> None:
        self.variant, self.answers, self.reveal = variant, answers, reveal

    def text(self, seed: str) -> str:
        start, kind = from_seed(self.variant, seed), self.answers.output
        if kind == "json":
            return position_line(start, seed)
        view = Scene(start, seed, reveal=self.reveal)
        if kind == "svg":
            from ..render.svg.board import svg_board

            return svg_board(view)
        if kind == "board" or (kind == "text" and sys.stdout.isatty()):
            return self.answers.gap() + self.answers.screen.board(view)
        sheet = Scoresheet(start, seed)
        if kind == "text":
            from ..render.terminal.plain import plain_board

            with speaking(None):  # a record is the same in any language
                board = plain_board(view, ascii_only=self.answers.screen.ascii_only)
            sheet.comments = [Comment(f"# {line}") for line in board.split("\n")]
        return self.answers.gap() + write_record(sheet)
