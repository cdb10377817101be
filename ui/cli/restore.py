"""`quartermaster restore`"""

import sqlite3
from pathlib import Path

import click

from companion.errors import BadInput
from companion.store.backups import restore, unpacked
from companion.store.home import Home
from companion.store.lock import occupying
from companion.store.recovery import trouble
from ui.cli._output import Printout, answer_each, json_option
from ui.text import _
from ui.text.history import contents
from ui.text.voice import listed


@click.command(
    help=_("Replace all games, card sets and settings with a backup's. What they replace is kept.")
)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
@click.pass_obj
def command(home: Home, file: Path, as_json: bool) -> None:
    answer_each([file], lambda path: [_restore(home, path)], as_json)


def _restore(home: Home, path: Path) -> Printout:
    try:
        with unpacked(path) as backup, occupying(home):
            replaced = restore(home, backup)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(
            _("could not be restored to {folder}: {cause}").format(
                folder=home.folder, cause=trouble(error)
            )
        ) from error
    manifest = backup.manifest
    places = (replaced.backup, replaced.newer_journal)
    kept = [click.format_filename(place) for place in places if place]
    where = _(" What was here is in {kept}").format(kept=listed(kept)) if kept else ""
    return Printout(
        _("Restored {manifest}.{where}").format(manifest=contents(manifest), where=where),
        {"games": manifest.games, "sets": manifest.sets, "kept_as": next(iter(kept), None)},
    )
