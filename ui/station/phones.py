"""The phones at the table: the invitation, who has joined, and who sits where."""

import errno
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from companion.game import Player
from companion.live.game_loop import GameLoop
from companion.live.storage import Storage
from companion.store.files import cause_of
from companion.store.home import Home
from companion.store.invitation import Invitation, Phone, load_invitation, save_invitation
from companion.values import Note, note

USUAL_PORT = 8765
LASTS_S = 12 * 3600
MAX_PHONES = 16
AWAY_AFTER_S = 25.0
_CHECK_S = 5.0
_SECRET_BYTES = 16
_EVERY_ADDRESS = ("0.0.0.0", "::")


class Server(Protocol):
    port: int

    def close(self) -> None: ...


@dataclass(frozen=True)
class Company:
    """The invitation as it stands. With no port open there is no `link`, and maybe `trouble`."""

    invitation: Invitation | None = None
    link: str | None = field(default=None, repr=False)
    trouble: Note | None = None


class Phones:
    """Any thread may read `company`, and call `heard_from`. All else belongs to the game thread.

    Phones can be invited once `open_server` has been given. It takes a host and a port.
    """

    def __init__(self, storage: Storage, loop: GameLoop, on_change: Callable[[], None]) -> None:
        self.company = Company()
        self.open_server: Callable[[str, int], Server] | None = None
        self._storage, self._loop, self._on_change = storage, loop, on_change
        self._server: Server | None = None
        self._shown_host = ""
        self._heard_s: dict[int, float] = {}
        self._ends_s = 0.0  # by the steady clock, as a Pi's other one may jump
        self._checking = self._has_read = False

    def invite(self, host: str | None = None, port: int | None = None) -> None:
        """Open a port under a new key: by default, the usual one on the local network's address.

        Phones that joined before a restart keep their seats.
        """
        earlier = self.company.invitation or self._stored()
        self.close()
        if (host := host or _local_address()) is None:
            self._show(None, note("no-network"))
            return
        invitation = Invitation(
            key=secrets.token_urlsafe(_SECRET_BYTES),
            host=host,
            port=(earlier.port if earlier else USUAL_PORT) if port is None else port,
            began_at=time.time(),
            phones=earlier.phones if earlier else (),
            joined=earlier.joined if earlier else 0,
        )
        self._ends_s = time.monotonic() + LASTS_S
        if trouble := self._listen(invitation, any_port=port is None):
            self._show(None, trouble)
        else:
            assert self._server
            self._keep(invitation.replace(port=self._server.port))

    def resume(self) -> None:
        """Take up the invitation that was open when the app ended, if any phone had joined."""
        if (invitation := self._stored()) and invitation.phones:
            self._ends_s = time.monotonic() + LASTS_S - max(0, time.time() - invitation.began_at)
            self._show(invitation, self._listen(invitation))
        elif self._storage.home.invitation.exists():
            self._keep(None)

    def stop(self) -> None:
        """End the invitation. Its key and every phone's token are worthless from now on."""
        self.close()
        self._heard_s.clear()
        self._keep(None)

    def close(self) -> None:
        """Close the port, and leave the invitation for the next start."""
        if server := self._server:
            self._server = None
            server.close()

    def join(self) -> Phone | None:
        """Take in another phone, if there is room."""
        invitation = self.company.invitation
        if invitation is None or len(invitation.phones) >= MAX_PHONES:
            return None
        phone = Phone(number=invitation.joined + 1, token=secrets.token_urlsafe(_SECRET_BYTES))
        self.heard_from(phone.number)
        self._keep(invitation.replace(phones=(*invitation.phones, phone), joined=phone.number))
        return phone

    def remove(self, number: int) -> None:
        """Send a phone away. The key changes, or the phone could simply join again."""
        if invitation := self.company.invitation:
            others = tuple(phone for phone in invitation.phones if phone.number != number)
            self._heard_s.pop(number, None)
            self._keep(invitation.replace(phones=others, key=secrets.token_urlsafe(_SECRET_BYTES)))

    def sit(self, number: int, seat: int, players: tuple[Player, ...]) -> bool:
        """Give a phone a seat, unless another phone has it."""
        invitation = self.company.invitation
        if invitation is None or seat in invitation.seats(players).values():
            return False
        self.change(number, player=players[seat], watches=False)
        return True

    def follow_names(self, before: Sequence[Player], after: Sequence[Player]) -> None:
        """Keep each phone in its seat when the players have been renamed."""
        if invitation := self.company.invitation:
            for number, seat in invitation.seats(before).items():
                self.change(number, player=after[seat])

    def change(self, number: int, **changes: Any) -> None:
        if invitation := self.company.invitation:
            phones = (p.replace(**changes) if p.number == number else p for p in invitation.phones)
            self._keep(invitation.replace(phones=tuple(phones)))

    def heard_from(self, number: int) -> None:
        self._heard_s[number] = time.monotonic()

    def is_in_touch(self, number: int) -> bool:
        return time.monotonic() - self._heard_s.get(number, float("-inf")) < AWAY_AFTER_S

    def check(self) -> None:
        """End an invitation whose time is up, or try again a port that would not open."""
        if (invitation := self.company.invitation) is None:
            return
        if time.monotonic() >= self._ends_s or time.time() - invitation.began_at >= LASTS_S:
            self.stop()
        elif self._server is None:  # at boot, the app may be up before the network
            self._show(invitation, self._listen(invitation))

    def _stored(self) -> Invitation | None:
        """Read the file only once, as it may lag behind an invitation that has been stopped."""
        invitation = None if self._has_read else load_invitation(self._storage.home)
        self._has_read = True
        fresh = invitation and abs(time.time() - invitation.began_at) < LASTS_S
        return invitation if fresh else None

    def _listen(self, invitation: Invitation, *, any_port: bool = False) -> Note | None:
        assert self.open_server
        host = self._shown_host = invitation.host
        if host in _EVERY_ADDRESS:
            self._shown_host = _local_address() or "localhost"
        try:
            self._server = self.open_server(host, invitation.port)
        except OSError as error:
            if any_port and error.errno == errno.EADDRINUSE:
                return self._listen(invitation.replace(port=0))
            return note("no-port", address=f"{host}:{invitation.port}", cause=cause_of(error))
        return None

    def _keep(self, invitation: Invitation | None) -> None:
        own_home = self._storage.home

        def write(home: Home) -> None:
            if home == own_home:  # a spare home may be on a stick, or become a backup
                save_invitation(home, invitation)

        self._storage.disk.keep("invitation", write)
        self._show(invitation)

    def _show(self, invitation: Invitation | None, trouble: Note | None = None) -> None:
        link = None
        if invitation and self._server:
            host = f"[{self._shown_host}]" if ":" in self._shown_host else self._shown_host
            link = f"http://{host}:{invitation.port}/#{invitation.key}"
        self.company = Company(invitation, link, trouble)
        if invitation and not self._checking:
            self._checking = True
            self._loop.later(_CHECK_S, self._check_again)
        self._on_change()

    def _check_again(self) -> None:
        self.check()
        self._checking = self.company.invitation is not None
        if self._checking:
            self._loop.later(_CHECK_S, self._check_again)


def _local_address() -> str | None:
    from hw import network  # only once phones are wanted

    return network.local_address()
