"""A camera over the table, and what light, optics and compression do to its picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import layout
from vision.lens import Lens, Size
from vision.pixels import Floats, Pixels, project, rectangle


@dataclass(frozen=True)
class Flaws:
    blur_px: float = 0.0
    noise: float = 0.0  # grey levels
    shadow: float = 0.0  # the share of the light that it takes away
    cast: tuple[float, ...] = (1.0, 1.0, 1.0)  # blue, green and red gains
    bend: float = 0.0
    jpeg_quality: int | None = None
    grey: bool = False


def aim(size: Size, turn_deg: float, tilt_deg: float, random: np.random.Generator) -> Floats:
    """A homography from mat millimetres to pixels that just keeps the whole mat in the picture."""
    lean = random.uniform(0, 2 * np.pi)
    tilt, _ = cv2.Rodrigues(np.radians(tilt_deg) * np.array([np.cos(lean), np.sin(lean), 0]))
    turn, _ = cv2.Rodrigues(np.array([0, 0, np.radians(turn_deg)]))
    pose = np.column_stack([(tilt @ turn)[:, :2], (0, 0, random.uniform(380, 800))])
    corners = project(pose, rectangle(-0.5, -0.5, 0.5, 0.5) * layout.MAT_SIZE_MM)
    low, high = corners.min(axis=0), corners.max(axis=0)
    zoom = (size / (high - low)).min() * random.uniform(0.8, 0.98)
    x, y = (size - zoom * (high - low)) * random.uniform(0.3, 0.7, 2) - zoom * low
    to_frame: Floats = np.array([(zoom, 0, x), (0, zoom, y), (0, 0, 1)]) @ pose
    to_frame /= to_frame[2, 2]
    return to_frame


def spoil(frame: Pixels, flaws: Flaws, random: np.random.Generator) -> Pixels:
    height, width = frame.shape[:2]
    if flaws.bend:
        xs, ys = (
            (np.arange(side // 8) + 0.5) * side / (side // 8) - 0.5 for side in (width, height)
        )
        grid = Lens(flaws.bend).straighten(np.dstack(np.meshgrid(xs, ys)), (width, height))
        xs, ys = cv2.split(cv2.resize(grid.astype(np.float32), (width, height)))
        frame = cv2.remap(frame, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    light = _light(flaws.shadow, random)[..., None] * np.array(flaws.cast, np.float32)
    gains = cv2.resize(np.clip(light * 200, 0, 255).astype(np.uint8), (width, height))
    frame = cv2.multiply(frame, gains, scale=1 / 200)
    if flaws.blur_px:
        frame = cv2.GaussianBlur(frame, (0, 0), flaws.blur_px)
    if flaws.noise:
        frame = add_noise(frame, flaws.noise, random)
    if flaws.grey:
        frame = cv2.cvtColor(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if flaws.jpeg_quality:
        _, packed = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, flaws.jpeg_quality])
        frame = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return frame


def add_noise(frame: Pixels, levels: float, random: np.random.Generator) -> Pixels:
    tile = np.rint(random.standard_normal((347, 353, 3), np.float32) * levels).astype(np.int16)
    height, width = frame.shape[:2]
    noise = np.tile(tile, (height // 347 + 1, width // 353 + 1, 1))[:height, :width]
    return cv2.add(frame, noise, dtype=cv2.CV_8U)


def _light(shadow: float, random: np.random.Generator) -> Floats:
    """A small map of the light: with a shadow, one of a wall, a head or an arm, hard or soft."""
    light: Floats = np.ones((270, 480), np.float32)
    if not shadow:
        return light
    centre = random.integers((130, 60), (350, 210)).tolist()
    axes = [(900, 130), (110, 70), (400, 22)][random.integers(3)]
    cv2.ellipse(light, centre, axes, random.uniform(0, 180), 0, 360, (1 - shadow,), -1)
    light = cv2.GaussianBlur(light, (0, 0), float(random.choice([0.7, 2, 5, 12])))
    return np.array(light * np.linspace(random.uniform(0.8, 1), random.uniform(0.8, 1), 480), "f")
