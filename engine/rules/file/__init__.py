"""Rule files: TOML in, a checked `Game` and its `Rules` out. Nothing in a file is ever run."""
