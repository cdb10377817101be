"""The pages of the score pad, which has no paper and no demo."""

from typing import Any

from companion.match import Match
from ui.text import _
from ui.views.registry import GamePages
from ui.views.score_pad.new_game import NewPadPage
from ui.views.score_pad.play import PadPage
from ui.views.score_pad.voice import PadVoice
from ui.views.topics import Topic, rule


def _topics(_match: Match[Any]) -> list[Topic]:
    rules = [
        rule(_("Type the lit player’s points, then Next. Next alone writes 0."), "ledger"),
        rule(_("Tap a column, or press Who, to score another player first."), "meeple"),
        rule(_("A round ends when everybody has points. Hold Next to end it sooner."), "next"),
        rule(_("To correct old points, tap their line in the Ledger."), "pencil"),
        rule(_("Tap a roll that the camera has read, or hold Who, to type its total."), "die"),
    ]
    return [Topic("pad", _("How it goes"), rules)]


PAGES = GamePages(PadVoice, NewPadPage, PadPage, None, {}, _topics)
