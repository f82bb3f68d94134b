"""A game as pure data. `file` reads it from TOML and checks it; the referee gives it behaviour."""
