"""A real box's solo board as it is being copied, with gaps where nobody has said yet."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from companion.high_teas.ships import Compartment, Space
from companion.high_teas.solo.board import (
    COLDEST,
    GALLEY_DISHES,
    GALLEY_GEAR,
    HOTTEST,
    MIN_SPACES,
    SCALLYWAGS,
    Board,
)

Gap = Literal["spaces", "ship", "pantry", "temperatures", "yields"]


@dataclass(frozen=True)
class BoardDraft:
    """A draft starts blank but for the two temperatures that the rulebook gives."""

    hold: int = 0
    galley: tuple[Space, ...] = ()
    quarters: int = 0
    ship: tuple[int, ...] = ()
    pantry: tuple[int, ...] = ()
    temperatures: tuple[int | None, ...] = (HOTTEST, None, None, COLDEST)

    @classmethod
    def of(cls, board: Board) -> Self:
        rooms = [space.compartment for space in board.spaces]
        galley = tuple(space for space in board.spaces if space.compartment == "galley")
        starts = board.ship_starts, board.pantry_starts
        return cls(
            rooms.count("hold"), galley, rooms.count("quarters"), *starts, board.temperatures
        )

    @property
    def counts(self) -> dict[Compartment, int]:
        return {"hold": self.hold, "galley": len(self.galley), "quarters": self.quarters}

    @property
    def spaces(self) -> tuple[Space, ...]:
        return (*[Space("hold")] * self.hold, *self.galley, *[Space("quarters")] * self.quarters)

    @property
    def gap(self) -> Gap | None:
        """The first thing that has yet to be copied."""
        gaps: dict[Gap, bool] = {
            "spaces": not all(self.counts.values()) or len(self.spaces) < MIN_SPACES,
            "ship": len(self.ship) < len(SCALLYWAGS),
            "pantry": len(self.pantry) < len(SCALLYWAGS),
            "temperatures": None in self.temperatures,
            "yields": not all(space.picks for space in self.galley),
        }
        return next((gap for gap, is_open in gaps.items() if is_open), None)

    def board(self) -> Board:
        return Board(
            spaces=self.spaces,
            ship_starts=self.ship,
            pantry_starts=self.pantry,
            temperatures=self.temperatures,
        )

    def counting(self, room: Compartment, count: int) -> Self:
        """Give a compartment this many spaces. The letters go, as the spaces shift under them."""
        counts = {**self.counts, room: count}
        galley = (*self.galley, *[Space("galley")] * count)[: counts["galley"]]
        return replace(
            self, hold=counts["hold"], galley=galley, quarters=counts["quarters"], ship=()
        )

    def with_temperature(self, at: int, heat: int) -> Self:
        heats = (*self.temperatures[:at], heat, *self.temperatures[at + 1 :])
        return replace(self, temperatures=heats)

    def with_more(self, at: int, what: Literal["dish", "gear"]) -> Self:
        """Count a Galley space's dishes or gear up by one, and from the most back to the fewest."""
        space = self.galley[at]
        if what == "dish":
            space = replace(space, picks=space.picks % GALLEY_DISHES[-1] + 1)
        else:
            space = replace(space, gear=(space.gear + 1) % len(GALLEY_GEAR))
        return replace(self, galley=(*self.galley[:at], space, *self.galley[at + 1 :]))
