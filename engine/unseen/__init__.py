"""Cards that the player has not seen: what is known of a position, and what might lie there."""

from ..extension import compiled_path

__path__[:0] = compiled_path("unseen")
