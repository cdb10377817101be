"""A whole scene: a table, clutter, dice with their shadows, and the truth about each die."""

import itertools
import math
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from tools.dice import blocks, chance, clutter, optics, tables
from tools.dice.chance import Array, Rng, happens, spread, turn, whole
from tools.dice.tracer import BARE_TOP, TOP_PIP, Block, View, trace

SIZE_PX = 256
# Up to this tilt the top is the largest face, whichever way up the picture is.
ANY_WAY_UP = math.radians(36)
LEGIBLE_LEVELS = 24
LEAST_SHOWN = 0.22
BURNT_OUT = 0.85  # glare from which a pip is lost
_DIRECTIONS = np.array([d for d in itertools.product((-1.0, 0, 1), repeat=3) if any(d)])
_TOP_PLACES = np.array([(x, y, 1) for x in (-0.55, 0, 0.55) for y in (-0.55, 0, 0.55)])


class Truth(NamedTuple):
    """The box around what shows of a die, and the side of a square as large as its outline."""

    x: float  # of the box's centre
    y: float
    size: float
    width: float
    height: float
    face: int  # DECAL for a logo or a numeral
    top: tuple[float, float]  # the centre of its top
    owner: int  # its number in the scene's `owners`
    shown: float = 1.0  # the share of it that nothing covers
    hidden: int = 0  # how many of the nine places for a pip on its top cannot be seen
    pip_levels: float = 255.0  # how far its pips stand out in the finished picture
    body_levels: float = 255.0  # how far it stands out from what lies around it

    @property
    def legible(self) -> bool:
        return self.pip_levels > LEGIBLE_LEVELS

    @property
    def visible(self) -> bool:
        """Whether a person would see it. Other dice count neither as dice nor as mistakes."""
        levels = max(self.pip_levels, self.body_levels)
        return self.shown >= LEAST_SHOWN and levels > 0.75 * LEGIBLE_LEVELS


@dataclass
class Scene:
    picture: Array
    owners: Array  # for each pixel, twice the number of the die that it shows, plus 1 on a top pip
    dice: list[Truth]
    decoys: list[tuple[float, float, float]]  # x, y and size of things that are not dice
    upright: bool  # seen from so low that turning the picture would change which face is on top


@dataclass
class Props:
    """Tables and clutter, which are slow to draw and so serve for several scenes each."""

    tables: list[Array]
    pieces: list[tuple[Array, float]]
    hands: list[Array]

    @classmethod
    def drawn(cls, rng: Rng, scenes: int) -> "Props":
        return cls(
            [tables.table(rng) for _ in range(scenes // 6 + 4)],
            [clutter.piece(rng) for _ in range(scenes // 3 + 8)],
            [clutter.hand(rng) for _ in range(scenes // 100 + 2)],
        )


class _Pose(NamedTuple):
    block: Block
    place: Array  # on the table, in pixels from the middle
    yaw: float
    side_px: float


@dataclass
class _Stage:
    """A scene being painted, in BGR from 0 to 1."""

    rng: Rng
    props: Props
    die_px: float
    decoys: list[tuple[float, float, float]] = field(default_factory=list)

    def __post_init__(self) -> None:
        rng = self.rng
        self.tilt = math.radians(
            rng.uniform(0, 24) if happens(rng, 0.55) else rng.triangular(15, 45, 62)
        )
        self.upright = self.tilt > ANY_WAY_UP
        self.roll = rng.normal(0, 0.16) if self.upright else rng.uniform(0, math.tau)
        stretch = spread(rng, 0.82, 1.22) if happens(rng, 0.2) else 1
        self.lens = np.diag([stretch, 1 / stretch]) @ turn(self.roll)
        self.table_to_picture = self.lens @ np.diag([1, math.cos(self.tilt)])
        self.lamps = np.array([self._lamp(strength) for strength in (1, 0.4, 0.15)])
        if happens(rng, 0.3 if self.upright else 0.1):  # a lamp that every top mirrors
            self.lamps[1, :3] = 0, -math.sin(self.tilt), math.cos(self.tilt)
        self.ambient = spread(rng, 0.12, 1.5)
        on_top = (self.ambient + self.lamps[:, 2] @ self.lamps[:, 3]) * rng.uniform(0.9, 1.3)
        self.ambient /= on_top
        self.lamps[:, 3] /= on_top
        self.softness = spread(rng, 0.02, 0.3)
        self.owners = np.zeros((SIZE_PX, SIZE_PX, 2), np.uint8)
        self.glare = np.zeros((SIZE_PX, SIZE_PX), np.float32)
        self.picture = self._table()

    def _lamp(self, strength: float) -> list[float]:
        rng = self.rng
        slant, bearing = rng.uniform(0.05, 1.1), rng.uniform(0, math.tau)
        width = spread(rng, 0.12, 0.6)
        return [
            math.sin(slant) * math.cos(bearing), math.sin(slant) * math.sin(bearing),
            math.cos(slant), strength * rng.uniform(0.3, 1), rng.uniform(0, 1.2) * strength**0.4,
            math.cos(width), math.cos(width * rng.uniform(0, 0.8)),
        ]  # fmt: skip

    def _bearing(self) -> float:
        """Any direction, but people often lay things square to the camera."""
        if happens(self.rng, 0.25):
            return whole(self.rng, 0, 3) * math.pi / 2 - self.roll + self.rng.normal(0, 0.02)
        return self.rng.uniform(0, math.tau)

    def _table(self) -> Array:
        rng = self.rng
        texture = self.props.tables[whole(rng, 0, len(self.props.tables) - 1)]
        warp = self.table_to_picture @ turn(self._bearing()) * spread(rng, 0.8, 2.6)
        matrix = np.c_[warp, SIZE_PX / 2 - warp @ rng.uniform(110, 210, 2)]
        laid = cv2.warpAffine(texture, matrix, (SIZE_PX, SIZE_PX), borderMode=cv2.BORDER_REFLECT)
        return laid * np.float32(rng.uniform(0.7, 1.1) / 255)

    def add_edges(self) -> None:
        """The edge of a second surface, the rim of a tray, cables and pens."""
        rng = self.rng
        if happens(rng, 0.25):
            region = np.zeros((SIZE_PX, SIZE_PX), np.uint8)
            box = (
                rng.uniform(0, SIZE_PX, 2).tolist(),
                rng.uniform(80, 400, 2).tolist(),
                rng.uniform(0, 90),
            )
            cv2.fillConvexPoly(region, cv2.boxPoints(box).astype(np.int32), (1,))
            cv2.copyTo(self._table(), region, self.picture)
        for _ in range(whole(rng, 1, 3) * happens(rng, 0.3)):
            a, b, c = rng.uniform(-80, SIZE_PX + 80, (3, 2))
            t = np.linspace(0, 1, 24)[:, None]
            b = b if happens(rng, 0.6) else (a + c) / 2
            path = ((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c).astype(np.int32)
            colour, width = chance.colour(rng), self.die_px * spread(rng, 0.05, 0.8)
            for share, paint in (
                (1, colour * 0.6),
                (0.7, colour),
                (0.1, colour + rng.random() / 2),
            ):
                cv2.polylines(self.picture, [path], False, paint.tolist(), int(width * share) + 1)

    def lay(self, sprite: Array, centre: Array, width_px: float, angle: float) -> None:
        """Lay a flat thing, with a little shadow, over all that is painted so far."""
        low = np.clip(centre - 0.85 * width_px - 4, 0, SIZE_PX).astype(int)
        high = np.clip(centre + 0.85 * width_px + 4, 0, SIZE_PX).astype(int)
        if (high - low).min() < 2:
            return
        if width_px < 0.7 * len(sprite):
            small = int(width_px * 1.2) + 1
            sprite = cv2.resize(sprite, (small, small), interpolation=cv2.INTER_AREA)
        warp = self.table_to_picture @ turn(angle) * width_px / len(sprite)
        matrix = np.c_[warp, centre - low - warp.sum(axis=1) * len(sprite) / 2]
        laid = cv2.warpAffine(sprite, matrix, (high - low).tolist())
        alpha = cv2.extractChannel(laid, 3)
        height_px = self.die_px * spread(self.rng, 0.02, 0.25)
        fall = np.c_[np.eye(2), -self.table_to_picture @ self.lamps[0, :2] * height_px]
        shadow = cv2.blur(cv2.warpAffine(alpha, fall, alpha.shape[::-1]), (int(height_px) + 1,) * 2)
        keep = (1 - alpha / np.float32(255)) * (1 - shadow * np.float32(self.rng.random() / 400))
        window = np.s_[low[1] : high[1], low[0] : high[0]]
        self.picture[window] *= cv2.merge([keep] * 3)
        self.picture[window] += cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR) / np.float32(255)
        self.owners[window][alpha > 127] = 0

    def add_clutter(self) -> None:
        rng = self.rng
        for _ in range(whole(rng, 1, 5) * happens(rng, 0.75)):
            sprite, width = self.props.pieces[whole(rng, 0, len(self.props.pieces) - 1)]
            width_px = self.die_px * width * spread(rng, 0.45, 1.6)
            width_px *= rng.uniform(2, 4) if width < 3 and happens(rng, 0.12) else 1
            centre = rng.uniform(0, SIZE_PX, 2)
            for _ in range(whole(rng, 2, 7) if width < 1.5 and happens(rng, 0.25) else 1):
                self.lay(sprite, centre, width_px, self._bearing())
                if width_px < SIZE_PX * 0.6:
                    self.decoys.append((centre[0], centre[1], width_px * 0.85))
                centre = centre + turn(rng.uniform(0, math.tau))[0] * width_px * rng.uniform(1, 1.6)

    def add_dominoes(self) -> None:
        """One domino, or several side by side."""
        rng, angle = self.rng, self._bearing()
        half_px = self.die_px * spread(rng, 0.9, 1.8)
        along, across = (self.table_to_picture @ turn(angle)).T * half_px
        centre = rng.uniform(0.2, 0.8, 2) * SIZE_PX
        for _ in range(whole(rng, 1, 3)):
            self.lay(clutter.domino(rng), centre, half_px * 2.06, angle)
            halves = (centre + side * along for side in (-0.5, 0.5))
            self.decoys += [(x, y, half_px) for x, y in halves]
            centre = centre + across * rng.uniform(1, 1.15)

    def centre(self, pose: _Pose) -> Array:
        centre: Array = self.table_to_picture @ pose.place + SIZE_PX / 2
        return centre

    def arrange(self, things: list[Block]) -> list[_Pose]:
        """Scatter things so that many touch, some in rows, and none overlap. Far ones first."""
        rng = self.rng
        crowding, neat = rng.choice([0, 0.4, 0.9]), happens(rng, 0.25)
        mixed_sizes = 0.15 if happens(rng, 0.3) else 0.015
        poses: list[_Pose] = []
        outlines: list[cv2.typing.RotatedRect] = []
        for block, _ in ((block, attempt) for block in things for attempt in range(6)):
            if poses and poses[-1].block is block:
                continue
            side, yaw = self.die_px * math.exp(rng.normal(0, mixed_sizes)), self._bearing()
            place = rng.uniform(-0.5, 0.5, 2) * (SIZE_PX - side)
            if happens(rng, 0.07):  # cut by the picture's edge
                beyond = rng.uniform(-0.35, 0.3) * side
                place[whole(rng, 0, 1)] = rng.choice([-1, 1]) * (SIZE_PX / 2 + beyond)
            place = np.linalg.solve(self.table_to_picture, place)
            if poses and happens(rng, crowding):
                other = poses[whole(rng, 0, len(poses) - 1)]
                bearing, gap = rng.uniform(0, math.tau), rng.uniform(1.05, 1.45)
                if neat:
                    yaw, gap = other.yaw + rng.normal(0, 0.03), rng.uniform(1, 1.1)
                    bearing = other.yaw + whole(rng, 0, 3) * math.pi / 2 + rng.normal(0, 0.08)
                place = other.place + turn(bearing)[:, 0] * gap * (side + other.side_px) / 2
            extent = (0.96 * side * block.half[0], 0.96 * side * block.half[1])
            outline = (place.tolist(), extent, math.degrees(yaw))
            if not any(cv2.rotatedRectangleIntersection(outline, o)[0] for o in outlines):
                poses.append(_Pose(block, place, yaw, side))
                outlines.append(outline)
        return sorted(poses, key=lambda pose: pose.place[1])

    def cast_shadows(self, pose: _Pose) -> None:
        block, centre = pose.block, self.centre(pose)
        low = np.clip(centre - 2.6 * pose.side_px, 0, SIZE_PX).astype(int)
        high = np.clip(centre + 2.6 * pose.side_px, 0, SIZE_PX).astype(int)
        if (high - low).min() < 2:
            return
        points = _DIRECTIONS * block.half
        points *= np.minimum(1, (block.ball_radius - 0.1) / np.linalg.norm(points, axis=1))[:, None]
        ground, heights = points[:, :2] @ turn(pose.yaw).T, points[:, 2:] + block.half[2]
        centre = centre + self.lens[:, 1] * math.sin(self.tilt) * block.half[2] * pose.side_px / 2
        casts = [(-lamp[:2] / lamp[2], lamp[2] * lamp[3], self.softness) for lamp in self.lamps[:2]]
        casts.append((np.zeros(2), 0.25 + 0.4 * self.ambient, 0.14))  # the dark right under it
        light = np.ones((high - low)[::-1], np.float32)
        for fall, depth, softness in casts:
            outline = (ground + heights * fall) @ self.table_to_picture.T * pose.side_px / 2
            shadow = np.ones_like(light)
            hull = cv2.convexHull(np.rint(outline + centre - low).astype(np.int32))
            cv2.fillConvexPoly(shadow, hull, (1 - min(depth, 0.85),))
            box = (2 * int(softness * pose.side_px + 0.7) + 1,) * 2
            light *= cv2.blur(cv2.blur(shadow, box), box)
        tint = block.body * min(1, 1.6 * block.clarity)
        self.picture[low[1] : high[1], low[0] : high[0]] *= cv2.transform(
            light, np.c_[1 - tint, tint]
        )

    def paint(self, pose: _Pose, owner: int) -> tuple[Truth, Array]:
        """Trace a block. Returns its truth, and the pixels where pips on its top could be."""
        rng, centre = self.rng, self.centre(pose)
        tilt, lean = self.tilt + rng.normal(0, 0.04), rng.normal(0, 0.07)
        eye = np.array([math.sin(lean), math.sin(tilt), math.cos(tilt)])
        eye /= np.linalg.norm(eye)
        right = np.array([1, 0, 0]) - eye * eye[0]
        right /= np.linalg.norm(right)
        into_block = np.eye(3)
        into_block[:2, :2] = turn(pose.yaw)
        right, down, eye = np.array([right, np.cross(eye, right), eye]) @ into_block
        lamps = np.c_[self.lamps[:, :3] @ into_block, self.lamps[:, 3:]]
        project, distance = self.lens * pose.side_px / 2, spread(rng, 9, 70)
        x, y = np.clip(centre, 0, SIZE_PX - 1).astype(int)
        view = View(
            centre, np.linalg.inv(project), tuple(right), tuple(down), tuple(eye * distance),
            self.ambient, lamps, self.picture[y, x].copy(),
        )  # fmt: skip
        reach = (
            int(
                min(pose.block.ball_radius, 1.75)
                * np.abs(self.lens).sum(1).max() ** 0.5
                * 0.56
                * pose.side_px
            )
            + 2
        )
        samples = 2 if pose.side_px < 44 else 1
        area, left, top, end_x, end_y = trace(
            self.picture, self.owners, owner, pose.block, view, reach, samples
        )
        box = ((left + end_x) / 2, (top + end_y) / 2, math.sqrt(area), end_x - left, end_y - top)
        places = _TOP_PLACES @ np.array([right, down]).T @ project.T + centre
        return Truth(*box, int(pose.block.faces[4]), tuple(places[4]), owner), places.astype(int)

    def cover(self, die: Truth) -> None:
        """Let a hand or a piece of clutter reach over a die."""
        rng = self.rng
        angle, place = rng.uniform(0, math.tau), np.array([die.x, die.y])
        if happens(rng, 0.4):
            sprite, width_px = clutter.finger(rng), 4.0
            offset = turn(angle) @ (
                rng.choice([-1, 1]) * rng.uniform(0.2, 0.85),
                rng.uniform(0, 1.6),
            )
        elif happens(rng, 0.6):
            sprite, width_px = self.props.hands[whole(rng, 0, len(self.props.hands) - 1)], 10.0
            offset = turn(angle) @ (rng.uniform(-1.5, 1.5), rng.uniform(2.2, 3.6))
        else:
            sprite, width_px = self.props.pieces[whole(rng, 0, len(self.props.pieces) - 1)][0], 4.0
            offset = turn(angle) @ (0, rng.uniform(1.7, 2.3))
        self.lay(
            sprite, place + self.table_to_picture @ offset * die.size, width_px * die.size, angle
        )

    def dazzle(self, die: Truth) -> None:
        centre = self.rng.normal((die.x, die.y), 0.3 * die.size)
        self.glare = optics.bloom(self.rng, SIZE_PX, centre, die.size)
        self.picture += cv2.merge([self.glare] * 3)

    def as_seen(self, photo: Array, die: Truth, places: Array) -> Truth | None:
        """The truth about a die in the finished picture, if any of it shows."""
        left, top = max(0, int(die.x - die.size)), max(0, int(die.y - die.size))
        window = np.s_[top : max(0, int(die.y + die.size)), left : max(0, int(die.x + die.size))]
        mine = self.owners[window][..., 0] == die.owner
        if not mine.any():
            return None
        x, y = places[((places >= 0) & (places < SIZE_PX)).all(axis=1)].T
        seen = (self.owners[y, x, 0] == die.owner) & (self.glare[y, x] < BURNT_OUT)
        parts = self.owners[window][..., 1] * mine
        pips, bare = photo[window][parts == TOP_PIP], photo[window][parts == BARE_TOP]
        shown = min(1.0, float(mine.sum()) / max(die.size**2, 1))
        die = die._replace(
            shown=shown,
            hidden=len(places) - int(seen.sum()),
            pip_levels=_contrast(pips, bare),
            body_levels=_contrast(photo[window][mine], photo[window][~mine]),
        )
        if shown > 0.9:
            return die
        x, y, width, height = cv2.boundingRect(mine.astype(np.uint8))
        return die._replace(
            x=left + x + width / 2, y=top + y + height / 2, width=width, height=height
        )


def _contrast(some: Array, others: Array) -> float:
    if not len(some) or not len(others):
        return 0.0
    return blocks.contrast(some.mean(axis=0), others.mean(axis=0))


def _dice(rng: Rng, stage: _Stage) -> list[Block]:
    room = max(2, min(12, int(260 / stage.die_px)))
    count = 0 if happens(rng, 0.06) else whole(rng, (room + 1) // 2, room)
    make, one_set = blocks.die(rng), happens(rng, 0.25)
    dice = [blocks.rolled(rng, make if one_set else blocks.die(rng)) for _ in range(count)]
    if dice and happens(rng, 0.16):  # a table of the die's own colour
        stage.picture *= 0.2
        stage.picture += dice[0].body * np.float32(rng.uniform(0.6, 0.85))
    return dice


def scene(rng: Rng, props: Props) -> Scene:
    stage = _Stage(rng, props, spread(rng, 19, 46) if happens(rng, 0.75) else spread(rng, 16, 90))
    dice = _dice(rng, stage)
    decoys = [blocks.decoy(rng) for _ in range(whole(rng, 1, 3) * happens(rng, 0.25))]
    stage.add_edges()
    stage.add_clutter()
    if happens(rng, 0.13):
        stage.add_dominoes()
    if happens(rng, 0.18):
        stage.picture = optics.glare(rng, stage.picture)
    poses = stage.arrange(dice + decoys)
    for pose in poses:
        stage.cast_shadows(pose)
    painted = []
    for owner, pose in enumerate(poses, 1):
        truth, places = stage.paint(pose, owner)
        if any(pose.block is decoy for decoy in decoys):
            stage.decoys.append(truth[:3])
        else:
            painted.append((truth, places))
    if painted and happens(rng, 0.35):
        stage.cover(painted[0][0])
    if painted and happens(rng, 0.12):
        stage.dazzle(painted[-1][0])
    picture = optics.photograph(rng, optics.room_light(rng, stage.picture), stage.die_px)
    seen = [stage.as_seen(picture, truth, places) for truth, places in painted]
    owners = 2 * stage.owners[..., 0] + (stage.owners[..., 1] == TOP_PIP)
    return Scene(picture, owners, [die for die in seen if die], stage.decoys, stage.upright)


def scenes(rng: Rng, count: int) -> list[Scene]:
    props = Props.drawn(rng, count)
    return [scene(rng, props) for _ in range(count)]
