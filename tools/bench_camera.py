"""The camera path's speed, beside OpenCV's stock marker detector in the same run.

python -m tools.bench_camera [--scenes 100]. Times are CPU time on one thread.
"""

import time
from collections.abc import Callable
from functools import partial
from itertools import chain
from statistics import median

import click
import cv2

from companion.high_teas.cards import CardSet
from companion.high_teas.practice import PRACTICE
from companion.high_teas.reading import read_cards
from companion.high_teas.serving import Serve, Verdict, judge_serve
from tools.scenes.films import hand_leaving, still, timed
from tools.scenes.serves import FULL_HD, Scene, make_scene
from ui.demo.table import lay_serve, render_table
from vision.mat.reader import read_mat
from vision.mat.watcher import MatWatcher
from vision.pixels import Pixels

STOCK = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250))
SERVE = (90, [[12, 30], [45], [62, 70, 21]])
REPEATS = 3  # the quickest counts, for us and the stock detector alike
STILL_FRAMES = 900


def taught(scene: Scene) -> CardSet:
    """A set in which the scene's stickers are a tea and dishes."""
    (tea,), *_ = sorted(scene.groups, key=len)
    faces = dict(zip(map(str, chain(*scene.groups)), PRACTICE.dishes.values(), strict=False))
    return CardSet("stickers", {**faces, str(tea): next(iter(PRACTICE.teas.values()))})


def verdict_on(picture: Pixels, cards: CardSet = PRACTICE) -> Verdict | None:
    reading = read_cards(read_mat(picture).mat, cards)
    if reading.doubts or len(reading.teas) != 1:
        return None
    return judge_serve(Serve(tea=reading.teas[0], dishes=reading.dishes))


def cpu_ms(work: Callable[[Pixels], object], picture: Pixels) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        work(picture)
        times.append(time.process_time() - started)
    return 1000 * min(times)


def serves(count: int, *, clean: bool = False, stickers: bool = False) -> str:
    ours, stock = [], []
    exact = stock_complete = 0
    for seed in range(count):
        scene = make_scene(seed, size=FULL_HD, clean=clean, stickers=stickers)
        cards = taught(scene) if stickers else PRACTICE
        ours.append(cpu_ms(partial(verdict_on, cards=cards), scene.picture))
        stock.append(cpu_ms(STOCK.detectMarkers, scene.picture))
        exact += scene.verdict(read_mat(scene.picture).mat) == "exact"
        ids = STOCK.detectMarkers(scene.picture)[1]
        found = set() if ids is None else set(ids.ravel().tolist())
        stock_complete += all(marker in found for group in scene.groups for marker in group)
    ratio = median(a / b for a, b in zip(ours, stock, strict=True))
    return (
        f"{median(ours):.1f} ms, stock {median(stock):.1f} ms, median ratio {ratio:.2f};"
        f" {exact} of {count} exact, stock finds every card in {stock_complete}"
    )


def still_table() -> str:
    """The cost of every frame from the first, so with the one reading included."""
    frames = still(render_table(lay_serve(*SERVE), size=FULL_HD), STILL_FRAMES)
    watcher = MatWatcher()
    started = time.process_time()
    reports = sum(watcher.feed(*shot) is not None for shot in timed(frames, 30))
    ours = 1000 * (time.process_time() - started) / len(frames)
    stock = median(cpu_ms(STOCK.detectMarkers, frame) for frame in frames[:4])
    return (
        f"{ours:.2f} ms a frame, stock {stock:.1f} ms, {ours / stock:.1%};"
        f" {reports} sighting in {len(frames)} frames"
    )


def delay_s(fps: int) -> float:
    """Video time from the last frame with a hand in it to the sighting."""
    cards = lay_serve(*SERVE)
    leaving = hand_leaving(cards, fps // 2, FULL_HD)
    frames = leaving + still(render_table(cards, size=FULL_HD), 2 * fps)
    watcher = MatWatcher()
    for frame, time_s in timed(frames, fps):
        mat = watcher.feed(frame, time_s)
        if mat and mat.groups and not mat.doubts:
            return time_s - (len(leaving) - 1) / fps
    return float("inf")


@click.command()
@click.option("--scenes", default=100, type=click.IntRange(min=2), help="How many seeded serves.")
def main(scenes: int) -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread, 1920x1080")
    print("pixels to verdict (aim: a ratio of 0.33):", serves(scenes))
    print("  on clean frames:", serves(scenes // 2, clean=True))
    print("  with stickers on other art:", serves(scenes // 2, stickers=True))
    print("still table (aim: 3%):", still_table())
    delays = ", ".join(f"{delay_s(fps):.2f} s at {fps} frames/s" for fps in (30, 15, 10))
    print("hands gone to sighting (aim: 0.5 s):", delays)


if __name__ == "__main__":
    main()
