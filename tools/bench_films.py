"""Measure the roll watcher on real films, on painted ones, and on a still table.

python -m tools.bench_films [FOLDER], where FOLDER holds the real films and their labels.json.
"""

import json
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np

from companion.sightings import Roll
from tools.dice.films import ACTS_PER_FILM, PROMPT_S, Film, watch
from vision.dice.watcher import RollWatcher
from vision.motion import MotionGate
from vision.pixels import Pixels

HALVED_FROM_PER_S = 24  # a faster film is also watched on its even and on its odd frames
SURE_SHARE = 0.9
STILL_S = 20


@dataclass(frozen=True)
class Viewing:
    """What the watcher reported for one film, on `frames`: all, even or odd."""

    file: str
    frames: str
    labelled: list[list[int]]
    rolls: list[Roll]

    @property
    def right(self) -> list[Roll]:
        """The reports that match the labels in order, each label once."""
        right, at = [], 0
        for roll in self.rolls:
            if list(roll.faces) in self.labelled[at:]:
                at = self.labelled.index(list(roll.faces), at) + 1
                right.append(roll)
        return right

    @property
    def sure(self) -> int:
        return sum(roll.sure for roll in self.right)

    @property
    def sure_and_wrong(self) -> int:
        return sum(roll.sure for roll in self.rolls) - self.sure


def view_film(path: Path, labelled: list[list[int]]) -> list[Viewing]:
    """Decode the film once, and show each frame to the watchers that take it."""
    video = cv2.VideoCapture(str(path))
    per_s = video.get(cv2.CAP_PROP_FPS)
    names = ("all", "even", "odd") if per_s > HALVED_FROM_PER_S else ("all",)
    watchers = {name: RollWatcher() for name in names}
    viewings = {name: Viewing(path.name, name, labelled, []) for name in names}
    for number, frame in enumerate(_frames(video)):
        for name in {"all", "odd" if number % 2 else "even"} & set(names):
            if roll := watchers[name].feed(frame, number / per_s):
                viewings[name].rolls.append(roll)
    for name, watcher in watchers.items():
        if roll := watcher.finish():
            viewings[name].rolls.append(roll)
    return list(viewings.values())


def _frames(video: cv2.VideoCapture) -> Iterator[Pixels]:
    while (read := video.read())[0]:
        yield read[1]
    video.release()


def report_real(folder: Path) -> None:
    print("| Film | Frames | Rolls | Right | Of them sure | Other, sure | Other, unsure |")
    print("|---|---|--:|--:|--:|--:|--:|")
    rows = []
    for label in json.loads((folder / "labels.json").read_text(encoding="utf-8")):
        for seen in view_film(folder / label["file"], label["rolls"]):
            unsure = len(seen.rolls) - len(seen.right) - seen.sure_and_wrong
            row = (len(seen.labelled), len(seen.right), seen.sure, seen.sure_and_wrong, unsure)
            rows.append(row)
            _print_row(seen.file, seen.frames, *row)
    totals = np.sum(rows, axis=0).tolist()
    _print_row("All", "", *totals)
    print(f"Sure: {totals[2] / totals[0]:.0%} of the rolls (target {SURE_SHARE:.0%})")


def _print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def report_painted(count: int) -> None:
    films = (Film(seed) for seed in range(count))
    scores = [watch(film, film.acts(ACTS_PER_FILM)) for film in films]
    delays_s = [delay for score in scores for delay in score.delays_s]
    print(
        f"{count} painted films, {sum(s.rolls for s in scores)} rolls: "
        f"{sum(s.missed for s in scores)} missed, {sum(s.unsure for s in scores)} unsure; "
        f"{sum(s.extra for s in scores)} other reports, {sum(s.sure_extra for s in scores)} sure"
    )
    print(f"  after the dice stop: median {np.median(delays_s):.2f} s, most {max(delays_s):.2f} s")
    print(f"  later than {PROMPT_S} s: {sum(delay > PROMPT_S for delay in delays_s)}")


def report_still_table() -> None:
    """The baseline is the motion gate alone, which any watcher has to run."""
    for name, sway_px, blink_hz in (("still", 0, 0), ("swaying", 2, 0), ("blinking", 0, 2)):
        film = Film(6, dice=2)
        film.lay()
        film.sway_px, film.blink_hz = sway_px, blink_hz
        feeds: list[Callable[[Pixels, float], object]] = [RollWatcher().feed, MotionGate().feed]
        spent_s = []
        for frame in film.wait(STILL_S):
            spent_s.append([_cpu_s(feed, frame, film.time_s) for feed in feeds])
        ours, gate = 1000 * np.mean(spent_s[len(spent_s) // 5 :], axis=0)
        print(f"A {name} table: {ours:.2f} ms a frame, {ours / gate:.1f} times the motion gate")


def _cpu_s(feed: Callable[[Pixels, float], object], frame: Pixels, time_s: float) -> float:
    frame = frame.copy()  # so that neither finds it in the cache thanks to the other
    started_s = time.process_time()
    feed(frame, time_s)
    return time.process_time() - started_s


@click.command()
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--painted", default=100, show_default=True, type=click.IntRange(min=0))
def main(folder: Path | None, painted: int) -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread, CPU time")
    report_still_table()
    if folder is None and (data := os.environ.get("QUARTERMASTER_TEST_DATA")):
        folder = Path(data, "throws")
    if folder:
        report_real(folder)
    else:
        print("No real films watched: name a folder that has a labels.json")
    if painted:
        report_painted(painted)


if __name__ == "__main__":
    main()
