"""Our art and the camera's frames, on the screen."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import cv2
from kivy.graphics import Color, Ellipse, Line, Rectangle
from kivy.graphics.texture import Texture

from companion.language import language
from ui.app.theme import px, rgb, scale
from ui.app.widgets.boxes import Part
from ui.app.widgets.text import TextPart
from ui.art import palette
from ui.art.artworks import Artwork
from ui.views.widgets import Art, Mark, Picture, Point, Text

_SMALL_PX = 100 * 100  # icons are many and small, and cards are few and large
_MOST_SQUARE_PX = 400
_TAG = 20

Area = tuple[float, float, float, float]  # left, bottom, width and height in the window


def _texture(
    artwork: Artwork, width: int, height: int, px_per_design_px: float, _language: str
) -> Texture:
    picture = artwork.picture((width, height), px_per_design_px)
    texture = Texture.create(size=picture.size, colorfmt="rgba")
    texture.blit_buffer(picture.convert("RGBA").tobytes(), colorfmt="rgba")
    texture.flip_vertical()
    return texture


_small_texture, _large_texture = lru_cache(120)(_texture), lru_cache(24)(_texture)


class ArtPart(Part):
    def __init__(self, art: Art) -> None:
        super().__init__(art)
        self._art = art

    def most_height(self, width: float) -> float | None:
        shape = self._art.artwork.shape
        return width * shape[1] / shape[0] if self._art.hugs and shape else None

    def redraw(self) -> None:
        self.canvas.clear()
        artwork, (width, height) = self._art.artwork, self.size
        if min(width, height) <= 4:
            return
        if shape := artwork.shape:  # so that rooms of the same fit share a texture
            most = _MOST_SQUARE_PX if shape[0] == shape[1] else width
            width = int(min(width, height * shape[0] / shape[1], most))
            height = width * shape[1] / shape[0] + 1
        cached = _small_texture if width * height <= _SMALL_PX else _large_texture
        texture = cached(artwork, int(width), int(height), scale(), language())
        corner = (
            round(self.center_x - texture.width / 2),
            round(self.center_y - texture.height / 2),
        )
        with self.canvas:
            Color(1, 1, 1)
            Rectangle(texture=texture, pos=corner, size=texture.size)


class PicturePart(Part):
    def __init__(self, picture: Picture, tap: Callable[[str, Point], object]) -> None:
        super().__init__(picture)
        self._tap = tap
        self._texture: Texture = None
        self.show(picture)

    def show(self, picture: Picture) -> None:
        """Take a picture that differs from the last in its frame alone."""
        if self._texture is None or picture.frame is not self._picture.frame:
            size = picture.frame.shape[1::-1]
            if self._texture is None or self._texture.size != size:
                self._texture = Texture.create(size=size, colorfmt="rgba")
                self._texture.flip_vertical()
            pixels = cv2.cvtColor(picture.frame, cv2.COLOR_BGR2RGBA)
            self._texture.blit_buffer(pixels.reshape(-1), colorfmt="rgba")
            self._picture: Picture = picture
            self.redraw()

    def area(self) -> Area:
        """Say where in the window the frame is drawn."""
        width, height = self._texture.size
        zoom = min(self.width / width, self.height / height)
        width, height = width * zoom, height * zoom
        return self.center_x - width / 2, self.center_y - height / 2, width, height

    def on_touch_down(self, touch: Any) -> bool:
        target = self._picture.target
        if not (target and self.collide_point(*touch.pos) and touch.button == "left"):
            return False
        left, bottom, width, height = self.area()
        x, y = (touch.x - left) / width, 1 - (touch.y - bottom) / height
        self._tap(target, (min(max(x, 0), 1), min(max(y, 0), 1)))
        return True

    def redraw(self) -> None:
        self.clear_widgets()
        self.canvas.clear()
        if not self.has_place or min(self.size) <= 4:
            return
        area = self.area()
        with self.canvas:
            Color(1, 1, 1)
            Rectangle(texture=self._texture, pos=area[:2], size=area[2:])
            for mark in self._picture.marks:
                # Edged with ink, so that it shows on any table.
                for color, more in ((palette.INK, 1.1), (mark.color, 0.1)):
                    Color(*rgb(color))
                    Line(rectangle=_placed(mark, area), width=px(mark.weight) + more)
        for mark in self._picture.marks:  # last, so that no outline crosses a figure
            if mark.label:
                self._tag(mark, area)

    def _tag(self, mark: Mark, area: Area) -> None:
        (left, bottom, width, height), side = _placed(mark, area), px(_TAG)
        x = min(left + width, area[0] + area[2] - side / 2)
        y = min(bottom + height, area[1] + area[3] - side / 2)
        with self.canvas:
            for fill, size in ((palette.INK, side + px(2)), (mark.color, side)):
                Color(*rgb(fill))
                Ellipse(pos=(x - size / 2, y - size / 2), size=(size, size))
        label = TextPart(Text(mark.label, 16, font="bold"))
        label.place(x - side, y - side, 2 * side, 2 * side)
        self.add_widget(label)


def _placed(mark: Mark, area: Area) -> Area:
    (x, y, across, down), (left, bottom, width, height) = mark.box, area
    return left + x * width, bottom + (1 - y - down) * height, across * width, down * height
