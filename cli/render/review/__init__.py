"""A fair analysis, for a terminal and for a record."""
