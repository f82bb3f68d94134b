"""What the searches may leave out, and why. Each pruning has a file, and `prunings` joins them."""
