"""What is built on the search: hints, the losing move, and win rates."""
