"""A screen of forms under tabs, and the simple forms: a total, a serve's figures, and a number."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.high_teas.captains import JASMINE_DOUBLOONS
from companion.high_teas.serving import DISHES_PER_SERVE, Guest, Payout
from ui.art import palette
from ui.text import Words, _
from ui.text.serves import spelled_sum
from ui.views.common.entry import number_keys
from ui.views.common.move import MovePage
from ui.views.inputs import Press
from ui.views.page import PageStack
from ui.views.theme import DARK_RED, LARGE, MAIN, TOUCH, portrait
from ui.views.widgets import (
    Key,
    Text,
    Widget,
    across,
    choices,
    column,
    grid,
    row,
    sheet,
    tab_bar,
    toggle,
)

_LABEL_W = 84
_LARGEST_TOTAL_KEY = 30


class Form:
    """One tab. `submit` is what OK and the Next button do, once there is enough to go on."""

    typed: tuple[str, ...] = ()  # the attributes that hold what has been tapped in

    def __init__(self, stack: PageStack, title: Words) -> None:
        self.stack, self.title = stack, title

    def build(self) -> Widget:
        raise NotImplementedError

    def submit(self) -> Callable[[], object] | None:
        return None

    def set(self, **values: object) -> None:
        for name, value in values.items():
            getattr(self, name)  # which raises for a misspelt name
            setattr(self, name, value)


class FormsPage(MovePage):
    """The page opens on the first form. A form's `done` closes the screen."""

    def __init__(self, stack: PageStack, heading: Callable[[], Widget]) -> None:
        super().__init__(stack)
        self._heading = heading
        self.forms: Mapping[str, Form] = {}
        self.tab: str | None = None

    @property
    def form(self) -> Form:
        return self.forms[self.tab or next(iter(self.forms))]

    @property
    def typed(self) -> dict[str, dict[str, object]]:
        """What has been tapped into each form, for `keep_on_back`."""
        return {
            name: {attribute: getattr(form, attribute) for attribute in form.typed}
            for name, form in self.forms.items()
        }

    @typed.setter
    def typed(self, typed: Mapping[str, Mapping[str, object]]) -> None:
        for name in typed.keys() & self.forms.keys():
            self.forms[name].set(**typed[name])

    def build(self) -> Widget:
        titles = {name: form.title() for name, form in self.forms.items()}
        tabs = tab_bar(titles, self.tab or next(iter(titles)), lambda tab: self.set(tab=tab))
        return self.frame(self._heading(), self.form.build(), tabs=tabs)

    def press(self, press: Press) -> None:
        if press.button == "next" and (submit := self.form.submit()):
            submit()
        super().press(press)

    @property
    def waits_for_next(self) -> bool:
        return self.form.submit() is not None


def labelled(label: str, keys: list[Key], per_row: int) -> Widget:
    """Rows of keys under a label, or beside it where the screen is wide."""
    rows = -(-len(keys) // per_row)
    words = Text(
        label,
        font="bold",
        align="left",
        w=None if portrait() else _LABEL_W,
        h=26 if portrait() else None,
    )
    group = grid(keys, per_row)
    group.label = label
    return across(words, group, gap=2, grow=rows + 0.4 * portrait())


def half_pay_sign(to: Guest) -> Widget | None:
    if to != "crew":
        return None
    return row(Text(_("HALF PAY"), 18, palette.WHITE, "title"), w=108, h=36, fill=DARK_RED)


def _jasmine_chip(form: "TotalServe | QuickServe") -> Key | None:
    if not form.offers_jasmine:
        return None
    label = _("Jasmine +{doubloons}").format(doubloons=JASMINE_DOUBLOONS)
    return toggle(label, form.jasmine, lambda on: form.set(jasmine=on), w=160, name="jasmine")


class TotalServe(Form):
    """A serve as the sum of its printed figures, in one tap. `done` is as for `QuickServe`."""

    typed = ("jasmine",)

    def __init__(
        self,
        stack: PageStack,
        done: Callable[[Payout, bool], object],
        to: Guest,
        *,
        jasmine: bool | None = None,  # None leaves her chip out
        total: int | None = None,
    ) -> None:
        super().__init__(stack, lambda: _("Total"))
        self._done, self._to, self.total = done, to, total
        self.offers_jasmine, self.jasmine = jasmine is not None, bool(jasmine)

    def build(self) -> Widget:
        ask = {
            "captain": _("Add up the bounty and the three top cards."),
            "crew": _("Tap the full total, as printed. It is halved for you."),
            "solo": _(
                "Combo bounty plus the three top cards, before the temperature. "
                "Only a combo counts: both flavours and flags."
            ),
        }[self._to]
        if self.offers_jasmine:
            ask = _("Tick Jasmine first if she pays. Then tap bounty plus top cards.")
        keys = number_keys(self.stack, _LARGEST_TOTAL_KEY + 2, self.total, self._pick, "total")
        words = Text(ask, 22, font="bold", name="ask")
        return sheet(
            row(half_pay_sign(self._to), words, _jasmine_chip(self), h=78 if portrait() else 54),
            grid(keys, 4 if portrait() else 8),
        )

    def _pick(self, total: int) -> None:
        self.total = total
        self._done(Payout.total(total), self.offers_jasmine and self.jasmine)


class QuickServe(Form):
    """The four printed figures, one tap each. `done` also hears whether Jasmine was pleased."""

    typed = ("jasmine", "bounty", "dishes")

    def __init__(
        self,
        stack: PageStack,
        done: Callable[[Payout, bool], object],
        to: Guest,
        *,
        temperature: int | None = 0,  # None if it is added afterwards
        jasmine: bool | None = None,  # None leaves her chip out
        bounty: int | None = None,
        dishes: tuple[int | None, ...] = (),
    ) -> None:
        super().__init__(stack, lambda: _("Figures"))
        self._done, self._to, self._temperature = done, to, temperature
        self.offers_jasmine, self.jasmine = jasmine is not None, bool(jasmine)
        self.bounty = bounty
        self.dishes = (*dishes, *[None] * DISHES_PER_SERVE)[:DISHES_PER_SERVE]

    def _payout(self) -> Payout | None:
        values = tuple(value for value in self.dishes if value is not None)
        if self.bounty is None or len(values) < DISHES_PER_SERVE:
            return None
        heat = self._temperature or 0
        return Payout(bounty=self.bounty, dishes=values, to=self._to, temperature=heat)

    def submit(self) -> Callable[[], object] | None:
        payout = self._payout()
        return partial(self._done, payout, self.offers_jasmine and self.jasmine) if payout else None

    def build(self) -> Widget:
        per_row = 7 if portrait() else 9
        bounties = number_keys(
            self.stack,
            3 * per_row if portrait() else 2 * per_row,
            self.bounty,
            lambda n: self.set(bounty=n),
            "bounty",
        )
        dishes = [
            labelled(
                _("Dish {number}").format(number=at + 1),
                number_keys(
                    self.stack, per_row, value, partial(self._set_dish, at), f"dish{at + 1}"
                ),
                per_row,
            )
            for at, value in enumerate(self.dishes)
        ]
        payout = self._payout()
        words = _("Tap the figures as they are printed.")
        if payout:
            words = spelled_sum(payout, heat_known=self._temperature is not None)
        elif self._to == "solo":
            words = _("Only a combo counts: both flavours and flags.")
        chip = _jasmine_chip(self)
        total = Text(words, 22, palette.INK if payout else palette.FADED_INK, "bold", name="sum")
        ok = Key(_("OK"), self.submit(), MAIN, size=LARGE, w=None if portrait() else 150, name="ok")
        if portrait():
            foot = column(row(half_pay_sign(self._to), total), row(chip, ok, h=62), h=120)
        else:
            foot = row(half_pay_sign(self._to), chip, total, ok, h=60)
        label = _("Combo bounty") if self._to == "solo" else _("Bounty")
        return sheet(labelled(label, bounties, per_row), *dishes, foot, gap=9)

    def _set_dish(self, at: int, value: int) -> None:
        self.set(dishes=(*self.dishes[:at], value, *self.dishes[at + 1 :]))


class NumberForm(Form):
    """One tap on a number finishes it. If it is `signed`, doubloons can be taken away too."""

    typed = ("sign",)

    def __init__(
        self,
        stack: PageStack,
        title: Words,
        ask: Words,
        done: Callable[[int], object],
        *,
        signed: bool = False,
    ) -> None:
        super().__init__(stack, title)
        self._ask, self._done, self._signed = ask, done, signed
        self.sign = 1

    def build(self) -> Widget:
        keys = number_keys(self.stack, 12, None, lambda n: self._done(self.sign * n), "amount")
        signs = None
        if self._signed:
            labels = {1: _("Add"), -1: _("Take away")}
            picks = choices(
                labels, self.sign, lambda s: self.set(sign=s), "sign", ("plus", "minus")
            )
            signs = row(*picks, h=TOUCH + 6)
        return sheet(
            Text(self._ask(), 24, font="bold", h=64),
            signs,
            grid(keys, 3 if portrait() else 6),
            gap=10,
            pad=14,
        )
