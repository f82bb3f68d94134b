"""Puzzles at the table: what one is, which were missed, and the session that sets them."""
