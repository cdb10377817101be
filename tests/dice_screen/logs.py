"""Rolls and stored logs for the tests."""

from contextlib import closing
from datetime import datetime, timedelta, timezone
from itertools import count

from companion.dice.rolls import LoggedDie, LoggedRoll
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.rolls import encode_roll

NOON = datetime(2025, 3, 1, 12, tzinfo=timezone(timedelta(hours=1)))
_keys = count()


def a_roll(*faces, status="sure", series=1, kept=(), expected=None):
    dice = tuple(LoggedDie(face, at in kept) for at, face in enumerate(faces))
    read = () if status == "entered" else faces
    return LoggedRoll(f"key-{next(_keys)}", series, NOON, dice, status, read, expected)


def store(home, *rolls):
    """A text is stored as it is."""
    with closing(Journal(Home(home).journal)) as journal:
        for at, roll in enumerate(rolls):
            text = isinstance(roll, str)
            journal.keep_roll(*((str(at), roll) if text else (roll.key, encode_roll(roll))))
