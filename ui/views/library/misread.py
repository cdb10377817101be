"""What the camera read, card by card, to be put right or saved for a bug report."""

from collections.abc import Callable
from functools import partial

from companion.card_keys import marker_of
from companion.errors import BadInput
from companion.high_teas.cards import CardSet
from companion.high_teas.practice import PRACTICE
from companion.sightings import SeenCard
from ui.station.teaching.in_play import Candidate, CardInDoubt
from ui.station.teaching.reports import FILE_NAME, reading_report
from ui.text import _
from ui.views.common.saving import SavePage, new_file
from ui.views.library.learn import Classroom, LearnPage, candidate_view
from ui.views.page import Page
from ui.views.pending import Pending
from ui.views.theme import MAIN, PAPER, TOUCH, portrait
from ui.views.widgets import Key, Picture, Text, Widget, grid, row, sheet, space
from ui.views.widgets.pager import paged
from vision.mat.reader import MatView
from vision.pixels import Pixels

_ON_A_PAGE = 8


class MisreadPage(Page):
    """The page follows the table. `just_score` leads to the game's own form for these cards."""

    def __init__(self, room: Classroom, just_score: Callable[[], object] | None = None) -> None:
        super().__init__(room.stack)
        self._room, self._just_score = room, just_score
        self._view: MatView | None = None
        self._pictures: Pending[list[tuple[SeenCard, Pixels]]] = self.pending()
        self._opening: Pending[CardInDoubt] | None = None
        self.page_number = 0

    def build(self) -> Widget:
        if self._opening and (doubt := self._opening.value):
            self._opening = None
            self.stack.open(LearnPage(self._room, doubt))
        if (view := self._room.cards.view) is not self._view:
            self._view = view
            self._pictures.ask(self.storage.pool.submit(partial(_pictures_in, view)))
        cards, pager = paged(
            self._pictures.value or [],
            _ON_A_PAGE,
            self.page_number,
            lambda to: self.set(page_number=to),
        )
        words = _("Tap a printed card that is wrong. The camera learns from it.")
        if not view.mat.cards:
            words = _("The camera has found no card.")
        keys = [self._card(at, seen, picture) for at, (seen, picture) in enumerate(cards)]
        gaps = [space() for _gap in range(_ON_A_PAGE - len(keys))]
        report = partial(self._report, view) if view.placement else None
        score = self._just_score and Key(_("Just score it"), self._score, MAIN, name="just-score")
        return self.frame(
            _("What was read"),
            sheet(
                Text(words, 21, font="bold", h=54 if portrait() else 28, name="status"),
                grid([*keys, *gaps], 2 if portrait() else 4),
            ),
            row(Key(_("Save it for a bug report"), report, name="report"), score, h=TOUCH + 6),
            tools=pager,
        )

    def _card(self, at: int, seen: SeenCard, picture: Pixels) -> Widget:
        faces = {**PRACTICE.cards, **self.station.sets_in_use.faces(self._room.set_name)}
        read = candidate_view(Candidate(seen.key, faces.get(seen.key)))
        both = row(Picture(picture), read, gap=3)
        if marker_of(seen.key) is not None or seen not in self._room.cards.view.mat.cards:
            return row(both, pad=(6, 2))
        return Key(both, partial(self._open, seen), PAPER, name=f"read-{at}")

    def _open(self, seen: SeenCard) -> None:
        if seen in (view := self._room.cards.view).mat.cards:
            self._opening = self.in_background(self._room.examining(view, seen))

    def _score(self) -> None:
        assert self._just_score
        self.close()
        self._just_score()

    def _report(self, view: MatView) -> None:
        try:
            card_set = self.station.sets_in_use.load(self._room.set_name)
        except BadInput:
            card_set = CardSet(self._room.set_name, {})

        def about() -> str:
            return _("One file with the cards as the camera saw them, its reading, and your set.")

        save = new_file(FILE_NAME, partial(reading_report, view, card_set))
        self.stack.open(SavePage(self.stack, lambda: _("Bug report"), about, save))


def _pictures_in(view: MatView) -> list[tuple[SeenCard, Pixels]]:
    return [(seen, view.cut_out(seen).picture) for seen in view.mat.cards]
