from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice, starmap
from typing import Annotated, Literal

import typer

from ...engine.dealing.start import from_seed, random_seed
from ...engine.drawing.scene import Scene
from ...engine.referee.variant import Variant
from ...engine.translation import _, speaking
from ...formats.json import deal_line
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
)
from ..input.limits import Jobs, SlowSearchNotice
from ..input.seeds import seed_range
from ..output.exits import DONE, UNKNOWN, UsageError, forbid_together
from ..output.progress import Progress
from ..output.streams import say, write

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
    output: Annotated[
        Literal["text", "board", "record", "json", "svg", "html"] | None, FORMAT
    ] = None,
    json: Json = False,
    reveal: Reveal = False,
    ascii_only: Ascii = False,
) -> int:
    """Lay out a deal; with no seed, pick one.

    On a terminal this draws the board. Redirected, it writes a record to type moves into.

    --format html writes sheets to print, a deal to each: the players', or with --reveal the
    dealer's. A file of deals may then stand for the game. In a game that hides cards, a player's
    sheet shows the deal's number, and not its seed.

    \b
    Examples:
      patience deal mill --seed 42
      patience deal mill --seed 42 --rule redeals=5 > game.txt
      patience deal freecell --seeds ms:1..100 --json
      patience deal backbone --winnable
      patience deal klondike --grade hard --count 2
      patience deal spider --seeds 1..7 --format html --reveal > sheets.html
    """
    forbid_together(seed=seed, seeds=seeds, blank=blank)
    forbid_together(seed=seed, count=count, blank=blank)
    if output == "html" and _is_file_of_deals(game):
        chosen_format(output, json)
        flags = {"seed": seed, "seeds": seeds, "rule": rule, "winnable": winnable}
        return _print_file(game, reveal, flags | {"grade": grade, "count": count, "blank": blank})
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
    dealer = _DealWriter(variant, Answers(kind, ascii_only), reveal, picks_seeds=asked is None)
    most = min(count, sys.maxsize) if count else None if seeds else 1
    if winnable or grade:
        from ..workers.winnable import WinnableDeals

        deals = WinnableDeals(variant, asked, SlowSearchNotice(), total, jobs or 1, grade)
        with closing(deals.winnable()) as winners:
            chosen = islice(winners, most)
            numbered = ((deals.tried, each) for each in chosen) if asked else enumerate(chosen, 1)
            for text in dealer.texts(numbered):
                write(text)
        if not dealer.count:
            return deals.none_found()
        _tell_if_short(dealer.count, count)
        return DONE if asked or dealer.count == most else UNKNOWN
    texts = dealer.texts(enumerate(islice(asked or iter(random_seed, None), most), 1))
    at_once = 1 if seeds and total is None else _DEALS_A_WRITE  # piped seeds may be slow to come
    with Progress(_("dealing"), min(filter(None, (total, most)), default=None)) as progress:
        while batch := list(islice(texts, at_once)):
            write("".join(batch))
            progress.advance(dealer.count - progress.done)
    _tell_if_short(dealer.count, count)
    return DONE


def _tell_if_short(found: int, count: int | None) -> None:
    if count and found < count:
        message = _("patience: found only {found} of the {count} deals asked for")
        say(message.format(found=found, count=count))


def _is_file_of_deals(word: str) -> bool:
    """Whether the word names a file of deals.

    A game's name is the game, even if a file has it too.
    """
    from ..input.records import STDIN, names_a_game

    is_file = word == STDIN or os.path.exists(word) or any(mark in word for mark in "./\\")
    return is_file and not names_a_game(word, seeded=True)


def _print_file(path: str, reveal: bool, flags: dict[str, object]) -> int:
    from ..contest.deals import read_deals, start_of
    from ..render.paper.sheets import deal_sheets

    for name, value in flags.items():
        if value is not None and value is not False:
            reason = _("{flag} goes with a game's name, not with a record")
            raise UsageError(reason.format(flag=f"--{name}"))
    answers = Answers("html")
    deals = read_deals(path, None, answers)
    for text in deal_sheets(Scene(start_of(deal), deal.seed, reveal=reveal) for deal in deals):
        write(text)
    return answers.status


class _DealWriter:
    def __init__(
        self, variant: Variant, answers: Answers, reveal: bool, *, picks_seeds: bool
    ) -> None:
        self.variant, self.answers, self.reveal = variant, answers, reveal
        self.count = self._number = 0
        self._picks_seeds = picks_seeds

    def texts(self, seeds: Iterable[tuple[int, str]]) -> Iterator[str]:
        """Give the output for these seeds. Each comes with its place among those asked for."""
        scenes = starmap(self._dealt, seeds)
        if self.answers.output == "html":
            from ..render.paper.sheets import deal_sheets

            return deal_sheets(map(self._with_seed_told, scenes))
        return map(self._text, scenes)

    def _dealt(self, number: int, seed: str) -> Scene:
        self.count, self._number = self.count + 1, number
        return Scene(from_seed(self.variant, seed), seed, reveal=self.reveal)

    def _with_seed_told(self, scene: Scene) -> Scene:
        """Print a seed that was picked here, if its sheet leaves it out, lest it be lost."""
        from ..render.paper.sheets import shown_seed

        if self._picks_seeds and shown_seed(scene) is None:
            message = _("patience: deal {number} has seed {seed}, which its sheet does not show")
            say(message.format(number=self.count, seed=scene.seed))
        return scene

    def _text(self, scene: Scene) -> str:
        start, seed, kind = scene.position, scene.seed, self.answers.output
        if kind == "json":
            assert seed is not None
            return deal_line(start, seed, self._number)
        if kind == "svg":
            from ...engine.drawing.svg.board import svg_board

            return svg_board(scene)
        if kind == "board" or (kind == "text" and sys.stdout.isatty()):
            return self.answers.gap() + self.answers.screen.board(scene)
        sheet = Scoresheet(start, seed)
        if kind == "text":
            from ...engine.drawing.terminal.plain import plain_board

            with speaking(None):  # a record is the same in any language
                board = plain_board(scene, ascii_only=self.answers.screen.ascii_only)
            sheet.comments = [Comment("# " + board.replace("\n", "\n# "))]
        return self.answers.gap() + write_record(sheet)
