"""How the app presents each game. A game's folder has a `FRONT`, imported when it is needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module

from companion.game import Player
from ui.app.screen import Screen
from ui.app.shell import Shell
from ui.text import _
from ui.text.voice import Voice


@dataclass(frozen=True)
class Listing:
    """What the home screen knows of a game without loading it."""

    title: str
    blurb: str
    icon: str
    package: str


def listings() -> dict[str, Listing]:
    return {
        "high-teas": Listing(_("High Teas"), _("2 to 4 players"), "tea", "ui.app.multiplayer"),
        "solo": Listing(_("Solo"), _("High Teas for one"), "parrot", "ui.app.solo"),
        "duel": Listing(_("Dice duel"), _("2 players"), "cannon", "ui.app.duel"),
    }


@dataclass(frozen=True)
class Front:
    voice: Callable[[Sequence[Player]], Voice]
    new_game: Callable[[Shell], Screen]
    table: Callable[[Shell], Screen]
    demo: Callable[[Shell], None]  # sets up a virtual table, and shows it


def front_named(game: str) -> Front:
    front: Front = import_module(listings()[game].package).FRONT
    return front


def show_game(shell: Shell) -> None:
    """Go to the table of the current game."""
    assert shell.runtime.host
    shell.start_over(front_named(shell.runtime.host.view.match.game.name).table(shell))
