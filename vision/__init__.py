"""Pixels in, sightings out. Knows no game rule and opens no device."""
