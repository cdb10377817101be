"""The link that hands a finished play to the BG Stats app.

Its format: https://www.bgstatsapp.com/support/push-plays-to-bg-stats-from-other-apps-or-websites/
"""

import hashlib
import json
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import quote

from companion.errors import BadInput
from companion.match import Match
from companion.standings import counts, kind_of, lowest_wins, ranks, title_of
from companion.store.summaries import GameHeader, minutes_in
from ui.text import _
from ui.text.voice import player_name

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_HIGH_TEAS = ("Pirates of the High Teas", "high-teas")
# The name on the box, and our id for it. Solo is played from the same box.
_BOXES = {"high-teas": _HIGH_TEAS, "solo": _HIGH_TEAS, "duel": ("Mint Tin Pirates", "duel")}


def play_link(header: GameHeader, match: Match[Any], seconds: int | None) -> str:
    result, first = match.result, match.game.first_seat(match.state)
    if not counts(result):
        why = _("nothing was scored in it") if result.over else _("it is not finished")
        raise BadInput(why)
    named = (title_of(result) or _("Unnamed game"), _short_id(kind_of(header.game, result)))
    name, game_id = _BOXES.get(header.game, named)
    play: dict[str, object] = {
        "sourceName": "Quartermaster",
        "sourcePlayId": header.key,
        "playDate": _end_of(header, seconds),
        "game": {
            "name": name,
            "sourceGameId": game_id,
            "highestWins": not lowest_wins(result),
            "noPoints": False,
        },
        "players": [
            {
                "name": player_name(player),
                "sourcePlayerId": _short_id(_who(match, seat)),
                "score": result.scores[seat],
                "rank": ranks(result)[seat],
                "winner": seat in result.winners,
                "startPlayer": seat == first,
            }
            for seat, player in enumerate(match.setup.players)
        ],
    }
    if seconds is not None:
        play["durationMin"] = minutes_in(seconds)
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _who(match: Match[Any], seat: int) -> str:
    """BG Stats remembers whom an id stands for. A name's second seat gets an id of its own."""
    identities = [player.identity for player in match.setup.players]
    twin = identities[seat] in identities[:seat]
    return f"{identities[seat]}/{seat}" if twin else identities[seat]


def _short_id(text: str) -> str:
    """Every letter costs room in the QR code."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _end_of(header: GameHeader, seconds: int | None) -> str:
    """BG Stats dates a play by its end. Without a duration, the start is all that is known."""
    try:
        end = datetime.fromisoformat(header.started) + timedelta(seconds=seconds or 0)
    except ValueError as error:
        raise BadInput(_("its date is unknown")) from error
    return f"{end.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
