"""Saying what a printed card under the camera is, which the set then knows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.duel.cards import PRACTICE_IDS, PRINTED_KEYS, STICKER_IDS
from companion.errors import BadInput
from companion.high_teas.cards import Card
from companion.high_teas.teaching import Face
from companion.sightings import SeenCard
from companion.values import note
from ui.station.teaching.in_play import Candidate, CardInDoubt, examine, taught
from ui.station.teaching.in_sight import CardsInSight, unsure_in
from ui.text import _
from ui.text.duel import kind_name
from ui.views.high_teas.card_views import Fan
from ui.views.inputs import Press
from ui.views.library.printed_form import PrintedForm
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import CHOSEN, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Picture, Text, Widget, across, column, grid, row, sheet
from vision.cards.library import Library
from vision.mat.reader import MatView
from vision.pixels import from_jpeg

_KINDS = {
    str(key): kind
    for keys in (PRINTED_KEYS, STICKER_IDS, PRACTICE_IDS)
    for kind, key in keys.items()
}


@dataclass(frozen=True)
class Classroom:
    """The cards in sight, and the set that learns from them. `duel` says which game's they are."""

    stack: PageStack
    cards: CardsInSight
    set_name: str
    duel: bool

    def examining(
        self, view: MatView, seen: SeenCard, library: Library | None = None
    ) -> Callable[[], CardInDoubt]:
        """Make the slow job that finds what a card may be."""
        station = self.stack.station
        faces, latest = station.sets_in_use.faces(self.set_name), station.game_library()
        return lambda: examine(view, seen, library or latest() or Library({}), faces)

    def answer(self, doubt: CardInDoubt, answer: Candidate) -> bool:
        """Teach a card, and have the game read it so. False says that the set refused it."""
        station = self.stack.station
        try:
            card_set, key = taught(station.sets_in_use.load(self.set_name), doubt, answer)
            station.keep_set(card_set)
        except BadInput as fault:
            self.stack.refusal = note("not-taught", cause=str(fault))
            return False
        self.cards.name(doubt.view, doubt.seen, key)
        return True


def candidate_view(candidate: Candidate) -> Widget:
    """A High Teas card's face, or a duel card's kind."""
    if candidate.face:
        return Fan([candidate.face])
    if kind := _KINDS.get(candidate.key or ""):
        return column(Icon(kind), Text(kind_name(kind), SMALL, font="bold", h=22), gap=0, pad=4)
    return Text("?", LARGE, font="title")


class LearnPage(Page):
    """Asks about one card, and then about each other card in sight that is still in doubt."""

    for_phones = True

    def __init__(self, room: Classroom, doubt: CardInDoubt) -> None:
        super().__init__(room.stack)
        self._room = room
        self._next: Pending[CardInDoubt] | None = None
        self._correction: Card | None = None  # of a card that the camera was sure of
        self._begin(doubt, Face())

    def build(self) -> Widget:
        if self._next and self._next.value:
            self._begin(self._next.value, Face(self._form.face.kind))
        elif self._next and self._next.error:
            raise self._next.error
        elif self._next:
            return self.frame(_("What is this card?"), sheet(Text(_("Reading…"), LARGE)))
        doubt = self._doubt
        if self._room.duel and not doubt.seen.sure and not unsure_in(self._room.cards.view):
            self.close()  # the other card of a pair has been recognised meanwhile
        if self._room.duel:
            return self.frame(_("What is this card?"), self._kinds())
        if self._correction:
            return self.frame(_("Is it the same card?"), self._same_card(self._correction))
        if not (doubt.cut.teachable or doubt.seen.sure):
            return self.frame(_("What is this card?"), self._unfit())
        return self._form.build(_("What is this card?"), doubt.cut.picture)

    def press(self, press: Press) -> None:
        if press.button == "next" and self.waits_for_next:
            self._form.finish()
        super().press(press)

    @property
    def waits_for_next(self) -> bool:
        asking = not (self._next or self._correction) and self._doubt.cut.teachable
        return asking and self._form.face.card is not None

    def _begin(self, doubt: CardInDoubt, empty: Face) -> None:
        guess = next((one.face for one in doubt.candidates if one.face), None)
        self._doubt, self._next = doubt, None
        self._form = PrintedForm(self, Face.of(guess) if guess else empty, self._told)

    def _told(self, face: Card) -> None:
        answer = self._doubt.candidate_with(face)
        if answer.key is None and self._doubt.seen.sure:
            self._correction = answer.face
        else:
            self._answer(answer)

    def _answer(self, answer: Candidate) -> None:
        room, was_sure = self._room, self._doubt.seen.sure
        if not room.answer(self._doubt, answer):
            return
        view = room.cards.view
        left = next((seen for seen in unsure_in(view) if view.cut_out(seen).teachable), None)
        if was_sure or not left:
            self.close()
        else:  # by the library as it was, as the new one may take seconds to make
            self._next = self.in_background(room.examining(view, left, self._doubt.library))

    def _kinds(self) -> Widget:
        likeliest = [one.key for one in self._doubt.candidates[:1]]
        keys = [
            Key(
                kind_name(kind),
                partial(self._answer, Candidate(key, None)),
                CHOSEN if key in likeliest else PAPER,
                icon=kind,
                stacked=True,
                name=f"kind-{kind}",
            )
            for kind, key in PRINTED_KEYS.items()
        ]
        picture = Picture(self._doubt.cut.picture, name="close-up", label=_("The card"))
        return sheet(across(picture, grid(keys, 3 if portrait() else 4, grow=2)))

    def _unfit(self) -> Widget:
        words = _("Lay this card by itself, with all of it in view, and then teach it.")
        if self._doubt.cut.whole:
            words = _("A lamp glares on this card. Move it a little, and then teach it.")
        return sheet(
            across(Picture(self._doubt.cut.picture), Text(words, 23, font="bold", name="status")),
            Key(_("OK"), self.close, MAIN, h=TOUCH + 4, name="ok"),
        )

    def _same_card(self, face: Card) -> Widget:
        """A card that was taught wrong is put right. Its twin is taught beside it."""
        doubt, card_set = self._doubt, self.station.sets_in_use.load(self._room.set_name)

        def put_right() -> None:
            latest = self.station.sets_in_use.load(self._room.set_name)
            self.station.keep_set(latest.with_card(doubt.seen.key, face))
            self.close()

        def captioned(words: str, picture: Widget) -> Widget:
            return column(Text(words, font="bold", h=28), picture)

        kept = card_set.pictures.get(doubt.seen.key)
        another = partial(self._answer, Candidate(None, face)) if doubt.cut.teachable else None
        keys: Sequence[Key] = [
            Key(_("The same: it was taught wrong"), put_right, MAIN, name="same-card"),
            Key(_("Another card"), another, PAPER, name="another-card"),
        ]
        pictures = row(
            captioned(_("On the table"), Picture(doubt.cut.picture)),
            captioned(_("As it was taught"), Picture(from_jpeg(kept))) if kept else None,
        )
        return sheet(pictures, row(*keys, h=TOUCH + 12))
