"""Pictures of the mat with one fault each, or none, from many stands and lamps."""

import cv2
import numpy as np

from tools.scenes import paper
from tools.scenes.camera import Flaws, add_noise, aim, spoil
from ui.demo.painting import lay, wood
from ui.demo.table import placing
from vision import layout
from vision.pixels import project

SIZES = [(1920, 1080), (1640, 1232), (2304, 1296)]


class Stand:
    """A seeded camera over the mat, whose `picture` is good until something here is changed."""

    def __init__(self, seed, size=None):
        self.random = random = np.random.default_rng(seed)
        self.size = size or SIZES[seed % len(SIZES)]
        self.to_frame = aim(
            self.size, random.uniform(-6, 6) + 180 * (seed % 2), random.uniform(0, 15), random
        )
        self.game = random.choice(["high-teas", "duel"])
        self.cards = int(random.choice([0, 0, 2, 4]))
        self.has_mat = True
        self.exposure = random.uniform(0.55, 1.1)
        self.blur_mm = random.uniform(0, 0.3)
        self.noise = random.uniform(0.5, 5)
        self.bend = 0.0
        self.glare = None  # its place and its width, in mm

    @property
    def px_per_mm(self):
        return np.sqrt(cv2.contourArea(self.project([(0, 0), (9, 0), (9, 9), (0, 9)]))) / 9

    def project(self, points_mm):
        return project(self.to_frame, points_mm).astype("f")

    def move(self, zoom=1.0, shift=(0, 0)):
        """`shift` is in widths and heights of the picture."""
        x, y = np.multiply(self.size, (1 - zoom) / 2 + np.array(shift))
        self.to_frame = np.array([(zoom, 0, x), (0, zoom, y), (0, 0, 1)]) @ self.to_frame

    def picture(self):
        random = self.random
        frame = wood(self.size, 70 * self.px_per_mm, seed=int(random.integers(99)))
        things = [(paper.sheet("a4", str(self.game)), (0, 0))] if self.has_mat else []
        for place, x_mm in enumerate(layout.COLUMN_CENTRES_MM[: self.cards]):
            card, _ = paper.stickered_card(130 + place, int(random.integers(40)), random)
            things.append((card, (x_mm, random.uniform(-28, 10))))
        for sprite, at_mm in things:
            to_mat = placing(sprite, sprite.shape[1] / paper.PX_PER_MM, at_mm, 0)
            lay(frame, sprite, self.to_frame @ to_mat, 0, 0)
        flaws = Flaws(
            blur_px=self.blur_mm * self.px_per_mm,
            shadow=random.choice([0, 0, 0.2, 0.35]),
            cast=tuple(self.exposure * random.uniform(0.88, 1.05, 3)),
            bend=self.bend,
        )
        frame = spoil(frame, flaws, random)
        if self.glare:
            frame = cv2.add(frame, self._reflection(*self.glare))
        _, packed = cv2.imencode(".jpg", add_noise(frame, self.noise, random))
        return cv2.imdecode(packed, cv2.IMREAD_COLOR)

    def _reflection(self, at_mm, width_mm):
        spread_px = width_mm * self.px_per_mm / 2
        across, down = (
            np.exp(-(((np.arange(side) - centre) / spread_px) ** 2) / 2)
            for side, centre in zip(self.size, self.project([at_mm])[0], strict=True)
        )
        light = np.clip(300 * np.outer(down, across), 0, 255).astype(np.uint8)
        return cv2.cvtColor(light, cv2.COLOR_GRAY2BGR)
