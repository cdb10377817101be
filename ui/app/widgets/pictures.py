"""Our art and the camera's frames, on the screen."""

from functools import lru_cache
from typing import Unpack

import cv2
import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from numpy.typing import NDArray
from PIL import Image

from companion.game import Player
from ui.app.widgets.boxes import Part, Sizing
from ui.art.palette import PLAYER_COLORS
from ui.art.pictures import icon_picture

_MAX_ICON_PX = 400


def texture_of(picture: Image.Image) -> Texture:
    texture = Texture.create(size=picture.size, colorfmt="rgba")
    texture.blit_buffer(picture.convert("RGBA").tobytes(), colorfmt="rgba")
    texture.flip_vertical()
    return texture


class Drawing(Part):
    """A part that paints itself with canvas instructions."""

    def paint(self) -> None:
        """Add canvas instructions. The canvas is open, and the colour is white."""
        raise NotImplementedError

    def redraw(self) -> None:
        self.canvas.clear()
        if self.has_place and min(self.size) > 4:
            with self.canvas:
                Color(1, 1, 1)
                self.paint()


@lru_cache(maxsize=120)
def icon_texture(name: str, side_px: int, color: str | None = None) -> Texture:
    return texture_of(icon_picture(name, side_px, color))


class Icon(Drawing):
    """As large as fits. `color` is for the meeple and the plain glyphs."""

    def __init__(self, icon: str, color: str | None = None, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self.icon, self._color = icon, color

    def paint(self) -> None:
        side = int(min(*self.size, _MAX_ICON_PX))
        corner = (round(self.center_x - side / 2), round(self.center_y - side / 2))
        Rectangle(texture=icon_texture(self.icon, side, self._color), pos=corner, size=(side, side))


def meeple(player: Player, **sizing: Unpack[Sizing]) -> Icon:
    return Icon("meeple", PLAYER_COLORS[player.color], **sizing)


class Picture(Drawing):
    """A BGR frame, as large as fits."""

    def __init__(self, frame: NDArray[np.uint8] | None = None, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self._texture: Texture | None = None
        self.show(frame)

    def show(self, frame: NDArray[np.uint8] | None) -> None:
        if frame is None:
            self._texture = None
        else:
            size = (frame.shape[1], frame.shape[0])
            if self._texture is None or self._texture.size != size:
                self._texture = Texture.create(size=size, colorfmt="rgba")
                self._texture.flip_vertical()
            pixels = cv2.cvtColor(frame, cv2.COLOR_BGR2RGBA)
            self._texture.blit_buffer(pixels.reshape(-1), colorfmt="rgba")
        self.redraw()

    def area(self) -> tuple[float, float, float, float]:
        """Where the frame is drawn: left, bottom, width and height in the window."""
        width, height = self._texture.size if self._texture else self.size
        scale = min(self.width / width, self.height / height)
        width, height = width * scale, height * scale
        return self.center_x - width / 2, self.center_y - height / 2, width, height

    def paint(self) -> None:
        if self._texture:
            area = self.area()
            Rectangle(texture=self._texture, pos=area[:2], size=area[2:])
