"""How a whole game is reported."""

from typing import Any

from companion.match import Match
from ui.cli._output import Printout
from ui.text.results import result_sentence


def result_line(match: Match[Any], **more: object) -> Printout:
    result = match.result
    keys = {
        "game": match.game.name,
        "scores": result.scores,
        "winners": result.winners,
        "over": result.over,
        "events": match.event_count,
    }
    return Printout(result_sentence(match.setup.players, result), keys | more)
