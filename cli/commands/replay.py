from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from typing import Annotated, BinaryIO, Literal

import typer

from ...engine.drawing.scene import Scene
from ...engine.referee import after
from ...engine.translation import _
from ...formats.json import replay_lines
from ...formats.records.checking import Played
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Ascii,
    Encoding,
    FilesOrGame,
    GameFlag,
    Json,
    Reveal,
    Rules,
    Seed,
    chosen_format,
)
from ..input.records import Entry, cut_at, entries, only_one
from ..output.exits import UsageError, forbid_together
from ..output.streams import WINDOWS, say, takes_escapes, write
from ..render.screen import last_scene

_CLEAR_SCREEN = "\x1b[H\x1b[2J"
_LONGEST_DELAY = 3600
_STOP_WORDS = ("q", "й", "выход")  # й is on the same key as q


def replay(
    files: FilesOrGame = None,
    first: Annotated[
        int | None,
        typer.Option("--from", metavar="N", min=0, help="Begin with the board after move N."),
    ] = None,
    last: Annotated[
        int | None, typer.Option("--to", metavar="N", min=0, help="End with move N.")
    ] = None,
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter after each move.")] = False,
    delay: Annotated[
        float | None, typer.Option(metavar="SEC", help="Wait so long after each move.")
    ] = None,
    reveal: Reveal = False,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json", "html"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Show each move, and the board after it.

    \b
    Examples:
      patience replay game.txt --from 1 --to 2
      patience replay game.txt --delay 0.1
      patience replay game.txt --format html > game.html
    """
    forbid_together(step=step, delay=delay)
    if delay is not None and not 0 <= delay <= _LONGEST_DELAY:
        raise UsageError(_("--delay takes 0 to {most} seconds").format(most=_LONGEST_DELAY))
    if last is not None and last < (first or 0):
        raise UsageError(_("--from is after --to"))
    answers = Answers(chosen_format(output, json), ascii_only)
    found = entries(files, game, seed, rule, encoding=encoding)
    pace = _Pace(step, delay)
    for entry in only_one(found, "--format html") if answers.output == "html" else found:
        played = entry.played
        if (too_short := cut_at(played, first or 0)).fault:
            answers.complain(Entry(entry.source, too_short))
            continue
        end = len(played.moves) if last is None else min(last, len(played.moves))
        if answers.output == "html":
            from ..render.html.record_page import record_page

            goes_on = end < len(played.moves) or (played.fault and played.fault.move)
            shown = cut_at(played, end) if last == end and goes_on else played
            write(record_page(shown, reveal=reveal, opens_at=first))
        else:
            scenes = _scenes(played, first or 0, end, reveal)
            if answers.output == "json":
                frames = replay_lines(entry.source, played, scenes, first or 0)
            else:
                frames = _boards(scenes, played.sheet.marks, answers, pace)
            for frame in frames:
                if not pace.wait():
                    return answers.status
                write(frame)
        answers.complain(entry)
    return answers.status


def _scenes(played: Played, first: int, last: int, reveal: bool) -> Iterator[Scene]:
    view = last_scene(cut_at(played, first), reveal)
    yield view
    for number, move in enumerate(played.moves[first:last], first + 1):
        view = Scene(after(view.position, move), view.seed, number, move, reveal, view.position)
        yield view


def _boards(
    scenes: Iterator[Scene], marks: dict[int, str], answers: Answers, pace: _Pace
) -> Iterator[str]:
    for scene in scenes:
        gap = _CLEAR_SCREEN if pace.redraws else answers.gap()
        caption = "\n" * pace.redraws
        if scene.last:
            move = answers.screen.move(scene.last) + marks.get(scene.moves, "")
            caption = f"{scene.moves}. {move}\n"
        yield gap + caption + answers.screen.board(scene)


class _Pace:
    def __init__(self, step: bool, delay: float | None) -> None:
        self.step, self.delay = step, delay
        self.redraws = bool(step or delay) and takes_escapes(sys.stdout)
        self._begun = False
        if step:
            self._keyboard().close()

    def _keyboard(self) -> BinaryIO:
        """Open the terminal itself, since standard input may be bringing the record."""
        try:
            return open("CON" if WINDOWS else "/dev/tty", "rb", buffering=0)
        except OSError:
            raise UsageError(_("--step needs a terminal; try --delay")) from None

    def wait(self) -> bool:
        """Pause before each board but the first. Return False if the viewer asks to stop."""
        begun, self._begun = self._begun, True
        if begun and self.delay:
            time.sleep(self.delay)
        elif begun and self.step:
            say(_("Enter for the next move, q and Enter to stop"))
            with self._keyboard() as keyboard:
                typed = keyboard.readline()
            return bool(typed) and typed.decode(errors="replace").strip().lower() not in _STOP_WORDS
        return True
