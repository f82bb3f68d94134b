from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

import typer

from ...engine.translation import _, ngettext
from ..contest.deals import DealsToPlay, read_deals, start_of
from ..contest.files import contest_entries
from ..contest.players import NameDoubts, cut_name, file_name, tagged_name
from ..contest.ranking import Ranking, score_of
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
    warn,
)
from ..input.records import Entry, given_by_flags, source_name
from ..output.exits import BAD_INPUT
from ..output.progress import Progress
from ..output.streams import say, write


def rank(
    against: Annotated[str, typer.Option(metavar="FILE", help="The file of the deals to play.")],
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
    ascii_only: Ascii = False,
) -> int:
    """Rank a contest's players by their best entry for each deal.

    The order is most won, most cards home, fewest moves. A player is named by the record's
    player: tag, or else by its file. A refused entry is reported, and does not count.

    \b
    Examples:
      patience rank --against today.txt entries
      patience rank --against today.txt entries/*.txt --format csv > results.csv
      patience rank --against today.txt entries --format html > results.html
    """
    answers = Answers(chosen_format(output, json), ascii_only)
    given = given_by_flags(game, seed, rule, encoding)
    if not (sheets := read_deals(against, given.encoding, answers)):
        return BAD_INPUT
    deals = DealsToPlay(sheets)
    if any(start_of(deal).has_unknown() for deal in deals.sheets):
        reason = _("a deal has unknown cards, so the names that entries give them go unchecked")
        _warn(source_name(against), reason)
    with Progress(_("checking"), waits=True) as progress:
        rows = _ranking(contest_entries(files, against, given, progress), deals, answers).rows()
    if answers.output == "html":
        from ..contest.page import ranking_page

        write(ranking_page(rows, deals.sheets))
    elif answers.output == "text":
        write(ranking_text(rows, answers.screen))
    else:
        write(ranking_csv(rows) if answers.output == "csv" else ranking_json(rows))
    return answers.status


def _ranking(entries: Iterator[Entry], deals: DealsToPlay, answers: Answers) -> Ranking:
    ranking, doubts = Ranking(), NameDoubts()
    records = refused = 0
    for source, entered in entries:
        played, deal = deals.check(entered)
        records += 1
        if played.fault or not deal:
            refused += 1
            doubts.note_refused(source, played.sheet)
            answers.complain(Entry(source, played), with_board=False)
            continue
        if warning := cut_name(played.sheet):
            say(f"{source}:{warning}")
        tagged = tagged_name(played.sheet)
        doubts.note(source, tagged, deal.number)
        name = tagged or file_name(source)
        ranking.add(name, deal.number, score_of(played), is_tagged=bool(tagged))
    for source, reason in doubts.warnings():
        _warn(source, reason)
    warn(doubts.rows_of_files())
    if refused:
        summary = ngettext(
            "{records} entry: {refused} refused", "{records} entries: {refused} refused", records
        )
        say(summary.format(records=records, refused=refused))
    return ranking


def _warn(source: str, reason: str) -> None:
    say(f"{source}: " + _("warning: {reason}").format(reason=reason))
