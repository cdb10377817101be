"""One phone's own place at the table, which is all that its pages can change of the invitation."""

from companion.store.invitation import Phone
from ui.station import Station


class Owner:
    def __init__(self, station: Station, number: int) -> None:
        self._station, self.number = station, number

    @property
    def seat(self) -> int | None:
        return self._station.snapshot.phone_seats.get(self.number)

    @property
    def watches(self) -> bool:
        return bool(self._phone and self._phone.watches)

    @property
    def speaks(self) -> bool:
        return bool(self._phone and self._phone.speaks)

    def sit(self, seat: int) -> bool:
        session = self._station.snapshot.session
        players = session.match.setup.players if session else ()
        return seat < len(players) and self._station.phones.sit(self.number, seat, players)

    def stand(self, *, watches: bool) -> None:
        self._station.phones.change(self.number, player=None, watches=watches)

    def speak(self, on: bool) -> None:
        self._station.phones.change(self.number, speaks=on)

    @property
    def _phone(self) -> Phone | None:
        invitation = self._station.snapshot.company.invitation
        return invitation.phone(self.number) if invitation else None
