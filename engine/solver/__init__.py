"""Decides whether a position can be won, seeing every card."""
