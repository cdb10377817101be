"""The rules of the duel, for the rules page."""

from typing import Any

from companion.match import Match
from ui.text import _
from ui.text.duel import duel_rules
from ui.views.topics import Topic, rule


def topics(_match: Match[Any]) -> list[Topic]:
    return [Topic("turn", _("How it goes"), [rule(duel_rules())])]
