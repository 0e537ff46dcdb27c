"""Choosing devices and voices, and downloading models."""
