"""`dice`: read the dice in photos, or watch a camera and print each roll."""

import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import click
import cv2

from companion.errors import BadInput
from companion.sightings import Roll
from companion.store.files import cause_of
from hw.cameras import Camera, CameraFault, Frame, open_camera
from hw.cameras.files import PHOTO_HOLD_S, FileCamera
from hw.photos import load_photo
from ui.cli._output import Line, answer_each, json_option
from vision.dice import read_dice
from vision.dice.reader import warm_up
from vision.dice.watcher import RollWatcher
from vision.pixels import Pixels

SURE_BGR, UNSURE_BGR, INK_BGR = (90, 210, 60), (0, 170, 255), (0, 0, 0)


@click.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--draw",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Save a copy of each photo here, with its dice marked.",
)
@click.option("--watch", is_flag=True, help="Print a line for each roll under the camera.")
@click.option("--camera", metavar="auto|pi|usb:N|PATH", help="What to watch.  [default: auto]")
@click.option(
    "--expect",
    type=click.IntRange(1, 10),
    metavar="N",
    help="A roll of any other number of dice says so, and is not sure.",
)
@json_option
def command(
    files: tuple[Path, ...],
    folder: Path | None,
    watch: bool,
    camera: str | None,
    expect: int | None,
    as_json: bool,
) -> None:
    """Read the dice in each photo, or each roll as it is thrown."""
    if watch and (files or folder):
        raise BadInput("--watch takes no photos and no --draw; name a video with --camera")
    if watch:
        _watch(camera or _main_camera(), expect, as_json)
        return
    if camera or not files:
        raise BadInput("name one or more photos, or use --watch to read a camera")

    shapes_seen = set()
    warmed = lru_cache(maxsize=1)(warm_up)  # `ms` is the reading alone

    def answer(path: Path) -> Iterator[Line]:
        photo = load_photo(path)
        warmed(photo.shape)
        if photo.shape not in shapes_seen:  # `ms` leaves out loading the nets for a new shape
            shapes_seen.add(photo.shape)
            read_dice(photo)
        started = time.perf_counter()
        roll = read_dice(photo)
        ms = round((time.perf_counter() - started) * 1000, 1)
        name = click.format_filename(path)
        keys: dict[str, object] = {"file": name, "ms": ms}
        if folder:
            keys["drawn"] = click.format_filename(_save(_marked(photo, roll), folder, path.stem))
        line = _describe(roll, expect)
        yield Line(f"{name}: {line.text}", {**keys, **line.keys})

    answer_each(files, answer, as_json)


def _main_camera() -> str:
    """The camera named before the command, as in `quartermaster --camera usb:0 dice --watch`."""
    return click.get_current_context().find_root().params.get("camera") or "auto"


def _watch(spec: str, expect: int | None, as_json: bool) -> None:
    watcher = RollWatcher(expect=expect)
    try:
        with open_camera(spec, paced=False) as camera:
            camera.lock()
            started_s = None
            for frame in _frames(camera):
                started_s = frame.time_s if started_s is None else started_s
                if roll := watcher.feed(frame.image, frame.time_s):
                    line = _describe(roll, expect)
                    keys = {
                        "time_s": round(frame.time_s - started_s, 2),
                        "thrown": sorted(die.face for die in watcher.thrown),
                    }
                    Line(line.text, {**line.keys, **keys}).show(as_json)
    except CameraFault as fault:
        if fault.code == "not-asked":
            raise BadInput("name a camera to watch: --camera pi, usb:N or a video") from fault
        raise BadInput(f"camera: {fault}") from fault
    except BadInput as error:
        raise BadInput(f"camera: {spec}: {error}") from error
    except KeyboardInterrupt:
        return  # the usual way to stop watching


def _frames(camera: Camera) -> Iterator[Frame]:
    """To the end of a video, or until the last photo, which stays for ever, has had its turn."""
    shown: Frame | None = None
    while frame := camera.read():
        if shown is None or frame.image is not shown.image:
            shown = frame
        elif isinstance(camera, FileCamera) and frame.time_s - shown.time_s > PHOTO_HOLD_S:
            return
        yield frame


def _describe(roll: Roll, expect: int | None) -> Line:
    miscounted = expect not in (None, len(roll.dice))
    keys: dict[str, object] = {
        "faces": roll.faces,
        "sure": roll.sure and not miscounted,
        "dice": [{"face": d.face, "box": d.box, "confidence": d.confidence} for d in roll.dice],
    }
    text = " + ".join(map(str, roll.faces)) or "no dice"
    if len(roll.dice) > 1:
        text += f" = {sum(roll.faces)}"
    if miscounted:
        noun = "die" if expect == 1 else "dice"
        keys["problem"] = f"expected {expect} {noun}, saw {len(roll.dice)}"
        text += f" ({keys['problem']})"
    elif roll.dice and not roll.sure:
        text += " (not sure, please look)"
    return Line(text, keys)


def _marked(photo: Pixels, roll: Roll) -> Pixels:
    marked, colour = photo.copy(), SURE_BGR if roll.sure else UNSURE_BGR
    for die in roll.dice:
        left, top, width, _ = die.box
        label, tag = f"{die.face}{'' if roll.sure else '?'}", max(14, round(0.4 * width))
        weight, font = max(1, tag // 12), cv2.FONT_HERSHEY_SIMPLEX
        (label_width, _), _ = cv2.getTextSize(label, font, tag / 30, weight)
        top = max(top, tag)
        cv2.rectangle(marked, die.box, colour, weight)
        cv2.rectangle(marked, (left, top - tag, label_width + tag // 3, tag), colour, cv2.FILLED)
        corner = (left + tag // 6, top - tag // 6)
        cv2.putText(marked, label, corner, font, tag / 30, INK_BGR, weight, cv2.LINE_AA)
    return marked


def _save(picture: Pixels, folder: Path, stem: str) -> Path:
    """Under the first free name, so that neither a photo nor an earlier drawing is replaced."""
    path, copy = folder / f"{stem}-dice.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copy += 1
            path = folder / f"{stem}-dice-{copy}.jpg"
        path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    except OSError as error:
        raise BadInput(f"cannot draw into {folder}: {cause_of(error)}") from error
    return path
