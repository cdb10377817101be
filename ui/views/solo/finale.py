"""The end of a solo game: won or lost, and the challenges that it met."""

from collections.abc import Callable

from companion.high_teas.solo.challenges import earned, met
from companion.high_teas.solo.state import TEAS_TO_WIN, State
from companion.high_teas.solo.trophies import Trophies
from ui.art import palette
from ui.text import _
from ui.text.solo import board_name, challenge_name, deck_name
from ui.views.solo.trophies import challenge_icon
from ui.views.theme import CHOSEN, DECK, LARGE, MUTED, SMALL, TOUCH
from ui.views.widgets import Icon, Key, Text, Widget, across, column, grid, row, sheet, space


def finale(
    state: State,
    outcome: str,
    earlier: Trophies | None,
    open_trophies: Callable[[], object] | None,
) -> Widget:
    """`earlier` holds what the earlier games won, once that is known."""
    best = None
    if earlier and earlier.beaten_by(state):
        words = _("A new best: {score}!").format(score=earned(state))
        best = Text(words, LARGE + 2, palette.GOLD, "bold", h=40, name="new-best")
    played = f"{deck_name(state.setup.deck)} · {board_name(state.setup.own_board is None)}"
    score = Text(str(state.doubloons), 64, palette.GOLD, "title", w=130, name="score-0")
    summary = column(
        Icon("trophy" if state.won else "skull"),
        Text(outcome, LARGE, palette.CREAM, "bold", h=66, name="outcome"),
        row(space(), Icon("doubloon", w=54), score, space(), h=72),
        best,
        Text(played, SMALL + 1, MUTED, h=24),
        fill=DECK,
        rim=palette.GOLD if state.won else None,
        pad=12,
    )
    tiles = [
        row(
            Icon(challenge_icon(challenge), w=32),
            Text(challenge_name(challenge), SMALL + 1, font="bold", name=f"met-{challenge}"),
            fill=palette.GOLD if earlier and challenge not in earlier.challenges else palette.CREAM,
            pad=(5, 1),
            gap=2,
        )
        for challenge in met(state)
    ]
    nothing = _("Challenges count only in a win: serve {count} teas.").format(count=TEAS_TO_WIN)
    chosen = None
    if state.challenge != "win":
        words = _("Your challenge is met: {challenge}.")
        if state.challenge not in met(state):
            words = _("Your challenge is not met: {challenge}.")
        words = words.format(challenge=challenge_name(state.challenge))
        chosen = Text(words, 22, font="bold", h=32, name="challenge")
    unearned = _("Overruled serves and added doubloons win no trophy.")
    nothing = unearned if state.won else nothing
    trophies = Key(
        _("Trophies"), open_trophies, CHOSEN, icon="trophy", h=TOUCH + 4, name="trophies"
    )
    challenges = sheet(
        chosen,
        Text(_("Challenges met (new in gold)"), 22, font="bold", h=30)
        if tiles
        else Text(nothing, 22),
        grid(tiles, 3, 54 if len(tiles) <= 9 else 33) if tiles else None,
        space() if tiles else None,
        Text(unearned, SMALL + 1, h=24) if tiles and earned(state) < state.doubloons else None,
        trophies if open_trophies else None,
        grow=1.4,
        gap=4,
    )
    return across(summary, challenges)
