"""Which puzzles were solved and which missed. This is the user's data, and only ever grows."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from ....engine import PatienceError
from ....formats import parse_records
from ..saved.folder import data_folder
from .puzzle import Puzzle

_FILE = "puzzles.jsonl"


class Attempts:
    """A puzzle's latest attempt counts. A miss holds its record, so it outlives its game."""

    def __init__(self) -> None:
        self._solved: set[str] = set()
        self._missed: dict[str, str] = {}  # These are records by their keys, the oldest miss first.
        with suppress(OSError):
            for line in (data_folder() / _FILE).read_bytes().splitlines():
                with suppress(ValueError, RecursionError):
                    self._read(json.loads(line))

    def _read(self, attempt: object) -> None:
        match attempt:
            case {"puzzle": str(key), "solved": True}:
                self._missed.pop(key, None)
                self._solved.add(key)
            case {"puzzle": str(key), "solved": False, "record": str(text)}:
                self._solved.discard(key)
                self._missed.pop(key, None)
                self._missed[key] = text

    def note(self, puzzle: Puzzle, is_solved: bool) -> None:
        """Keep an attempt, or raise `OSError`."""
        when = datetime.now().astimezone().isoformat(timespec="seconds")
        attempt = {"puzzle": puzzle.key, "solved": is_solved, "when": when}
        if not is_solved:
            attempt["record"] = puzzle.record.text()
        data_folder().mkdir(parents=True, exist_ok=True)
        with open(data_folder() / _FILE, "a", encoding="ascii") as file:
            # The newline comes first too, since a full disk may have cut the last line short.
            file.write(f"\n{json.dumps(attempt)}\n")
        self._read(attempt)

    def is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.key in self._solved

    def is_missed(self, puzzle: Puzzle) -> bool:
        return puzzle.key in self._missed

    def missed(self) -> list[Puzzle]:
        puzzles: list[Puzzle] = []
        for text in self._missed.values():
            with suppress(PatienceError):
                puzzles += map(Puzzle.of, parse_records(text))
        return puzzles

    def in_order(self, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
        """Return each puzzle once: first the missed, then the new, and last the solved."""
        distinct = {puzzle.key: puzzle for puzzle in puzzles}.values()
        return sorted(distinct, key=lambda each: self.is_solved(each) - self.is_missed(each))
