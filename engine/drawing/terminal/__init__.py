"""A board in characters."""

from ...extension import compiled_path

__path__[:0] = compiled_path("drawing/terminal")
