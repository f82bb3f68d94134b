"""Play and analysis that depend on no card that the player has not seen."""
