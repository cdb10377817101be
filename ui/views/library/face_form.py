"""One card's face under the fingers, from top to bottom in the order that it is tapped."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.high_teas.cards import SoloDeck
from companion.high_teas.drafts import DishDraft, TeaDraft
from companion.high_teas.serving import Bounty
from companion.high_teas.teaching import BOUNTIES, Face, Kind
from ui.art import palette
from ui.text import _
from ui.text.serves import bounty_name
from ui.views.common.entry import number_keys
from ui.views.high_teas.face_keys import flag_keys, icon_keys, tea_flavor_keys, tea_fleet_keys
from ui.views.page import PageStack
from ui.views.theme import CHOSEN, LARGE, PAPER, PLAIN, SMALL, portrait
from ui.views.widgets import Icon, Key, Text, Widget, column, grid, row


class FaceForm:
    """It keeps no face of its own: `change` hears what each tap would make of the one drawn."""

    def __init__(self, stack: PageStack, change: Callable[[Face], object]) -> None:
        self._stack, self._change = stack, change
        self._chosen: Bounty | None = None  # a bounty that is being entered out of turn

    def kind_keys(self, face: Face) -> list[Key]:
        labels: dict[Kind, str] = {"dish": _("Dish"), "tea": _("Tea")}
        return [
            Key(
                label,
                partial(self._change, replace(face, kind=kind)),
                CHOSEN if kind == face.kind else PLAIN,
                icon=kind,
                name=f"kind-{kind}",
            )
            for kind, label in labels.items()
        ]

    def keys(self, face: Face) -> Widget:
        return self._dish_keys(face) if face.kind == "dish" else self._tea_keys(face)

    def _dish_keys(self, face: Face) -> Widget:
        def change(dish: DishDraft) -> None:
            self._change(replace(face, dish=dish))

        dish = face.dish
        erase = Key(
            _("erase"),
            partial(change, dish.erased()) if face.icons else None,
            PAPER,
            icon="back",
            size=14,
            stacked=True,
            repeats=True,
            name="erase",
        )
        tapped: list[Widget] = [*map(Icon, face.icons)]
        tapped = tapped or [Text(_("no icons yet"), SMALL, palette.FADED_INK)]
        strip = row(*tapped, fill=palette.SAND, pad=8, gap=0, grow=2, name="icons")
        values = number_keys(
            self._stack, 10, dish.value, lambda n: change(replace(dish, value=n)), "value"
        )
        return column(
            row(*icon_keys(dish, change), strip, erase),
            row(*flag_keys(dish, change)),
            grid(values, 5, grow=1.5),
            gap=10,
        )

    def _tea_keys(self, face: Face) -> Widget:
        def change(tea: TeaDraft) -> None:
            self._change(replace(face, tea=tea))

        def pay(doubloons: int) -> None:
            self._chosen = None
            change(face.tea.paying(bounty, doubloons))

        def slot(kind: Bounty) -> Key:
            colors = CHOSEN if kind == bounty else PAPER
            words = row(
                Text(bounty_name(kind), SMALL + 1, colors.ink, "bold", grow=1.7),
                Text(str(face.tea.bounties.get(kind, "?")), LARGE, colors.ink, "title"),
                gap=0,
            )
            return Key(words, partial(self._choose, kind), colors, grow=2, name=f"pays-{kind}")

        def mark(deck: SoloDeck) -> Key:
            lit = face.deck == deck
            marked = partial(self._change, replace(face, deck=None if lit else deck))
            return Key(None, marked, CHOSEN if lit else PAPER, icon=deck, name=f"mark-{deck}")

        bounty = self._chosen or face.missing_bounty or BOUNTIES[-1]
        per_row = 7 if portrait() else 9
        rows = 3 if portrait() else 2
        figures = number_keys(
            self._stack, rows * per_row, face.tea.bounties.get(bounty), pay, "bounty"
        )
        return column(
            grid(tea_flavor_keys(face.tea, change), 3 if portrait() else 6, grow=1.35 + portrait()),
            row(*tea_fleet_keys(face.tea, change), grow=1.35),
            row(mark("hearts"), mark("stars"), *map(slot, BOUNTIES)),
            grid(figures, per_row, grow=1.05 * rows),
        )

    def _choose(self, bounty: Bounty) -> None:
        self._chosen = bounty
