"""The compiled fair player, which chooses its moves from the cards that have been seen."""
