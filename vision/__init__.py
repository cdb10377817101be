"""Pixels in, sightings out. Knows no game rule and opens no device.

The names listed here are public. Every module beneath is internal, and may change.
"""

from companion.sightings import Die, Roll, Unread
from vision.dice import read_dice
from vision.markers.finder import FoundMarker, read_markers

__all__ = ["Die", "FoundMarker", "Roll", "Unread", "read_dice", "read_markers"]
