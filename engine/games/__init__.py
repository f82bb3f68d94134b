"""The games that come with Patience, and the register that finds them."""
