"""Frames into sightings for a game in progress, and into its live view."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from companion.sightings import Die, Mat, Sighting
from companion.step import News, SightLost
from companion.taught_faces import TaughtFaces
from hw.cameras import Frame
from ui.station.consumers.throttle import PictureThrottle
from ui.station.consumers.veil import veiled
from ui.station.teaching.in_sight import CardsInSight
from vision.cards.library import Library
from vision.lens import Lens
from vision.mat.overlay import draw_mat_view
from vision.mat.reader import MatView
from vision.mat.watcher import MatWatcher

if TYPE_CHECKING:
    from vision.dice.watcher import RollWatcher

_PICTURE_WIDTH_PX = 480


class GameConsumer:
    """`picture` is the mat alone, so that nobody's hand of cards shows; None until it is found.

    A game with dice can do without the mat, and then has a `dice_picture`, in which all but the
    dice is veiled. `restless` is true while the picture does not come to rest for them to be read.

    `library` gives the printed cards to look for. `on_reading` hears that `reading` has turned
    true, which it is from when hands have left until the cards are reported.
    """

    def __init__(
        self,
        reads_cards: bool,
        reads_dice: bool,
        lens: Callable[[], Lens | None],
        report: Callable[[News], object],
        on_picture: Callable[[], None],
        taught_faces: Callable[[], TaughtFaces],
        library: Callable[[], Library | None] = lambda: None,
        on_reading: Callable[[], object] = lambda: None,
    ) -> None:
        self.picture: NDArray[np.uint8] | None = None
        self.dice_picture: NDArray[np.uint8] | None = None
        self.restless = False
        self._reads_cards, self._reads_dice, self._report = reads_cards, reads_dice, report
        self.hand_in_view = False  # a secret hand has been left on the mat
        self._hiding = self._has_mat = False
        self._lens, self._taught_faces = lens, taught_faces
        self._on_picture, self._library, self._on_reading = on_picture, library, on_reading
        self._begin()

    def _begin(self) -> None:
        self._mat = MatWatcher()
        self._mat.on_read = self._begin_reading
        self.cards = CardsInSight(self._report_cards)
        self.reading = self._cards_are_news = False
        self._dice: RollWatcher | None = None
        self._at_rest: tuple[Die, ...] | None = None
        self._looked_for_mat = False
        self._throttle = PictureThrottle()

    def hide_hand(self) -> None:
        """Report and show nothing until the mat has been seen bare.

        The call belongs to the vision thread, so no frame can slip through.
        """
        self._hiding = True

    def read_now(self) -> None:
        self._mat.read_now()

    def look(self, frame: Frame) -> None:
        self._mat.lens = self._lens()
        self._mat.dice = self._reads_dice
        # A roll belongs to the pair that lay there when it stopped, so the cards are told first.
        if roll := self._roll(frame):
            self._mat.read_now()
        mat = self._cards(frame) if self._reads_cards else None
        if self._hiding and not self._stops_hiding(mat):
            return
        if mat:
            self.cards.see(self._view(mat))
        if roll:
            self._report(roll)
        dice = self._dice
        at_rest = dice.lying if dice and not dice.disturbed else ()
        restless = dice is not None and dice.restless
        news = self._cards_are_news or (at_rest, restless) != (self._at_rest, self.restless)
        self._at_rest, self._cards_are_news = at_rest, False
        self._looked_for_mat |= mat is not None or not self._reads_cards
        if self._throttle.is_due(frame.time_s, moved=self._mat.moving, news=news):
            view = self.cards.view
            if view.mat.found and view.placement:
                self._show(draw_mat_view(frame.image, view, _PICTURE_WIDTH_PX), None, restless)
            elif dice and (self._looked_for_mat or restless):
                self._show(None, veiled(frame.image, at_rest, _PICTURE_WIDTH_PX), restless)
            else:
                self._show(None, None, restless)

    def lose_sight(self) -> None:
        self._begin()
        self._report(SightLost())
        self._show(None, None, False)

    def _stops_hiding(self, mat: Mat | None) -> bool:
        if mat and (mat.found or not self._has_mat):  # a bare plain table shows nothing to find
            unread = any(doubt.code == "unreadable-card" for doubt in mat.doubts)
            self._hiding = self.hand_in_view = unread or bool(mat.cards)
            self._on_picture()
        return not self._hiding

    def _cards(self, frame: Frame) -> Mat | None:
        # A game with dice tells its players apart by the ends of the mat, so it needs the mat.
        wanted = not self._reads_dice or self._mat.view.on_mat
        self._mat.library = self._library() if wanted else None
        settled = self._mat.feed(frame.image, frame.time_s)
        if self.reading and (settled or self._mat.moving):
            self.reading = False
            self._on_picture()
        self._has_mat |= self._mat.view.on_mat
        return settled

    def _view(self, settled: Mat) -> MatView:
        view = self._mat.view
        if self._reads_dice and settled.found and not view.on_mat:
            return MatView(Mat(found=False))
        return view

    def _begin_reading(self) -> None:
        if self._mat.reading and not self._mat.moving and not self.reading:
            self.reading = True
            self._on_reading()

    def _report_cards(self, mat: Mat) -> None:
        self._cards_are_news = True
        self._report(mat)

    def _roll(self, frame: Frame) -> Sighting | None:
        if not self._mat.dice:
            return None
        if self._dice is None:
            from vision.dice.watcher import RollWatcher

            self._dice = RollWatcher()
        self._dice.taught = self._taught_faces()
        return self._dice.feed(frame.image, frame.time_s)

    def _show(
        self, mat: NDArray[np.uint8] | None, dice: NDArray[np.uint8] | None, restless: bool
    ) -> None:
        if any(picture is not None for picture in (mat, dice, self.picture, self.dice_picture)):
            self.picture, self.dice_picture, self.restless = mat, dice, restless
            self._on_picture()
