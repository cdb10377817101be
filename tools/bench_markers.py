"""Score `read_markers` against OpenCV's stock detector on labelled photos.

python -m tools.bench_markers FOLDER, where FOLDER/markers holds photos and their labels.json.
"""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import click
import cv2

from hw.photos import load_photo
from vision.markers.finder import dictionary_code, read_markers
from vision.pixels import Pixels, to_grey

# The labels leave out some nearly edge-on tags, which the photos' source lists.
CROWDED = "test_image_multiple"
UNLABELLED = (22, 24, 58, 85, 144, 198)

Reader = Callable[[Pixels, str], list[int]]


def stock_ids(photo: Pixels, dictionary: str) -> list[int]:
    book = cv2.aruco.getPredefinedDictionary(dictionary_code(dictionary))
    _, ids, _ = cv2.aruco.ArucoDetector(book).detectMarkers(to_grey(photo))
    return [] if ids is None else [int(marker) for marker in ids.ravel()]


def our_ids(photo: Pixels, dictionary: str) -> list[int]:
    return [marker.id for marker in read_markers(photo, dictionary)]


def score(folder: Path, reader: Reader) -> dict[str, Counter[str]]:
    """Markers labelled, found and wrong, and milliseconds of CPU, for each source and in all."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for label in json.loads((folder / "labels.json").read_text(encoding="utf-8")):
        photo = load_photo(folder / label["file"])
        started = time.process_time()
        ids = Counter(reader(photo, label["dictionary"]))
        ms = round((time.process_time() - started) * 1000)
        truth = Counter(label["ids"])
        allowed = truth.copy()
        if CROWDED in label["file"]:
            allowed |= Counter(UNLABELLED)
        wrong = (ids - allowed).total()
        for source in (label["source"], "all"):
            totals[source].update(
                labelled=truth.total(), found=(ids & truth).total(), wrong=wrong, ms=ms
            )
    return totals


@click.command()
@click.argument(
    "folder",
    required=False,
    envvar="QUARTERMASTER_TEST_DATA",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
def main(folder: Path | None) -> None:
    if folder is None:
        print("Skipped: set QUARTERMASTER_TEST_DATA to the folder of reference photos.")
        return
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread")
    for name, reader in (("stock", stock_ids), ("read_markers", our_ids)):
        for source, total in sorted(score(folder / "markers", reader).items()):
            print(
                f"{name:13}{source:15}{total['found']:4} of {total['labelled']:3} found,"
                f" {total['wrong']} wrong, {total['ms']:5} ms"
            )


if __name__ == "__main__":
    main()
