"""The machine itself, by touch: its camera, its buttons and its power."""

from ui.views.device.buttons import ButtonsPage
from ui.views.device.camera import CameraPage
from ui.views.device.power import PowerPage

__all__ = ["ButtonsPage", "CameraPage", "PowerPage"]
