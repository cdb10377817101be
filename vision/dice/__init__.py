"""Reads six-sided pip dice: in one picture here, and as they are thrown in `watcher`."""

from vision.dice.reader import read_dice

__all__ = ["read_dice"]
