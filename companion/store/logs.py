"""A game as a JSON Lines file: a header, then one entry per line."""

import json
import re
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, JsonValue, ValidationError

from companion.errors import BadInput, first_fault
from companion.games import game_named
from companion.language import _
from companion.match import Match
from companion.store.codec import decode_entry, decode_match, encode_entry
from companion.store.files import MEGABYTE, read_text
from companion.store.json_keys import refuse_repeated_keys
from companion.store.versions import refuse_newer

VERSION = 2
MAX_EVENTS = 100_000
MAX_BYTES = 50 * MEGABYTE
_MAX_LINE_LENGTH = 200_000  # parsing takes many times a line's size in memory

# Not `splitlines`, which would also split at a separator inside a player's name.
_LINE = re.compile(r"[^\s\ufeff\x1a][^\r\n\x1a]*")


class _Label(BaseModel):
    """What the header of every version begins with."""

    format: Literal["quartermaster-game"]
    version: int = Field(ge=1)


class _Header(_Label):
    game: str
    setup: dict[str, JsonValue]
    entries: int  # so that a file cut off between two lines is noticed


def log_text(match: Match[Any]) -> str:
    header = _Header(
        format="quartermaster-game",
        version=VERSION,
        game=match.game.name,
        setup=match.setup.model_dump(mode="json"),
        entries=len(match.entries),
    )
    entries = (encode_entry(match.game, entry) for entry in match.entries)
    return "\n".join([json.dumps(header.model_dump()), *entries]) + "\n"


def read_log(path: Path) -> Match[Any]:
    first, *entries = _lines(read_text(path, limit_bytes=MAX_BYTES)) or [""]
    header = _header(first)
    if max(len(entries), sum(entry.count('"kind"') for entry in entries)) > MAX_EVENTS:
        raise BadInput(_("a log holds at most {max_events:,} events").format(max_events=MAX_EVENTS))
    if len(entries) != header.entries:
        raise BadInput(
            _("the header promises {entries} entries, but {count} follow").format(
                entries=header.entries, count=len(entries)
            )
        )
    if entries:  # the last first, so that a long log that was cut short is refused at once
        decode_entry(game_named(header.game), len(entries), entries[-1])
    for number, line in enumerate([first, *entries]):
        try:
            refuse_repeated_keys(line)
        except BadInput as error:
            words = _("entry {number}: {error}") if number else _("the header: {error}")
            raise BadInput(words.format(number=number, error=error)) from error
    return decode_match(header.game, json.dumps(header.setup), entries)


def _lines(text: str) -> list[str]:
    """List the lines that are not blank, stopping as soon as there are too many."""
    lines = list(islice(_LINE.finditer(text), MAX_EVENTS + 2))
    if any(line.end() - line.start() > _MAX_LINE_LENGTH for line in lines):
        raise BadInput(
            _("a line of a log holds at most {max_line_length:,} characters").format(
                max_line_length=_MAX_LINE_LENGTH
            )
        )
    return [line[0] for line in lines]


def _header(line: str) -> _Header:
    try:
        refuse_newer(_Label.model_validate_json(line, strict=True).version, VERSION, _("the log"))
        return _Header.model_validate_json(line, strict=True)
    except ValidationError as error:
        fault = _("its first line is no header: {cause}").format(cause=first_fault(error))
        raise BadInput(
            _("not a Quartermaster game log in JSON Lines ({fault})").format(fault=fault)
        ) from error
