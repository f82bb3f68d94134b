"""Read and write moves and records.

The names in `__all__` are the public API. The modules of this package are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import NotationError, RecordError, RecordWarning
from .records.record import Record, parse_move, parse_records, read_records
from .records.scoresheet import Comment

__all__ = [
    "Comment",
    "NotationError",
    "Record",
    "RecordError",
    "RecordWarning",
    "Word",
    "are_one_move",
    "complete_move",
    "parse_card",
    "parse_move",
    "parse_records",
    "push_word",
    "read_records",
    "split_line",
    "word_kind",
]

if TYPE_CHECKING:
    from .typed import (
        Word,
        are_one_move,
        complete_move,
        parse_card,
        push_word,
        split_line,
        word_kind,
    )
else:
    # The names for typed moves are loaded on first use, since most programs only read records.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(".typed", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
