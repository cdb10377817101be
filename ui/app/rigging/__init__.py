"""The machine itself, by touch: its camera, its buttons and its power."""

from ui.app.rigging.buttons import ButtonsScreen
from ui.app.rigging.camera import CameraScreen
from ui.app.rigging.power import PowerScreen

__all__ = ["ButtonsScreen", "CameraScreen", "PowerScreen"]
