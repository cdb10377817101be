"""`doctor`: what works on this machine, and how to fix what does not."""

from collections.abc import Iterator
from dataclasses import asdict

import click

from companion.errors import BadInput, TooNew
from companion.settings import Settings
from companion.store.home import Home
from companion.store.recovery import reading
from companion.store.settings import load_settings
from hw import checkup
from hw.checkup import Finding
from ui.cli._output import Printout, json_option
from ui.text import _
from ui.text.results import game_count

_NAME_WIDTH = 11
_UPGRADE = _("Upgrade Quartermaster.")


@click.command(
    "doctor", help=_("Check this machine's camera, pins, display, storage, games and libraries.")
)
@click.option("--bench", is_flag=True, help=_("Also time the reading of a serve and a roll."))
@click.option("--camera", metavar="SOURCE", help=_("Try this camera: pi, usb:N or a file."))
@json_option
@click.pass_context
def command(context: click.Context, bench: bool, camera: str | None, as_json: bool) -> None:
    camera = camera or context.find_root().params.get("camera")
    for finding in _findings(context.obj, camera, bench):
        _line(finding).show(as_json)


def _findings(home: Home, camera: str | None, bench: bool) -> Iterator[Finding]:
    yield checkup.check_system()
    yield (libraries := checkup.check_libraries())
    yield checkup.check_storage(home.folder)
    yield _games(home)
    try:
        settings = load_settings(home.settings)
        yield Finding(
            "settings", str(home.settings) if home.settings.exists() else _("the defaults")
        )
    except (BadInput, OSError) as error:
        settings = Settings()
        advice = (
            _UPGRADE
            if isinstance(error, TooNew)
            else _("Correct or delete {settings}.").format(settings=home.settings)
        )
        yield Finding("settings", str(error), advice)
    yield checkup.check_display()
    yield checkup.check_camera(camera or settings.camera)
    yield checkup.check_pins(settings.pins.model_dump())
    if bench and libraries.ok:
        from ui.cli._reading_speed import reading_speeds  # the rest must run without OpenCV

        yield from reading_speeds()


def _games(home: Home) -> Finding:
    try:
        with reading(home) as journal:
            journal.check()
            return Finding("games", game_count(journal.game_count()))
    except TooNew as error:
        return Finding("games", str(error), _UPGRADE)
    except BadInput as error:
        return Finding("games", str(error), _("If the app cannot mend this, restore a backup."))


def _line(finding: Finding) -> Printout:
    text = f"{'ok' if finding.ok else 'no':<4}{finding.check:<{_NAME_WIDTH}}{finding.detail}"
    if finding.advice:
        text += f"\n{'':<{4 + _NAME_WIDTH}}{finding.advice}"
    keys = {key: value for key, value in asdict(finding).items() if value is not None}
    return Printout(text, {**keys, "ok": finding.ok})
