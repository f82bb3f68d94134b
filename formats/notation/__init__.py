"""Cards and moves as text."""
