"""Pages to print: a sheet for each deal, and the template of a ranking."""
