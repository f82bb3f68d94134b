"""Cards that the player has not seen: what is known of a position, and what might lie there."""
