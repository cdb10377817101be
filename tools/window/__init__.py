"""Driving the real app in a window of its own, for tests and screenshots."""
