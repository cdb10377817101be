"""The captain cards in play: drawing or choosing them, and keeping them in view."""

from collections.abc import Callable
from functools import partial
from random import Random

from companion.game import Intent
from companion.high_teas import captains
from companion.high_teas.multiplayer.intents import NameCaptains
from companion.high_teas.multiplayer.state import State
from ui.art import palette
from ui.art.high_teas.wishes import wish_icons
from ui.text import _
from ui.text.high_teas import HighTeasVoice
from ui.text.serves import captain_name, captain_reward
from ui.views.common.move import MovePage
from ui.views.inputs import Press
from ui.views.page import PageStack
from ui.views.theme import CHOSEN, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, grid, row, sheet, space


def _wish(card: str, ink: str = palette.INK, width: float = 30) -> list[Widget]:
    return [Icon(icon, ink, w=width) for icon in wish_icons(card)]


def captains_key(state: State, change: Callable[[], object]) -> Key | None:
    """The four wishes, small enough to stay beside the players."""
    if not state.captains_reward:
        return None
    if not state.captain_cards:
        words = _("Which captain cards?")
        return Key(words, change, PAPER, icon="captain", size=18, h=TOUCH, name="captain-cards")
    cells = [
        row(
            Text(captains.letter_of(card).upper(), 18, font="title", w=16),
            *_wish(card, width=29),
            space(),
            gap=1,
            name=f"in-play-{card}",
        )
        for card in state.captain_cards
    ]
    face = grid(cells, 4 if portrait() else 2)
    return Key(face, change, PAPER, h=TOUCH if portrait() else 72, name="captain-cards")


def setup_keys(
    state: State,
    checklist: Callable[[], object],
    choose: Callable[[], object],
    act: Callable[[Intent], object],
) -> Widget:
    """The middle of the table before the first round."""
    check = Key(_("Set-up checklist"), checklist, PAPER, icon="check", h=58, name="checklist")
    if not state.captains:
        return column(row(Icon("ship"), Icon("chest"), pad=(40, 16), gap=24), check)
    voice, cards = HighTeasVoice(), state.captain_cards
    drawn = [
        row(
            row(*_wish(card), w=96, gap=2),
            Text(captain_name(captains.letter_of(card)), 18, font="bold", align="left", w=116),
            Text(voice.say_captain_card(card), 18, align="left"),
        )
        for card in cards
    ]
    draw = Key(
        _("Draw again") if cards else _("Draw the captains"),
        lambda: act(NameCaptains(captains.draw(Random()))),
        PAPER if cards else CHOSEN,
        name="draw-captains",
    )
    keys = row(draw, Key(_("Choose them"), choose, PAPER, name="choose-captains"), h=58)
    return column(column(*drawn, gap=2) if cards else row(Icon("captain"), pad=6), keys, check)


class CaptainsPage(MovePage):
    def __init__(self, stack: PageStack, state: State) -> None:
        super().__init__(stack)
        self.cards = {captains.letter_of(card): card for card in state.captain_cards}
        self._has_served = state.ledger.serve_count > 0
        key = ("captains", self.station.snapshot.game_number, state.captain_cards)
        self.keep_on_back(key, "cards")

    def build(self) -> Widget:
        draw = Key(_("Draw"), self._draw, icon="die", w=120, name="draw-captains")
        accept = self._accept if self.waits_for_next else None
        ok = Key(_("OK"), accept, MAIN, size=LARGE, w=100, name="ok")
        caveat = None
        if self._has_served:
            words = _("Rewards already taken stay as they are. Change them in the Ledger.")
            caveat = Text(words, SMALL, palette.FADED_INK, h=22 + 18 * portrait())
        rows = sheet(*map(self._captain, captains.LETTERS), caveat, pad=8)
        return self.frame(_("Captain cards"), rows, tools=row(draw, ok, w=226))

    def press(self, press: Press) -> None:
        if press.button == "next" and self.waits_for_next:
            self._accept()
        super().press(press)

    @property
    def waits_for_next(self) -> bool:
        return len(self.cards) == len(captains.LETTERS)

    def _captain(self, letter: str) -> Widget:
        name = Text(captain_name(letter), 19, font="bold", align="left")
        reward = Text(captain_reward(letter), SMALL, palette.FADED_INK, align="left")
        heading = row(name, reward, h=26) if portrait() else column(name, reward, w=124, gap=0)
        return across(heading, row(*map(self._card, captains.cards_of(letter))), gap=3)

    def _card(self, card: str) -> Key:
        letter = captains.letter_of(card)
        colors = CHOSEN if self.cards.get(letter) == card else PAPER
        face = column(
            row(space(), *_wish(card, colors.ink), space(), gap=1, h=36),
            Text(HighTeasVoice().say_captain_card(card), SMALL - 1, colors.ink, "bold"),
            gap=0,
        )
        return Key(face, partial(self.set, cards={**self.cards, letter: card}), colors, name=card)

    def _draw(self) -> None:
        self.cards = dict(zip(captains.LETTERS, captains.draw(Random()), strict=True))

    def _accept(self) -> None:
        self.play(NameCaptains(tuple(self.cards[letter] for letter in captains.LETTERS)))
