"""`dice`: read the dice in photos, or watch a camera and print each roll."""

import re
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click
import cv2

from calibration.focus import FocusWatch
from companion.dice.rolls import MOST_DICE
from companion.errors import BadInput
from companion.sightings import Roll
from companion.store.files import cause_of, free_path
from companion.store.home import Home
from companion.store.settings import load_settings
from hw.cameras import Camera, CameraFault, Frame, open_camera
from hw.cameras.files import PHOTO_HOLD_S, FileCamera
from hw.mains import MainsSetting
from hw.photos import load_photo
from ui.cli._output import Printout, answer_each, complain, json_option
from ui.cli._taught_faces import keep_taught, load_taught
from ui.text import _, ngettext
from vision.dice import TaughtFaces, Unteachable, read_dice, teach_face
from vision.dice.reader import warm_up
from vision.dice.watcher import RollWatcher
from vision.pixels import Pixels

SURE_BGR, UNSURE_BGR, INK_BGR = (90, 210, 60), (0, 170, 255), (0, 0, 0)


@click.command(help=_("Read the dice in each photo, or each roll as it is thrown."))
@click.argument("files", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--draw",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help=_("Save a copy of each photo here, with its dice marked."),
)
@click.option("--watch", is_flag=True, help=_("Print a line for each roll under the camera."))
@click.option("--camera", metavar="auto|pi|usb:N|PATH", help=_("What to watch.  [default: auto]"))
@click.option(
    "--expect",
    type=click.IntRange(1, MOST_DICE),
    metavar="N",
    help=_("A roll of any other number of dice says so, and is not sure."),
)
@click.option(
    "--teach",
    "lessons",
    multiple=True,
    metavar="N=VALUE",
    help=_("Remember the logo or numeral of the photo's Nth unread die, from the left, as VALUE."),
)
@click.option("--forget", is_flag=True, help=_("Forget every face that was taught."))
@json_option
@click.pass_obj
def command(
    home: Home,
    files: tuple[Path, ...],
    folder: Path | None,
    watch: bool,
    camera: str | None,
    expect: int | None,
    lessons: tuple[str, ...],
    forget: bool,
    as_json: bool,
) -> None:
    if watch and (files or folder):
        raise BadInput(_("--watch takes no photos and no --draw; name a video with --camera"))
    if not watch and (camera or not (files or forget)):
        raise BadInput(_("name one or more photos, or use --watch to read a camera"))
    if lessons and len(files) != 1:
        raise BadInput(_("--teach takes one photo"))
    if lessons or forget:
        taught = TaughtFaces() if forget else load_taught(home)
        taught = _teach(taught, files[0], lessons) if lessons else taught
        keep_taught(home, taught)
    else:
        taught = _taught_if_readable(home)
    if watch:
        _watch(camera or _main_camera(), expect, taught, as_json)
        return

    def answer(path: Path) -> Iterator[Printout]:
        photo = load_photo(path)
        warm_up(photo.shape)  # `ms` is the reading alone
        started = time.perf_counter()
        roll = read_dice(photo, taught)
        ms = round((time.perf_counter() - started) * 1000, 1)
        name = click.format_filename(path)
        keys: dict[str, object] = {"file": name, "ms": ms}
        if folder:
            keys["drawn"] = click.format_filename(_save(_marked(photo, roll), folder, path.stem))
        line = _describe(roll, expect)
        yield Printout(f"{name}: {line.text}", {**keys, **line.keys})

    answer_each(files, answer, as_json)


def _taught_if_readable(home: Home) -> TaughtFaces:
    """Pips can be read whatever state the home is in. Taught faces are then merely unread."""
    try:
        return load_taught(home)
    except BadInput as error:
        complain(_("reading without taught faces: {cause}").format(cause=error))
        return TaughtFaces()


def _teach(taught: TaughtFaces, path: Path, lessons: tuple[str, ...]) -> TaughtFaces:
    try:
        photo = load_photo(path)
    except BadInput as error:
        raise BadInput(f"{click.format_filename(path)}: {error}") from error
    unread = dict(enumerate(read_dice(photo, taught).unread, 1))
    for lesson in lessons:
        if not (found := re.fullmatch(r"([0-9]{1,3})=([1-6])", lesson)):
            cause = _("give an unread die and a value from 1 to 6, as 1=6")
            raise BadInput(f"--teach {lesson}: {cause}")
        number, value = map(int, found.groups())
        if number not in unread:
            cause = ngettext(
                "the photo has {count} unread die", "the photo has {count} unread dice", len(unread)
            ).format(count=len(unread))
            raise BadInput(f"--teach {lesson}: {cause}")
        try:
            taught = teach_face(taught, photo, unread[number].box, value)
        except Unteachable as error:
            raise BadInput(f"--teach {lesson}: {error}") from error
    return taught


def _main_camera() -> str:
    """The camera named before the command, as in `quartermaster --camera usb:0 dice --watch`."""
    return click.get_current_context().find_root().params.get("camera") or "auto"


def _mains() -> MainsSetting:
    try:
        return load_settings(click.get_current_context().obj.settings).mains_hz
    except (BadInput, OSError):  # `doctor` reports a broken settings file
        return "auto"


def _watch(spec: str, expect: int | None, taught: TaughtFaces, as_json: bool) -> None:
    watcher = RollWatcher(expect=expect, taught=taught)
    try:
        with open_camera(spec, paced=False, mains=_mains()) as camera:
            camera.lock()
            for roll, time_s in _rolls(watcher, camera):
                line = _describe(roll, expect)
                thrown = sorted(die.face for die in watcher.thrown)
                keys = {**line.keys, "time_s": round(time_s, 2), "thrown": thrown}
                Printout(line.text, keys).show(as_json)
    except CameraFault as fault:
        if fault.code == "not-asked":
            raise BadInput(_("name a camera to watch: --camera pi, usb:N or a video")) from fault
        raise BadInput(_("camera: {cause}").format(cause=fault)) from fault
    except BadInput as error:
        raise BadInput(_("camera: {cause}").format(cause=f"{spec}: {error}")) from error
    except KeyboardInterrupt:
        return  # the usual way to stop watching


def _rolls(watcher: RollWatcher, camera: Camera) -> Iterator[tuple[Roll, float]]:
    """Each roll with its time since the first frame, even if the film is cut short after it."""
    started_s, time_s, failure, focus = None, 0.0, None, FocusWatch()
    try:
        for frame in _frames(camera):
            started_s = frame.time_s if started_s is None else started_s
            if camera.can_focus and focus.wants_a_scan(frame.image, frame.time_s):
                camera.focus()
            time_s, was_restless = frame.time_s - started_s, watcher.restless
            if roll := watcher.feed(frame.image, frame.time_s):
                yield roll, time_s
            if watcher.restless and not was_restless:
                complain(
                    _("the picture does not come to rest: steady the camera, or clear its view")
                )
    except (CameraFault, BadInput) as error:
        failure = error
    if roll := watcher.finish():
        yield roll, time_s
    if failure:
        raise failure


def _frames(camera: Camera) -> Iterator[Frame]:
    """To the end of a video, or until the last photo, which stays for ever, has had its turn."""
    shown: Frame | None = None
    while frame := camera.read():
        if shown is None or frame.image is not shown.image:
            shown = frame
        elif isinstance(camera, FileCamera) and frame.time_s - shown.time_s > PHOTO_HOLD_S:
            return
        yield frame


def _describe(roll: Roll, expect: int | None) -> Printout:
    seen = len(roll.dice) + len(roll.unread)
    miscounted = expect not in (None, seen)
    keys: dict[str, object] = {
        "faces": roll.faces,
        "sure": roll.sure and not miscounted,
        "dice": [asdict(die) for die in roll.dice],
        "unread": [asdict(thing) for thing in roll.unread],
    }
    text = " + ".join([*map(str, roll.faces), *"?" * len(roll.unread)]) or _("no dice")
    if len(roll.dice) > 1 and not roll.unread:
        text += f" = {sum(roll.faces)}"
    if expect and miscounted:
        problem = ngettext(
            "expected {expected} die, saw {seen}", "expected {expected} dice, saw {seen}", expect
        ).format(expected=expect, seen=seen)
        keys["problem"] = problem
        text += f" ({problem})"
    elif seen and not roll.sure:
        text = _("{roll} (not sure, please look)").format(roll=text)
    return Printout(text, keys)


def _marked(photo: Pixels, roll: Roll) -> Pixels:
    marked, colour = photo.copy(), SURE_BGR if roll.sure else UNSURE_BGR
    labels = [(die.box, f"{die.face}{'' if roll.sure else '?'}") for die in roll.dice]
    labels += [(thing.box, f"? #{number}") for number, thing in enumerate(roll.unread, 1)]
    for box, label in labels:
        left, top, width = box[:3]
        tag = max(14, round(0.4 * width))
        weight, font = max(1, tag // 12), cv2.FONT_HERSHEY_SIMPLEX
        label_width = cv2.getTextSize(label, font, tag / 30, weight)[0][0]
        top = max(top, tag)
        cv2.rectangle(marked, box, colour, weight)
        cv2.rectangle(marked, (left, top - tag, label_width + tag // 3, tag), colour, cv2.FILLED)
        corner = (left + tag // 6, top - tag // 6)
        cv2.putText(marked, label, corner, font, tag / 30, INK_BGR, weight, cv2.LINE_AA)
    return marked


def _save(picture: Pixels, folder: Path, stem: str) -> Path:
    """Under the first free name, so that neither a photo nor an earlier drawing is replaced."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = free_path(folder / f"{stem}-dice.jpg")
        path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    except OSError as error:
        sentence = _("cannot draw into {folder}: {cause}")
        raise BadInput(sentence.format(folder=folder, cause=cause_of(error))) from error
    return path
