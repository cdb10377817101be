"""Tapping in single cards: a tea with its bounties, or one dish after another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.high_teas.cards import Dish, Tea
from companion.high_teas.drafts import DishDraft, TeaDraft
from companion.high_teas.serving import Bounty
from ui.text import Words, _
from ui.text.serves import bounty_name
from ui.views.common.entry import number_keys
from ui.views.high_teas.card_views import Fan
from ui.views.high_teas.face_keys import flag_keys, icon_keys, tea_flavor_keys, tea_fleet_keys
from ui.views.high_teas.forms import Form
from ui.views.page import PageStack
from ui.views.theme import LARGE, MAIN, PAPER, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, choices, grid, row, sheet, space

_CARDS_SHOWN = 6


class DrawnForm(Form):
    """A tab that its screen draws."""

    def __init__(self, stack: PageStack, title: Words, draw: Callable[[], Widget]) -> None:
        super().__init__(stack, title)
        self._draw = draw

    def build(self) -> Widget:
        return self._draw()


class TeaForm(Form):
    """The form asks for the given bounties in turn. The others stand at 0."""

    typed = ("draft", "asking")

    def __init__(
        self,
        stack: PageStack,
        title: Words,
        bounties: Sequence[Bounty],
        done: Callable[[Tea], object],
        tea: Tea | None = None,
    ) -> None:
        super().__init__(stack, title)
        self._bounties, self._done = bounties, done
        self.draft = TeaDraft.of(tea) if tea else TeaDraft()
        self.asking = bounties[0]

    def submit(self) -> Callable[[], object] | None:
        tea = self.draft.tea
        priced = set(self._bounties) <= set(self.draft.bounties)
        return partial(self._finish, tea) if tea and priced else None

    def build(self) -> Widget:
        draft = self.draft

        def change(changed: TeaDraft) -> None:
            self.set(draft=changed)

        patterns = [*tea_flavor_keys(draft, change), *tea_fleet_keys(draft, change)]
        labels = {
            bounty: f"{bounty_name(bounty)} {draft.bounties.get(bounty, '?')}"
            for bounty in self._bounties
        }
        tabs = choices(labels, self.asking, lambda bounty: self.set(asking=bounty), "asking")
        share = 1 if portrait() else 3
        asked: Widget = row(*tabs, grow=share)
        if len(tabs) == 1:
            words = _("Tap the tea's flavours, its flags and its {bounty} bounty.")
            asked = Text(words.format(bounty=bounty_name(self.asking)), font="bold", grow=share)
        figures = number_keys(self.stack, 20, draft.bounties.get(self.asking), self._pay, "bounty")
        ok = Key(_("OK"), self.submit(), MAIN, size=LARGE, name="ok")
        return sheet(
            grid(patterns, 3 if portrait() else 6, grow=1.2),
            grid(figures, 5 if portrait() else 10),
            across(asked, ok, h=(TOUCH + 8) * (1 + portrait())),
            gap=12,
        )

    def _pay(self, doubloons: int) -> None:
        draft = self.draft.paying(self.asking, doubloons)
        unasked = (bounty for bounty in self._bounties if bounty not in draft.bounties)
        self.set(draft=draft, asking=next(unasked, self.asking))

    def _finish(self, tea: Tea) -> None:
        self.set(draft=TeaDraft(), asking=self._bounties[0])
        self._done(tea)


class DishForm(Form):
    """A dish is added as soon as it has an icon, a flag and a value, and the next one begins."""

    typed = ("draft",)

    def __init__(
        self,
        stack: PageStack,
        title: Words,
        hand: Callable[[], Sequence[Dish]],
        add: Callable[[Dish], object],
        done: Callable[[], object],
    ) -> None:
        super().__init__(stack, title)
        self._hand, self._add, self._done = hand, add, done
        self.draft = DishDraft()

    def submit(self) -> Callable[[], object] | None:
        return self._done

    def build(self) -> Widget:
        draft, hand = self.draft, self._hand()
        latest = [Fan([dish]) for dish in hand[-_CARDS_SHOWN:]]
        blanks = [space() for _ in range(_CARDS_SHOWN - len(latest))]
        so_far = row(*map(Icon, draft.layers[0]), w=130, gap=0) if draft.layers[0] else None
        words = _("Dish {number}: tap each icon, then its flag and value.")
        erase = partial(self._change, draft.erased()) if draft.layers[0] else None
        icons = [
            *icon_keys(draft, self._change),
            Key(_("erase"), erase, PAPER, icon="back", size=14, stacked=True, name="erase"),
        ]
        values = number_keys(
            self.stack, 10, draft.value, lambda n: self._change(replace(draft, value=n)), "value"
        )
        tall = 1 + portrait()
        return sheet(
            row(*latest, *blanks),
            row(Text(words.format(number=len(hand) + 1), font="bold"), so_far, h=36 * tall),
            across(row(*icons), row(*flag_keys(draft, self._change)), gap=14, h=72 * tall),
            grid(values, 10 // tall, 60),
            Key(_("Show the best serve"), self._done, MAIN, h=TOUCH + 4, name="ok"),
        )

    def _change(self, draft: DishDraft) -> None:
        self.set(draft=DishDraft() if draft.stack else draft)
        if draft.stack:
            self._add(draft.stack[0])
