"""The end of a game: the crew's serves, then the winner, then the serve of the night."""

from companion.high_teas.multiplayer.state import State
from ui.art import palette
from ui.text import _
from ui.text.high_teas import HighTeasVoice
from ui.text.menu import menu_line
from ui.text.voice import player_name, signed
from ui.views.high_teas.card_views import figures_view, serve_view
from ui.views.theme import DECK, LARGE, SMALL, portrait
from ui.views.widgets import Coins, Icon, Text, Widget, across, column, meeple, row, sheet, space

_BEAT_S = 0.7


def finale(state: State, voice: HighTeasVoice) -> Widget:
    totals = state.ledger.totals
    ranked = sorted(state.seats, key=lambda seat: (seat not in state.winners, -totals[seat]))
    standings = column(*(_standing(state, seat) for seat in ranked))
    verdict = voice.say_winners(state.winners, state.won_by_tie_break)
    winner = row(
        Icon("trophy" if any(totals) else "skull", w=56),
        Text(verdict if any(totals) else _("Nothing was scored"), 32, font="bold", name="winners"),
        h=70,
    )
    best = _serve_of_the_night(state, voice)
    winner.name, winner.appears_after_s = "winner-line", _BEAT_S
    best.name, best.appears_after_s = "serve-of-the-night", 2 * _BEAT_S
    return across(standings, sheet(winner, best, grow=1.5 if portrait() else 1.3))


def _standing(state: State, seat: int) -> Widget:
    crew = [
        serve.doubloons
        for serve in state.ledger.standing("serve").values()
        if serve.seat == seat and serve.payout and serve.payout.to == "crew"
    ]
    words = _("Crew serves: {pay}").format(pay=" ".join(map(signed, crew)))
    total, player = state.ledger.totals[seat], state.setup.players[seat]
    return row(
        meeple(player, w=44),
        column(
            Text(player_name(player), LARGE - 2, palette.CREAM, "bold", "left"),
            Text(words, SMALL, palette.SHALLOWS, align="left", h=22) if crew else None,
            gap=0,
            h=64,
        ),
        Coins(total, 46, palette.GOLD, total - sum(crew), w=88, name=f"score-{seat}"),
        fill=DECK,
        rim=palette.GOLD if seat in state.winners and any(state.ledger.totals) else None,
        pad=(10, 2),
    )


def _serve_of_the_night(state: State, voice: HighTeasVoice) -> Widget:
    best = max(state.ledger.standing("serve").values(), key=lambda s: s.doubloons, default=None)
    if best is None or best.payout is None:
        return space()
    serve = best.serve
    title = _("Serve of the night: {name}, round {round}").format(
        name=voice.name(best.seat), round=best.round
    )
    return column(
        Text(title, 19, palette.DARK_WOOD, "bold", h=28, name="best-serve"),
        serve_view([serve.tea], serve.dishes) if serve else figures_view(best.payout),
        Text(voice.say_payment(best), font="bold", h=28),
        Text(menu_line(serve), SMALL, h=42) if serve else None,
        gap=2,
    )
