"""What a random walk has learnt of the app, and so which keys are worth tapping."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple, Self

_Stack = tuple[str, ...]  # a screen and those beneath it, as one menu serves several games

_WORTH_PER_STEP = 0.8  # what is left of a goal's appeal for each tap on the way to it


def kind_of(key_name: str | None) -> str:
    """Keys that differ only by a number, like those of a number grid, count as one."""
    return re.sub(r"-\d+$", "", key_name or "")


class Place(NamedTuple):
    """A screen with certain keys lit. When one more lights up, all are worth trying again."""

    screen: _Stack
    keys: frozenset[str]

    @classmethod
    def of(cls, stack: Iterable[str], key_names: Iterable[str | None]) -> Self:
        return cls(tuple(stack), frozenset(map(kind_of, key_names)))


class Trails:
    def __init__(self) -> None:
        self._led_to: defaultdict[Place, dict[str, Place]] = defaultdict(dict)
        self._tried_here: Counter[tuple[Place, str]] = Counter()
        self._tried: Counter[tuple[_Stack, str]] = Counter()
        self._taps: Counter[_Stack] = Counter()
        self._best: dict[Place, float] = {}

    def learn(self, place: Place, key: str, reached: Place) -> None:
        """Only the latest outcome is kept, so a trail that has closed is soon given up."""
        self._led_to[place][key] = reached
        self._tried_here[place, key] += 1
        self._tried[place.screen, key] += 1
        self._taps[place.screen] += 1
        self._best = {p: best for p, best in self._best.items() if p.screen != place.screen}

    def appeal(self, place: Place) -> dict[str, float]:
        """For each key, its own novelty or the greatest that a known trail through it leads to."""
        appeal = {key: self._novelty(place, key) for key in sorted(place.keys)}
        seen, ahead, worth = {place}, list(self._led_to[place].items()), 1.0
        while ahead:
            reached, ahead, worth = ahead, [], worth * _WORTH_PER_STEP
            for first, there in reached:
                if there not in seen:
                    seen.add(there)
                    appeal[first] = max(appeal[first], worth * self._best_at(there))
                    ahead += ((first, beyond) for beyond in self._led_to[there].values())
        return appeal

    def _best_at(self, place: Place) -> float:
        if place not in self._best:
            self._best[place] = max(self._novelty(place, key) for key in place.keys)
        return self._best[place]

    def _novelty(self, place: Place, key: str) -> float:
        """It fades with tries of the key in this place and on this screen, and with the screen."""
        here, on_screen = self._tried_here[place, key], self._tried[place.screen, key]
        return float(1 / (1 + here) / (1 + on_screen) / (10 + self._taps[place.screen]) ** 0.5)
