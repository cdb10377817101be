"""What was read in a phone's photo, and the tap that confirms it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from companion.dice.rolls import dice_of
from companion.game import Intent, Proposal
from companion.photographs import propose_photo
from ui.art import palette
from ui.station.photos import PhotoReading, read_photo
from ui.station.teaching.in_sight import CardsInSight
from ui.text import _
from ui.views.common.move import MovePage
from ui.views.common.play import PlayPage
from ui.views.library import Teacher
from ui.views.page import PageStack
from ui.views.pending import Pending
from ui.views.theme import DARK_RED, LARGE, MAIN, PAPER, TOUCH
from ui.views.widgets import Icon, Key, Mark, PhotoKey, Picture, Text, Widget, grid, row, sheet
from vision.pixels import Pixels

_SURE = "#6FDC8C"


class PhotoPage(MovePage):
    """Nothing of the photo reaches the game until one of its moves is tapped.

    `in_turn` runs a slow job once the photos before this one have been read.
    """

    def __init__(
        self,
        stack: PageStack,
        table: PlayPage[Any],
        seat: int,
        photo: Pixels,
        in_turn: Callable[[Callable[[], Any]], Future[Any]],
    ) -> None:
        super().__init__(stack)
        self.photo, self._table, self._seat, self._in_turn = photo, table, seat, in_turn
        self._reading: Pending[PhotoReading] = self.pending()
        self._faces: object = None
        self._cards, self._shown = CardsInSight(), self._reading.value
        self._teacher = Teacher(self, self._cards)

    @property
    def is_busy(self) -> bool:
        return self._reading.busy

    def build(self) -> Widget:
        session = self.station.snapshot.session
        assert session
        if self._faces is not session.on_mat.faces:  # a card may have been taught since
            self._faces = session.on_mat.faces
            dice, taught = session.match.game.reads_dice, self.storage.taught_faces
            library = self.station.game_library()
            job = partial(read_photo, self.photo, dice=dice, taught=taught, library=library)
            self._reading.ask(self._in_turn(job))
        again = PhotoKey(_("Take another"), h=TOUCH + 8)
        reading = self._reading.value
        if self._reading.busy or reading is None:
            words = _("Reading the photo…")
            if not self._reading.busy:
                words = _("The photo could not be read.")
            waiting = sheet(row(Icon("camera"), pad=70), Text(words, LARGE, name="seen"))
            return self.frame(_("Your photo"), waiting, again)
        self._table.catch_up()
        if reading is not self._shown:
            self._shown = reading
            self._cards.see(reading.view)
        proposal = propose_photo(session, self._seat, self._cards.view.mat, reading.roll)
        return self.frame(_("Your photo"), self._read(reading, proposal), again)

    def _read(self, reading: PhotoReading, proposal: Proposal | None) -> Widget:
        picture = Picture(reading.picture, _marks(reading), name="photo", label=_("Your photo"))
        say = self._table.voice.say
        if proposal is None:
            words = _("No card or die was found. Photograph them from above, with the whole mat.")
            return sheet(Text(words, 22, DARK_RED, "bold", h=90, name="seen"), picture)
        moves = [
            Key(
                say(answer.label),
                partial(self._confirm, answer.intent, proposal),
                PAPER if proposal.amiss else MAIN,
                size=22,
                name=f"answer-{at}",
            )
            for at, answer in enumerate(proposal.answers)
            if answer.intent
        ]
        others = self._table.photo_keys(proposal, self._seat)
        picker = self._teacher.picker(proposal.exhibit)
        if picker and (teach := self._teacher.teach_key(proposal.exhibit)):
            others = [teach, *(key for key in others if key.name != teach.name)]
        color = DARK_RED if proposal.amiss else palette.INK
        return sheet(
            Text(self._table.photo_words(proposal), 22, color, "bold", h=60, name="seen"),
            picker or self._table.photo_exhibit(proposal, picture),
            row(*others, h=TOUCH + 4) if others else None,
            grid(moves, 1 if len(moves) < 3 else 3, TOUCH + 14) if moves else None,
        )

    def _confirm(self, intent: Intent, proposal: Proposal) -> None:
        self.about = proposal.cards  # in case the table's camera sees the same cards
        self.play(intent)


def _marks(reading: PhotoReading) -> tuple[Mark, ...]:
    if (roll := reading.roll) is None:
        return ()
    color = _SURE if roll.sure else palette.GOLD
    pairs = zip(reading.die_boxes, dice_of(roll), strict=True)
    return tuple(Mark(box, color, 2, str(die.face or "?")) for box, die in pairs)
