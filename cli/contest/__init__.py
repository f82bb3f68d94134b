"""A contest: the deals to play, the entries, and the ranking of their players."""
