"""“Check it”: tap in a serve's icons, and see it judged as it grows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.high_teas.cards import Stack, Tea
from companion.high_teas.drafts import DishDraft, TeaDraft, bounty_to_ask
from companion.high_teas.serving import DISHES_PER_SERVE, Bounty, Guest, Serve, judge_serve
from ui.art import palette
from ui.text import _
from ui.text.serves import ServeVoice, bounty_name, spelled_sum
from ui.views.common.entry import number_keys
from ui.views.high_teas.card_views import Fan, gap_in_serve
from ui.views.high_teas.face_keys import flag_keys, icon_keys, tea_flavor_keys, tea_fleet_keys
from ui.views.high_teas.forms import Form, half_pay_sign
from ui.views.page import PageStack
from ui.views.theme import CHOSEN, DANGER, DARK_RED, LARGE, MAIN, PAPER, portrait
from ui.views.widgets import Icon, Key, Text, Widget, column, grid, row, sheet

_TEA, _BOUNTY = 0, DISHES_PER_SERVE + 1  # the places on either side of the dishes
_KEY_H = 64


class CheckedServe(Form):
    """The form moves on as each card is finished. `done` also hears a refused serve's ruling."""

    typed = ("tea", "dishes", "place")

    def __init__(
        self,
        stack: PageStack,
        done: Callable[[Serve, Bounty | None], object],
        to: Guest,
        *,
        temperature: int | None = None,
        tea: Tea | None = None,
        dishes: Sequence[Stack] = (),
    ) -> None:
        super().__init__(stack, lambda: _("Check it"))
        self._done, self._to, self._temperature = done, to, temperature
        self.tea = TeaDraft.of(tea) if tea else TeaDraft()
        drafts = [*map(DishDraft.of, dishes), *[DishDraft()] * DISHES_PER_SERVE]
        self.dishes = drafts[:DISHES_PER_SERVE]
        self.place = self._first_gap()

    def _first_gap(self) -> int:
        made = [self.tea.tea, *(dish.stack for dish in self.dishes), None]
        return made.index(None)

    def _serve(self) -> Serve | None:
        tea, stacks = self.tea.tea, tuple(filter(None, (dish.stack for dish in self.dishes)))
        if tea is None or len(stacks) < DISHES_PER_SERVE:
            return None
        return Serve(tea=tea, dishes=stacks, to=self._to, temperature=self._temperature)

    def submit(self) -> Callable[[], object] | None:
        """Next accepts a legal serve only: overruling takes a tap."""
        serve = self._serve()
        ready = serve and judge_serve(serve).legal and self.tea.prices(serve)
        return partial(self._done, serve, None) if serve and ready else None

    def build(self) -> Widget:
        depth = max(len(dish.layers) for dish in self.dishes)
        slots = [self._slot(_TEA, self._tea_face(depth))]
        slots += [self._slot(at, self._dish_face(d, depth)) for at, d in enumerate(self.dishes, 1)]
        serve = self._serve()
        if self.place == _TEA:
            keys = self._tea_keys()
        elif self.place == _BOUNTY and serve:
            keys = self._bounty_keys(serve)
        else:
            keys = self._dish_keys()
        if portrait():
            return sheet(row(*slots), self._status(serve), keys, row(self._ok(serve), h=62))
        return sheet(
            row(*slots, row(self._ok(serve), w=140, h=100)), self._status(serve), keys, pad=9
        )

    def _slot(self, place: int, face: Widget) -> Key:
        colors = CHOSEN if place == self.place else PAPER
        return Key(
            row(face, pad=(0, 4)), partial(self.set, place=place), colors, name=f"slot-{place}"
        )

    def _tea_face(self, depth: int) -> Widget:
        if tea := self.tea.tea:
            return Fan([tea], depth)
        chosen = self.tea.flavor or self.tea.fleet
        return row(Icon(chosen), pad=14) if chosen else gap_in_serve("tea")

    def _dish_face(self, dish: DishDraft, depth: int) -> Widget:
        if dish.stack and dish.layers[-1]:
            return Fan(dish.stack, depth)
        if dish == DishDraft():
            return gap_in_serve("dish")
        strips = [row(*map(Icon, icons), fill=palette.SAND, pad=2, gap=0) for icons in dish.layers]
        value = None if dish.value is None else Text(str(dish.value), 34, font="title")
        rest = row(Icon(dish.fleet) if dish.fleet else None, value, grow=1.6, pad=2)
        return column(*reversed(strips), rest, fill=palette.CREAM, gap=2, pad=4)

    def _status(self, serve: Serve | None) -> Widget:
        color = palette.INK
        verdict = serve and judge_serve(serve)
        if verdict and verdict.refusal:
            words, color = ServeVoice().say(verdict.refusal), DARK_RED
        elif verdict and verdict.payout and verdict.bounty in self.tea.bounties:
            words = spelled_sum(verdict.payout, verdict.bounty)
        elif verdict and self.place == _BOUNTY:
            words = _("{bounty} bounty met. What does the tea pay for it?").format(
                bounty=bounty_name(verdict.bounty)
            )
        elif self.place == _TEA:
            words = _("The tea: tap its flavours and its flags.")
        else:
            words = _("Dish {number}: tap each icon, then the top flag and value.").format(
                number=self.place
            )
        words_view = Text(words, 21, color, "bold", name="sum")
        return row(half_pay_sign(self._to), words_view, h=84 if portrait() else 40)

    def _ok(self, serve: Serve | None) -> Key:
        if serve and not self.tea.prices(serve) and self.place != _BOUNTY:
            return Key(_("Bounty"), partial(self.set, place=_BOUNTY), PAPER, name="to-bounty")
        if serve and not judge_serve(serve).legal:
            allow = partial(self._done, serve, bounty_to_ask(serve))
            priced = self.tea.prices(serve)
            label = _("Allow it") if priced else _("To allow it, tap its bounty")
            return Key(label, allow if priced else None, DANGER, name="overrule")
        return Key(_("OK"), self.submit(), MAIN, size=LARGE, name="ok")

    def _keys(self, keys: Sequence[Widget], per_row: int) -> Widget:
        """Two rows of keys, or four in portrait, so that the cards above keep their place."""
        return grid(keys, -(-per_row // 2) if portrait() else per_row, _KEY_H + 16 * portrait())

    def _tea_keys(self) -> Widget:
        change = self._change_tea
        return self._keys(
            [*tea_flavor_keys(self.tea, change), *tea_fleet_keys(self.tea, change)], 6
        )

    def _dish_keys(self) -> Widget:
        dish, change = self.dishes[self.place - 1], self._change_dish

        def tool(label: str, icon: str, changed: DishDraft, name: str) -> Key:
            action = partial(change, changed) if changed != dish else None
            return Key(
                label, action, PAPER, icon=icon, size=14, stacked=True, repeats=True, name=name
            )

        icons = [
            *icon_keys(dish, change),
            tool(_("smash"), "plus", dish.smashed(), "smash"),
            tool(_("erase"), "back", dish.erased(), "erase"),
        ]
        flags = flag_keys(dish, change)
        values = number_keys(
            self.stack, 10, dish.value, lambda n: change(replace(dish, value=n)), "value"
        )
        if portrait():
            return column(
                row(*icons), row(*flags), grid(values, 5, grow=2), h=4 * (_KEY_H + 22) - 6
            )
        return column(
            row(row(*icons, grow=5), row(*flags, grow=4), gap=18), row(*values), h=2 * _KEY_H + 6
        )

    def _bounty_keys(self, serve: Serve) -> Widget:
        bounty = bounty_to_ask(serve)

        def pick(pays: int) -> None:
            self.set(tea=self.tea.paying(bounty, pays))

        return self._keys(
            number_keys(self.stack, 20, self.tea.bounties.get(bounty), pick, "bounty"), 10
        )

    def _change_tea(self, tea: TeaDraft) -> None:
        finished = self.tea.tea is None and tea.tea is not None
        self.tea = tea
        self.set(place=self._first_gap() if finished else self.place)

    def _change_dish(self, dish: DishDraft) -> None:
        finished = self.dishes[self.place - 1].stack is None and dish.stack is not None
        self.dishes[self.place - 1] = dish
        self.set(place=self._first_gap() if finished else self.place)
