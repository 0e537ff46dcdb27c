"""The GM's folder, and the SQLite files in it."""
