"""What to do now: the chores as a round begins, and then its actions in the order of the ship."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from companion.game import Intent
from companion.high_teas.solo import prompts, rounds
from companion.high_teas.solo.intents import LiftPirate
from companion.high_teas.solo.state import State
from companion.values import note
from ui.art import palette
from ui.text import _
from ui.text.solo import losing_words, steal_words, threat_words
from ui.text.voice import Voice
from ui.views.solo.board_views import scallywag
from ui.views.theme import DARK_GREEN, DARK_RED, LARGE, MAIN, PAPER, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, column, meeple, row, space

_LINE = 40
_WORDS = 23
_ROOMY_LINES = 4


def chores(state: State, voice: Voice) -> Widget | None:
    lines = [
        Text(voice.say(chore), _WORDS + 1, align="left", name=chore.code)
        for chore in prompts.chores(state)
    ]
    title = Text(_("Clean Up"), _WORDS + 1, palette.SEA, "title", "left")
    heading = title if state.round > 1 else None
    return column(heading, *lines, gap=0, grow=1.5, name="chores") if lines else None


def outlook(state: State, todo: str) -> Widget:
    """Ask for the pirates, and say which dishes the scallywags are after."""
    slots = _slots([action for action in prompts.actions(state) if action.scallywag is not None])
    return column(
        Text(todo, LARGE, font="bold", grow=2, name="todo"),
        Text(threat_words(sorted(slots)), 22, DARK_RED, "bold", name="threat") if slots else None,
        gap=0,
    )


def actions(state: State, voice: Voice, act: Callable[[Intent], object]) -> list[Widget]:
    """Steals that follow each other share a line."""
    lines: list[Widget] = []
    for own, run in groupby(prompts.actions(state), lambda action: action.scallywag is None):
        if own:
            lines += [_own_line(state, action, voice, act) for action in run]
        else:
            lines.append(_steal_line([*run]))
    crowded = len(lines) > _ROOMY_LINES and not portrait()  # the red teas and Next warn too
    lines.append(space(grow=0.01))
    if (losing := rounds.about_to_be_lost(state)) and not crowded:
        words = losing_words([cup.number for cup in losing])
        lines.append(_up_to(Text(words, _WORDS, DARK_RED, "bold", "left", name="warning"), _LINE))
    return lines


def _line_height() -> float:
    """An upright screen has room for each line to wrap."""
    return 80 if portrait() else TOUCH + 2


def _up_to(line: Widget, height: float) -> Widget:
    """In a crowded round all the lines give way together."""
    line.h, line.grow, line.most_h = None, height, height
    return line


def _slots(steals: Sequence[prompts.Action]) -> list[int]:
    return [steal.note.facts["slot"] for steal in steals]


def _steal_line(steals: Sequence[prompts.Action]) -> Widget:
    badges = [scallywag(one.scallywag, 20) for one in steals if one.scallywag is not None]
    words = Text(steal_words(_slots(steals)), LARGE, align="left")
    line = row(row(*badges, w=72, gap=1, pad=(0, 3)), words, gap=12)
    line.name = f"action-{steals[0].space}"
    return _up_to(line, _line_height())


def _own_line(
    state: State, action: prompts.Action, voice: Voice, act: Callable[[Intent], object]
) -> Widget:
    """A tap on the pirate lifts it from the ship."""
    at, name = action.space, f"action-{action.space}"
    lift = partial(act, LiftPirate(at))
    pirate = Key(meeple(state.setup.players[0]), lift, PAPER, w=72, name=f"space-{at}")
    if at in state.pirates_in("hold") and not state.hold_choice(at):
        keys = (
            Key(
                voice.say(note("hold-choice", choice=use.choice)),
                partial(act, use),
                MAIN,
                size=24,
                name=f"{use.choice}-{at}",
            )
            for use in rounds.hold_options(state, at)
        )
        return row(pirate, row(*keys), h=_line_height(), gap=12, name=name)
    color = DARK_GREEN if state.serve_from(at) else palette.INK
    words = Text(voice.say(action.note), LARGE, color, "bold", "left")
    return row(pirate, words, h=_line_height(), gap=12, name=name)
