"""Frames into what teaching needs: the stickers on the mat, and a close-up of each one's card."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.sightings import Mat
from hw.cameras import Frame
from ui.station.consumers.throttle import PictureThrottle
from vision import layout
from vision.cards.library import Library
from vision.cards.outlines import Outline
from vision.lens import Lens
from vision.mat.overlay import draw_mat_view
from vision.mat.reader import MatView
from vision.mat.watcher import MatWatcher
from vision.pixels import Pixels, rectangle
from vision.plane.pose import Placement

_PICTURE_WIDTH_PX = 480
_CLOSE_UP_PX_PER_MM = 4.0
_CLOSE_UP_MARGIN_MM = 3.0
_COVERED_BRIGHTNESS = 0.25


class CardConsumer:
    """`mat` is None without a camera. A close-up outlasts its card's stay on the mat.

    With a `library`, cards are read by their print too, and no close-up is kept.
    """

    def __init__(
        self,
        lens: Callable[[], Lens | None],
        on_picture: Callable[[], None],
        library: Callable[[], Library | None] = lambda: None,
    ) -> None:
        self.view: MatView | None = None  # that `mat` was read from
        self.reading = False  # from when hands have left until the cards are known
        self.mat: Mat | None = None
        self.picture: Pixels | None = None
        self.close_ups: dict[str, Pixels] = {}
        self.covered: set[str] = set()  # the cards that lay under another when last seen
        self._lens = lens
        self._on_picture, self._library = on_picture, library
        self._watcher = self._new_watcher()
        self._throttle = PictureThrottle()

    def look(self, frame: Frame) -> None:
        self._watcher.lens, self._watcher.library = self._lens(), self._library()
        mat = self._watcher.feed(frame.image, frame.time_s)
        view = self._watcher.view
        if mat:
            self.view = view
        if mat or self._watcher.moving:
            self.reading = False
        if mat and view.placement and self._watcher.library is None:
            for fan in view.fans:
                for card in fan:
                    marker, covered = card.marker.key, card is not fan[-1]
                    self.close_ups[marker] = _close_up(frame.image, view.placement, card, covered)
                    (self.covered.add if covered else self.covered.discard)(marker)
        if self._throttle.is_due(frame.time_s, moved=self._watcher.moving, news=bool(mat)):
            self.picture = draw_mat_view(frame.image, view, _PICTURE_WIDTH_PX)
            self.mat = mat or self.mat
            self._on_picture()

    def lose_sight(self) -> None:
        self._watcher, self.mat, self.picture = self._new_watcher(), None, None
        self.view, self.reading = None, False
        self._on_picture()

    def _new_watcher(self) -> MatWatcher:
        def begin_reading() -> None:
            if watcher.library is not None and watcher.reading and not watcher.moving:
                self.reading = True
                self._on_picture()

        watcher = MatWatcher()
        watcher.on_read = begin_reading
        return watcher


def _close_up(image: Pixels, placement: Placement, card: Outline, covered: bool) -> Pixels:
    """The card upright. Below a covered card's strip lies another card, which is darkened."""
    size_mm = np.add(layout.CARD_SIZE_MM, 2 * _CLOSE_UP_MARGIN_MM)
    width, height = np.rint(size_mm * _CLOSE_UP_PX_PER_MM).astype(int).tolist()
    corners = placement.to_px(card.corners(_CLOSE_UP_MARGIN_MM)).astype("f")
    upright = cv2.getPerspectiveTransform(corners, rectangle(0, 0, width, height).astype("f"))
    picture: Pixels = cv2.warpPerspective(image, upright, (width, height))
    if covered:
        below = round((_CLOSE_UP_MARGIN_MM + layout.STRIP_MM) * _CLOSE_UP_PX_PER_MM)
        picture[below:] = picture[below:] * _COVERED_BRIGHTNESS
    return picture
