"""Setting the app's round, phase and captains to what is really on the table."""

from dataclasses import replace
from functools import partial
from typing import Any

from companion.high_teas.multiplayer.intents import MatchTable
from companion.high_teas.multiplayer.state import ROUND_PHASES, Phase, State
from companion.high_teas.ships import ROUNDS
from ui.text import _
from ui.text.high_teas import phase_name
from ui.views.common.move import MovePage
from ui.views.high_teas.forms import labelled
from ui.views.inputs import Press
from ui.views.page import PageStack
from ui.views.theme import LARGE, MAIN, portrait
from ui.views.widgets import Key, Widget, choices, sheet, toggle


class MatchTablePage(MovePage):
    def __init__(self, stack: PageStack, state: State) -> None:
        super().__init__(stack)
        self._acting = state.acting_phase
        self._phases: tuple[Phase, ...] = ("round",) if state.pace == "brisk" else ROUND_PHASES
        phase = state.phase if state.phase in (*self._phases, "final") else self._phases[0]
        self.intent = MatchTable(state.round, phase, state.captains)
        key = ("match-table", self.station.snapshot.game_number, self.intent, state.pace)
        self.keep_on_back(key, "intent")

    def build(self) -> Widget:
        intent = self.intent
        phases: tuple[Phase, ...] = (*self._phases, "final")
        round_keys = choices(
            {number: str(number) for number in range(1, ROUNDS + 1)},
            ROUNDS if intent.phase == "final" else intent.round,
            lambda n: self._change(
                round=n, phase=self._acting if intent.phase == "final" else intent.phase
            ),
            "round",
            size=LARGE,
        )
        phase_keys = choices(
            {phase: phase_name(phase) for phase in phases},
            intent.phase,
            lambda phase: self._change(phase=phase),
            "phase",
        )
        captains = toggle(
            _("Captains are in play"),
            intent.captains,
            lambda on: self._change(captains=on),
            name="captains",
        )
        return self.frame(
            _("Match the table"),
            sheet(
                labelled(_("Round"), round_keys, 3 if portrait() else ROUNDS),
                labelled(_("Phase"), phase_keys, 3 if portrait() else len(phases)),
                captains,
                Key(_("OK"), partial(self.play, intent), MAIN, size=LARGE, h=62, name="ok"),
                gap=16,
                pad=16,
            ),
        )

    def press(self, press: Press) -> None:
        if press.button == "next":
            self.play(self.intent)
        super().press(press)

    @property
    def waits_for_next(self) -> bool:
        return True

    def _change(self, **changes: Any) -> None:
        self.set(intent=replace(self.intent, **changes))
