"""A frozen sequence that is cheap to add to, for the parts of a state that grow with the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar, overload

PAGE_SIZE = 256

_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Pages(Sequence[_Item]):
    """A change copies one page and shares the rest, where a tuple would copy every item.

    Every page but the last is full, so equal items make equal values.
    """

    _pages: tuple[tuple[_Item, ...], ...] = ()

    def plus(self, item: _Item) -> "Pages[_Item]":
        if not self._pages or len(self._pages[-1]) == PAGE_SIZE:
            return Pages((*self._pages, (item,)))
        return Pages(_swapped(self._pages, -1, (*self._pages[-1], item)))

    def replacing(self, index: int, item: _Item) -> "Pages[_Item]":
        page, place = self._find(index)
        return Pages(_swapped(self._pages, page, _swapped(self._pages[page], place, item)))

    def __len__(self) -> int:
        return (len(self._pages) - 1) * PAGE_SIZE + len(self._pages[-1]) if self._pages else 0

    def __iter__(self) -> Iterator[_Item]:
        return chain.from_iterable(self._pages)

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[_Item, ...]: ...
    def __getitem__(self, index: int | slice) -> _Item | tuple[_Item, ...]:
        if isinstance(index, slice):
            return tuple(self)[index]
        page, place = self._find(index)
        return self._pages[page][place]

    def _find(self, index: int) -> tuple[int, int]:
        return divmod(range(len(self))[index], PAGE_SIZE)


def _swapped(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
