"""Walks through the screens. Each module has a `tour` that starts and ends at home."""
