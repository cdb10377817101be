"""The registry of games: how each is listed, spoken of, played, tried out and printed.

A game's package under `ui.views` exports `PAGES`, and is imported only when it is needed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from companion.game import Player
from companion.games import GAME_NAMES
from companion.match import Match
from ui.art.printables import Printable
from ui.text import _
from ui.text.voice import Voice
from ui.views.page import Page, PageStack
from ui.views.topics import Topic


@dataclass(frozen=True)
class Listing:
    """What the home page knows of a game without loading it."""

    title: str
    blurb: str
    icon: str
    package: str


def listings() -> dict[str, Listing]:
    """List every game of `companion.games`, in its order. One that is left out raises KeyError."""
    known = {
        "high-teas": Listing(_("High Teas"), _("2 to 4 players"), "tea", "ui.views.multiplayer"),
        "solo": Listing(_("Solo"), _("High Teas for one"), "parrot", "ui.views.solo"),
        "duel": Listing(_("Dice duel"), _("2 players"), "cannon", "ui.views.duel"),
        "score-pad": Listing(_("Score pad"), _("1 to 8 players"), "ledger", "ui.views.score_pad"),
    }
    return {name: known[name] for name in GAME_NAMES}


@dataclass(frozen=True)
class GamePages:
    """All that a game supplies. No field has a default, so none can be forgotten."""

    voice: Callable[[Sequence[Player]], Voice]
    new_game: Callable[[PageStack], Page]
    play: Callable[[PageStack], Page]
    demo: Callable[[PageStack], None] | None  # sets up a virtual table, and shows it
    printables: Mapping[str, Printable]  # by what `quartermaster print` calls them
    rules: Callable[[Match[Any]], Sequence[Topic]]  # the first topic is the one that opens


def pages_of(game: str) -> GamePages:
    pages: GamePages = import_module(listings()[game].package).PAGES
    return pages


def show_game(stack: PageStack) -> None:
    """Go to the page of the current game. A demo has a page of its own, and begins again."""
    snapshot = stack.station.snapshot
    assert snapshot.session
    pages = pages_of(snapshot.session.match.game.name)
    if snapshot.demo and pages.demo:
        pages.demo(stack)
    else:
        stack.start_over(pages.play(stack))
