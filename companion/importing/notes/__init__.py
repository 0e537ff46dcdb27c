"""Prep as GMs write it. What has figures is restated as phrases, and all else is kept as notes."""
