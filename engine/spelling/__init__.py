"""Cards, piles and moves in the letters of the language that is spoken."""
