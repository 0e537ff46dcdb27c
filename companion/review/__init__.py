"""The journal as something to read: evenings, their lines and totals, searches and exports."""

from companion.review.archive import Archive, Evening, Transcript
from companion.review.glance import Glance
from companion.review.lines import KINDS, Line

__all__ = ["KINDS", "Archive", "Evening", "Glance", "Line", "Transcript"]
