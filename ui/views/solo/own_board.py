"""Copying the solo board of a real box, once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.high_teas.ships import Compartment, Space
from companion.high_teas.solo.board import (
    COLDEST,
    COMPARTMENTS,
    GALLEY_DISHES,
    GALLEY_GEAR,
    HOTTEST,
    MIN_SPACES,
    SCALLYWAGS,
    Board,
    possible_counts,
)
from companion.store.choices import BOARD_MEMO, OwnBoard
from ui.text import _
from ui.text.solo import compartment_name
from ui.text.voice import signed
from ui.views.page import Page, PageStack
from ui.views.solo.pickers import Picked, pantry_picker, ship_picker
from ui.views.theme import LARGE, MAIN, PAPER, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, grid, row, sheet, space
from ui.views.widgets.stepper import stepper


class OwnBoardPage(Page):
    """The page starts blank but for the two temperatures that the rulebook gives.

    Its second step asks what each Galley space yields.
    """

    def __init__(
        self, stack: PageStack, board: Board | None, done: Callable[[Board], object]
    ) -> None:
        super().__init__(stack)
        self._done = done
        rooms = [space.compartment for space in board.spaces] if board else []
        self.counts = {room: rooms.count(room) for room in COMPARTMENTS}
        self.ship: Picked = board.ship_starts if board else ()
        self.pantry: Picked = board.pantry_starts if board else ()
        self.heats = list(board.temperatures if board else (HOTTEST, None, None, COLDEST))
        spaces = board.spaces if board else ()
        self.galley = [space for space in spaces if space.compartment == "galley"]
        self.at_yields = False
        self.keep_on_back(("own-board", board), "counts", "ship", "pantry", "heats", "galley")

    @property
    def _spaces(self) -> tuple[Space, ...]:
        hold, quarters = ([Space(room)] * self.counts[room] for room in COMPARTMENTS[::2])
        return (*hold, *self.galley, *quarters)

    def back(self) -> None:
        if self.at_yields:
            self.at_yields = False
        else:
            super().back()

    def _lacking(self) -> str | None:
        if not all(self.counts.values()) or len(self._spaces) < MIN_SPACES:
            return _("Count the action spaces in each compartment of your solo board.")
        if len(self.ship) < len(SCALLYWAGS):
            return _("Tap the ship's spaces marked A, B and C, in that order.")
        if len(self.pantry) < len(SCALLYWAGS):
            return _("Tap the Pantry slots marked A, B and C, in that order.")
        return _("Copy the figures on the Tea Track.") if None in self.heats else None

    def build(self) -> Widget:
        return self._yields() if self.at_yields else self._layout()

    def _yields(self) -> Widget:
        def keys(at: int, given: Space) -> Widget:
            more_dishes = replace(given, picks=given.picks % GALLEY_DISHES[-1] + 1)
            more_gear = replace(given, gear=(given.gear + 1) % len(GALLEY_GEAR))
            return column(
                self._yield_key(str(given.picks or "?"), "dish", at, more_dishes),
                self._yield_key(str(given.gear), "chest", at, more_gear),
            )

        spaces = [keys(at, given) for at, given in enumerate(self.galley)]
        known = all(given.picks for given in self.galley)
        ok = Key(_("OK"), self._accept if known else None, MAIN, size=LARGE, w=120, name="ok")
        ask = _("What does each Galley space give, from the left? Tap to count dishes and gear.")
        return self.frame(
            _("My box's solo board"),
            sheet(
                Text(ask, 24, font="bold", h=96),
                grid(spaces, min(len(spaces), 5) if portrait() else len(spaces), 240),
                space(),
            ),
            tools=ok,
        )

    def _yield_key(self, figure: str, icon: str, at: int, changed: Space) -> Key:
        face = column(Icon(icon), Text(figure, 40, font="title"), gap=0, pad=4)
        change = partial(self.galley.__setitem__, at, changed)
        return Key(face, change, PAPER, repeats=True, name=f"yield-{icon}-{at}")

    def _layout(self) -> Widget:
        counts = [
            stepper(
                compartment_name(room),
                count or None,
                possible_counts(self.counts, room),
                partial(self._count, room),
                room,
            )
            for room, count in self.counts.items()
        ]
        heats = [
            stepper(
                _("Tea Track {number}").format(number=at + 1),
                heat,
                range(COLDEST, HOTTEST + 1),
                partial(self._heat, at),
                f"heat{at + 1}",
                signed,
            )
            for at, heat in enumerate(self.heats)
        ]
        lacking = self._lacking()
        go_on = partial(self.set, at_yields=True)
        ok = Key(_("OK"), None if lacking else go_on, MAIN, size=LARGE, w=120, name="ok")
        return self.frame(
            _("My box's solo board"),
            sheet(
                Text(lacking or _("Check it against your board."), font="bold"),
                row(*counts, gap=8 if portrait() else 30, h=69),
                ship_picker(self._spaces, self.ship, lambda picked: self.set(ship=picked)),
                pantry_picker(self.pantry, lambda picked: self.set(pantry=picked)),
                across(
                    row(*heats[:2], gap=20),
                    row(*heats[2:], gap=20),
                    gap=20,
                    h=158 if portrait() else 69,
                ),
                space(grow=0.1),
                gap=16 if portrait() else 10,
            ),
            tools=ok,
        )

    def _count(self, room: Compartment, count: int) -> None:
        self.counts[room] = count
        self.galley = [*self.galley, Space("galley")][: self.counts["galley"]]
        self.set(ship=())  # the spaces have shifted under the letters

    def _heat(self, at: int, heat: int) -> None:
        self.heats[at] = heat

    def _accept(self) -> None:
        board = Board(
            spaces=self._spaces,
            ship_starts=self.ship,
            pantry_starts=self.pantry,
            temperatures=tuple(self.heats),
        )
        self.storage.memos.keep(BOARD_MEMO, OwnBoard(board=board))
        self.close()
        self._done(board)
