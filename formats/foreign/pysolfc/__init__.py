"""PySolFC's saved games and exported boards."""
