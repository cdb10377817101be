"""Sheets of filled-in cards beside their pictures, where a tap corrects one."""

from collections.abc import Callable
from functools import partial

from companion.errors import BadInput
from companion.high_teas.cards import Card, Dish
from companion.high_teas.teaching import Face
from companion.values import note
from ui.station.teaching.pile import Pile
from ui.text import _, ngettext
from ui.views.inputs import Press
from ui.views.library.printed_form import PrintedForm
from ui.views.page import Page, PageStack
from ui.views.theme import DANGER, DARK_RED, LARGE, MAIN, PAPER, portrait
from ui.views.widgets import Icon, Key, Picture, Text, Widget, column, grid, row, space
from vision.pixels import Pixels, from_jpeg

_ON_A_SHEET = 8


class SheetsPage(Page):
    """Each sheet joins the set as it is accepted. `ask_again` leads back to the last question."""

    def __init__(
        self,
        stack: PageStack,
        set_name: str,
        pile: Pile,
        ask_again: Callable[[], object],
        done: Callable[[], object],
    ) -> None:
        super().__init__(stack)
        self._set_name, self._pile, self._ask_again, self._done = set_name, pile, ask_again, done
        self._sheet: dict[str, Pixels] = {}  # stays as it is while its cards are corrected

    def build(self) -> Widget:
        faces = self._pile.faces()
        self._sheet = {key: picture for key, picture in self._sheet.items() if key in faces}
        if not faces:
            self.close()
            self._done()
            return column()
        if not self._sheet:
            keys = [*faces][:_ON_A_SHEET]
            self._sheet = {key: from_jpeg(self._pile.pictures[key]) for key in keys}
        cards = [
            Key(
                row(Picture(picture, grow=1.75), _facts(faces[key].card), gap=2),
                partial(self._open, key, faces[key]),
                PAPER,
                name=f"check-{at}",
            )
            for at, (key, picture) in enumerate(self._sheet.items())
        ]
        gaps = [space() for _gap in range(_ON_A_SHEET - len(cards))]
        title = ngettext("Check {count} card", "Check {count} cards", len(faces))
        label = _("These are right") if self.waits_for_next else _("Tap each ? first")
        accept = Key(label, self._accept if self.waits_for_next else None, MAIN, name="accept")
        again = Key(
            None, self._again if self._pile.answers else None, icon="undo", w=60, name="undo"
        )
        again.label = _("Back to the questions")
        head = title.format(count=len(faces)), grid([*cards, *gaps], 2 if portrait() else 4)
        if portrait():
            return self.frame(*head, row(again, accept, h=58))
        return self.frame(*head, tools=row(again, accept, w=330))

    def press(self, press: Press) -> None:
        if press.button == "next" and self.waits_for_next:
            self._accept()
        super().press(press)

    @property
    def waits_for_next(self) -> bool:
        faces = self._pile.faces()
        return all(faces[key].card for key in self._sheet if key in faces)

    def _open(self, key: str, face: Face) -> None:
        self.stack.open(CheckPage(self.stack, self._pile, key, face, self._sheet[key]))

    def _accept(self) -> None:
        try:
            card_set = self.station.sets_in_use.load(self._set_name)
            self.station.keep_set(self._pile.taught_to(card_set, self._sheet))
        except BadInput as fault:
            self.stack.refusal = note("not-taught", cause=str(fault))
        else:
            self._pile.drop(self._sheet)

    def _again(self) -> None:
        self.close()
        self._ask_again()


class CheckPage(Page):
    def __init__(self, stack: PageStack, pile: Pile, key: str, face: Face, picture: Pixels) -> None:
        super().__init__(stack)
        self._pile, self._key, self._picture = pile, key, picture
        self._form = PrintedForm(self, face, self._correct)

    def build(self) -> Widget:
        drop = Key(_("Leave out"), self._drop, DANGER, size=16, name="remove")
        return self._form.build(_("What is this card?"), self._picture, drop)

    def _correct(self, card: Card) -> None:
        self._pile.correct(self._key, card)
        self.close()

    def _drop(self) -> None:
        self._pile.drop([self._key])
        self.close()


def _facts(card: Card | None) -> Widget:
    """A face in a narrow column, which leaves most of the room to its picture."""

    def line(icon: str, figure: int | None) -> Widget:
        return row(
            Icon(icon), Text("?" if figure is None else str(figure), LARGE - 2, font="title"), gap=0
        )

    if card is None:
        return Text("?", 2 * LARGE, DARK_RED, "title")
    if isinstance(card, Dish):
        icons = [Icon(flavor) for flavor in card.flavors]
        lines = [
            grid(icons, min(len(icons), 2), grow=1.6),
            Icon(card.fleet),
            line("doubloon", card.value),
        ]
    else:
        lines = [
            line(card.flavor, card.flavor_bounty),
            line(card.fleet, card.fleet_bounty),
            line("doubloon", card.combo_bounty),
            *([Icon(card.deck, grow=0.7)] if card.deck else []),
        ]
    return column(*lines, line("parrot", card.parrot), gap=3, pad=(0, 6))
