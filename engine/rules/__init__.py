"""A game as pure data."""
