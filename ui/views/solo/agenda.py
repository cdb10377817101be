"""The round as one list, with the scallywags' steals in their places."""

from collections.abc import Callable
from functools import partial

from companion.game import Intent
from companion.high_teas.ships import GEAR, ROUNDS
from companion.high_teas.solo import prompts, rounds
from companion.high_teas.solo.board import PIRATES
from companion.high_teas.solo.state import CARD_LIMIT, GEAR_LIMIT, State
from companion.values import note
from ui.art import palette
from ui.text import _
from ui.text.solo import gear_name, gear_rules, losing_words
from ui.text.voice import Voice
from ui.views.page import Page
from ui.views.solo.board_views import scallywag
from ui.views.theme import DARK_GREEN, DARK_RED, LARGE, MAIN, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, column, meeple, row, sheet, space

_LINE = 28
_CHORES = 100


def agenda(
    state: State, todo: str, voice: Voice, act: Callable[[Intent], object], *, brief: bool
) -> list[Widget]:
    """The chores of Clean Up and the Bonus stand above it until a pirate is deployed.

    A `brief` list leaves out its reminders, to make room for something else.
    """
    actions = prompts.actions(state)
    lines = [_line(state, action, voice, act) for action in actions]
    foot = []
    if not brief and any(action.scallywag is not None for action in actions):
        foot.append(
            _small(_("Count gaps too; an empty slot loses nothing."), palette.FADED_INK, 18)
        )
    losing = rounds.about_to_be_lost(state) if state.round < ROUNDS else []
    if losing:
        words = losing_words([state.place(cup) for cup in losing])
        foot.append(_up_to(Text(words, SMALL + 1, DARK_RED, "bold", "left", name="warning"), 22))
    if not state.pirates:
        chores = Text(todo, SMALL + 2, align="left", grow=_CHORES, name="todo")
        return [chores, _bidding(_("Tap two free spaces.")), *lines, *foot]
    if len(state.pirates) < PIRATES:
        return [_bidding(_("Tap one more space.")), *lines, space(), *foot]
    if brief or rounds.ask_hold(state):
        return [*lines, space(), *foot]
    limits = _("Then keep {cards} cards and {gear} gear at most.")
    if state.round < ROUNDS:
        foot.append(_small(limits.format(cards=CARD_LIMIT, gear=GEAR_LIMIT), palette.INK, 20))
    heading = _up_to(Text(todo, SMALL + 1, palette.FADED_INK, "bold", "left"), 20)
    return [heading, *lines, space(), *foot]


def _up_to(line: Widget, height: float) -> Widget:
    """In a crowded round all the lines give way together."""
    line.h, line.grow, line.most_h = None, height, height
    return line


def _bidding(words: str) -> Widget:
    return _up_to(Text(words, 22, font="bold", align="left"), _LINE)


def _small(words: str, color: str, height: float) -> Widget:
    return _up_to(Text(words, SMALL - 1, color, align="left"), height)


def _line(
    state: State, action: prompts.Action, voice: Voice, act: Callable[[Intent], object]
) -> Widget:
    words, name = voice.say(action.note), f"action-{action.space}"
    if action.scallywag is not None:
        badge = scallywag(action.scallywag, 18, w=28)
        return _up_to(row(badge, Text(words, 19, align="left"), name=name), _LINE - 3)
    pirate = meeple(state.setup.players[0], w=28)
    if action.space in state.pirates_in("hold") and not state.hold_choice(action.space):
        keys = (
            Key(
                voice.say(note("hold-choice", choice=use.choice)),
                partial(act, use),
                MAIN,
                size=SMALL + 1,
                name=f"{use.choice}-{action.space}",
            )
            for use in rounds.hold_options(state, action.space)
        )
        return row(pirate, *keys, h=TOUCH, gap=4, name=name)
    color = DARK_GREEN if state.serve_from(action.space) else palette.INK
    height = _LINE if len(words) < 28 else 42 if len(words) < 60 else 56
    return _up_to(row(pirate, Text(words, 19, color, "bold", "left"), name=name), height)


class GearPage(Page):
    def build(self) -> Widget:
        lines = (
            row(
                Icon(gear, w=76),
                column(
                    Text(gear_name(gear), LARGE, font="title", align="left", h=32),
                    Text(gear_rules(gear), align="left"),
                    gap=0,
                    h=150 if portrait() else None,
                ),
                gap=14,
            )
            for gear in GEAR
        )
        when = _("Spend any gear while one of your pirates acts. The app does not count it.")
        return self.frame(
            _("Gear in a solo game"), sheet(*lines, Text(when, font="bold", h=52), pad=14)
        )
