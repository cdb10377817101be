"""One phone's own place at the table, which is all that its pages can change of the invitation."""

from companion.game import Player
from companion.language import CATALOGUES
from companion.store.invitation import Phone
from ui.station import Station


class Owner:
    """`browser_language` is the best of ours for the phone's browser, if that has been heard."""

    def __init__(self, station: Station, number: int) -> None:
        self._station, self.number = station, number
        self.browser_language: str | None = None

    @property
    def seat(self) -> int | None:
        return self._station.snapshot.phone_seats.get(self.number)

    @property
    def player(self) -> Player | None:
        snapshot = self._station.snapshot
        seat = snapshot.phone_seats.get(self.number)
        if seat is None or snapshot.session is None:
            return None
        return snapshot.session.match.setup.players[seat]

    @property
    def watches(self) -> bool:
        return bool(self._phone and self._phone.watches)

    @property
    def speaks(self) -> bool:
        return bool(self._phone and self._phone.speaks)

    @property
    def large_type(self) -> bool:
        return bool(self._phone and self._phone.large_type)

    @property
    def language(self) -> str:
        """The language that was chosen on the phone, or else its browser's, or else the table's."""
        chosen = self._phone.language if self._phone else "auto"
        return CATALOGUES.best_of([chosen, self.browser_language or CATALOGUES.language])

    def sit(self, seat: int) -> bool:
        session = self._station.snapshot.session
        players = session.match.setup.players if session else ()
        return seat < len(players) and self._station.phones.sit(self.number, seat, players)

    def stand(self, *, watches: bool) -> None:
        self._station.phones.change(self.number, player=None, watches=watches)

    def speak(self, on: bool) -> None:
        self._station.phones.change(self.number, speaks=on)

    def enlarge_type(self, on: bool) -> None:
        self._station.phones.change(self.number, large_type=on)

    def choose_language(self, code: str) -> None:
        self._station.phones.change(self.number, language=code)

    @property
    def _phone(self) -> Phone | None:
        invitation = self._station.snapshot.company.invitation
        return invitation.phone(self.number) if invitation else None
