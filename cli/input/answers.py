"""A command's run over its records: what stands between answers, faults, and the exit status."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...formats.json import json_line, verdict_report
from ...formats.records.checking import unnamed_card
from ..output.exits import BAD_INPUT, DONE, of_fault, worst
from ..output.streams import write
from ..render.screen import Screen
from .records import Entry, cut_at


class Answers:
    def __init__(self, output: str, ascii_only: bool = False, *, strict: bool = False) -> None:
        self.strict = strict
        self.output = output
        self.screen = Screen(ascii_only)
        self.status = DONE
        self._given = 0

    def note(self, status: int) -> None:
        self.status = worst(self.status, status)

    def heed_warnings(self, entry: Entry) -> None:
        if self.strict and entry.played.sheet.warnings:
            self.note(BAD_INPUT)

    def gap(self) -> str:
        """Return what to write before an answer of several lines."""
        self._given += 1
        return "\n" if self._given > 1 else ""

    def complain(self, entry: Entry, *, with_board: bool = True) -> None:
        if fault := entry.played.fault:
            self.note(of_fault(fault))
            for each in entry.played.faults():
                self.screen.fault(entry.source, each)
            if with_board:
                self.screen.help_with(entry.played)

    def refuse(self, entry: Entry) -> None:
        """Report a bad record. In JSON it still has its line, as `verify` would write it."""
        if self.output == "json":
            write(json_line(verdict_report(*entry)))
        self.complain(entry)

    def sound(self, entries: Iterable[Entry], at: int | None = None) -> Iterator[Entry]:
        """Yield the entries that are legal up to move `at`, cut there, and report every fault."""
        for entry in entries:
            cut = Entry(entry.source, cut_at(entry.played, at))
            if cut.played.fault:
                self.refuse(cut)
            else:
                yield cut
                self.complain(entry)

    def named(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield the entries in which no card waits for its name, and refuse the others."""
        for source, played in entries:
            assert played.position
            if fault := unnamed_card(played.sheet, played.position, len(played.moves)):
                self.refuse(Entry(source, played._replace(fault=fault)))
            else:
                yield Entry(source, played)
