"""The card sets as commands open them, saying on stderr what has happened to their files."""

from companion.high_teas.cards import CardSet
from companion.store.card_sets import Sets
from companion.store.home import Home
from companion.values import Note
from ui.cli._output import complain
from ui.text.library import LibraryVoice


def warn(notice: Note) -> None:
    complain(LibraryVoice().say(notice))


def open_sets(home: Home) -> Sets:
    return Sets(home.sets, warn)


def load_set(home: Home, name: str) -> CardSet:
    """A set, after a warning if its file is not as Quartermaster saved it."""
    sets = open_sets(home)
    card_set = sets.load(name)
    for notice in sets.notices():
        if notice.facts["name"] == card_set.name:
            warn(notice)
    return card_set
