"""The rules of High Teas for two to four, for the rules page."""

from companion.high_teas.multiplayer.state import State
from companion.match import Match
from ui.text import _
from ui.text.high_teas import phase_rules
from ui.views.high_teas.rules import patterns_topic, smashing_topic
from ui.views.topics import Topic, rule


def topics(match: Match[State]) -> list[Topic]:
    now = Topic("now", _("Now"), [rule(phase_rules(match.state.phase))])
    return [now, patterns_topic(), smashing_topic()]
