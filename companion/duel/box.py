"""The figures that a duel is played by: copied from a real box, or our practice deck's."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.duel.cards import ACTIONS, PRACTICE_CREW, PRACTICE_TOTALS, TOTALS, Action
from companion.language import _
from companion.values import Record

CREW_SIZES = range(1, 10)
USUAL_CREW = 3  # as reviews of the box report: its rules do not say

_Total = Annotated[int, Field(ge=TOTALS[0], le=TOTALS[-1])]


class BoxFigures(Record):
    version: Literal[1] = 1
    practice: bool = False
    crew: int = Field(ge=CREW_SIZES[0], le=CREW_SIZES[-1])
    totals: dict[Action, tuple[_Total, ...]]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if empty := [action for action in ACTIONS if not self.totals.get(action)]:
            raise ValueError(_("no winning totals for {empty}").format(empty=", ".join(empty)))
        return self


PRACTICE_BOX = BoxFigures(practice=True, crew=PRACTICE_CREW, totals=dict(PRACTICE_TOTALS))
