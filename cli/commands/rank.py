from __future__ import annotations

from typing import Annotated, Literal

import typer

from ...engine.translation import _, ngettext
from ..contest.deals import deals_to_play
from ..contest.results import results_of
from ..contest.table import ranking_csv, ranking_json, ranking_text
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Ascii,
    Encoding,
    GameFlag,
    Json,
    Rules,
    Seed,
    chosen_format,
)
from ..input.records import given_by_flags
from ..output.exits import BAD_INPUT
from ..output.progress import Progress
from ..output.streams import say, write


def rank(
    against: Annotated[
        list[str],
        typer.Option(metavar="FILE", help="A file of the deals to play; may be repeated."),
    ],
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ENTRIES]...",
            help="Records, or folders of them; - or nothing reads standard input.",
        ),
    ] = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json", "csv", "html"] | None, FORMAT] = None,
    json: Json = False,
    reveal: Annotated[
        bool,
        typer.Option("--reveal", help="On the page, show every seed and every reason in full."),
    ] = False,
    ascii_only: Ascii = False,
) -> int:
    """Rank a contest's players by their best entry for each deal.

    The order is most won, most cards home, fewest moves; an entry counts as far as its best point.
    A player is named by the record's player: tag, or else by its file. A refused entry is
    reported, and does not count.

    \b
    Examples:
      patience rank --against today.txt entries
      patience rank --against today.txt entries/*.txt --format csv > results.csv
      patience rank --against today.txt entries --format html > results.html
    """
    answers = Answers(chosen_format(output, json), ascii_only)
    given = given_by_flags(game, seed, rule, encoding)
    if not (wanted := deals_to_play(against, given.encoding, answers)):
        return BAD_INPUT
    with Progress(_("checking"), waits=True) as progress:
        results = results_of(wanted.entries(files, given, progress), answers)
    if results.refused:
        count = results.entries
        summary = ngettext(
            "{records} entry: {refused} refused", "{records} entries: {refused} refused", count
        )
        say(summary.format(records=count, refused=len(results.refused)))
    if answers.output == "html":
        from ..contest.page import ranking_page

        write(ranking_page(results, wanted.deals, reveal=reveal))
    elif answers.output == "text":
        write(ranking_text(results.rows, answers.screen))
    else:
        write((ranking_csv if answers.output == "csv" else ranking_json)(results.rows))
    return answers.status
