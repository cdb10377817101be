"""Cameras, photos, buttons and the LED, behind plain callbacks. Internal."""
