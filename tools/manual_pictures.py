"""Take the manual's pictures from the real app: `python -m tools.manual_pictures`.

A picture in docs/images is the screenshot that has its name in one of the tours.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from tools.screenshots import TOURS, run_tour
from tools.window.driver import App, virtual_display

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
_FRAME_MS, _PAUSE_MS = 100, 1500


def retake_screenshots(display: str, scratch: Path) -> None:
    for tour in TOURS:
        run_tour(display, tour, "800x480", scratch, awkward=False)
    for picture in IMAGES.glob("*.png"):
        with Image.open(scratch / picture.name) as shot:
            shot.convert("RGB").quantize().save(picture, optimize=True)


def film_a_serve_and_a_throw(display: str, home: Path) -> None:
    frames: list[Image.Image] = []
    durations_ms: list[int] = []

    def film(until: Callable[[], object]) -> None:
        while not until():
            frames.append(app.grab())
            durations_ms.append(_FRAME_MS)
            time.sleep(_FRAME_MS / 1000)
        frames.append(app.grab())
        durations_ms.append(_PAUSE_MS)

    with App(display, home) as app:
        app.tap("try-it", "try-high-teas", "lay-smash")
        film(lambda: "Who served this?" in app.words())
        app.tap("player-0")
        film(lambda: not app.state("animating"))
        app.tap("home", "try-it", "try-dice", "roll")
        film(lambda: app.sound == "roll")
    first, *rest = (frame.resize((640, 384), Image.Resampling.LANCZOS) for frame in frames)
    first.save(
        IMAGES / "serve-and-throw.gif",
        append_images=rest,
        save_all=True,
        duration=durations_ms,
        loop=0,
    )


def main() -> None:
    with virtual_display() as display, tempfile.TemporaryDirectory() as scratch:
        film_a_serve_and_a_throw(display, Path(scratch, "home"))
        retake_screenshots(display, Path(scratch))


if __name__ == "__main__":
    main()
