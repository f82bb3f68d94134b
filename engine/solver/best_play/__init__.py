"""Finds the shortest win, or the line that brings most cards home, and proves it where it can."""
