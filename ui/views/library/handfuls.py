"""“Teach my cards”: lay out a handful, keep it, and lay out the next."""

from functools import cache, partial

from companion.high_teas.teaching import CARDS_IN_A_BOX, Kind
from ui.art import palette
from ui.station import FrameConsumer
from ui.station.consumers.cards import CardConsumer
from ui.station.teaching.in_sight import Lying
from ui.station.teaching.pile import LaidOut, Pile, laid_out, turned_over
from ui.station.teaching.pile_files import stored_pile
from ui.text import _, ngettext
from ui.text.faults import camera_trouble
from ui.text.library import in_pile
from ui.views.inputs import Press
from ui.views.library.questions import QuestionsPage
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import CHOSEN, DARK_RED, MAIN, PAPER, PLAIN, SMALL, portrait
from ui.views.widgets import (
    Icon,
    Key,
    Picture,
    Text,
    Widget,
    across,
    column,
    grid,
    row,
    sheet,
    space,
)
from vision.mat.reader import MatView
from vision.pixels import Pixels

_FOOT = 58
_FEWEST_PLACES = 8


class HandfulsPage(Page):
    """The piles outlive the page, so that Back loses no card. Known cards are passed over."""

    def __init__(self, stack: PageStack, set_name: str) -> None:
        super().__init__(stack)
        self._set_name = set_name
        if (key := ("piles", set_name)) not in stack.drafts:
            stack.drafts[key] = {k: stored_pile(self.storage, set_name, k) for k in CARDS_IN_A_BOX}
        self._piles: dict[Kind, Pile] = stack.drafts[key]
        self.kind: Kind = "dish"
        library = cache(partial(self.station.sets_in_use.library, set_name, "serve"))
        self._sight = CardConsumer(self.station.camera.lens, self.station.show_picture, library)
        self._view: MatView | None = None
        self._cutting: Pending[list[LaidOut]] = self.pending()
        self._kept: list[Lying] = []
        self._left_out: set[LaidOut] = set()
        self._turned: dict[LaidOut, Pixels] = {}
        self.upside_down = False

    def consumer(self) -> FrameConsumer:
        return self._sight

    def build(self) -> Widget:
        if self._sight.view is not self._view:
            self._view = self._sight.view
            self._cut()
        pile, new = self._piles[self.kind], len(self._new)
        labels: dict[Kind, str] = {"dish": _("Dishes"), "tea": _("Teas")}
        kinds = (
            Key(
                label,
                partial(self.set, kind=kind),
                CHOSEN if kind == self.kind else PLAIN,
                icon=kind,
                name=f"kind-{kind}",
            )
            for kind, label in labels.items()
        )
        keep = ngettext("Keep this card", "Keep these {count}", new).format(count=new)
        turn = partial(self.set, upside_down=not self.upside_down) if new else None
        foot = row(
            Key(_("Turn over"), turn, icon="flip", size=18, grow=0.8, name="turn"),
            Key(_("That is all"), self._ask if pile.pictures else None, CHOSEN, name="all-laid"),
            Key(
                keep if new else _("Keep"), self._keep if new else None, MAIN, size=22, name="keep"
            ),
            h=_FOOT,
        )
        return self.frame(
            in_pile(len(pile.pictures), self.kind),
            sheet(self._status(), across(self._live_view(), self._cards()), gap=4),
            foot,
            tools=row(*kinds, w=220 if portrait() else 280),
        )

    def press(self, press: Press) -> None:
        if press.button == "next" and self._new:
            self._keep()
        super().press(press)

    @property
    def waits_for_next(self) -> bool:
        return bool(self._new)

    @property
    def _reading(self) -> bool:
        return self._sight.reading or self._cutting.busy

    @property
    def _laid(self) -> list[LaidOut]:
        return (self._cutting.value or []) if self._view else []

    @property
    def _new(self) -> list[LaidOut]:
        unkept = (one for one in self._laid if one.lying not in self._kept)
        return [] if self._reading else [o for o in unkept if o.is_new and o not in self._left_out]

    def _cut(self) -> None:
        self._left_out, self._turned = set(), {}
        if self._view:
            self._cutting.ask(
                self.storage.pool.submit(partial(laid_out, self._view, [*self._kept]))
            )

    def _status(self) -> Widget:
        color, doubts = palette.INK, self._view.mat.doubts if self._view else ()
        words = {
            "dish": _("Lay out as many dishes as fit, upright and a finger apart."),
            "tea": _("Lay out as many teas as fit, upright and a finger apart."),
        }[self.kind]
        if self._reading:
            words = _("Reading…")
        elif self._new and any(doubt.code == "unreadable-card" for doubt in doubts):
            words, color = _("A card may be missing here. Move it clear of the others."), DARK_RED
        elif self._new:
            words = _("Are they all here, and upright? Tap one to leave it out.")
        return Text(words, 21, color, "bold", h=54 if portrait() else 28, name="status")

    def _live_view(self) -> Widget:
        if (picture := self._sight.picture) is not None:
            return Picture(picture, name="live-view")
        status = self.station.camera.status
        words = camera_trouble(status) or ""
        if status == "not-asked":
            words = _("No camera is chosen. Go back to the home screen, and tap Camera.")
        icon = Icon("camera" if status == "ready" else "no-camera", palette.FADED_INK, h=60)
        return column(space(), icon, Text(words, 19, palette.FADED_INK, h=76), space())

    def _cards(self) -> Widget | None:
        if not (cards := [self._card(at, one) for at, one in enumerate(self._laid)]):
            return None
        gaps = [space() for _gap in range(_FEWEST_PLACES - len(cards))]
        columns = 4 if len(cards) <= _FEWEST_PLACES else -(-len(cards) // (2 + len(cards) // 15))
        return grid([*cards, *gaps], columns, grow=1.7)

    def _card(self, at: int, one: LaidOut) -> Widget:
        picture = Picture(self._upright(one))
        why = self._why_not(one)
        if why is None:
            return Key(picture, partial(self._left_out.add, one), PAPER, name=f"laid-{at}")
        picture.opacity = 0.45
        words = Text(why, SMALL, palette.INK if one.cut.teachable else DARK_RED, "bold", h=22)
        if one in self._left_out:
            back_in = partial(self._left_out.discard, one)
            return Key(column(picture, words, gap=0), back_in, PAPER, name=f"laid-{at}")
        return column(picture, words, gap=0, pad=(6, 2))

    def _why_not(self, one: LaidOut) -> str | None:
        reasons = (
            (one.kept or one.lying in self._kept, _("kept")),
            (one.cut.key is not None, _("known")),
            (not one.cut.whole, _("not whole")),
            (one.cut.glare, _("glare")),
            (one in self._left_out, _("left out")),
        )
        return next((words for holds, words in reasons if holds), None)

    def _upright(self, one: LaidOut) -> Pixels:
        if self.upside_down and one not in self._turned:
            self._turned[one] = turned_over(one.cut.picture)
        return self._turned[one] if self.upside_down else one.cut.picture

    def _keep(self) -> None:
        new, still = self._new, [one.lying for one in self._laid if one.kept]
        self._piles[self.kind].add(map(self._upright, new))
        lying_here = [one.lying for one in self._laid if one.lying in self._kept]
        self._kept = [*still, *lying_here, *(one.lying for one in new)]
        self.stack.sound("serve")

    def _ask(self) -> None:
        pile = self._piles[self.kind]
        self.stack.open(QuestionsPage(self.stack, self._set_name, pile, self._taught))

    def _taught(self) -> None:
        if self.kind == "dish":
            self.kind = "tea"
        elif self._piles["dish"].pictures:
            self.kind = "dish"
        else:
            self.close()
