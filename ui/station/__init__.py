"""The headless table: it builds the parts, takes commands, and publishes snapshots."""

from ui.station.camera import FrameConsumer
from ui.station.snapshot import Snapshot
from ui.station.station import Station

__all__ = ["FrameConsumer", "Snapshot", "Station"]
