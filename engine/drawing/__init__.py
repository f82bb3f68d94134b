"""What is in sight of a position, and its picture in characters or as SVG."""

from ..extension import compiled_path

__path__[:0] = compiled_path("drawing")
