"""Adding one journal's play to another: from a copy, the recent changes, a wreck or a rescue."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from companion.store.checksums import UNREADABLE
from companion.store.journal import OWN_MEMOS, Journal, Summary, Write

_MOST_GAMES = 100_000  # a garbled game number may be anything


def merge(source: Journal, target: Journal, *, newer: bool) -> None:
    with target.transaction():
        for write in writes_from(source, newer=newer):
            write(target)


def writes_from(source: Journal, *, newer: bool) -> Iterator[Write]:
    """The writes that add to a journal all that can be read in the source.

    Games only grow. A `newer` source also replaces memos and rolls, and says which game is
    current. Each part is read by itself, as one bad page spoils only what lies on it.
    """
    with suppress(*UNREADABLE):
        for key, body in source.legible_rolls():
            yield partial(_keep, Journal.roll, Journal.keep_roll, key, body, newer)
    with suppress(*UNREADABLE):
        for name, body in source.legible_memos():
            if name not in OWN_MEMOS:
                yield partial(_keep, Journal.memo, Journal.keep_memo, name, body, newer)
    last = 0
    with suppress(*UNREADABLE):
        last = min(source.last_number(), _MOST_GAMES)
    for number in range(1, last + 1):
        with suppress(*UNREADABLE):
            if game := source.legible_summary(number):
                yield partial(_add, game, source.entries_of(game.number))
    with suppress(*UNREADABLE):
        if newer and (game := source.current()):
            entries, spent = source.entries_of(game.number), source.spent()
            yield lambda target: target.record(game.header, entries, game.result, spent)


def _keep(
    read: Callable[[Journal, str], str | None],
    keep: Callable[[Journal, str, str], None],
    name: str,
    body: str,
    replace: bool,
    target: Journal,
) -> None:
    if replace or read(target, name) is None:
        keep(target, name, body)


def _add(game: Summary, entries: tuple[str, ...], target: Journal) -> None:
    """A game that gains entries becomes the current one, in case no source says which that is."""
    before = target.holdings()
    target.add(game.header, entries, game.result)
    if target.holdings() != before:
        target.record(game.header, entries, game.result, target.spent())
