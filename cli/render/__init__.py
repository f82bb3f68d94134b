"""Boards and findings as people see them."""
