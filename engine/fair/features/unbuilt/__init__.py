"""The features of games in which nothing is built on the tableau."""
