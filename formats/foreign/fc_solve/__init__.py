"""Freecell Solver's boards and solutions, and standard notation."""
