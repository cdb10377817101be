"""The best serve in a hand. While this screen is open, cards under the camera are that hand."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, sqrt

from companion.commands import TABLE
from companion.errors import BadInput
from companion.game import Intent
from companion.high_teas.cards import Card, Tea
from companion.high_teas.hand import Hand, lies_alone
from companion.high_teas.serving import Guest, Serve, bounties_for, judge_serve
from companion.high_teas.solver import MAX_HAND, MAX_TEAS, Offer, best_serve
from companion.sightings import Mat
from ui.art import palette
from ui.station import FrameConsumer
from ui.station.consumers.cards import CardConsumer
from ui.text import Words, _, ngettext
from ui.text.serves import ServeVoice, spelled_sum
from ui.views.high_teas.card_forms import DishForm, DrawnForm, TeaForm
from ui.views.high_teas.card_views import Fan, serve_view
from ui.views.high_teas.forms import FormsPage
from ui.views.page import PageStack
from ui.views.pending import Pending
from ui.views.theme import DARK_GREEN, DARK_RED, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, grid, row, sheet, space
from ui.views.widgets.pager import paged

_CARDS_PER_PAGE = 24
_FEWEST_PLACES = 12  # so that a small hand does not get huge keys


class HintPage(FormsPage):
    """The opener keeps the hand: `keep` hears of every change, also when a serve is dropped.

    `score` makes the move that scores a serve. `offers` are the teas that the game knows of, and
    `names` what it calls each of them. `caveat` is shown with the answer.
    """

    def __init__(
        self,
        stack: PageStack,
        to: Guest,
        hand: Hand,
        keep: Callable[[Hand], object],
        score: Callable[[Serve], Intent],
        offers: Sequence[Offer] = (),
        *,
        names: Sequence[Words] = (),
        caveat: Words | None = None,
    ) -> None:
        super().__init__(stack, self.heading)
        self._to, self._offers, self._caveat = to, tuple(offers), caveat
        self.hand, self._keep, self._score = hand, keep, score
        self._names = dict(zip(offers, names, strict=False))
        session = self.station.snapshot.session
        self._faces = session.on_mat.faces if session else {}
        self._sight = CardConsumer(
            self.station.camera.lens,
            self.station.show_picture,
            self.station.game_library(hand=True),
        )
        self._mat: Mat | None = None
        self._answer: Pending[Serve | None] | None = None
        self._sent: Serve | None = None
        self.at_page = 0
        show = partial(self.set, tab="best")
        self.forms = {
            "best": DrawnForm(stack, lambda: _("Best serve"), self._page),
            "dish": DishForm(
                stack, lambda: _("Add dishes"), lambda: self.hand.dishes, self._add, show
            ),
            "tea": TeaForm(stack, lambda: _("Add a tea"), bounties_for(to), self._add),
        }
        self._solve()

    def heading(self) -> Widget:
        return Text(_("Best serve?"), LARGE, palette.CREAM, "bold", "left")

    def consumer(self) -> FrameConsumer:
        return self._sight

    def build(self) -> Widget:
        if (mat := self._sight.mat) and mat != self._mat:
            self._mat = mat
            self._change(self.hand.with_mat(mat, self._faces))
        return super().build()

    def on_landed(self) -> None:
        if self._sent:
            self._keep(self.hand.after(self._sent))

    def serve_to(self, guest: Guest) -> None:
        """Work the answer out again if the serve would now go to somebody else."""
        if guest != self._to:
            self._to = guest
            self._solve()

    def _change(self, hand: Hand) -> None:
        if hand != self.hand:
            self.hand = hand
            self._keep(hand)
            self._solve()

    def _add(self, card: Card) -> None:
        if isinstance(card, Tea):
            self.tab = "best"
        self._change(self.hand.with_card(card))

    def _remove(self, card: Card) -> None:
        self._change(self.hand.without(card))

    @property
    def _teas(self) -> list[Offer]:
        return [*self._offers, *map(Offer, self.hand.teas_beside(self._offers))]

    def _solve(self) -> None:
        self._answer = None
        if (dishes := self.hand.dishes) and self._teas:
            self._answer = self.in_background(partial(best_serve, self._teas, dishes, self._to))

    def _send(self, serve: Serve) -> None:
        self._sent = serve
        # A mat with other cards on it shows more of the hand, which the game must not learn.
        if self._mat and lies_alone(serve, self._mat, self._faces):
            self.stand_for(self._mat)
        self.play(self._score(serve))

    def _page(self) -> Widget:
        return across(sheet(*self._cards(), pad=8), sheet(*self.verdict(), pad=8, gap=2))

    def _cards(self) -> list[Widget | None]:
        dishes = self.hand.dishes
        cards: list[Card] = [*self.hand.teas_beside(self._offers), *dishes]
        doubt = None
        if self.hand.doubts:
            words = _("{doubt} A card may be missing.").format(
                doubt=ServeVoice().say(self.hand.doubts[0])
            )
            doubt = Text(words, SMALL + 1, DARK_RED, "bold", h=44, name="doubt")
        if self._sight.reading:
            doubt = Text(_("Reading…"), font="bold", h=44, appears_after_s=0.1, name="reading")
        if not cards:
            words = self._how_to_begin()
            return [row(Icon("dish"), pad=30), Text(words, font="bold", h=90), doubt]
        shown, pager = paged(cards, _CARDS_PER_PAGE, self.at_page, lambda to: self.set(at_page=to))
        keys = [
            Key(Fan([card]), partial(self._remove, card), PAPER, name=f"card-{at}")
            for at, card in enumerate(shown)
        ]
        columns = max(4, ceil(sqrt(1.5 * len(keys))))
        words = ngettext(
            "{count} dish. Tap a card to leave it out.",
            "{count} dishes. Tap a card to leave it out.",
            len(dishes),
        ).format(count=len(dishes))
        return [
            row(Text(words, SMALL + 1, name="hand"), pager, h=TOUCH if pager else 24),
            grid([*keys, *(space() for _ in range(_FEWEST_PLACES - len(keys)))], columns),
            doubt,
        ]

    def _how_to_begin(self) -> str:
        if self.stack.sender != TABLE:
            return _("Photograph your hand, or use Add dishes.")
        if self.station.camera.status == "not-asked":
            return _("Use Add dishes to tap in your hand.")
        return _("Lay your hand under the camera, fanned or not, or use Add dishes.")

    def verdict(self) -> list[Widget | None]:
        """Show the best serve, or say why there is none."""
        caveat = Text(self._caveat(), SMALL, palette.FADED_INK, h=42) if self._caveat else None
        answer = self._answer
        if not self._teas and self.station.camera.status == "not-asked":
            words = _("No tea is known yet. Use Add a tea.")
        elif not self._teas:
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
        title = _("Serve {tea}").format(tea=name()) if name else _("Serve this")
        return [
            Text(title, LARGE, font="bold", h=36, name="best-tea"),
            serve_view([serve.tea], serve.dishes, counted=True),
            Text(words, 22, DARK_GREEN, "bold", h=40 if portrait() else 54, name="best"),
            Key(_("Score it"), partial(self._send, serve), MAIN, h=TOUCH + 4, name="score-it"),
        ]
