"""A board in characters."""
