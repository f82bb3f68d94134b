from __future__ import annotations

from contextlib import closing
from typing import Annotated, Literal

from ...formats.json import analysis_report, json_line, reviews_report, verdict_report
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Ascii,
    Encoding,
    FilesOrHistory,
    GameFlag,
    Json,
    Rules,
    Seed,
    chosen_format,
)
from ..input.limits import (
    DEFAULT_MEMORY,
    DEFAULT_TIME,
    Jobs,
    MaxPositions,
    Memory,
    Time,
    chosen_limit,
)
from ..output.exits import DONE
from ..output.streams import write


def review(
    files: FilesOrHistory = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    time: Time = DEFAULT_TIME,
    memory: Memory = DEFAULT_MEMORY,
    max_positions: MaxPositions = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Show your accuracy, luck and commonest mistakes.

    It reviews your history, or the files that you name, by what the player could see. One game
    gets the screen of analyze --fair; several get a line each, and then their trend. What it works
    out is cached, so the next time is quick.

    \b
    Examples:
      patience review
      patience review klondike --json
      patience review game.txt today.txt
    """
    from ..coach.games import Selection
    from ..coach.overview import overview
    from ..coach.reviews import reviews
    from ..coach.totals import totals
    from ..render.review.terminal import review_screen

    answers = Answers(chosen_format(output, json), ascii_only)
    limit = chosen_limit(time, memory, max_positions)
    selection = Selection(files, game, seed, rule, encoding)
    games = selection.games(answers)
    coming = reviews([each.played.board() for each in games if not each.played.fault], limit, jobs)
    if answers.output == "json":
        found = []
        with closing(coming):
            for source, played, _when in games:
                if played.fault:
                    write(json_line(verdict_report(source, played)))
                else:
                    found.append(next(coming))
                    write(json_line(analysis_report(source, played, found[-1])))
        write(json_line(reviews_report(**totals(found)._asdict())))
    elif len(found := list(coming)) > 1:
        write(overview(games, found, answers.screen))
    elif found:
        write(review_screen(games[0].played, found[0], answers.screen))
    elif answers.status == DONE:
        write(answers.screen.paragraph(selection.why_no_game()))
    return answers.status
