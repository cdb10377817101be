"""Our art, and pictures from the camera."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Unpack

import numpy as np
from numpy.typing import NDArray

from companion.game import Player
from ui.art.artworks import Artwork, DieArt, IconArt
from ui.art.palette import MEEPLE_COLORS
from ui.views.widgets.base import Sizing, Widget

Point = tuple[float, float]  # in shares of a picture, from its top left


@dataclass
class Art(Widget):
    """An artwork, as large as fits. One that `hugs` takes no more height than its shape needs."""

    kind: ClassVar[str] = "art"
    artwork: Artwork
    hugs: bool = False


class Icon(Art):
    """An icon by its name. `color` is for the meeple and the plain glyphs."""

    def __init__(self, icon: str, color: str | None = None, **sizing: Unpack[Sizing]) -> None:
        super().__init__(IconArt(icon, color), **sizing)


class DieFace(Art):
    def __init__(self, face: int, color: str = "", **sizing: Unpack[Sizing]) -> None:
        super().__init__(DieArt(face, color), **sizing)


def meeple(player: Player, **sizing: Unpack[Sizing]) -> Art:
    return Icon("meeple", MEEPLE_COLORS[player.color], **sizing)


@dataclass(frozen=True)
class Mark:
    """An outline on a picture. The box is left, top, width and height, in shares of the picture."""

    box: tuple[float, float, float, float]
    color: str
    weight: float = 1.5
    label: str = ""


@dataclass
class Picture(Widget):
    """A BGR frame, as large as fits. `action` hears where it is tapped.

    Frames are not compared, so a front end can show a new one without laying the view out again.
    """

    kind: ClassVar[str] = "picture"
    frame: NDArray[np.uint8] = field(compare=False, repr=False)
    marks: tuple[Mark, ...] = ()
    action: Callable[[Point], object] | None = field(default=None, compare=False, repr=False)
