"""The questions about a pile of cards of one kind, so that each thing on them is asked once.

First each spot where the cards differ is named as a field, or as none. A field that has no spot is
pointed out. Then each icon, flag, figure and pattern is asked for, and the cards are filled in.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from companion.high_teas.teaching import Kind
from vision.teaching.survey import Box, Spot

FIELDS: Mapping[Kind, tuple[str, ...]] = {
    "dish": ("flavors", "fleet", "value", "parrot"),
    "tea": ("flavor", "fleet", "flavor_bounty", "fleet_bounty", "combo_bounty", "parrot", "deck"),
}
ICONS = "flavors"  # the one field whose symbols add up
FIGURES = ("value", "parrot", "flavor_bounty", "fleet_bounty", "combo_bounty")


@dataclass(frozen=True)
class WhichField:
    spot: Spot


@dataclass(frozen=True)
class WhereIs:
    name: str


@dataclass(frozen=True)
class WhatIs:
    """What the cards with these `keys` show of a field, within the box."""

    name: str
    shown: Hashable  # equal for two things that look the same, in whichever field
    keys: tuple[str, ...]
    box: Box


Ask = WhichField | WhereIs | WhatIs


@dataclass(frozen=True)
class Interview:
    """An answer gives the next interview. None is the answer for what is not there or not told."""

    kind: Kind
    spots: tuple[Spot, ...]
    named: tuple[str | None, ...] = ()  # the field at each spot, as far as that has been asked
    passed_over: frozenset[str] = frozenset()
    meanings: Mapping[Hashable, Any] = field(default_factory=dict)

    @property
    def questions(self) -> list[Ask]:
        """What is still to be asked, as far as is known yet."""
        if unnamed := self.spots[len(self.named) :]:
            return [*map(WhichField, unnamed)]
        if lost := [n for n in FIELDS[self.kind] if n not in (*self.named, *self.passed_over)]:
            return [*map(WhereIs, lost)]
        open_: dict[Hashable, Ask] = {}
        for one in self._shown():
            if one.shown not in self.meanings:
                open_.setdefault(one.shown, one)
        return [*open_.values()]

    def answered(self, answer: Any) -> Self:
        """Take a field's name, the `Spot` that was pointed out, or a value."""
        match self.questions[0]:
            case WhichField():
                return replace(self, named=(*self.named, answer))
            case WhereIs(name) if answer is None:
                return replace(self, passed_over=self.passed_over | {name})
            case WhereIs(name):
                return replace(self, spots=(*self.spots, answer), named=(*self.named, name))
            case WhatIs(shown=shown):
                return replace(self, meanings={**self.meanings, shown: answer})

    def fields(self) -> dict[str, dict[str, Any]]:
        """What has been told of each card, by key."""
        cards: dict[str, dict[str, Any]] = {}
        for one in self._shown():
            value = self.meanings.get(one.shown)
            for key in one.keys:
                said = cards.setdefault(key, {})
                said[one.name] = (*said.get(ICONS, ()), *(value or ())) if _adds(one) else value
        return cards

    def _shown(self) -> Iterator[WhatIs]:
        for name in FIELDS[self.kind]:
            spots = [spot for spot, own in zip(self.spots, self.named, strict=False) if own == name]
            if name == ICONS:
                yield from _icons(spots)
            elif spots:
                yield from _looks(name, spots)


def _adds(one: WhatIs) -> bool:
    return one.name == ICONS


def _icons(spots: list[Spot]) -> Iterator[WhatIs]:
    for look in (look for spot in spots for look in spot.looks):
        for symbol, box in zip(look.symbols, look.boxes, strict=True):
            yield WhatIs(ICONS, (ICONS, symbol), look.keys, box)


def _looks(name: str, spots: list[Spot]) -> Iterator[WhatIs]:
    """The cards that show the same at every one of a field's spots."""
    symbols: dict[str, tuple[int, ...]] = {}
    for look in (look for spot in spots for look in spot.looks):
        for key in look.keys:
            symbols[key] = (*symbols.get(key, ()), *look.symbols)
    left, top, right, bottom = zip(*(spot.box for spot in spots), strict=True)
    box = (min(left), min(top), max(right), max(bottom))
    for shown in dict.fromkeys(symbols.values()):
        keys = tuple(key for key in symbols if symbols[key] == shown)
        yield WhatIs(name, ("figure" if name in FIGURES and shown else name, shown), keys, box)
