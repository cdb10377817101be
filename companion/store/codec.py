"""A match as JSON text. The journal and exported logs hold the same texts."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, create_model

from companion.errors import BadInput, first_fault
from companion.game import Event, Game, Setup
from companion.games import game_named
from companion.language import _
from companion.match import Entry, Match, Step
from companion.values import Record

_Verb: Any = Literal["play", "undo", "redo"]


@cache
def _entry_model(kinds: tuple[type[Event], ...]) -> type[Any]:
    event: Any = Annotated[reduce(or_, kinds), Field(discriminator="kind")]
    return create_model(
        "Entry",
        __base__=Record,
        entry=(_Verb, ...),
        events=(tuple[event, ...] | None, Field(None, min_length=1)),
        cards=(tuple[str, ...] | None, None),
    )


def encode_entry(game: Game[Any], entry: Entry) -> str:
    model = _entry_model(game.event_types)
    if isinstance(entry, str):
        stored = model(entry=entry)
    else:
        stored = model(entry="play", events=entry, cards=sorted(entry.cards) or None)
    return str(stored.model_dump_json(exclude_none=True))


def decode_entry(game: Game[Any], number: int, text: str) -> Entry:
    try:
        stored = _entry_model(game.event_types).model_validate_json(text, strict=True)
    except ValidationError as error:
        raise BadInput(
            _("entry {number}: {error}").format(number=number, error=first_fault(error))
        ) from error
    if (stored.entry == "play") != bool(stored.events):
        raise BadInput(
            _("entry {number}: a play has events, and an undo or redo has none").format(
                number=number
            )
        )
    entry: Entry = (
        Step(stored.events, frozenset(stored.cards or ())) if stored.events else stored.entry
    )
    return entry


def decode_setup(game: Game[Any], text: str) -> Setup:
    try:
        return game.setup_type.model_validate_json(text, strict=True)
    except ValidationError as error:
        raise BadInput(_("set-up: {error}").format(error=first_fault(error))) from error


def decode_match(name: str, setup_json: str, entries: Iterable[str]) -> Match[Any]:
    game = game_named(name)
    setup = decode_setup(game, setup_json)
    decoded = [decode_entry(game, number, text) for number, text in enumerate(entries, 1)]
    try:
        match = Match.of(game, setup, decoded)
        game.result(match.state)
    except Exception as error:  # no rule is judged again, so a game may trip over anything
        cause = _("an entry refers to a player, piece, line or step that is not there")
        raise BadInput(cause) from error
    return match
