"""Hearing and speaking. Modules here are imported one by one, as several are slow to load."""
