"""The shuffle, other programs' deal numbers, and starting positions."""

from ..extension import compiled_path

__path__[:0] = compiled_path("dealing")
