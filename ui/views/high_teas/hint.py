"""The best serve in a hand. While this screen is open, cards under the camera are that hand."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from math import ceil, sqrt
from typing import get_args

from companion.errors import BadInput
from companion.high_teas.cards import Card, Dish, Tea, same_tea
from companion.high_teas.laid import read_laid
from companion.high_teas.serving import Bounty, Guest, Serve, judge_serve
from companion.high_teas.solver import MAX_HAND, MAX_TEAS, Offer, best_serve
from companion.sightings import Mat
from companion.values import Note, note
from ui.art import palette
from ui.station import FrameConsumer
from ui.station.consumers.cards import CardConsumer
from ui.text import _, ngettext
from ui.text.serves import ServeVoice, spelled_sum
from ui.views.high_teas.card_forms import DishForm, DrawnForm, TeaForm
from ui.views.high_teas.card_views import Fan, serve_view
from ui.views.high_teas.forms import FormsPage
from ui.views.page import PageStack
from ui.views.pending import Pending
from ui.views.theme import DARK_GREEN, DARK_RED, LARGE, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, grid, row, sheet, space
from ui.views.widgets.pager import paged

_HARMLESS = ("unclear-order", "unclear-group", "tea-in-stack")  # a hand may lie in any order
_CARDS_PER_PAGE = 24
_FEWEST_PLACES = 12  # so that a small hand does not get huge keys


class HintPage(FormsPage):
    """`offers` are the teas that the game knows of, and `names` what it calls each of them.

    More teas may be shown or tapped in with the dishes. `caveat` is shown with the answer.
    """

    def __init__(
        self,
        stack: PageStack,
        to: Guest,
        offers: Sequence[Offer] = (),
        *,
        names: Sequence[str] = (),
        caveat: str = "",
    ) -> None:
        super().__init__(stack, lambda: Text(_("Hint"), LARGE, palette.CREAM, "bold", "left"))
        self._to, self._offers, self._caveat = to, tuple(offers), caveat
        self._names = dict(zip(offers, names, strict=False))
        session = self.station.snapshot.session
        self._faces = session.on_mat.faces if session else {}
        self._sight = CardConsumer(self.station.camera.lens, self.station.show_picture)
        self._mat: Mat | None = None
        self._seen: list[Card] = []
        self._tapped: list[Card] = []
        self._doubts: list[Note] = []
        self._answer: Pending[Serve | None] | None = None
        self.at_page = 0
        bounties: Sequence[Bounty] = ("combo",) if to == "solo" else get_args(Bounty)
        show = partial(self.set, tab="best")
        self.forms = {
            "best": DrawnForm(stack, _("Best serve"), self._page),
            "dish": DishForm(stack, _("Add dishes"), lambda: self._hand, self._add, show),
            "tea": TeaForm(stack, _("Add a tea"), bounties, self._add),
        }

    def consumer(self) -> FrameConsumer:
        return self._sight

    def build(self) -> Widget:
        self._read_hand()
        return super().build()

    def _read_hand(self) -> None:
        """A bare mat changes nothing, so the hand can be picked up to follow the hint."""
        mat = self._sight.mat
        if mat is None or mat == self._mat:
            return
        self._mat = mat
        reading = read_laid(mat, self._faces).reading
        cards: list[Card] = [*reading.teas, *chain(*reading.dishes)]
        doubts = [doubt for doubt in reading.doubts if doubt.code not in _HARMLESS]
        if cards or (mat.found and doubts) or not self._seen:
            self._seen, self._doubts = cards or self._seen, doubts
            self._solve()

    @property
    def _hand(self) -> list[Dish]:
        return [card for card in (*self._seen, *self._tapped) if isinstance(card, Dish)]

    @property
    def _teas(self) -> list[Offer]:
        shown = (card for card in (*self._seen, *self._tapped) if isinstance(card, Tea))
        new = (tea for tea in shown if not any(same_tea(known.tea, tea) for known in self._offers))
        return [*self._offers, *map(Offer, new)]

    def _add(self, card: Card) -> None:
        self._tapped.append(card)
        if isinstance(card, Tea):
            self.tab = "best"
        self._solve()

    def _remove(self, card: Card) -> None:
        (self._tapped if card in self._tapped else self._seen).remove(card)
        self._solve()

    def _solve(self) -> None:
        self._answer = None
        if self._hand and self._teas:
            self._answer = self.in_background(partial(best_serve, self._teas, self._hand, self._to))

    def _page(self) -> Widget:
        return across(sheet(*self._cards(), pad=8), sheet(*self._verdict(), pad=8, gap=2))

    def _cards(self) -> list[Widget | None]:
        cards: list[Card] = [*(offer.tea for offer in self._teas[len(self._offers) :]), *self._hand]
        doubt = None
        if self._doubts and (cards or self._doubts[0].code != "no-mat"):
            doubt = Text(self._doubt_words(), SMALL + 1, DARK_RED, "bold", h=44, name="doubt")
        if not cards:
            words = _("Lay your hand on the mat, fanned or not, or tap it in with Add dishes.")
            return [row(Icon("dish"), pad=30), Text(words, font="bold", h=90), doubt]
        shown, pager = paged(cards, _CARDS_PER_PAGE, self.at_page, lambda to: self.set(at_page=to))
        keys = [
            Key(Fan([card]), partial(self._remove, card), PAPER, name=f"card-{at}")
            for at, card in enumerate(shown)
        ]
        columns = max(4, ceil(sqrt(1.5 * len(keys))))
        count = ngettext("{count} dish", "{count} dishes", len(self._hand))
        words = _("{dishes}. Tap a card to leave it out.").format(
            dishes=count.format(count=len(self._hand))
        )
        return [
            row(Text(words, SMALL + 1, name="hand"), pager, h=TOUCH if pager else 24),
            grid([*keys, *(space() for _ in range(_FEWEST_PLACES - len(keys)))], columns),
            doubt,
        ]

    def _doubt_words(self) -> str:
        doubt = self._doubts[0]
        if "dish" in doubt.facts:  # a hand has no dishes to number
            doubt = note(doubt.code, dish=None)
        return _("{doubt} A card may be missing.").format(doubt=ServeVoice().say(doubt))

    def _verdict(self) -> list[Widget | None]:
        caveat = Text(self._caveat, SMALL, palette.FADED_INK, h=42) if self._caveat else None
        answer = self._answer
        if not self._teas:
            words = _("No tea is known yet. Lay one with your hand, or use Add a tea.")
        elif answer is None:
            words = _("Waiting for your dishes.")
        elif answer.busy:
            words = _("Thinking…")
        elif isinstance(answer.error, BadInput):
            words = _("A hint takes {cards} dishes and {teas} teas at most.").format(
                cards=MAX_HAND, teas=MAX_TEAS
            )
        elif answer.error:
            raise answer.error
        elif serve := answer.value:
            return [*self._best(serve), caveat]
        else:
            words = _("These cards make no serve.")
        teas = [Fan([offer.tea]) for offer in self._offers]
        return [
            grid(teas, 3 if len(teas) <= 6 else 5) if teas else row(Icon("tea"), pad=30),
            Text(words, 22, font="bold", h=90, name="best"),
            caveat,
        ]

    def _best(self, serve: Serve) -> list[Widget]:
        verdict = judge_serve(serve)
        assert verdict.payout
        words = spelled_sum(verdict.payout, verdict.bounty)
        if self._to == "solo" and serve.temperature is None:
            words = _("{pay}, before the tea's temperature").format(pay=verdict.doubloons)
        name = self._names.get(Offer(serve.tea, serve.temperature))
        title = _("Serve {tea}").format(tea=name) if name else _("Serve this")
        return [
            Text(title, LARGE, font="bold", h=36, name="best-tea"),
            space(),
            serve_view([serve.tea], serve.dishes, counted=True, h=190),
            space(),
            Text(words, 24, DARK_GREEN, "bold", h=40 if portrait() else 64, name="best"),
        ]
