"""Small things that every other package may use: errors, limits, files and English."""
