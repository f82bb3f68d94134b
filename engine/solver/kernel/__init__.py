"""The compiled search, and the tables of rules that it reads."""
