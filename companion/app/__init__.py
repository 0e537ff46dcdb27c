"""The running table: its thread, the campaigns that it opens, and what it feeds."""
