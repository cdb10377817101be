"""Copying the solo board of a real box, once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.high_teas.ships import Compartment, Space
from companion.high_teas.solo.board import (
    COLDEST,
    HOTTEST,
    Board,
    possible_counts,
)
from companion.high_teas.solo.board_draft import BoardDraft, Gap
from companion.store.choices import BOARD_MEMO, OwnBoard
from ui.text import _
from ui.text.solo import compartment_name
from ui.text.voice import signed
from ui.views.page import Page, PageStack
from ui.views.solo.pickers import pantry_picker, ship_picker
from ui.views.theme import LARGE, MAIN, PAPER, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, grid, row, sheet, space
from ui.views.widgets.stepper import stepper


class OwnBoardPage(Page):
    """The second of its two steps asks what each Galley space yields."""

    def __init__(
        self, stack: PageStack, board: Board | None, done: Callable[[Board], object]
    ) -> None:
        super().__init__(stack)
        self._done = done
        self.draft = BoardDraft.of(board) if board else BoardDraft()
        self.at_yields = False
        self.keep_on_back(("own-board", board), "draft")

    def back(self) -> None:
        if self.at_yields:
            self.at_yields = False
        else:
            super().back()

    def _lacking(self) -> str | None:
        asks: dict[Gap | None, str] = {
            "spaces": _("Count the action spaces in each compartment of your solo board."),
            "ship": _("Tap the ship's spaces marked A, B and C, in that order."),
            "pantry": _("Tap the Pantry slots marked A, B and C, in that order."),
            "temperatures": _("Copy the figures on the Tea Track."),
        }
        return asks.get(self.draft.gap)

    def build(self) -> Widget:
        return self._yields() if self.at_yields else self._layout()

    def _yields(self) -> Widget:
        def keys(at: int, given: Space) -> Widget:
            return column(
                self._yield_key(
                    str(given.picks or "?"), "dish", at, self.draft.with_more(at, "dish")
                ),
                self._yield_key(str(given.gear), "chest", at, self.draft.with_more(at, "gear")),
            )

        spaces = [keys(at, given) for at, given in enumerate(self.draft.galley)]
        accept = None if self.draft.gap else self._accept
        ok = Key(_("OK"), accept, MAIN, size=LARGE, w=120, name="ok")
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

    def _yield_key(self, figure: str, icon: str, at: int, changed: BoardDraft) -> Key:
        face = column(Icon(icon), Text(figure, 40, font="title"), gap=0, pad=4)
        change = partial(self.set, draft=changed)
        return Key(face, change, PAPER, repeats=True, name=f"yield-{icon}-{at}")

    def _layout(self) -> Widget:
        draft = self.draft
        counts = [
            stepper(
                compartment_name(room),
                count or None,
                possible_counts(draft.counts, room),
                partial(self._count, room),
                room,
            )
            for room, count in draft.counts.items()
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
            for at, heat in enumerate(draft.temperatures)
        ]
        lacking = self._lacking()
        go_on = partial(self.set, at_yields=True)
        ok = Key(_("OK"), None if lacking else go_on, MAIN, size=LARGE, w=120, name="ok")
        return self.frame(
            _("My box's solo board"),
            sheet(
                Text(lacking or _("Check it against your board."), font="bold"),
                row(*counts, gap=8 if portrait() else 30, h=69),
                ship_picker(
                    draft.spaces, draft.ship, lambda at: self.set(draft=replace(draft, ship=at))
                ),
                pantry_picker(draft.pantry, lambda at: self.set(draft=replace(draft, pantry=at))),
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
        self.draft = self.draft.counting(room, count)

    def _heat(self, at: int, heat: int) -> None:
        self.draft = self.draft.with_temperature(at, heat)

    def _accept(self) -> None:
        board = self.draft.board()
        self.storage.memos.keep(BOARD_MEMO, OwnBoard(board=board))
        self.close()
        self._done(board)
