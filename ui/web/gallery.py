"""A view as JSON, with numbers in place of its pictures, and those pictures as files."""

import io
from dataclasses import fields
from functools import cache, lru_cache
from itertools import count
from typing import Any

from PIL import Image
from pydantic_core import to_jsonable_python

from ui.art.artworks import Artwork
from ui.views.theme import CHOSEN
from ui.views.widgets import Art, Box, Key, Picture, Widget

_ARTWORKS_KEPT = 400
_PLAIN = (str, int, float)


class Gallery:
    """The pictures that one phone has been shown. No other phone can ask for them."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._artworks: dict[Artwork, int] = {}  # the latest shown comes last
        self._photos: dict[int, Picture] = {}  # of the latest view alone

    def describe(self, root: Widget) -> dict[str, Any]:
        """Give a tree as `Widget.as_json` does, but with a `picture` number for each picture."""
        earlier, self._photos = self._photos, {}
        return self._describe(root, earlier)

    def find(self, number: int) -> Artwork | Picture | None:
        artworks = (artwork for artwork, own in self._artworks.items() if own == number)
        return self._photos.get(number) or next(artworks, None)

    def _describe(self, widget: Widget, earlier: dict[int, Picture]) -> dict[str, Any]:
        node: dict[str, Any] = {"kind": widget.kind}
        kind: type = type(widget)
        for name in _fields_of(kind):
            if (value := getattr(widget, name)) is not None:
                node[name] = value if isinstance(value, _PLAIN) else to_jsonable_python(value)
        match widget:
            case Box():
                node["children"] = [self._describe(child, earlier) for child in widget.children]
                if isinstance(widget, Key):
                    node["chosen"] = widget.colors == CHOSEN
            case Art(artwork):
                number = self._artworks.pop(artwork, None) or next(self._numbers)
                self._artworks[artwork] = number
                if len(self._artworks) > _ARTWORKS_KEPT:
                    del self._artworks[next(iter(self._artworks))]
                node |= {"picture": number, "shape": artwork.shape}
            case Picture(frame):
                same = (number for number, was in earlier.items() if was.frame is frame)
                number = next(same, None) or next(self._numbers)
                self._photos[number] = widget
                node |= {"picture": number, "shape": frame.shape[1::-1]}
        return node


@cache
def _fields_of(kind: Any) -> tuple[str, ...]:
    apart = ("children", "artwork")
    return tuple(one.name for one in fields(kind) if one.compare and one.name not in apart)


@lru_cache(maxsize=256)
def artwork_png(
    artwork: Artwork, width: int, height: int, px_per_design_px: float, _language: str
) -> bytes:
    """The language that is being spoken is part of the cache's key, as some artworks have words."""
    file = io.BytesIO()
    artwork.picture((width, height), px_per_design_px).save(file, "PNG", compress_level=3)
    return file.getvalue()


def picture_jpeg(picture: Picture) -> bytes:
    file, frame = io.BytesIO(), picture.frame
    Image.fromarray(frame[..., ::-1] if frame.ndim == 3 else frame).save(file, "JPEG", quality=85)
    return file.getvalue()
