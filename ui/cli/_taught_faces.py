"""The taught dice faces of a home, which the command line shares with the app."""

import sqlite3
from contextlib import closing

from pydantic import ValidationError

from companion.errors import BadInput
from companion.store.home import Home
from companion.store.lock import occupying
from companion.store.open_journal import OpenJournal
from companion.store.recovery import reading, trouble
from companion.taught_faces import TAUGHT_FACES_MEMO, TaughtFaces
from ui.text import _


def load_taught(home: Home) -> TaughtFaces:
    with reading(home) as journal:
        body = journal.memos().get(TAUGHT_FACES_MEMO)
    try:
        return TaughtFaces.model_validate_json(body) if body else TaughtFaces()
    except ValidationError as error:
        cause = _("the taught faces are damaged, or need a newer Quartermaster")
        raise BadInput(f"{home.journal}: {cause}") from error


def keep_taught(home: Home, taught: TaughtFaces) -> None:
    """Store the faces. The call is refused while the app runs, which would write over them."""
    body = taught.model_dump_json()
    try:
        with occupying(home), closing(OpenJournal(home)) as stored:
            stored.write(lambda journal: journal.keep_memo(TAUGHT_FACES_MEMO, body))
    except (sqlite3.Error, OSError) as error:
        raise BadInput(f"{home.journal}: {trouble(error)}") from error
