"""A game played at the keyboard, or by moves piped in."""
