"""The search, and what is built on it: hints, analysis and win rates."""
