"""Turning the table's screen."""

from ui.station import Station


def turn_screen(station: Station, degrees: int) -> None:
    """Turn the screen further, now and for later starts."""
    rotation = (station.snapshot.display.rotation + degrees) % 360
    station.storage.settings.change_display(rotation=rotation)
