"""“Try it”: a game in progress, with three serves to lay on the virtual table."""

from functools import partial

from kivy.uix.widget import Widget

from companion.game import Question
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.bots import TableBots
from companion.match import Match
from ui.app.fronts import show_game
from ui.app.shell import Shell
from ui.app.theme import PAPER, TOUCH, portrait
from ui.app.widgets import Key, grid
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import lay_serve
from ui.demo.virtual_camera import VirtualCamera
from ui.runtime import Runtime
from ui.text import _

_PLAYERS, _SEED = 3, 4
_STARTS_AT = (6, "actions")  # under Serve Twice, so there is room to try several serves


def start_demo(shell: Shell) -> None:
    bots = TableBots(_PLAYERS, _SEED, with_captains=False)
    match = Match.of(GAME, bots.setup)
    while (match.state.round, match.state.phase) != _STARTS_AT:
        played = match.play(bots.move(match.state))
        assert not isinstance(played, Question)
        match = played
    shell.runtime.begin_demo(VirtualCamera())
    shell.runtime.take_up(match)
    show_game(shell)


def demo_keys(runtime: Runtime) -> Widget | None:
    camera = runtime.virtual_camera
    if camera is None:
        return None

    def lay(name: str | None) -> None:
        if not camera.busy:
            camera.lay(lay_serve(*DEMO_SERVES[name]) if name else ())

    labels = {
        "good": _("Lay a good serve"),
        "smash": _("Lay a smash"),
        "wrong": _("Lay a wrong serve"),
        None: _("Clear the mat"),
    }
    keys = [
        Key(label, partial(lay, name), PAPER, size=17, name=f"lay-{name or 'nothing'}")
        for name, label in labels.items()
    ]
    return grid(keys, 4 if portrait() else 2, TOUCH + 2)
