"""Teaching stickers: show a card, tap its face, and it moves on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.high_teas.teaching import Face, Lesson, shown_on
from ui.art import palette
from ui.text import _, ngettext
from ui.text.library import progress, sticker_name, whole_progress
from ui.views.high_teas.stage import untaught
from ui.views.inputs import Press
from ui.views.library.card import CardPage
from ui.views.library.face_form import FaceForm
from ui.views.library.set_page import StickerPage, card_key
from ui.views.page import PageStack
from ui.views.theme import LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Picture, Text, Widget, across, column, grid, row, sheet

_MOST_CARDS_SHOWN = 6


class TeachPage(StickerPage):
    """Given `markers`, it teaches those and closes. Without, it teaches whatever is laid."""

    for_phones = True

    def __init__(self, stack: PageStack, set_name: str, markers: Sequence[str] = ()) -> None:
        super().__init__(stack, set_name)
        self.lesson = Lesson(tuple(dict.fromkeys(markers)))
        self.last: str | None = None
        self._follows_mat = not markers
        self._form = FaceForm(stack, self._change)

    def draw_with_mat(self) -> Widget:
        while self._follows_mat and self.lesson.sticker in self.cards:  # an old card has taken it
            self.lesson = self.lesson.moved_on()
        if (sticker := self.lesson.sticker) is None:
            return self.frame(whole_progress(self.cards), self._waiting())
        face = self.lesson.face
        words = {
            "dish": _("Tap each icon, then the flag, then the value."),
            "tea": _("Tap its patterns, its mark if any, and its bounties."),
        }[face.kind]
        if sticker in self.sight.covered:
            words = _("This card lies under another. Lift that to read it.")
        keys = sheet(
            self.status(words, h=50 if portrait() else 28),
            self._form.keys(face),
            grow=2.4 if portrait() else 1,
        )
        return self.frame(
            progress(self.cards, face.kind),
            across(self._card_in_turn(sticker), keys),
            tools=row(*self._form.kind_keys(face), w=190 if portrait() else 250),
        )

    def sighted(self) -> None:
        if self._follows_mat and self.sight.mat and self.sight.mat.found:
            self.lesson = self.lesson.seeing(shown_on(self.sight.mat, self.cards).untaught)

    def typed(self, marker: str) -> None:
        if marker in self.cards:
            self._fix(marker)
        else:
            self.lesson = replace(self.lesson, waiting=(marker,))

    def press(self, press: Press) -> None:
        if press.button == "next" and self.waits_for_next:
            self._finish()
        super().press(press)

    @property
    def waits_for_next(self) -> bool:
        return self.lesson.face.card is not None

    def _card_in_turn(self, sticker: str) -> Widget:
        close_up = self.sight.close_ups.get(sticker)
        picture = row(Icon(self.lesson.face.kind), pad=30)
        if close_up is not None:
            picture = row(Picture(close_up, name="close-up"))
        more = len(self.lesson.waiting) - 1
        queued = ngettext("{count} more after it", "{count} more after it", more).format(count=more)
        if self.lesson.face.card:
            forward = Key(_("OK"), self._finish, MAIN, size=LARGE, name="ok")
        else:
            forward = Key(
                _("Skip"), partial(self._move_on, self.lesson.skipping()), PAPER, name="skip"
            )
        fix = None
        if self.last is not None and self.last in self.cards:
            label = _("Fix {marker}").format(marker=self.last)
            fix = Key(label, partial(self._fix, self.last), PAPER, size=18, name="fix-last")
        words = column(
            Text(sticker_name(sticker), 24, font="bold", name="sticker"),
            Text(queued if more else "", SMALL, palette.FADED_INK, h=20),
            row(fix, forward, h=TOUCH),
            gap=2,
            h=110,
        )
        return sheet(row(picture, words)) if portrait() else sheet(picture, words, w=204)

    def _waiting(self) -> Widget:
        """Cards that are known show the face on record, which gives away a sticker used twice."""
        known = [*self.shown.taught] or [
            m for m in [self.last] if m is not None and m in self.cards
        ]
        words = _("Lay a stickered card on the mat, or several side by side.")
        if self.shown.taught:
            words = _("Taught. Lay the next, or tap one to fix it.")
        elif self.station.camera.status == "not-asked":
            words = _("Which sticker is next?")
        cards = [card_key(m, self.cards[m], partial(self._fix, m)) for m in known]
        del cards[_MOST_CARDS_SHOWN:]
        side = grid(cards, len(cards) if len(cards) < 4 else 2 + len(cards) // 5) if cards else None
        return sheet(
            self.status(words, h=56 if portrait() else 30),
            across(self.live_view(), side),
            row(self.type_key(), Key(_("Done"), self.close, MAIN, name="done"), h=TOUCH + 4),
        )

    def _change(self, face: Face) -> None:
        finished = face.finishes(self.lesson.face)
        self.set(lesson=replace(self.lesson, face=face))
        if finished:
            self._finish()

    def _finish(self) -> None:
        sticker, card = self.lesson.sticker, self.lesson.face.card
        if sticker is not None and card is not None:
            self.keep({**self.cards, sticker: card})
            self.stack.sound("serve")
            self.last = sticker
            self._move_on(self.lesson.moved_on())

    def _move_on(self, lesson: Lesson) -> None:
        self._form = FaceForm(self.stack, self._change)
        self.set(lesson=lesson)
        if self.lesson.sticker is None and not self._follows_mat:
            self.close()

    def _fix(self, marker: str) -> None:
        self.stack.open(CardPage(self.stack, self.set_name, marker, self.cards[marker]))


def teach_key(stack: PageStack, card_set: str, exhibit: object) -> Key | None:
    """Offered when stickers that the set does not know lie on the mat."""
    if not (markers := untaught(exhibit)):
        return None
    return Key(
        _("Teach it"), lambda: stack.open(TeachPage(stack, card_set, markers)), MAIN, name="teach"
    )
