"""Pictures of a board: for a terminal, as SVG, and as a page that replays a game."""
