"""`quartermaster backup`"""

from pathlib import Path

import click

from companion.errors import BadInput
from companion.store.backups import back_up
from companion.store.home import Home
from companion.store.recovery import reading
from ui.cli._output import Printout, json_option
from ui.cli._saving import Destination
from ui.cli._set_notices import open_sets, warn
from ui.text import _
from ui.text.history import contents


@click.command(
    help=_(
        "Save all games, card sets and settings as one file.\n\n"
        "PLACE is a new zip file or a folder that exists; by default, the home's `backups` folder."
    )
)
@click.argument("place", required=False, type=Destination())
@json_option
@click.pass_obj
def command(home: Home, place: Path | None, as_json: bool) -> None:
    if not home.folder.is_dir():
        raise BadInput(_("{folder}: nothing has been stored here yet").format(folder=home.folder))
    with reading(home) as journal:
        if place is None or place.is_dir():
            path, manifest = back_up(home, journal, place or home.backups)
        else:
            path, manifest = back_up(home, journal, place.parent, place.name)
    for notice in open_sets(home).notices():
        warn(notice)
    name = click.format_filename(path)
    keys = {"file": name, "games": manifest.games, "sets": manifest.sets}
    Printout(
        _("Saved {manifest} and the settings in {name}").format(
            manifest=contents(manifest), name=name
        ),
        keys,
    ).show(as_json)
