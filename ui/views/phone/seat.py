"""A phone's first page: any game's own table, between a phone's head and keys for one thumb."""

from functools import partial
from typing import Any

from companion import commands
from companion.dice.counting import in_order
from companion.dice.session import DiceSession
from companion.values import note
from ui.art import palette
from ui.text import _
from ui.text.dice import caption, dice_count, result_words
from ui.text.voice import player_name
from ui.views.common.play import PlayPage
from ui.views.common.roll_sheet import MOST_ONE_BY_ONE, counts_strip, dice_display
from ui.views.inputs import Press
from ui.views.page import Page, PageStack
from ui.views.phone.owner import Owner
from ui.views.phone.this_phone import THUMB, ThisPhonePage, phone_title
from ui.views.registry import pages_of
from ui.views.signs import not_saved
from ui.views.theme import HUGE, LARGE, MAIN, TOUCH, portrait
from ui.views.widgets import (
    Coins,
    DieFace,
    Icon,
    Key,
    PhotoKey,
    Text,
    Widget,
    column,
    grid,
    meeple,
    row,
    sheet,
)
from ui.views.widgets.foot import foot


class SeatPage(Page):
    """The page lasts for one game in one seat. `table` is the game's page, if there is a game."""

    for_phones = shows_game = True

    def __init__(self, stack: PageStack, owner: Owner) -> None:
        super().__init__(stack)
        self._owner, self.seat = owner, owner.seat
        snapshot = self.station.snapshot
        self.game_number = snapshot.game_number
        self.table: PlayPage[Any] | None = None
        if snapshot.session:
            table = pages_of(snapshot.session.match.game.name).play(stack)
            assert isinstance(table, PlayPage)
            self.table = table

    def build(self) -> Widget:
        table, dice = self.table, self.station.snapshot.dice
        roll = dice if dice and dice.roll else None
        if table is None or (roll and table.latest_match().result.over):
            head = row(_title(_("Dice") if roll else _("Quartermaster")), self._menu_key(), h=TOUCH)
            return column(head, _dice(roll, large=True) if roll else _no_game())
        middle = table.middle()
        if self.seat is None:
            return column(self._head(table), _inert(middle), _dice(roll), *self._standing(table))
        return column(self._head(table), middle, _dice(roll), *self._seated(table, self.seat))

    def press(self, press: Press) -> None:
        if self.table:
            self.table.press(press)

    @property
    def serial(self) -> int:
        return self.table.serial if self.table else 0

    def _head(self, table: PlayPage[Any]) -> Widget:
        return row(
            _title(table.voice.say(table.situation.prompt.headline)),
            not_saved(self.station.snapshot),
            Key(_("Rules"), table.open_rules, size=18, w=74, name="open-rules"),
            Key(None, table.open_ledger, icon="ledger", w=TOUCH + 4, name="ledger"),
            self._menu_key(),
            h=TOUCH + 4,
        )

    def _menu_key(self) -> Key:
        player = self._owner.player
        face = meeple(player) if player else Icon("phone", palette.CREAM)
        menu = partial(self.stack.open, ThisPhonePage(self.stack, self._owner))
        key = Key(row(face, pad=(0, 5)), menu, w=TOUCH + 4, name="more")
        key.label = phone_title(self._owner)
        return key

    def _seated(self, table: PlayPage[Any], seat: int) -> list[Widget | None]:
        now = table.situation
        own = None
        if not (now.question or now.match.result.over):
            others = [key for key in table.seat_keys(seat) if key]
            photo = PhotoKey(_("Photo"), stacked=True, size=17, w=70 if others else None)
            own = row(photo, *others, h=THUMB)
        keys = foot(
            table.push,
            undo=table.undo_does() if table.may_press("undo") else None,
            can_redo=bool(now.redo and not now.question and table.may(commands.Redo())),
            forward=table.next_does() if table.may_press("next") else None,
        )
        keys.h = THUMB
        return [own, keys] if portrait() else [row(own, keys, h=THUMB)]

    def _standing(self, table: PlayPage[Any]) -> list[Widget | None]:
        """A game that keeps a score in its foot shows it to watchers too."""
        scores = table.footer_key()
        scored = scores and any(isinstance(widget, Coins) for widget in scores.walk())
        score = row(_inert(scores), h=THUMB) if scores and scored else None
        if self._owner.watches:
            return [score]
        taken = self.station.snapshot.phone_seats.values()
        seats = [
            Key(
                row(meeple(player, w=36), Text(player_name(player), 22, font="bold")),
                None if seat in taken else partial(self._sit, seat),
                MAIN,
                name=f"seat-{seat}",
            )
            for seat, player in enumerate(table.players)
        ]
        watch = Key(_("Just watch"), partial(self._owner.stand, watches=True), name="watch")
        columns = (2 if len(seats) < 6 else 3) if portrait() else min(len(seats) + 1, 5)
        ask = Text(_("Who are you?"), LARGE, palette.CREAM, "bold", h=34)
        return [ask, grid([*seats, watch], columns, TOUCH + 6)]

    def _sit(self, seat: int) -> None:
        if not self._owner.sit(seat):
            self.stack.refusal = note("seat-taken")


def _title(words: str) -> Widget:
    return Text(words, LARGE + 2, palette.GOLD, "title", "left", name="headline")


def _no_game() -> Widget:
    words = _("You have joined. Start a game on the table’s screen, and it will show here.")
    return sheet(row(Icon("ship"), pad=40), Text(words, LARGE, font="bold", name="todo"), pad=18)


def _dice(session: DiceSession | None, *, large: bool = False) -> Widget | None:
    """The roll that the table's Dice screen shows."""
    if session is None or (roll := session.roll) is None:
        return None
    hits_on, unsure = session.setup.hits_on, roll.status == "unsure"
    words = _("Not sure yet") if unsure else result_words(roll.dice, hits_on)
    size = HUGE if unsure or hits_on else 2 * HUGE
    figure = Text(words, size if large else LARGE, font="title", name="roll")
    if large:
        about = Text(caption(session), 22, palette.FADED_INK, "bold", h=40, name="caption")
        return sheet(
            about, dice_display(roll.dice), counts_strip(roll.dice, hits_on), figure, pad=16
        )
    dice: list[Widget] = [DieFace(die.face, die.color) for _at, die in in_order(roll.dice)]
    if len(dice) > MOST_ONE_BY_ONE:
        dice = [Text(dice_count(len(dice)), LARGE - 2, font="bold")]
    return sheet(row(row(*dice), figure), h=THUMB)


def _inert(root: Widget) -> Widget:
    for widget in root.walk():
        if isinstance(widget, Key):
            widget.action = None
    return root
