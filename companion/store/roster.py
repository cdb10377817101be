"""Who played last, so that a new game starts where the last one left off."""

from typing import Literal, Self

from companion.game import COLORS, Player, one_seat_each
from companion.values import Record

ROSTER_MEMO = "roster"
_NAMES_KEPT = 12


class Roster(Record):
    """All four colours in seat order, of which a game takes the first few."""

    version: Literal[1] = 1
    seats: tuple[Player, ...] = tuple(Player(color=color) for color in COLORS)
    names: tuple[str, ...] = ()  # the latest first

    def seat_of(self, name: str) -> int | None:
        """Find the seat that has this name, however it is capitalised."""
        wanted = Player(color=COLORS[0], name=name).identity
        return next(
            (at for at, p in enumerate(self.seats) if p.name and p.identity == wanted), None
        )

    def renamed(self, seat: int, name: str) -> Self:
        """Give a seat a name, which then leaves any other seat."""
        given = {self.seat_of(name): "", seat: name}
        seats = (p.replace(name=given.get(at, p.name)) for at, p in enumerate(self.seats))
        names = tuple(dict.fromkeys(filter(None, (name, *self.names))))
        return self.replace(seats=tuple(seats), names=names[:_NAMES_KEPT])

    def without_twins(self) -> Self:
        """Mend a roster from the first release, which let one name take two seats."""
        return self.replace(seats=one_seat_each(self.seats))

    def swapped(self, seat: int, other: int) -> Self:
        seats = list(self.seats)
        seats[seat], seats[other] = seats[other], seats[seat]
        return self.replace(seats=tuple(seats))

    def led_by(self, first: int, count: int) -> Self:
        """Make one of `count` players the first. The order round the table stays."""
        seats = self.seats
        return self.replace(seats=(*seats[first:count], *seats[:first], *seats[count:]))

    def calling(self, player: Player, name: str) -> Self:
        """Follow a player's change of name. A name that has a seat takes no second one."""
        who = player.identity
        seats = [p.replace(name=name) if p.identity == who else p for p in self.seats]
        names = (name if player.replace(name=old).identity == who else old for old in self.names)
        return self.replace(seats=one_seat_each(seats), names=tuple(dict.fromkeys(names)))

    def recolored(self, seat: int) -> Self:
        """Give a seat the next colour. Whoever had that colour takes this seat's old one."""
        old = self.seats[seat].color
        new = COLORS[(COLORS.index(old) + 1) % len(COLORS)]
        swap = {old: new, new: old}
        return self.replace(
            seats=tuple(p.replace(color=swap.get(p.color, p.color)) for p in self.seats)
        )
