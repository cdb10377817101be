"""What the journal knows of a game without replaying it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from companion.game import Player, Result
from companion.language import _
from companion.store.checksums import parsing


@dataclass(frozen=True)
class GameHeader:
    """What a game is stored under. The key is made without the disk, which may be failing."""

    key: str
    game: str
    started: str  # ISO 8601; for display only, as a Pi's clock may jump
    setup_json: str

    @property
    def players(self) -> tuple[Player, ...]:
        return _players(self.setup_json)

    def setup_with(self, names: Sequence[str] | None) -> str:
        """The set-up as JSON, with a new name for each seat if any are given."""
        if names is None:
            return self.setup_json
        setup = json.loads(self.setup_json)
        for player, name in zip(setup["players"], names, strict=True):
            player["name"] = name
        return json.dumps(setup)


@dataclass(frozen=True)
class Summary:
    number: int
    header: GameHeader
    result: Result
    deleted: bool = False
    names: tuple[str, ...] | None = None  # one for each seat, once a player has been renamed
    seconds: int | None = None  # of play; unknown for a game that the first release began

    @property
    def minutes(self) -> int | None:
        return None if self.seconds is None else minutes_in(self.seconds)

    @property
    def setup_json(self) -> str:
        """The set-up with the players' present names."""
        return self.header.setup_with(self.names)

    @property
    def players(self) -> tuple[Player, ...]:
        return _players(self.setup_json)


def summary_of_row(
    number: int, key: str, game: str, started: str, setup: str, result: str
) -> Summary:
    """A game as its own row gives it, without what the memos say of it."""
    with parsing(_("game {number}").format(number=number)):
        header = GameHeader(key, game, started, setup)
        return Summary(number, header, Result.model_validate_json(result))


def minutes_in(seconds: int) -> int:
    """Round a duration. No game takes less than a minute."""
    return max(1, round(seconds / 60))


def _players(setup_json: str) -> tuple[Player, ...]:
    return tuple(Player(**player) for player in json.loads(setup_json)["players"])
