"""A new solo game: who plays, with which tea deck, on which board."""

from typing import get_args

from companion.high_teas.cards import SoloDeck
from companion.high_teas.solo import GAME
from companion.high_teas.solo.board import Board
from companion.high_teas.solo.state import SoloSetup
from companion.store.choices import BOARD_MEMO, SOLO_MEMO, OwnBoard, SoloChoices
from ui.art import palette
from ui.text import _
from ui.text.solo import board_name, deck_name
from ui.views.common.new_game import NewGamePage
from ui.views.page import PageStack
from ui.views.solo.own_board import OwnBoardPage
from ui.views.solo.trophies import TrophyPage
from ui.views.theme import LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, across, choices, column, row, sheet


class NewSoloPage(NewGamePage):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        own = self.storage.memos.get(BOARD_MEMO, OwnBoard)
        self.own_board = own.board if own else None
        self.chosen = self.storage.memos.get(SOLO_MEMO, SoloChoices) or SoloChoices()
        if self.chosen.board == "own" and not own:
            self.chosen = self.chosen.replace(board=None)
        self.keep_on_back(("solo-choices", self.chosen), "chosen")

    def build(self) -> Widget:
        chosen = self.chosen
        decks = choices(
            {deck: deck_name(deck) for deck in get_args(SoloDeck)},
            chosen.deck,
            lambda deck: self.set(chosen=chosen.replace(deck=deck)),
            "deck",
            get_args(SoloDeck),
        )
        labels = {"own": board_name(practice=False), "practice": board_name(practice=True)}
        boards = choices(labels, chosen.board, self._choose_board, "board")
        edit = Key(None, self._copy_board, PAPER, icon="pencil", w=TOUCH, name="edit-board")
        about = {
            None: _("Which board is on the table? Your box's figures are copied once."),
            "own": _("The figures that you copied from your box."),
            "practice": _("Our own printable board. Its figures are not those of a real box."),
        }[chosen.board]
        if chosen.board == "own" and self.own_board and not self.own_board.knows_yields:
            about = _("Tap the pencil to add what your Galley spaces give.")
        options = column(
            Text(_("Tea deck (stars is harder)"), font="bold", align="left", h=28),
            row(*decks),
            Text(_("Board"), font="bold", align="left", h=28),
            row(edit if self.own_board else None, *boards),
            Text(about, SMALL + 1, palette.FADED_INK, h=44, name="about-board"),
            grow=1.2 if portrait() else 2,
        )
        trophies = Key(_("Trophies"), self._trophies, icon="trophy", w=140, name="trophies")
        waiting = Key(_("Choose a board"), None, MAIN, size=LARGE, h=62, name="start")
        return self.frame(
            _("High Teas for one"),
            sheet(across(self.seats(1), options, gap=14), pad=12),
            self.start_keys(self._start) if chosen.board else waiting,
            tools=trophies,
        )

    def _trophies(self) -> None:
        practice = self.chosen.board == "practice" if self.chosen.board else None
        self.stack.open(TrophyPage(self.stack, self.roster.seats[0], practice))

    def _choose_board(self, board: str) -> None:
        if board == "own" and self.own_board is None:
            self._copy_board()
        else:
            self.set(chosen=self.chosen.replace(board=board))

    def _copy_board(self) -> None:
        def copied(board: Board) -> None:
            self.set(own_board=board, chosen=self.chosen.replace(board="own"))

        self.stack.open(OwnBoardPage(self.stack, self.own_board, copied))

    def _start(self, card_set: str) -> None:
        self.storage.memos.keep(SOLO_MEMO, self.chosen)
        setup = SoloSetup(
            players=self.roster.seats[:1],
            card_set=card_set,
            deck=self.chosen.deck,
            own_board=self.own_board if self.chosen.board == "own" else None,
        )
        self.start(GAME, setup)
