"""The rules of the solo game, for the rules page."""

from typing import Any

from companion.match import Match
from ui.text import _
from ui.text.solo import solo_rules
from ui.views.topics import Topic, rule


def topics(_match: Match[Any]) -> list[Topic]:
    return [Topic("turn", _("How it goes"), [rule(solo_rules())])]
