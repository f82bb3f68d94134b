"""The features of a view that the networks read. No verdict depends on them."""
