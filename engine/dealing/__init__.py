"""The shuffle, other programs' deal numbers, and starting positions."""
