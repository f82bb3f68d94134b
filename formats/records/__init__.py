"""Reading, checking and writing records."""
