"""Where games are kept: their files, the data folder, and the history read from them."""
