"""The real app's memory over a long evening, and its redraws while the table is still.

    python -m tools.bench_app [--games 20] [--frames 50000]

The baseline is an empty Kivy window with OpenCV loaded, on the same display. Under Xvfb both
figures include Mesa's software renderer, which a Pi does not load.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from tools.window.driver import App, virtual_display

LIMIT_MB = 300
_STILL_S = 5

_BARE_WINDOW = """
import cv2, ui.app.boot
ui.app.boot.open_window(fullscreen=False, rotation=0)
print(open("/proc/self/status").read())
"""


def _resident_mb(status: str, field: str = "VmRSS") -> float:
    found = re.search(rf"{field}:\s*(\d+) kB", status)
    assert found
    return int(found[1]) / 1024


@click.command()
@click.option("--games", default=20)
@click.option("--frames", default=50_000)
def main(games: int, frames: int) -> None:
    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        env = os.environ | {"DISPLAY": display, "LP_NUM_THREADS": "0"}
        bare = subprocess.check_output([sys.executable, "-c", _BARE_WINDOW], env=env, text=True)
        with App(display, Path(home), "--camera", "usb:0") as app:
            status = Path(f"/proc/{app.process.pid}/status")
            sizes = []
            for game in range(games):
                app.ask("endure", game, frames // games)
                sizes.append(_resident_mb(status.read_text()))
            peak = _resident_mb(status.read_text(), "VmHWM")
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
        f"peak              {peak:4.0f} MB, {peak / baseline:.2f} of the baseline (limit {LIMIT_MB} MB)"
    )
    click.echo(f"end / half-way    {sizes[-1] / sizes[middle - 1]:.3f}")
    click.echo(f"redraws in {_STILL_S} s of a still table: {redraws}")


if __name__ == "__main__":
    main()
