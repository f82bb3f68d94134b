"""What a position or a move is worth, as a true chance."""
