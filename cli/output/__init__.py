"""Streams, progress, atomic writes and exit statuses."""
