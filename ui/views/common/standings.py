"""The players of a game with their scores, the best first."""

from collections.abc import Sequence

from companion.game import Player, Result
from companion.standings import best_first, counts
from ui.art import palette
from ui.text import _
from ui.text.voice import Voice, player_name
from ui.views.theme import BODY, DECK, LARGE, SMALL
from ui.views.widgets import Text, Widget, column, meeple, row

_ROOMY = 4  # players


def standings(players: Sequence[Player], result: Result) -> Widget:
    serves, roomy = result.feats.get("best_serves"), len(players) <= _ROOMY

    def standing(seat: int) -> Widget:
        best = serves[seat] if isinstance(serves, list) else None
        words = _("Best serve: {doubloons}").format(doubloons=best)
        name = player_name(players[seat]) if roomy else Voice(players).name(seat)
        score = str(result.scores[seat]).replace("-", "−")
        return row(
            meeple(players[seat], w=36),
            column(
                Text(name, BODY + 1, palette.CREAM, "bold", "left"),
                Text(words, SMALL - 1, palette.SHALLOWS, align="left", h=20) if best else None,
                gap=0,
            ),
            Text(score, LARGE + 6, palette.GOLD, "title", "right", w=20 * max(3, len(score))),
            fill=DECK,
            rim=palette.GOLD if seat in result.winners and counts(result) else None,
            pad=(10, 5 if roomy else 1),
            gap=4,
            name=f"standing-{seat}",
        )

    return column(*map(standing, best_first(result)), gap=6 if roomy else 3)
