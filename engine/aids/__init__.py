"""What an interface offers its player: help in choosing a move, and in ending a game."""
