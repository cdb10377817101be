"""Copying a real box's figures: each kind's winning totals, and the size of a crew."""

from collections.abc import Callable
from functools import partial

from companion.duel.box import CREW_SIZES, USUAL_CREW, BoxFigures
from companion.duel.cards import ACTIONS, TOTALS, Action
from ui.art import palette
from ui.text import _
from ui.text.duel import kind_name
from ui.text.voice import listed
from ui.views.page import Page, PageStack
from ui.views.theme import BODY, CHOSEN, DARK_RED, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, row, sheet
from ui.views.widgets.stepper import stepper


class BoxPage(Page):
    """It starts empty, so that our practice figures cannot be saved as somebody's box."""

    def __init__(
        self, stack: PageStack, box: BoxFigures | None, done: Callable[[BoxFigures], object]
    ) -> None:
        super().__init__(stack)
        self._done = done
        self._totals = {action: set(box.totals[action] if box else ()) for action in ACTIONS}
        self.crew = box.crew if box else USUAL_CREW
        self.refused = False

    @property
    def _empty(self) -> list[Action]:
        return [action for action in ACTIONS if not self._totals[action]]

    def build(self) -> Widget:
        words, color = _("Tap the totals along the bottom of each card."), palette.FADED_INK
        if self.refused and self._empty:
            kinds = listed(map(kind_name, self._empty))
            words, color = _("No totals yet for {kinds}.").format(kinds=kinds), DARK_RED
        crew = stepper(
            _("Crew per ship"),
            self.crew,
            CREW_SIZES,
            lambda n: self.set(crew=n),
            "crew",
            inline=True,
        )
        hint = Text(
            words, SMALL + 2, color, "bold", "left", grow=0.8 if portrait() else 1.4, name="hint"
        )
        return self.frame(
            _("My box"),
            sheet(
                *map(self._kind, ACTIONS),
                across(hint, crew, h=TOUCH + 46 if portrait() else TOUCH + 2, gap=2),
                gap=10 if portrait() else 3,
                pad=8,
            ),
            tools=Key(_("Save"), self._save, MAIN, size=LARGE, w=140, name="save"),
        )

    def _kind(self, action: Action) -> Widget:
        keys = [
            Key(
                str(total),
                partial(self._flip, action, total),
                CHOSEN if total in self._totals[action] else PAPER,
                size=BODY + 2,
                name=f"{action}-{total}",
            )
            for total in TOTALS
        ]
        ink = DARK_RED if self.refused and action in self._empty else palette.INK
        if portrait():
            label = column(Icon(action), Text(kind_name(action), 14, ink, "bold", h=18), gap=0)
            return column(row(label, *keys[:5], gap=3), row(*keys[5:], gap=3), gap=2)
        name = Text(kind_name(action), BODY - 1, ink, "bold", "left", w=96)
        return row(Icon(action, w=42), name, *keys, gap=3)

    def _flip(self, action: Action, total: int) -> None:
        self._totals[action] ^= {total}

    def _save(self) -> None:
        if self._empty:
            self.stack.sound("refusal")
            self.set(refused=True)
            return
        self.close()
        totals = {action: tuple(sorted(self._totals[action])) for action in ACTIONS}
        self._done(BoxFigures(crew=self.crew, totals=totals))
