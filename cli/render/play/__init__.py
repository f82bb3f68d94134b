"""What `play` and `history` show, drawn from the boards and records of the public API."""
