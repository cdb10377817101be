"""Pirates of the High Teas for one player."""
