"""Pages to print: a sheet for each deal, and the frame that a ranking shares with them."""
