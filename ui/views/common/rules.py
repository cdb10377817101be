"""The rules of a game, one topic at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from ui.text import _
from ui.views.page import Page, PageStack
from ui.views.theme import BODY, PLAIN, TOUCH, portrait
from ui.views.topics import Rule, Topic
from ui.views.widgets import Art, Text, Widget, choices, column, grid, row, sheet, space, toggle

_TOPICS_W = 156


class RulesPage(Page):
    """The page opens on the first topic."""

    for_phones = True

    def __init__(self, stack: PageStack, topics: Callable[[], Sequence[Topic]]) -> None:
        super().__init__(stack)
        self._topics = topics
        self.shown = topics()[0].name
        self.ticked: frozenset[str] = frozenset()
        self.keep_on_back(("rules", self.station.snapshot.game_number), "ticked")

    def build(self) -> Widget:
        topics = {topic.name: topic for topic in self._topics()}
        titles = {name: topic.title for name, topic in topics.items()}
        keys = choices(
            titles, self.shown, lambda name: self.set(shown=name), "topic", size=18, unlit=PLAIN
        )
        topic = topics[self.shown]
        lines = self._checklist(topic) if topic.checklist else _illustrated(topic.rules)
        body = sheet(*lines, name="rules", gap=4)
        if len(keys) == 1:
            return self.frame(_("Rules"), body)
        if portrait():
            return self.frame(_("Rules"), grid(keys, min(len(keys), 4), TOUCH), body)
        rest = [space() for _place in range(len(keys), 6)]
        return self.frame(_("Rules"), row(column(*keys, *rest, w=_TOPICS_W, gap=4), body))

    def _checklist(self, topic: Topic) -> list[Widget]:
        def line(at: int, rule: Rule) -> Widget:
            name = f"{topic.name}-{at}"
            tick = toggle(rule.words, name in self.ticked, partial(self._tick, name), name=name)
            return row(row(*map(Art, rule.pictures), w=44, gap=0), tick)

        return [line(at, rule) for at, rule in enumerate(topic.rules)]

    def _tick(self, name: str, _on: bool) -> None:
        self.ticked ^= {name}


def _illustrated(rules: Sequence[Rule]) -> list[Widget]:
    most = max(len(rule.pictures) for rule in rules)
    width = min(most * 64, 130 if portrait() else 170)
    size = BODY if len(rules) > 4 else BODY + 2
    return [
        row(
            row(*map(Art, rule.pictures), w=width, gap=2, pad=(0, 3)) if most else None,
            Text(rule.words, size, align="left"),
            gap=12,
        )
        for rule in rules
    ]
