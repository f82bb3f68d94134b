"""What is built on the search: hints, the losing move, and win rates."""

from ..extension import compiled_path

__path__[:0] = compiled_path("analysis")
