"""The games that Quartermaster plays. Each is a package with a `GAME`, imported when needed."""

from importlib import import_module
from typing import Any

from companion.errors import BadInput
from companion.game import Game
from companion.language import _

_PACKAGES = {
    "high-teas": "companion.high_teas.multiplayer",
    "solo": "companion.high_teas.solo",
    "duel": "companion.duel",
    "score-pad": "companion.score_pad",
}
GAME_NAMES = tuple(_PACKAGES)


def game_named(name: str) -> Game[Any]:
    if name not in _PACKAGES:
        raise BadInput(
            _("unknown game {name!r}: expected {game_names}").format(
                name=name[:40], game_names=", ".join(GAME_NAMES)
            )
        )
    game: Game[Any] = import_module(_PACKAGES[name]).GAME
    return game
