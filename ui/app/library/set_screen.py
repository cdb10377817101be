"""What the screens of one set share: its cards, their saving, and the mat's stickers."""

from collections.abc import Callable, Mapping

from kivy.uix.widget import Widget

from companion import marker_ids
from companion.errors import BadInput
from companion.high_teas.cards import Card
from companion.high_teas.teaching import Shown, shown_on
from companion.values import Note, note
from ui.app.high_teas.card_views import Fan
from ui.app.screen import Screen
from ui.app.screens.entry import KeypadScreen
from ui.app.shell import Shell
from ui.app.theme import DARK_RED, PAPER, SMALL
from ui.app.widgets import Icon, Key, Picture, Text, column, sheet, space
from ui.art import palette
from ui.runtime import Runtime
from ui.runtime.eyes import Viewer
from ui.runtime.sticker_viewer import StickerViewer
from ui.text import _
from ui.text.faults import FaultVoice, camera_trouble
from ui.text.library import LibraryVoice


def remember_parrot_value(runtime: Runtime, set_name: str, marker: str, value: int | None) -> None:
    """Keep what a stickered card sold for, so that it is asked only once."""
    cards = runtime.shelf.faces(set_name)
    if marker in cards and cards[marker].parrot != value and not runtime.demo:
        runtime.shelf.keep(set_name, {**cards, marker: cards[marker].but(parrot=value)})
        runtime.reload_cards()


def card_key(marker: str, card: Card, action: Callable[[], object]) -> Key:
    face = column(Fan([card]), Text(marker, SMALL, font="bold", h=20), gap=0, pad=(0, 3))
    return Key(face, action, PAPER, name=f"card-{marker}")


class SetScreen(Screen):
    """A set whose file is damaged is explained instead of shown, and so never written over."""

    def __init__(self, shell: Shell, set_name: str) -> None:
        super().__init__(shell)
        self.set_name = set_name
        self.cards: Mapping[str, Card] = {}
        self._camera_status: object = None

    def view(self) -> Widget:
        raise NotImplementedError

    def build(self) -> Widget:
        self._camera_status = self.runtime.eyes.status
        try:
            self.cards = self.runtime.shelf.cards(self.set_name)
        except BadInput as fault:
            words = Text(FaultVoice().say_bad_set(str(fault)), 22, DARK_RED, name="damaged")
            return self.page(self.set_name, sheet(words, pad=24), self.way_out())
        return self.view()

    def way_out(self) -> Widget | None:
        """What else there is to do when the set is damaged."""
        return None

    def changed(self) -> None:
        if self._camera_status != self.runtime.eyes.status:
            self.refresh()

    def keep(self, cards: Mapping[str, Card]) -> None:
        self.cards = cards
        self.runtime.shelf.keep(self.set_name, cards)
        self.runtime.reload_cards()
        self.refresh()


class StickerScreen(SetScreen):
    """A screen that waits for a sticker, which is laid on the mat or typed."""

    def __init__(self, shell: Shell, set_name: str) -> None:
        super().__init__(shell, set_name)
        self.sight = StickerViewer(self.runtime.lens, lambda: self.runtime.on_picture())
        self.refusal: Note | None = None  # of the number that was last typed
        self._live: Picture | None = None
        self._mat = self.sight.mat

    def typed(self, marker: str) -> None:
        raise NotImplementedError

    def sighted(self) -> None:
        """The mat has settled."""

    @property
    def shown(self) -> Shown:
        return shown_on(self._mat, self.cards) if self._mat else Shown()

    def viewer(self) -> Viewer:
        return self.sight

    def pictured(self) -> None:
        if self.sight.mat is not self._mat:
            self._mat, self.refusal = self.sight.mat, self.refusal if self._mat is None else None
            self.sighted()
            self.refresh()
        elif self._live and self.sight.picture is None:
            self._live = None
            self.refresh()
        elif self._live:
            self._live.show(self.sight.picture)

    def live_view(self) -> Widget:
        if self.sight.picture is not None:
            self._live = Picture(self.sight.picture, name="live-view")
            return self._live
        status = self.runtime.eyes.status
        words = camera_trouble(status) or _("Looking for the mat…")
        if status == "not-asked":
            words = _("No camera is chosen. Type each sticker's number, which is on its tab.")
        icon = Icon("camera" if status == "ready" else "no-camera", palette.FADED_INK, h=60)
        return column(space(), icon, Text(words, 19, palette.FADED_INK, h=76), space())

    def status(self, words: str, h: float) -> Widget:
        """What to do, unless something is amiss."""
        trouble = self.refusal or self.shown.trouble
        if trouble:
            return Text(LibraryVoice().say(trouble), 21, DARK_RED, "bold", h=h, name="status")
        return Text(words, 21, font="bold", h=h, name="status")

    def type_key(self) -> Key:
        def ask() -> None:
            self.shell.open(KeypadScreen(self.shell, self._check))

        return Key(_("Type its number"), ask, PAPER, icon="pencil", name="type-sticker")

    def _check(self, number: int) -> None:
        stickers = marker_ids.STICKERS
        if number in stickers:
            self.refusal = None
            self.typed(str(number))
        else:
            self.refusal = note(
                "not-a-sticker", number=number, first=stickers[0], last=stickers[-1]
            )
