"""What is in sight of a position, and its picture in characters or as SVG."""
