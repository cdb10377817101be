"""The Dice screen, which reads, logs and tests the dice of any game."""

from ui.app.dice.roll_screen import DiceScreen
from ui.app.dice.try_it import demo

__all__ = ["DiceScreen", "demo"]
