"""One taught card: put its face right, give it a new sticker, or take it out of the set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.card_keys import is_sticker
from companion.high_teas.cards import Card
from companion.high_teas.teaching import Face, restickered
from companion.values import note
from ui.text import _
from ui.text.library import sticker_name
from ui.views.common.entry import KeypadPage
from ui.views.high_teas.card_views import Fan, gap_in_serve
from ui.views.library.face_form import FaceForm
from ui.views.library.set_page import SetPage, StickerPage
from ui.views.page import PageStack
from ui.views.theme import DANGER, LARGE, MAIN, PAPER, TOUCH, portrait
from ui.views.widgets import Key, Picture, Text, Widget, across, column, row, sheet
from vision.pixels import from_jpeg


class CardPage(SetPage):
    """Each tap that leaves a whole card is saved, so there is no OK to forget."""

    def __init__(self, stack: PageStack, set_name: str, marker: str, card: Card) -> None:
        super().__init__(stack, set_name)
        self.marker, self.card, self.face = marker, card, Face.of(card)
        self._form = FaceForm(stack, self._change)
        self._pictures = self.station.sets_in_use.load(set_name).pictures_of(marker)
        self._picture = from_jpeg(self._pictures[0]) if self._pictures else None

    @property
    def _title(self) -> str:
        return sticker_name(self.marker) if is_sticker(self.marker) else _("Printed card")

    def draw(self) -> Widget:
        if self.marker not in self.cards:
            return self._removed()
        face = self.face
        parrot = _("Parrot: {value}").format(value="?" if face.parrot is None else face.parrot)
        resticker = Key(_("New sticker"), self._ask_sticker, PAPER, name="resticker")
        keys = column(
            Key(parrot, self._ask_parrot, PAPER, icon="parrot", name="parrot"),
            resticker if is_sticker(self.marker) else None,
            Key(_("Remove"), self._remove, DANGER, name="remove"),
            h=(TOUCH + 4) * (2 + is_sticker(self.marker)),
        )
        picture = Fan([face.card]) if face.card else gap_in_serve(face.kind)
        if self._picture is not None:
            picture = Picture(self._picture, name="close-up")
        side = sheet(row(picture, keys)) if portrait() else sheet(picture, keys, w=204)
        words = _("Tap what is wrong. It is saved at once.")
        if face.card is None:
            words = _("Until it is finished, the card stays as it was.")
        form = sheet(
            Text(words, 21, font="bold", h=28, name="status"),
            self._form.keys(face),
            grow=2.4 if portrait() else 1,
        )
        tools = row(*self._form.kind_keys(face), w=190 if portrait() else 250)
        return self.frame(self._title, across(side, form), tools=tools)

    def _removed(self) -> Widget:
        words = _("This card is out of the set, and can be taught again.")
        keys = row(
            Key(_("Put it back"), self._store, PAPER, icon="undo", name="put-back"),
            Key(_("OK"), self.close, MAIN, size=LARGE, name="ok"),
            h=62,
        )
        body = sheet(Text(words, 22, font="bold", h=60), Fan([self.card]), keys, gap=12)
        return self.frame(self._title, body)

    def _change(self, face: Face) -> None:
        self.set(face=face)
        if face.card and face.card != self.card:
            self.card = face.card
            self._store()

    def _store(self) -> None:
        card_set = self.station.sets_in_use.load(self.set_name).with_card(self.marker, self.card)
        for picture in self._pictures:  # which went with the card, if that was removed
            card_set = card_set.with_picture(self.marker, picture)
        self.station.keep_set(card_set)

    def _remove(self) -> None:
        self.keep({marker: card for marker, card in self.cards.items() if marker != self.marker})

    def _ask_parrot(self) -> None:
        def price(value: int) -> None:
            self.card, self.face = self.card.replace(parrot=value), replace(self.face, parrot=value)
            self._store()

        self.stack.open(KeypadPage(self.stack, price))

    def _ask_sticker(self) -> None:
        def move(to: str) -> None:
            self.keep(restickered(self.cards, self.marker, to))
            self.marker = to

        self.stack.open(NewStickerPage(self.stack, self.set_name, self.marker, move))


class NewStickerPage(StickerPage):
    def __init__(
        self, stack: PageStack, set_name: str, marker: str, done: Callable[[str], object]
    ) -> None:
        super().__init__(stack, set_name)
        self._marker, self._done = marker, done

    def draw_with_mat(self) -> Widget:
        untaught = self.shown.untaught
        words, use = _("Put an unused sticker over the old one, and lay the card on the mat."), None
        if len(untaught) == 1:
            words, use = _("Is this the card?"), partial(self.typed, untaught[0])
        elif untaught:
            words = _("Lay that one card alone.")
        label = _("Use sticker {marker}").format(marker=untaught[0] if use else "…")
        body = sheet(
            self.status(words, h=56 if portrait() else 30),
            across(self.live_view(), Fan([self.cards[self._marker]], grow=0.6)),
            row(self.type_key(), Key(label, use, MAIN, name="use-sticker"), h=TOUCH + 4),
        )
        return self.frame(_("Instead of sticker {marker}").format(marker=self._marker), body)

    def typed(self, marker: str) -> None:
        if marker != self._marker and marker in self.cards:
            self.refusal = note("sticker-in-use", marker=int(marker))
        else:
            self.close()
            self._done(marker)
