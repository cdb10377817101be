"""The real app over a long evening: its memory, and its CPU and redraws while the table is still.

    python -m tools.bench_app [--games 20] [--frames 50000] [--inputs 3000]

The baseline for memory is a Kivy window with one button and OpenCV loaded, on the same display.
Under Xvfb both figures include Mesa's software renderer, which a Pi does not load.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

import click
import cv2
import numpy as np

from hw.cameras.camera import FRAMES_PER_S
from tools.bench_camera import STOCK, cpu_ms
from tools.scenes.camera import add_noise
from tools.scenes.films import NOISE
from tools.scenes.serves import FULL_HD
from tools.window.driver import App, virtual_display
from ui.demo.dice import scatter, throw
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import ReachingHand, lay_serve, render_table
from vision.pixels import Pixels

LIMIT_MB = 300
_STILL_S = 10
_SETTLING_S = 3
_DIE_PX = 78
_ROLLING_AREA = (690, 270, 540, 540)

_BARE_WINDOW = """
import cv2, ui.app.boot
ui.app.boot.open_window(fullscreen=False, rotation=0)
from kivy.base import EventLoop
from kivy.uix.button import Button
EventLoop.window.add_widget(Button(text="bare"))
EventLoop.idle()
print(open("/proc/self/status").read())
"""
_GAMES = ("high-teas", "solo", "duel")  # those that read cards


def _megabytes(status: str, field: str = "VmRSS") -> float:
    found = re.search(rf"{field}:\s*(\d+) kB", status)
    assert found
    return int(found[1]) / 1024


def _memory_mb(app: App, field: str = "VmRSS") -> float:
    return _megabytes(Path(f"/proc/{app.process.pid}/status").read_text(), field)


def _renderer_mb(app: App) -> float:
    """How much of the software renderer's own code is resident."""
    smaps = Path(f"/proc/{app.process.pid}/smaps").read_text()
    pages = re.findall(r"(?:libLLVM|swrast|libgallium).*\n(?:.*\n){3}Rss:\s*(\d+) kB", smaps)
    return sum(map(int, pages)) / 1024


def _draw_films(folder: Path) -> None:
    """Out here, so that drawing them does not weigh on the app."""
    rng = np.random.default_rng(0)

    def save(film: str, frames: Iterable[Pixels]) -> None:
        (folder / film).mkdir(parents=True)
        for number, frame in enumerate(frames):
            cv2.imwrite(str(folder / film / f"{number:02}.jpg"), add_noise(frame, NOISE, rng))

    for name, serve in DEMO_SERVES.items():
        cards = lay_serve(*serve)
        frames = (
            render_table(cards, size=FULL_HD, hand=hand) for hand in (ReachingHand(0, 0), None)
        )
        save(f"serves/{name}", frames)
    mat = render_table([], game="duel", size=FULL_HD)
    for first in (1, 3, 5):
        dice = scatter((first, first + 1), _ROLLING_AREA, _DIE_PX, rng)
        save(f"rolls/{first}", [mat] * 8 + list(throw(mat, dice, rng, rest_s=0.1)))
    cv2.imwrite(str(folder / "dark.jpg"), np.zeros((90, 160, 3), np.uint8))


def _play(app: App, number: int, frames: int, films: Path) -> None:
    """The three games in turn. A duel is short, so half its frames go to the Dice screen."""
    game = _GAMES[number % len(_GAMES)]
    if game != "duel":
        app.ask("endure", game, number, str(films / "serves"), frames)
        return
    app.ask("endure", game, number, str(films / "rolls"), frames // 2)
    app.tap("home", "new-dice")
    app.ask("endure", None, number, str(films / "rolls"), frames - frames // 2)


def _at_rest(app: App, films: Path) -> Iterable[str]:
    """The whole app's share includes Kivy's wait for a tap, and the stand-in for the camera."""
    photo = np.asarray(cv2.imread(str(films / "serves/good/01.jpg")))
    stock_s = cpu_ms(STOCK.detectMarkers, photo) / 1000 * FRAMES_PER_S * _STILL_S

    def rest(screen: str, kind: str) -> str:
        app.ask("endure", None, 0, str(films / kind), 4 * FRAMES_PER_S)
        time.sleep(_SETTLING_S)
        redraws, vision_s, all_s = app.ask("rest", _STILL_S)
        shares = f"watching {vision_s / stock_s:.1%}, whole app {all_s / stock_s:.1%}"
        return f"  {screen:12}{shares}, {redraws} redraws"

    for screen, kind in (("high-teas", "serves"), ("duel", "rolls")):
        app.ask("endure", screen, 0, str(films / kind), 0)
        app.tap("rematch")
        yield rest(screen, kind)
    app.tap("home", "new-dice")
    yield rest("dice", "rolls")


@click.command()
@click.option("--games", default=20, type=click.IntRange(min=6))
@click.option("--frames", default=50_000, type=click.IntRange(min=0))
@click.option("--inputs", default=3000, type=click.IntRange(min=1), help="Random ones, afterwards.")
def main(games: int, frames: int, inputs: int) -> None:
    cv2.setNumThreads(1)
    with virtual_display() as display, tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"DISPLAY": display, "LP_NUM_THREADS": "0"}
        bare = subprocess.check_output([sys.executable, "-c", _BARE_WINDOW], env=env, text=True)
        baseline, films = _megabytes(bare), Path(folder)
        _draw_films(films)

        def peak(app: App) -> str:
            size = _memory_mb(app, "VmHWM")
            return f"{size:.0f} MB, {size / baseline:.2f} of bare (aim: {LIMIT_MB} MB)"

        click.echo(f"{games} games and {frames} frames of 1920x1080")
        click.echo(f"bare window      {baseline:.0f} MB")
        with App(display, films / "home", "--camera", "usb:0", still=films / "dark.jpg") as app:
            sizes = []
            for number in range(games):
                _play(app, number, frames // games, films)
                sizes.append(_memory_mb(app))
            # Whole turns of the three games, and not the first, in which each is loaded.
            turn = len(_GAMES)
            growth = mean(sizes[-turn:]) / mean(sizes[turn : 2 * turn])
            click.echo("after each game  " + " ".join(f"{size:.0f}" for size in sizes))
            click.echo(f"  the last three against the second three: {growth:.3f}")
            click.echo(f"peak             {peak(app)}")
            click.echo(f"  of which the software renderer's code: {_renderer_mb(app):.0f} MB")
            click.echo("a still table, against the stock detector's CPU (aim: 3%, and no redraws)")
            for line in _at_rest(app, films):
                click.echo(line)
            screens = len(app.monkey(seed=0, inputs=inputs)["screens"])
            click.echo(f"peak after {inputs} random inputs on {screens} screens: {peak(app)}")
            if faults := app.logged_faults():
                raise click.ClickException(faults)


if __name__ == "__main__":
    main()
