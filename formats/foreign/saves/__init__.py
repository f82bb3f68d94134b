"""What the saved games of all programs share."""
