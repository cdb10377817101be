"""Who played last, so that a new game starts where the last one left off."""

from typing import Literal, Self

from companion.game import COLORS, Player
from companion.values import Record

ROSTER_MEMO = "roster"
_NAMES_KEPT = 12


class Roster(Record):
    """All four colours in seat order, of which a game takes the first few."""

    version: Literal[1] = 1
    seats: tuple[Player, ...] = tuple(Player(color=color) for color in COLORS)
    names: tuple[str, ...] = ()  # the latest first

    def renamed(self, seat: int, name: str) -> Self:
        seats = (p.replace(name=name) if at == seat else p for at, p in enumerate(self.seats))
        names = tuple(dict.fromkeys(filter(None, (name, *self.names))))
        return self.replace(seats=tuple(seats), names=names[:_NAMES_KEPT])

    def recolored(self, seat: int) -> Self:
        """Give a seat the next colour. Whoever had that colour takes this seat's old one."""
        old = self.seats[seat].color
        new = COLORS[(COLORS.index(old) + 1) % len(COLORS)]
        swap = {old: new, new: old}
        return self.replace(
            seats=tuple(p.replace(color=swap.get(p.color, p.color)) for p in self.seats)
        )
