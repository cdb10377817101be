"""Checks for whatever the known cards leave unexplained."""
