"""Measure the dice reader: its speed, and its score on labelled photos.

python -m tools.bench_dice [FOLDER], where FOLDER holds the photos and their labels.json.
"""

import json
import os
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
from PIL import Image, ImageOps

from companion.sightings import Roll
from hw.photos import load_photo
from tools.dice.films import table
from ui.demo.dice import IVORY, RED, paint_dice, scatter
from vision.dice import TaughtFaces, read_dice, teach_face
from vision.dice.watcher import RollWatcher
from vision.pixels import Pixels, to_grey

TIMED_FRAMES = 20
BLOB_WIDTH_PX = 800  # the recipe is usually run on a reduced copy, which makes it harder to beat
PIP_REACH = 4.0  # pips within this many of their diameters belong to one die


def blob_faces(frame: Pixels) -> list[int]:
    """The usual recipe: find round blobs, dark and light, and count those that lie together."""
    zoom = BLOB_WIDTH_PX / max(frame.shape)
    grey = cv2.resize(to_grey(frame), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(grey, (0, 0), 1)
    settings = cv2.SimpleBlobDetector.Params()
    settings.minThreshold, settings.maxThreshold = 10, 250
    settings.minArea, settings.minDistBetweenBlobs = 12, 3
    settings.filterByCircularity, settings.minInertiaRatio = True, 0.6
    detector = cv2.SimpleBlobDetector.create(settings)
    faces: list[int] = []
    for picture in (grey, cv2.bitwise_not(grey)):
        groups = np.zeros_like(grey)
        pips = [(round(k.pt[0]), round(k.pt[1]), k.size) for k in detector.detect(picture)]
        for x, y, size in pips:
            cv2.circle(groups, (x, y), round(PIP_REACH * size / 2), (1,), cv2.FILLED)
        labels = cv2.connectedComponents(groups)[1]
        faces += Counter(labels[y, x] for x, y, _ in pips).values()
    return sorted(faces)


def _cpu_ms(work: Callable[[Pixels], object], frame: Pixels) -> float:
    times_s = []
    for _ in range(5):
        started = time.process_time()
        work(frame)
        times_s.append(time.process_time() - started)
    return 1000 * statistics.median(times_s)


def report_speed() -> None:
    rng = np.random.default_rng(0)
    rows = []
    for _ in range(TIMED_FRAMES):
        faces = rng.integers(1, 7, 2).tolist()
        dice = scatter(faces, (200, 120, 880, 480), rng.uniform(40, 64), rng, paints=(IVORY, RED))
        frame = paint_dice(cv2.resize(table(rng), (1280, 720)), dice)
        watcher = RollWatcher()
        watcher.feed(frame, 0)
        resting = _cpu_ms(partial(watcher.feed, time_s=1), frame)
        rows.append((_cpu_ms(read_dice, frame), _cpu_ms(blob_faces, frame), resting))
    ours, blobs, resting = np.mean(rows, axis=0)
    worst = max(row[0] / row[1] for row in rows)
    print(f"1280x720 with two dice: read_dice {ours:.1f} ms, blob recipe {blobs:.1f} ms")
    print(f"  ratio {ours / blobs:.2f} (target 1 or less), on the worst frame {worst:.2f}")
    print(f"  watching a still table: {resting:.2f} ms a frame, ratio {resting / blobs:.2f}")


def report_photo_speed(folder: Path) -> None:
    """The photos of two dice, each shrunk and padded to a 1280x720 frame."""
    ratios = []
    for label in _labels(folder):
        if len(label["faces"] or ()) == 2:
            photo = Image.fromarray(load_photo(folder / label["file"]))
            frame = np.asarray(ImageOps.pad(photo, (1280, 720), color="grey"))
            ratios.append(_cpu_ms(read_dice, frame) / _cpu_ms(blob_faces, frame))
    if ratios:
        median, worst = np.median(ratios), max(ratios)
        print(
            f"  on {len(ratios)} photos: median {median:.2f} (target 0.75), worst {worst:.2f} (3)"
        )


def _labels(folder: Path) -> Any:
    return json.loads((folder / "labels.json").read_text(encoding="utf-8"))


def _score(roll: Roll, label: Any) -> Counter[str]:
    """A label without faces is of a photo that nobody can read, so a sure roll is wrong."""
    exact = list(roll.faces) == label["faces"]
    return Counter(photos=1, exact=exact, sure=roll.sure, wrong=roll.sure and not exact)


def score_photos(folder: Path) -> dict[str, Counter[str]]:
    """Counts for each source, then for each view in capitals."""
    sources: dict[str, Counter[str]] = defaultdict(Counter)
    views: dict[str, Counter[str]] = defaultdict(Counter)
    for label in _labels(folder):
        score = _score(read_dice(load_photo(folder / label["file"])), label)
        view = "no dice" if label["faces"] == [] else label.get("view", "dice")
        sources[_source(label)].update(score)
        views[view.upper()].update(score)
    return sources | views


def _source(label: Any) -> str:
    return str(label.get("source") or label["repo"].partition("/")[0])


def score_teaching(folder: Path, file: str, value: int) -> Counter[str]:
    """Teach the first unread face of one photo, and score the other photos of its source."""
    labels, photo = {label["file"]: label for label in _labels(folder)}, load_photo(folder / file)
    taught = teach_face(TaughtFaces(), photo, read_dice(photo).unread[0].box, value)
    source, total = _source(labels.pop(file)), Counter[str]()
    for name, label in labels.items():
        if _source(label) == source:
            total.update(_score(read_dice(load_photo(folder / name), taught), label))
    return total


def report_scores(totals: dict[str, Counter[str]]) -> None:
    print(f"{'':16}{'photos':>7}{'exact':>12}{'sure':>12}{'sure but wrong':>16}")
    for name, total in totals.items():
        shares = (f"{total[key]:5}{total[key] / total['photos']:7.1%}" for key in ("exact", "sure"))
        print(f"{name:16}{total['photos']:7} {' '.join(shares)}{total['wrong']:14}")


@click.command()
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--teach", type=(str, int), metavar="FILE VALUE", help="Teach this photo's first unread face."
)
def main(folder: Path | None, teach: tuple[str, int] | None) -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread, CPU time")
    report_speed()
    if folder is None and (data := os.environ.get("QUARTERMASTER_TEST_DATA")):
        folder = Path(data, "dice")
    if folder:
        report_photo_speed(folder)
        report_scores(score_photos(folder))
        if teach:
            report_scores({"once taught": score_teaching(folder, *teach)})
    else:
        print("No photos scored: name a folder that has a labels.json")


if __name__ == "__main__":
    main()
