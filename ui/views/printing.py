"""Saving the mat, the stickers and the practice sets as PDFs, by touch."""

from functools import partial

from ui.art import palette
from ui.art.labels import LABEL_SHEETS
from ui.art.paper import PAPERS_MM
from ui.art.printables import PrintOptions
from ui.text import _
from ui.views.common.saving import SavePage, new_file
from ui.views.page import Page, PageStack
from ui.views.registry import listings, pages_of
from ui.views.theme import BODY, MAIN, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, across, choices, grid, row, sheet, space

_PLAIN = "plain"


class PrintingPage(Page):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.game, self.paper, self.labels = next(iter(listings())), "a4", _PLAIN

    def build(self) -> Widget:
        games = {name: game.title for name, game in listings().items() if pages_of(name).printables}
        papers = {paper: paper.title() for paper in PAPERS_MM}
        sheets = {_PLAIN: _("Plain paper")} | {
            name: name.replace("-", " ").title()
            for name, labels in LABEL_SHEETS.items()
            if labels.paper == self.paper
        }
        keys = [
            Key(
                _title_of(what),
                partial(self._save, what),
                MAIN,
                size=24,
                name=f"pdf-{what}",
            )
            for what in pages_of(self.game).printables
        ]
        labels = choices(sheets, self.labels, lambda name: self.set(labels=name), "labels", size=18)
        body = sheet(
            _heading(_("Game")),
            row(*choices(games, self.game, lambda name: self.set(game=name), "game"), h=TOUCH + 4),
            _heading(_("Paper")),
            row(*choices(papers, self.paper, self._use_paper, "paper"), h=TOUCH + 4),
            _heading(_("Stickers go on")),
            grid(labels, 2 if portrait() else len(labels), TOUCH + 4),
            space(),
        )
        return self.frame(_("Save PDFs to print"), body, across(*keys, h=198 if portrait() else 62))

    def _use_paper(self, paper: str) -> None:
        self.paper, self.labels = paper, _PLAIN

    def _save(self, what: str) -> None:
        labels = LABEL_SHEETS.get(self.labels) if what == "stickers" else None
        make = partial(pages_of(self.game).printables[what], PrintOptions(self.paper, labels))
        name = f"{self.game}-{what}-{self.labels if labels else self.paper}.pdf"

        def about() -> str:
            return _("Print it at 100% (actual size), not to fit the page.")

        self.stack.open(SavePage(self.stack, partial(_title_of, what), about, new_file(name, make)))


def _title_of(what: str) -> str:
    return {"mat": _("The mat"), "stickers": _("Stickers"), "practice": _("Practice set")}[what]


def _heading(words: str) -> Widget:
    return Text(words, BODY - 1, palette.FADED_INK, "bold", "left", h=26)
