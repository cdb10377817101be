"""How a game went, in a sentence."""

from collections.abc import Sequence

from companion.game import Player, Result
from companion.standings import counts
from ui.text import _, ngettext
from ui.text.voice import Voice, listed, player_name

_MOST_WINNERS_NAMED = 4


def game_count(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def outcome(players: Sequence[Player], result: Result, *, short: bool = False) -> str:
    """With `short`, long names are cut to fit a line of the screen."""
    if not result.over:
        return _("Not finished")
    if not counts(result):
        return _("Nothing was scored")
    if not result.winners:
        return _("Lost") if len(players) == 1 else _("A draw")
    names = listed(player_name(players[seat]) for seat in result.winners)
    if short:
        names = Voice(players).names(result.winners)
    if short and len(result.winners) > _MOST_WINNERS_NAMED:
        return _("{count} players shared the win").format(count=len(result.winners))
    endings = {
        "sunk": _("{names} won by sinking the galleon"),
        "crew-lost": _("{names} won by beating the crew"),
        "ghost-lost": _("{names} won by beating the ghost"),
        "points": _("{names} won on victory points"),
    }
    if how := endings.get(str(result.feats.get("ending"))):
        return how.format(names=names)
    if result.feats.get("tie_break"):
        return ngettext(
            "{names} won the tie-break", "{names} shared the tie-break", len(result.winners)
        ).format(names=names)
    return ngettext("{names} won", "{names} shared the win", len(result.winners)).format(
        names=names
    )


def result_sentence(players: Sequence[Player], result: Result) -> str:
    scores = (f"{player_name(p)} {score}" for p, score in zip(players, result.scores, strict=True))
    return f"{outcome(players, result)}: {', '.join(scores)}"
