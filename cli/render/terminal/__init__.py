"""A board in colour, and one that is fitted to a screen."""
