"""The Dice screen, which reads, logs and tests the dice of any game."""

from ui.views.dice.demo import demo
from ui.views.dice.roll_page import DicePage

__all__ = ["DicePage", "demo"]
