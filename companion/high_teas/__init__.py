"""Pirates of the High Teas."""
