"""The commands' lines of JSON, read back as records."""
