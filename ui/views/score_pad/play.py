"""The pad: a column for each player, a keypad, and the last throw of the dice."""

from collections.abc import Sequence
from functools import partial

from companion.commands import TABLE
from companion.game import Proposal
from companion.score_pad.rules import Finish, Score
from companion.score_pad.state import State
from companion.seats import WATCHER
from companion.session import Situation
from companion.sightings import Roll
from companion.standings import counts
from companion.values import note
from ui.art import palette
from ui.text import _
from ui.text.results import outcome
from ui.views.common.menu import MenuItem
from ui.views.common.play import PlayPage
from ui.views.common.standings import standings
from ui.views.page import Page, PageStack
from ui.views.score_pad.correct import CorrectPage
from ui.views.score_pad.keypad import Points, keypad
from ui.views.theme import BODY, CHOSEN, HUGE, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import (
    DieFace,
    Icon,
    Key,
    Text,
    Widget,
    across,
    column,
    meeple,
    row,
    sheet,
    space,
)

_ROUNDS_SHOWN = 4
_HEAD_H, _TOTAL_H = 62, 52
_NAME_LETTERS = 48  # across the pad
_MOST_DICE_SHOWN = 6


class PadPage(PlayPage[State]):
    """Next writes what has been typed for the lit player, and lights the next who has no points."""

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.points = Points()
        self.picked: int | None = None

    @property
    def seat(self) -> int:
        if self.phone_seat is not None:
            return self.phone_seat
        return self.state.waiting[0] if self.picked is None else self.picked

    def body(self) -> Widget:
        if self.state.over:
            return self._finale()
        if self.stack.sender == WATCHER:
            return column(self._pad(), self._dice())
        keys = keypad(self.points, self._type)
        side = column(keys, h=232) if portrait() else column(keys, w=220)
        return across(column(self._pad(), self._dice()), side)

    def footer_key(self) -> Widget | None:
        if self.state.over:
            return None
        finish = partial(self.act, Finish()) if self.state.lines and not self.points else None
        return Key(_("End the game"), finish, w=None if portrait() else 170, name="finish")

    def seat_keys(self, seat: int) -> Sequence[Widget | None]:
        return ()

    def may_press(self, button: str) -> bool:
        return (
            (button == "next" and not self.state.over) or self._typing or super().may_press(button)
        )

    def photo_keys(self, proposal: Proposal, seat: int) -> Sequence[Key]:
        roll = proposal.exhibit
        if not isinstance(roll, Roll):
            return ()

        def use() -> None:
            self.stack.go_home()
            self._type(Points(str(sum(roll.faces)), self.points.minus))

        return [Key(_("Use {total}").format(total=sum(roll.faces)), use, MAIN, name="use-roll")]

    def menu_items(self) -> list[MenuItem]:
        return [("dice", _("Dice: every roll, and statistics"), self._open_dice)]

    def amend_page(self, line: int) -> Page | None:
        return CorrectPage(self.stack, line, self.latest_match().state.lines[line], self.voice)

    def next_does(self) -> str | None:
        if self.situation.question or self.state.over:
            return super().next_does()
        return self.voice.say(note("scored", seat=self.seat, points=self.points.value))

    def undo_does(self) -> str | None:
        return (
            _("Clear {points}").format(points=self.points) if self._typing else super().undo_does()
        )

    def undo_title(self) -> str | None:
        return None if self._typing else super().undo_title()

    def push(self, button: str, held: bool) -> None:
        if self.situation.question or self.state.over:
            super().push(button, held)
        elif button == "next" and (self.points or not held):
            self._write()
        elif button == "undo" and self._typing and not held:
            self.points = Points()
        elif button == "who" and held:
            self._type_roll()
        elif button == "who":
            self.picked = (self.seat + 1) % len(self.players)
        else:
            self.picked = None
            super().push(button, held)

    @property
    def waits_for_next(self) -> bool:
        return self.next_does() is not None

    def moved(self, before: Situation[State], after: Situation[State]) -> None:
        if len(after.match.steps) > len(before.match.steps):
            self.stack.sound("serve")

    @property
    def _typing(self) -> bool:
        return bool(self.points) and not (self.situation.question or self.state.over)

    def _type(self, points: Points) -> None:
        """The first digit settles whose points these are, whatever other phones write."""
        self.points, self.picked = points, self.seat

    def _write(self) -> None:
        self.act(Score(self.seat, self.points.value))
        if self.stack.reply.taken:
            self.points, self.picked = Points(), None
        else:
            self.stack.refusal = self.stack.reply.reason

    def _pad(self) -> Widget:
        state, setup = self.state, self.state.setup
        first = max(1, state.round - _ROUNDS_SHOWN + 1)
        rounds = range(first, first + _ROUNDS_SHOWN)
        points = {round: state.points_in(round) for round in rounds}
        tags = (self.voice.round_tag(round) if round <= state.round else "" for round in rounds)
        margin = column(
            space(h=_HEAD_H),
            *(Text(tag, SMALL - 1, palette.FADED_INK, "bold") for tag in tags),
            space(h=_TOTAL_H),
            gap=0,
            pad=(0, 2),
            w=30,
        )
        rule = _("Lowest wins") if setup.lowest_wins else _("Highest wins")
        caption = " · ".join(filter(None, (setup.title, rule)))
        columns = (self._column(seat, points) for seat in range(len(self.players)))
        return sheet(
            Text(caption, SMALL + 1, palette.FADED_INK, "bold", h=22, name="caption"),
            row(margin, *columns, gap=2),
            gap=2,
            pad=6,
        )

    def _column(self, seat: int, points: dict[int, dict[int, int]]) -> Key:
        state, lit, count = self.state, seat == self.seat, len(self.players)
        colors = CHOSEN if lit else PAPER

        def cell(round: int) -> Widget:
            written = points[round].get(seat)
            figure = "" if written is None else _figure(written)
            if lit and round == state.round:
                sign = "+" if figure and not self.points.minus else ""
                typed = f"{figure}{sign}{self.points or '?'}"
                return Text(typed, LARGE + 6, palette.GOLD, "title", name="typed")
            return Text(figure, LARGE - 2, colors.ink)

        leads = seat in state.leaders and len(state.leaders) < count
        ink = palette.DARK_WOOD if leads and not lit else colors.ink
        name = self.voice.name(seat, min(14, _NAME_LETTERS // count - portrait()))
        total = Text(_figure(state.totals[seat]), HUGE - 6, ink, "title", name=f"score-{seat}")
        face = column(
            meeple(self.players[seat], h=_HEAD_H - 26),
            Text(name, BODY if count <= 5 else SMALL - 1, colors.ink, "bold", h=26),
            *map(cell, points),
            row(total, h=_TOTAL_H, pad=(5, 0)),  # or neighbours' figures would run together
            gap=0,
        )
        key = Key(face, partial(self.set, picked=seat), colors, name=f"player-{seat}")
        key.pad = (1, 2)
        return self.for_seat(seat, key, opacity=1)

    def _dice(self) -> Widget | None:
        """A roll is only shown. It becomes points if somebody taps it."""
        on_phone = self.stack.sender != TABLE  # which has no camera, but is told of the roll
        if self.station.snapshot.camera != "ready" and not (on_phone and self._roll()):
            return None
        if (roll := self._roll()) is None:
            words = _("Dice thrown under the camera show here")
            return row(
                Icon("die", w=30),
                Text(words, SMALL + 1, palette.MUTED, align="left"),
                h=TOUCH,
                pad=(6, 0),
            )
        total = sum(roll.faces)
        faces = roll.faces if len(roll.faces) <= _MOST_DICE_SHOWN else ()
        words = _("Use {total}") if roll.sure else _("{total}? Check the dice")
        face = row(
            *(DieFace(face, w=40) for face in faces),
            Text(words.format(total=total), LARGE - 2, palette.CREAM, "bold"),
            gap=4,
        )
        return Key(face, self._type_roll, h=TOUCH, name="roll")

    def _roll(self) -> Roll | None:
        session = self.station.snapshot.session
        return session.on_mat.throws[-1].roll if session and session.on_mat.throws else None

    def _type_roll(self) -> None:
        if roll := self._roll():
            self._type(Points(str(sum(roll.faces)), self.points.minus))

    def _open_dice(self) -> None:
        from ui.views.dice import DicePage

        self.stack.open(DicePage(self.stack))

    def _finale(self) -> Widget:
        result = self.situation.match.result
        verdict = sheet(
            Icon("trophy" if counts(result) else "ledger"),
            Text(self.state.setup.title, LARGE - 2, palette.FADED_INK, "bold", h=60),
            Text(outcome(self.players, result, short=True), 32, font="bold", name="winners"),
            grow=0.7,
        )
        return across(standings(self.players, result), verdict)


def _figure(points: int) -> str:
    return str(points).replace("-", "−")
