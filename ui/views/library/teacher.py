"""What a game's page shows of the cards that the camera does not know."""

from collections.abc import Callable
from functools import partial

from companion.card_keys import is_printed
from companion.high_teas.reading import Reading
from companion.store.card_sets.choice import FIRST_SET
from ui.station.teaching.in_play import CardInDoubt
from ui.station.teaching.in_sight import CardsInSight, unsure_in
from ui.text import _
from ui.views.common.menu import MenuItem
from ui.views.library.learn import Classroom, LearnPage, candidate_view
from ui.views.library.misread import MisreadPage
from ui.views.library.teach import teach_key
from ui.views.page import Page
from ui.views.pending import Pending
from ui.views.theme import MAIN, PAPER, SMALL
from ui.views.widgets import Key, Picture, Text, Widget, column, row
from vision.mat.reader import MatView


class Teacher:
    """A page's helper for the cards under the table's camera, or for `cards` in a photo.

    An `exhibit` is a proposal's. Scored cards that still lie there are no part of it.
    """

    def __init__(self, page: Page, cards: CardsInSight | None = None) -> None:
        session = page.station.snapshot.session
        assert session
        self._page, self._cards = page, cards
        self._set_name, self._duel = session.match.setup.card_set, session.match.game.reads_dice
        self._asked: tuple[MatView, str] | None = None
        self._examined: Pending[CardInDoubt] = page.pending()

    def picker(self, exhibit: object = None) -> Widget | None:
        """The first card in doubt, beside the guess and the runner-up. A tap on one teaches it."""
        room, doubt = self._room, self._first_doubt(exhibit)
        if room is None or doubt is None:
            return Text(_("Reading…"), 22, font="bold") if self._asked else None
        picture = Picture(doubt.cut.picture, name="in-doubt", label=_("The card"))
        keys = [
            Key(
                row(candidate_view(one), pad=(0, 4)),
                partial(room.answer, doubt, one),
                PAPER if at else MAIN,
                name=f"guess-{at}",
            )
            for at, one in enumerate(doubt.candidates)
        ]
        words = _("Tap the card that it is, or teach it.") if keys else _("Teach it once.")
        return column(
            row(picture, *keys, gap=8), Text(words, SMALL + 1, font="bold", h=24), gap=2, grow=3
        )

    def teach_key(self, exhibit: object = None) -> Key | None:
        """The key that teaches the cards in doubt, which are printed ones or stickers."""
        room, doubt = self._room, self._first_doubt(exhibit)
        if room and self._asked:
            teach = (lambda: self._page.stack.open(LearnPage(room, doubt))) if doubt else None
            colors = PAPER if doubt and doubt.candidates else MAIN
            return Key(_("Teach it"), teach, colors, name="teach")
        return teach_key(self._page.stack, self._set_name or FIRST_SET, exhibit)

    def keys(self, exhibit: object, just_score: Callable[[], object]) -> list[Key]:
        """The keys beneath a serve. `just_score` opens the game's own form for it."""
        if teach := self.teach_key(exhibit):
            return [teach, Key(_("Just score it"), just_score, PAPER, name="correct")]
        room = self._room
        printed = room and any(is_printed(card.key) for card in room.cards.view.mat.cards)
        correct = partial(self._review, just_score) if printed else just_score
        return [Key(_("Correct it"), correct, PAPER, name="correct")]

    def menu_item(self) -> MenuItem:
        room = self._room
        seen = room and room.cards.view.placement
        return "misread", _("The camera read it wrong"), self._review if seen else None

    @property
    def _room(self) -> Classroom | None:
        consumer = self._page.station.game_consumer
        cards = self._cards or (consumer.cards if consumer else None)
        if cards is None:
            return None
        return Classroom(self._page.stack, cards, self._set_name or FIRST_SET, self._duel)

    def _review(self, just_score: Callable[[], object] | None = None) -> None:
        if room := self._room:
            self._page.stack.open(MisreadPage(room, just_score))

    def _first_doubt(self, exhibit: object) -> CardInDoubt | None:
        if (room := self._room) is None:
            return None
        unsure = unsure_in(view := room.cards.view)
        if not self._duel:
            unknown = exhibit.unknown if isinstance(exhibit, Reading) else ()
            unsure = [seen for seen in unsure if any(seen.key == one.key for one in unknown)]
        if not unsure:
            self._asked = None
            return None
        seen = unsure[0]
        if not self._asked or self._asked[0] is not view or self._asked[1] != seen.key:
            self._asked = (view, seen.key)
            self._examined.ask(self._page.storage.pool.submit(room.examining(view, seen)))
        if self._examined.error and not self._examined.busy:
            raise self._examined.error
        doubt = self._examined.value
        return doubt if doubt and doubt.seen.key == seen.key else None
