"""The reviews of many games, their cache, and the puzzles that their mistakes make."""
