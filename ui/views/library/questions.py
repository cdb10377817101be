"""The questions about a pile: where each field is, and what each icon, flag and figure means."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.high_teas.cards import FLAVOR_PATTERNS, FLAVORS, FLEET_PATTERNS, FLEETS, Flavor
from ui.art import palette
from ui.station.teaching.interview import FIELDS, FIGURES, ICONS, Ask, WhatIs, WhereIs, WhichField
from ui.station.teaching.pile import Pile, Study
from ui.text import _, ngettext
from ui.text.library import deck_name, field_name, what_is, where_is
from ui.text.serves import flavor_name, flavor_pattern_name, fleet_name
from ui.views.common.entry import number_keys
from ui.views.inputs import Press
from ui.views.library.sheets import SheetsPage
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import CHOSEN, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import (
    Icon,
    Key,
    Mark,
    Picture,
    Point,
    Text,
    Widget,
    across,
    column,
    grid,
    row,
    sheet,
)
from vision.pixels import Pixels
from vision.teaching.survey import Box, Spot

_EXAMPLES = 3
_FIELD_ICONS = {
    "flavors": "one-of-each",
    "flavor": "one-of-each",
    "fleet": "different",
    "parrot": "parrot",
    "deck": "hearts",
}


class QuestionsPage(Page):
    """The page gives way to the sheets once all is asked. `done` hears when those are saved."""

    def __init__(
        self, stack: PageStack, set_name: str, pile: Pile, done: Callable[[], object]
    ) -> None:
        super().__init__(stack)
        self._set_name, self._pile, self._done = set_name, pile, done
        self._studying: Pending[Study] = self.pending()
        self._pointing: Pending[Spot] | None = None
        self._close_ups: dict[tuple[str, Box], Pixels] = {}
        self.tally: tuple[Flavor, ...] | None = None  # of a symbol that is several icons
        if pile.study is None:
            sets = self.station.sets_in_use
            job = pile.studying(sets.load(set_name), partial(sets.library, set_name, "serve"))
            self._studying.ask(self.storage.pool.submit(job))

    def build(self) -> Widget:
        pile = self._pile
        if error := self._studying.error or (self._pointing and self._pointing.error):
            raise error
        if pile.study is None and self._studying.value:
            pile.begin(self._studying.value)
        if self._pointing and self._pointing.value:
            self._answer(self._pointing.value)
        if pile.study is None or self._pointing:
            words = Text(_("Comparing the cards…"), LARGE, font="bold", name="status")
            return self.frame(_("What is printed?"), sheet(row(Icon(pile.kind), pad=50), words))
        if not (questions := pile.interview.questions if pile.interview else []):
            self.close()
            self.stack.open(SheetsPage(self.stack, self._set_name, pile, self._again, self._done))
            return column()
        left = ngettext("{count} to go", "{count} to go", len(questions))
        title = _("Where is what?")
        if isinstance(questions[0], WhatIs):
            title = left.format(count=len(questions))
        undo = self._undo if pile.answers else None
        tools = Key(_("Undo"), undo, icon="undo", w=130, name="undo")
        return self.frame(title, self._question(questions[0]), tools=tools)

    def press(self, press: Press) -> None:
        if press.button == "undo" and self._pile.answers:
            self._undo()
        else:
            super().press(press)

    def _question(self, asked: Ask) -> Widget:
        match asked:
            case WhichField(spot):
                keys = [look.keys[0] for look in spot.looks if look.symbols][:_EXAMPLES]
                words = _("What do the cards show here?")
                return self._about(words, keys or spot.looks[0].keys, spot.box, self._field_keys())
            case WhatIs(name, _shown, keys_, box):
                return self._about(what_is(name), keys_[:1], box, self._value_keys(name))
            case WhereIs(name):
                return self._where(name)

    def _about(self, words: str, keys: Sequence[str], box: Box, answers: Widget) -> Widget:
        left, top, right, bottom = box
        mark = Mark((left, top, right - left, bottom - top), palette.GOLD, 2.5)
        card = Picture(self._pictures[keys[0]], (mark,), name="card")
        close_ups = row(*(Picture(self._close_up(key, box), name="close-up") for key in keys))
        question = Text(words, 22, font="bold", h=56 if portrait() else 30, name="status")
        if portrait():
            return sheet(question, row(card, column(*close_ups.children)), row(answers, h=300))
        return row(sheet(card, w=230), sheet(question, close_ups, row(answers, h=214)))

    def _where(self, name: str) -> Widget:
        survey = self._pile.study and self._pile.study.survey
        assert survey

        def point(at: Point) -> None:
            self._pointing = self.in_background(partial(survey.spot_at, *at))

        card = Picture(next(iter(self._pictures.values())), action=point, name="card", grow=1.4)
        words = Text(where_is(name), 23, font="bold", name="status")
        skip = Key(_("Skip"), partial(self._answer, None), PAPER, h=TOUCH + 4, name="skip")
        return sheet(across(card, column(words, skip, grow=0.4 if portrait() else 1)))

    def _field_keys(self) -> Widget:
        keys = [
            self._key(field_name(name), name, _FIELD_ICONS.get(name, "doubloon"), f"field-{name}")
            for name in FIELDS[self._pile.kind]
        ]
        keys.append(self._key(_("Nothing that counts"), None, "cross", "skip"))
        return grid(keys, 3 if portrait() or len(keys) <= 6 else 4)

    def _value_keys(self, name: str) -> Widget:
        unknown = self._key(_("None of these"), None, None, "skip")
        if name == ICONS:
            return self._icon_keys()
        if name in FIGURES:
            figures = number_keys(self.stack, 14, None, self._answer, "is")
            return grid([*figures, unknown], 5)
        labels: dict[str, str] = {deck: deck_name(deck) for deck in ("hearts", "stars")}
        if name == "flavor":
            labels = {pattern: flavor_pattern_name(pattern) for pattern in FLAVOR_PATTERNS}
        elif name == "fleet":
            fleets = FLEETS if self._pile.kind == "dish" else FLEET_PATTERNS
            labels = {fleet: fleet_name(fleet) for fleet in fleets}
        keys = [self._key(label, value, value, f"is-{value}") for value, label in labels.items()]
        return grid([*keys, unknown], 4 if len(keys) > 5 else 3)

    def _icon_keys(self) -> Widget:
        if (tally := self.tally) is None:
            keys = [self._key(flavor_name(one), (one,), one, f"is-{one}") for one in FLAVORS]
            several = Key(_("Several icons"), partial(self.set, tally=()), PAPER, name="several")
            none = self._key(_("No icon"), None, None, "skip")
            return column(row(*keys, grow=2), row(several, none))
        keys = [
            Key(
                None,
                partial(self.set, tally=(*tally, one)),
                CHOSEN,
                icon=one,
                repeats=True,
                name=f"add-{one}",
            )
            for one in FLAVORS
        ]
        done = Key(_("OK"), partial(self._answer, tally) if tally else None, MAIN, name="ok")
        tapped = row(*map(Icon, tally), fill=palette.SAND, pad=8, gap=0, grow=2)
        return column(row(*keys, grow=2), row(tapped, done))

    def _key(self, label: str, answer: object, icon: str | None, name: str) -> Key:
        action = partial(self._answer, answer)
        return Key(label, action, PAPER, icon=icon, size=SMALL, stacked=bool(icon), name=name)

    @property
    def _pictures(self) -> dict[str, Pixels]:
        assert self._pile.study and self._pile.study.survey
        return self._pile.study.survey.pictures

    def _close_up(self, key: str, box: Box) -> Pixels:
        """The same array each time, so that a front end does not take it for a new frame."""
        if (key, box) not in self._close_ups:
            picture = self._pictures[key]
            height, width = picture.shape[:2]
            left, top, right, bottom = (
                round(s * n) for s, n in zip(box, (width, height) * 2, strict=True)
            )
            self._close_ups[key, box] = picture[top:bottom, left:right].copy()
        return self._close_ups[key, box]

    def _answer(self, answer: object) -> None:
        self._pile.answer(answer)
        self._pointing = self.tally = None

    def _undo(self) -> None:
        self._pile.take_answer_back()
        self._pointing = self.tally = None

    def _again(self) -> None:
        self._pile.take_answer_back()
        self.stack.open(QuestionsPage(self.stack, self._set_name, self._pile, self._done))
