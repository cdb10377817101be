"""The teas that have been named in earlier games, so that naming one again takes a tap."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal, Self

from pydantic import Field

from companion.game import Event
from companion.high_teas.cards import Tea, same_tea
from companion.high_teas.solo.state import TEAS, SoloSetup, State, TeaNamed
from companion.values import Record

TEAS_MEMO = "solo-teas"
_MOST_KEPT = TEAS + 4  # room for a few that were named wrongly, which drop out in time


class KnownTeas(Record):
    """Each deck's teas, the latest first. The practice board's are kept apart from a box's."""

    version: Literal[1] = 1
    decks: dict[str, tuple[Tea, ...]] = Field(default_factory=dict)

    def after(self, setup: SoloSetup, steps: Iterable[Sequence[Event]]) -> Self:
        """Add the names that stand in a game. One that was corrected or undone is left out."""
        names = {event.cup: event.tea for event in chain(*steps) if isinstance(event, TeaNamed)}
        teas: list[Tea] = []
        for tea in (*reversed(names.values()), *self.decks.get(_deck_of(setup), ())):
            if tea and not any(same_tea(other, tea) for other in teas):
                teas.append(tea)
        if not teas:
            return self
        return self.replace(decks={**self.decks, _deck_of(setup): tuple(teas[:_MOST_KEPT])})

    def still_to_come(self, state: State) -> list[Tea]:
        """List the known teas that have not yet turned up in this game, in a steady order."""
        seen = [*state.gone_teas, *(cup.tea for cup in state.track)]
        known = self.decks.get(_deck_of(state.setup), ())
        unseen = (tea for tea in known if not any(same_tea(other, tea) for other in seen))
        return sorted(unseen, key=lambda tea: (tea.flavor, tea.fleet, tea.combo_bounty))


def _deck_of(setup: SoloSetup) -> str:
    return f"{setup.deck}/{'own' if setup.own_board else 'practice'}"
