"""What the screens of one set share: its cards, their saving, and the mat's stickers."""

from collections.abc import Callable, Mapping

from companion import marker_ids
from companion.card_keys import is_sticker
from companion.errors import BadInput
from companion.high_teas.cards import Card
from companion.high_teas.teaching import Shown, shown_on
from companion.values import Note, note
from ui.art import palette
from ui.station import FrameConsumer
from ui.station.consumers.cards import CardConsumer
from ui.text import _
from ui.text.faults import FaultVoice, camera_trouble
from ui.text.library import LibraryVoice, set_title
from ui.views.common.entry import KeypadPage
from ui.views.high_teas.card_views import Fan
from ui.views.page import Page, PageStack
from ui.views.theme import DARK_RED, PAPER, SMALL
from ui.views.widgets import Icon, Key, Picture, Text, Widget, column, sheet, space


def card_key(marker: str, card: Card, action: Callable[[], object]) -> Key:
    number = Text(marker, SMALL, font="bold", h=20) if is_sticker(marker) else None
    face = column(Fan([card]), number, gap=0, pad=(0, 3))
    return Key(face, action, PAPER, name=f"card-{marker}")


class SetPage(Page):
    """A set whose file is damaged is explained instead of shown, and so never written over."""

    def __init__(self, stack: PageStack, set_name: str) -> None:
        super().__init__(stack)
        self.set_name = set_name
        self.cards: Mapping[str, Card] = {}

    def draw(self) -> Widget:
        raise NotImplementedError

    def build(self) -> Widget:
        try:
            self.cards = self.storage.sets.cards(self.set_name)
        except BadInput as fault:
            words = Text(FaultVoice().say_bad_set(str(fault)), 22, DARK_RED, name="damaged")
            return self.frame(set_title(self.set_name), sheet(words, pad=24), self.way_out())
        return self.draw()

    def way_out(self) -> Widget | None:
        """What else there is to do when the set is damaged."""
        return None

    def keep(self, cards: Mapping[str, Card]) -> None:
        self.cards = cards
        self.station.keep_cards(self.set_name, cards)


class StickerPage(SetPage):
    """A screen that waits for a sticker, which is laid on the mat or typed."""

    def __init__(self, stack: PageStack, set_name: str) -> None:
        super().__init__(stack, set_name)
        self.sight = CardConsumer(self.station.camera.lens, self.station.show_picture)
        self.refusal: Note | None = None  # of the number that was last typed
        self._mat = self.sight.mat

    def typed(self, marker: str) -> None:
        raise NotImplementedError

    def sighted(self) -> None:
        """The mat has settled."""

    @property
    def shown(self) -> Shown:
        return shown_on(self._mat, self.cards) if self._mat else Shown()

    def consumer(self) -> FrameConsumer:
        return self.sight

    def draw(self) -> Widget:
        if (mat := self.sight.mat) is not self._mat:
            if mat and self._mat:  # the cards have changed, and not just come back into view
                self.refusal = None
            self._mat = mat
            self.sighted()
        return self.draw_with_mat()

    def draw_with_mat(self) -> Widget:
        raise NotImplementedError

    def live_view(self) -> Widget:
        if (picture := self.sight.picture) is not None:
            return Picture(picture, name="live-view")
        status = self.station.camera.status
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
            self.stack.open(KeypadPage(self.stack, self._check))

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
