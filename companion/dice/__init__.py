"""Rolls of six-sided dice that belong to no game: their log, and what can be said of them."""
