"""A game as a JSON Lines file: a header, then one entry per line."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, JsonValue, ValidationError

from companion.errors import BadInput, first_fault
from companion.match import Match
from companion.store.codec import decode_match, encode_entry
from companion.store.files import read_text

VERSION = 1
MAX_EVENTS = 100_000
MAX_BYTES = 50_000_000


class _Header(BaseModel):
    format: Literal["quartermaster-game"]
    version: int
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
    text = read_text(path, limit_bytes=MAX_BYTES)
    if max(text.count('"kind"'), text.count('"entry"')) > MAX_EVENTS:
        raise BadInput(f"a log holds at most {MAX_EVENTS:,} events")
    first, _, rest = text.strip().partition("\n")
    try:
        header = _Header.model_validate_json(first, strict=True)
    except ValidationError as error:
        raise BadInput(f"not a Quartermaster game log ({first_fault(error)})") from error
    if header.version != VERSION:
        raise BadInput(f"log version {header.version} needs a newer Quartermaster")
    entries = [line for line in rest.split("\n") if line.strip()]
    if len(entries) != header.entries:
        raise BadInput(f"the header promises {header.entries} entries, but {len(entries)} follow")
    return decode_match(header.game, json.dumps(header.setup), entries)
