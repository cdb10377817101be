"""One seeded scene: a serve laid by a careless person, under a camera that is not perfect."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from companion import marker_ids
from companion.high_teas.practice import PRACTICE
from companion.sightings import Mat
from tools.scenes import paper
from tools.scenes.camera import Flaws, aim, spoil
from ui.demo.painting import FINGERTIP_MM, HAND_SIZE_MM, hand_sprite, lay, wood
from ui.demo.table import placing
from vision import layout
from vision.lens import Size
from vision.pixels import SQUARE, Floats, Pixels, project, rectangle

FULL_HD = (1920, 1080)
SIZES = (FULL_HD,) * 14 + ((2304, 1296),) * 3 + ((1600, 1200), (1080, 1920), (4000, 3000))
MIN_MARKER_PX = 32
HIGH_MM = 12.0  # a fan laid this much too high begins among the mat's markers
TRIMS_MM = {"cut inside the line": 0.875, "cut outside the line": -0.75}
# What makes a scene hard. Some of these can be read; all must be right or not sure.
TROUBLES = (
    "720p",
    "thumb",
    "glare",
    "overhang",
    "tight fan",
    "blanked marker",
    "crowded",
    "cut off",
    "hand",
    "wide lens",
    "pale thumb",
    "high fan",
)


@dataclass(frozen=True)
class Scene:
    picture: Pixels
    groups: list[list[int]]  # left to right, each with its top card first
    conditions: list[str]

    def verdict(self, mat: Mat) -> str:
        if mat.doubts or not mat.found:
            return "not sure"
        read = [[int(card.key) for card in group.cards] for group in mat.groups]
        return "exact" if read == self.groups else "wrong"


@dataclass(frozen=True)
class _Card:
    marker: int
    sprite: Pixels
    to_mat: Floats  # from the sprite's pixels
    marker_at_mm: tuple[float, float]  # on the card

    @property
    def corners(self) -> Floats:
        return project(self.to_mat, rectangle(0, 0, *self.sprite.shape[1::-1]))

    def around_marker(self, side_mm: float) -> Floats:
        return project(self.to_mat, (self.marker_at_mm + SQUARE * side_mm / 2) * paper.PX_PER_MM)


@dataclass
class _Maker:
    random: np.random.Generator
    trouble: str | None
    stickers: bool
    handiwork: paper.Handiwork
    careless: bool  # every card of a fan is off by itself
    conditions: list[str] = field(default_factory=list)

    def maybe(self, condition: str, chance: float) -> bool:
        happens = bool(self.random.random() < chance)
        self.conditions += [condition] * happens
        return happens

    def columns(self) -> list[list[_Card]]:
        """Each column from its first card to its top card, with every marker in the open."""
        random = self.random
        counts = [1, *random.choice([1, 1, 2, 3, 4], 3).tolist()]
        if self.trouble == "overhang":
            counts[random.integers(1, 4)] = int(random.integers(5, 8))
        elif self.trouble:
            counts[random.integers(1, 4)] = int(random.integers(2, 5))
        self.conditions.append(f"longest fan {min(max(counts), 5)}{'+' * (max(counts) > 4)}")
        sloppy = self.maybe("10 mm and 10 degrees off", 0.65) or self.trouble == "crowded"
        spread_mm = random.uniform(21, 27) if self.maybe("wide fans", 0.25) else layout.STRIP_MM
        turned = 180 * self.maybe("upside down", 0.15)
        faces = iter(self._faces(sum(counts)))
        by_column = [[next(faces) for _ in range(count)] for count in counts]
        for attempt in range(400):
            slop = (1.0 if sloppy else 0.25) * (1.6 if self.trouble == "crowded" else 1)
            columns = [
                self._column(x_mm, column, slop * min(1, 2 - attempt / 200), spread_mm, turned)
                for x_mm, column in zip(layout.COLUMN_CENTRES_MM, by_column, strict=True)
            ]
            if self.trouble in ("crowded", "tight fan") or _markers_show(columns):
                break
        return columns[::-1] if turned else columns

    def _faces(self, count: int) -> list[tuple[int, Pixels, tuple[float, float]]]:
        random = self.random
        if self.stickers:
            style = int(random.integers(1000))
            ids = random.choice(marker_ids.STICKERS, count, replace=False).tolist()
            return [(marker, *paper.stickered_card(marker, style, random)) for marker in ids]
        ids = [int(random.choice(list(PRACTICE.teas)))]
        ids += random.choice([*map(int, PRACTICE.dishes)], count - 1, replace=False).tolist()
        return [(marker, *self.handiwork.card(marker)) for marker in ids]

    def _column(
        self,
        x_mm: float,
        faces: Sequence[tuple[int, Pixels, tuple[float, float]]],
        slop: float,
        spread_mm: float,
        turned_deg: float,
    ) -> list[_Card]:
        random = self.random
        x, y, angle = random.uniform(-10, 10, 3) * slop
        x, y = x + x_mm, y + layout.COLUMN_TOP_MM + layout.CARD_SIZE_MM[1] / 2
        way = np.radians(angle * random.integers(2))  # along the cards, or straight down the mat
        if self.trouble == "high fan":
            y -= HIGH_MM
        cards = []
        for marker, sprite, at in faces:
            flip = -1 if turned_deg else 1
            shift, twist = random.uniform(-1, 1, 2) * (1 + 2 * slop)
            if self.careless:
                x, angle = x_mm, 0
                shift, twist = random.uniform(-10, 10, 2) * slop
            place = (flip * (x + shift), flip * y)
            width_mm = sprite.shape[1] / paper.PX_PER_MM
            to_mat = placing(sprite, width_mm, place, angle + twist + turned_deg)
            cards.append(_Card(marker, sprite, to_mat, at))
            step = spread_mm + random.uniform(-1.5, 2) + 2.5 * self.stickers
            if self.trouble == "tight fan" and random.random() < 0.5:
                step = random.uniform(7, 17)
            x, y = x - step * np.sin(way), y + step * np.cos(way)
        return cards

    def camera(self, cards: Sequence[_Card], size: Size | None) -> tuple[Size, Floats]:
        random = self.random
        if self.trouble == "720p" or (self.trouble and self.maybe("with 720p", 0.3)):
            size = (1280, 720)
        size = size or SIZES[random.integers(len(SIZES))]
        self.conditions.append(f"{size[0]}x{size[1]}")
        tilt_deg = (
            random.uniform(15, 30) if self.maybe("tilt over 15", 0.5) else random.uniform(0, 15)
        )
        squares = np.array([card.around_marker(layout.CARD_MARKER_MM) for card in cards])
        ends = np.array([card.corners.reshape(2, 2, 2).mean(axis=1) for card in cards])
        for _ in range(300):
            to_frame = aim(size, random.uniform(0, 360), tilt_deg, random)
            seen = project(to_frame, squares)
            smallest = np.linalg.norm(seen - np.roll(seen, 1, axis=1), axis=2).mean(axis=1).min()
            tips = project(to_frame, ends)
            in_view = ((tips > 30) & (tips < np.subtract(size, 30))).all()
            if (smallest >= MIN_MARKER_PX or size[1] == 720) and (in_view or self.trouble):
                break
        if smallest < 40:
            self.conditions.append("markers under 40 px")
        if self.trouble == "cut off":
            x, y = random.choice([-1, 1], 2) * random.uniform(0.1, 0.35, 2) * size
            to_frame = np.array([(1, 0, x), (0, 1, y), (0, 0, 1)]) @ to_frame
        return size, to_frame

    def table(self, size: Size) -> Pixels:
        random = self.random
        small = (size[0] // 2, size[1] // 2)
        kind = str(random.choice(["wood", "wood", "plain", "cloth"]))
        self.conditions.append(f"{kind} table")
        if kind == "wood":
            colour = np.array((62, 104, 158)) * random.uniform(0.4, 1.45) + random.uniform(0, 20)
            return cv2.resize(wood(small, small[1] / 4, int(random.integers(1000)), colour), size)
        weave = (2, 2) if kind == "plain" else (size[1] // 12, size[0] // 12)
        threads = random.uniform(20, 245, 3) + random.normal(0, 14, (*weave, 1))
        return cv2.resize(np.clip(threads, 0, 255).astype(np.uint8), size)

    def flaws(self) -> Flaws:
        random = self.random
        flaws = Flaws(
            blur_px=random.uniform(0.7, 1.5) * self.maybe("blur", 0.6),
            noise=random.uniform(2, 10) * self.maybe("noise", 0.7),
            shadow=random.uniform(0.2, 0.55) * self.maybe("shadow", 0.5),
            jpeg_quality=int(random.integers(55, 96)) if self.maybe("JPEG", 0.4) else None,
            grey=self.maybe("no colour", 0.04),
        )
        if self.maybe("tinted or dim light", 0.5):
            flaws = replace(flaws, cast=tuple(random.uniform(0.8, 1.1, 3) * random.uniform(0.5, 1)))
        if self.trouble == "wide lens":
            flaws = replace(flaws, bend=random.uniform(-0.3, -0.05))
        return flaws

    def obstacles(self, columns: list[list[_Card]]) -> list[tuple[Pixels, Floats, float]]:
        """What lies over the mat's markers and the cards: sprite, placing and shadow."""
        random = self.random
        cards = _laying_order(columns)
        target = cards[int(random.integers(len(cards)))]
        if self.trouble == "high fan":
            target = max(columns, key=len)[0]
        x, y = target.around_marker(0)[0] + random.uniform(-3, 3, 2)
        angle = random.uniform(0, 360)
        if self.trouble in ("thumb", "pale thumb"):
            length = random.uniform(22, 70)
            skin = (140, 170, 225) if self.trouble == "thumb" else (240, 240, 240)
            size = (random.uniform(15, 22), length)
            thumb = _blob(size, np.array(skin) * random.uniform(0.4, 1.05))
            width = thumb.shape[1] / paper.PX_PER_MM
            return [(thumb, placing(thumb, width, (x, y), angle, (width / 2, 10)), 0.3)]
        if self.trouble in ("glare", "high fan"):
            ys, xs = np.mgrid[-3:3:100j, -3:3:100j]
            alpha = np.minimum(random.uniform(1, 2.5) * np.exp(-(xs**2 + ys**2) / 2) - 0.02, 1)
            glare = np.dstack([np.maximum(alpha, 0) * 255] * 4).astype(np.uint8)
            return [(glare, placing(glare, random.uniform(35, 75), (x, y), 0), 0)]
        if self.trouble == "blanked marker":
            blank = np.full((40, 40, 4), (*[random.choice([30, 128, 255])] * 3, 255), np.uint8)
            to_mat = cv2.getPerspectiveTransform(
                rectangle(0, 0, 39, 39).astype("f"), target.around_marker(14).astype("f")
            )
            return [(blank, to_mat, 0)]
        if self.trouble == "hand":
            hand = hand_sprite(2.0)
            held = (FINGERTIP_MM[0] + 18, random.uniform(15, 120))
            return [(hand, placing(hand, HAND_SIZE_MM[0], (x, y), angle, held), 0.3)]
        return []

    def covers(self) -> list[tuple[Pixels, Floats, float]]:
        random = self.random
        covers = []
        if self.maybe("covered mat markers", 0.5):
            for marker in random.choice(marker_ids.MAT, random.integers(1, 7), replace=False):
                side = random.uniform(19, 28)
                cover = _blob((side, side), random.uniform(0, 255, 3), square=random.random() < 0.4)
                x, y = layout.MAT_MARKER_CENTRES_MM[marker] + random.uniform(-2, 2, 2)
                covers.append((cover, placing(cover, side, (x, y), 0), 0.3))
        return covers


def make_scene(
    seed: int,
    trouble: str | None = None,
    *,
    stickers: bool = False,
    size: Size | None = None,
    clean: bool = False,
) -> Scene:
    """With no `trouble`, every marker shows. A `clean` picture has no blur, noise or shadow."""
    random = np.random.default_rng([seed, stickers, (None, *TROUBLES).index(trouble)])
    habits = [] if stickers else _habits(seed)
    maker = _Maker(
        random,
        trouble,
        stickers,
        paper.Handiwork(
            grey="grey print" in habits,
            trim_mm=sum(TRIMS_MM.get(habit, 0.0) for habit in habits),
            square="square corners" in habits,
        ),
        careless="careless fans" in habits,
        conditions=[trouble, *habits] if trouble else habits,
    )
    columns = maker.columns()
    cards = _laying_order(columns)
    size, to_frame = maker.camera(cards, size)

    sheet = maker.handiwork.printed(paper.sheet(str(random.choice(["a4", "letter"]))))
    shade = 0.35 * maker.maybe("cards cast shadows", 0.5)
    layers = [(sheet, placing(sheet, sheet.shape[1] / paper.PX_PER_MM, (0, 0), 0), shade)]
    layers += maker.covers()
    layers += [(card.sprite, card.to_mat, shade) for card in cards]
    layers += maker.obstacles(columns)
    frame = maker.table(size)
    px_per_mm = float(np.sqrt(abs(np.linalg.det(to_frame))))
    for sprite, to_mat, depth in layers:
        lay(frame, sprite, to_frame @ to_mat, 0.6 * px_per_mm * (depth > 0), depth)
    if not clean:
        frame = spoil(frame, maker.flaws(), random)
    groups = [[card.marker for card in reversed(column)] for column in columns]
    return Scene(frame, groups, maker.conditions)


def _habits(seed: int) -> list[str]:
    """How whoever made and laid these practice cards goes about it."""
    random = np.random.default_rng(seed)
    chances = {"grey print": 0.12, "square corners": 0.4, "careless fans": 0.25}
    chances[str(random.choice(list(TRIMS_MM)))] = 0.4
    return [habit for habit, chance in chances.items() if random.random() < chance]


def _laying_order(columns: list[list[_Card]]) -> list[_Card]:
    return [card for column in sorted(columns, key=lambda c: c[0].marker) for card in column]


def _markers_show(columns: list[list[_Card]]) -> bool:
    cards = _laying_order(columns)
    outlines = [card.corners.astype("f") for card in cards]
    return not any(
        cv2.intersectConvexConvex(card.around_marker(layout.STICKER_MM).astype("f"), later)[0] > 0
        for place, card in enumerate(cards, start=1)
        for later in outlines[place:]
    )


def _blob(size_mm: tuple[float, float], colour: Floats, *, square: bool = False) -> Pixels:
    width, height = (round(side * paper.PX_PER_MM) for side in size_mm)
    sprite = np.zeros((height, width, 4), np.uint8)
    ends = (width // 2, width // 2), (width // 2, height - width // 2)
    cv2.line(sprite, *ends, (*colour.tolist(), 255), width * (2 if square else 1))
    return sprite
