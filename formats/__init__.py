"""Read and write moves and records.

The names in `__all__` are the public API. The modules of this package are private.
"""

from .errors import NotationError, RecordError, RecordWarning
from .records.record import Record, parse_move, parse_records, read_records

__all__ = [
    "NotationError",
    "Record",
    "RecordError",
    "RecordWarning",
    "parse_move",
    "parse_records",
    "read_records",
]
