"""Turns the sections of a rule file into `Rules`, and checks that they make a game."""
