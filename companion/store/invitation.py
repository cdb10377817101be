"""The invitation to phones. Its file is for its owner's eyes only, and is in no backup."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from companion.game import Player
from companion.store.files import write_atomically
from companion.store.home import Home
from companion.values import Record

_Secret = Annotated[str, Field(min_length=22, repr=False)]


class Phone(Record):
    """A phone that has joined. Its seat is kept by player, so that it outlasts a rematch."""

    number: int
    token: _Secret
    player: Player | None = None
    watches: bool = False  # it has chosen to take no seat
    speaks: bool = False
    large_type: bool = False
    language: str = "auto"  # which is its browser's


class Invitation(Record):
    version: Literal[1] = 1
    key: _Secret
    host: str
    port: Annotated[int, Field(ge=0, le=65535)]
    began_at: float  # in seconds since 1970
    phones: tuple[Phone, ...] = ()
    joined: int = 0  # how many phones ever have

    def phone(self, number: int) -> Phone | None:
        return next((phone for phone in self.phones if phone.number == number), None)

    def seats(self, players: Sequence[Player]) -> dict[int, int]:
        """Seat the phones by their numbers. A name keeps its phone when it changes colour."""
        seats: dict[int, int] = {}
        for same_color in (True, False):
            for phone in self.phones:
                for seat, player in enumerate(players):
                    if phone.player is None or phone.number in seats or seat in seats.values():
                        continue
                    same_name = phone.player.identity == player.identity
                    if same_name and (phone.player.color == player.color or not same_color):
                        seats[phone.number] = seat
        return seats


def load_invitation(home: Home) -> Invitation | None:
    """A file that cannot be read invites nobody."""
    try:
        return Invitation.model_validate_json(home.invitation.read_bytes())
    except (OSError, ValidationError):
        return None


def save_invitation(home: Home, invitation: Invitation | None) -> None:
    if invitation is None:
        home.invitation.unlink(missing_ok=True)
        return
    home.invitation.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(home.invitation, invitation.model_dump_json().encode())
