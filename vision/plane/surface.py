"""One picture of the mat or of a plain table, with the views from above that readers share."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vision.markers.finder import Glance
from vision.pixels import Floats, Pixels, rectangle, to_colour
from vision.plane.pose import Placement, Window
from vision.plane.top_view import Overhead

CLOSE_PX_PER_MM = 3.0
MAT_REACH_MM = (180.0, 150.0)  # half sizes that take in a long fan's overhang
TABLE_REACH_MM = (330.0, 220.0)


class Surface:
    """A picture, the plane in it that cards lie on, and the markers that were found in it."""

    def __init__(self, image: Pixels, placement: Placement, glance: Glance) -> None:
        self.image, self.placement, self.glance = image, placement, glance
        self.is_mat = bool(placement.markers)
        self._top_view: Overhead | None = None
        self._areas_mm: list[Floats] = []

    def top_view(self, areas_mm: Sequence[Floats] = (), *, any_art: bool) -> Overhead:
        """The mat, and all the areas that were ever asked for. It is remade only if it must be."""
        self._areas_mm += areas_mm
        view, wanted = self._top_view, np.reshape(self._areas_mm, (-1, 2))
        if view is not None and view.any_art == any_art:
            places = view.window.to_px(wanted)
            if ((places >= -1) & (places <= np.add(view.window.size, 1))).all():
                return view
        self._top_view = Overhead(self.image, self.placement, wanted, any_art=any_art)
        return self._top_view

    @cached_property
    def close_window(self) -> Window:
        """As much of the plane as the picture shows, within reach of the middle."""
        reach = np.array(MAT_REACH_MM if self.is_mat else TABLE_REACH_MM)
        seen = self.placement.to_mm(rectangle(0, 0, *self.placement.size))
        if np.linalg.det(seen[1::2] - seen[0]) * np.linalg.det(seen[1::2] - seen[2]) > 0:
            seen = np.array([-reach, reach])  # the horizon is in the picture
        left, top = np.clip(seen.min(axis=0), -reach, -reach / 4).tolist()
        right, bottom = np.clip(seen.max(axis=0), reach / 4, reach).tolist()
        return Window(left, top, right, bottom, CLOSE_PX_PER_MM)

    @cached_property
    def close_view(self) -> Pixels:
        """That window in colour, fine enough to read print."""
        return to_colour(self.placement.rectify(self.image, self.close_window, averaged=True))
