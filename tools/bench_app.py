"""The real app's memory over a long evening, and its redraws while the table is still.

    python -m tools.bench_app [--games 20] [--frames 50000]

The baseline is a Kivy window with one button and OpenCV loaded, on the same display. Under Xvfb
both figures include Mesa's software renderer, which a Pi does not load.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import cv2

from tools.window.driver import App, virtual_display
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import Hand, lay_serve, render_table

LIMIT_MB = 300
_STILL_S = 5

_BARE_WINDOW = """
import cv2, ui.app.boot
ui.app.boot.open_window(fullscreen=False, rotation=0)
from kivy.base import EventLoop
from kivy.uix.button import Button
EventLoop.window.add_widget(Button(text="bare"))
EventLoop.idle()
print(open("/proc/self/status").read())
"""


def _resident_mb(status: str, field: str = "VmRSS") -> float:
    found = re.search(rf"{field}:\s*(\d+) kB", status)
    assert found
    return int(found[1]) / 1024


def _renderer_mb(smaps: str) -> float:
    """How much of the software renderer's own code is resident."""
    pages = re.findall(r"(?:libLLVM|swrast|libgallium).*\n(?:.*\n){3}Rss:\s*(\d+) kB", smaps)
    return sum(map(int, pages)) / 1024


def _draw_scenes(folder: Path) -> None:
    """Out here, so that drawing them does not weigh on the app."""
    for name, serve in DEMO_SERVES.items():
        for kind, hand in (("hand", Hand(0, 0)), ("still", None)):
            frame = render_table(lay_serve(*serve), size=(1920, 1080), hand=hand)
            cv2.imwrite(str(folder / f"{kind}-{name}.jpg"), frame)


@click.command()
@click.option("--games", default=20)
@click.option("--frames", default=50_000)
def main(games: int, frames: int) -> None:
    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        env = os.environ | {"DISPLAY": display, "LP_NUM_THREADS": "0"}
        bare = subprocess.check_output([sys.executable, "-c", _BARE_WINDOW], env=env, text=True)
        _draw_scenes(Path(home))
        with App(
            display, Path(home), "--camera", "usb:0", still=Path(home, "still-good.jpg")
        ) as app:
            status = Path(f"/proc/{app.process.pid}/status")
            sizes = []
            for game in range(games):
                app.ask("endure", game, frames // games, home)
                sizes.append(_resident_mb(status.read_text()))
            peak = _resident_mb(status.read_text(), "VmHWM")
            renderer = _renderer_mb(status.with_name("smaps").read_text())
            app.tap("rematch")
            time.sleep(2)
            redraws = app.ask("count_redraws", _STILL_S)
            if faults := app.logged_faults():
                raise click.ClickException(faults)
    baseline, middle = _resident_mb(bare), games // 2
    click.echo(f"{games} games and {frames} frames of 1920x1080")
    click.echo(f"bare window       {baseline:4.0f} MB")
    click.echo("after each game   " + " ".join(f"{size:4.0f}" for size in sizes))
    click.echo(
        f"peak              {peak:4.0f} MB, {peak / baseline:.2f} of bare (aim: {LIMIT_MB} MB)"
    )
    click.echo(f"  without the software renderer's code: {peak - renderer:.0f} MB")
    click.echo(f"end / half-way    {sizes[-1] / sizes[middle - 1]:.3f}")
    click.echo(f"redraws in {_STILL_S} s of a still table: {redraws}")


if __name__ == "__main__":
    main()
