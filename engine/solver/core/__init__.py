"""The C data and inline functions that every compiled search uses, the fair player's included."""
