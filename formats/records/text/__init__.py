"""From bytes to the text of each record, before its game is known."""
