"""The memory of play: past games, each player's record, and backups."""

from ui.views.history.backups import BackupPage
from ui.views.history.overview import HistoryPage

__all__ = ["BackupPage", "HistoryPage"]
