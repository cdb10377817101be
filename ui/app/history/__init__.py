"""The memory of play: past games, each player's record, and backups."""

from ui.app.history.backups import BackupScreen
from ui.app.history.overview import HistoryScreen

__all__ = ["BackupScreen", "HistoryScreen"]
