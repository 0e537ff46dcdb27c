"""The one engine that runs effects, and the commands that are about them."""
