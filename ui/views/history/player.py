"""One player: wins, best score, streaks and head to head, in each kind of game."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.game import Player
from companion.games import GAME_NAMES
from companion.store.careers import Career, HeadToHead, Performance
from companion.store.statistics import Profile, read_profile
from ui.art import palette
from ui.text import _
from ui.text.languages import LocalNumber
from ui.text.voice import Voice, shortened
from ui.views.history.reading import LookUp, game_title, remark
from ui.views.history.renaming import ask_new_name
from ui.views.page import Page, PageStack
from ui.views.theme import (
    BODY,
    CHOSEN,
    DECK,
    HUGE,
    LARGE,
    PAPER,
    PLAIN,
    SMALL,
    TOUCH,
    KeyColors,
    portrait,
)
from ui.views.widgets import Key, Text, Widget, across, column, grid, meeple, row, sheet, space
from ui.views.widgets.pager import paged

_RIVALS_SHOWN = 5
_TITLE_LETTERS = 20


def kind_keys(
    careers: Sequence[Career],
    chosen: str | None,
    pick: Callable[[str], object],
    unlit: KeyColors = PAPER,
) -> tuple[str, list[Key]]:
    """Give the kind of game that is shown, and keys for it and its neighbours."""
    order = {game: at for at, game in enumerate(GAME_NAMES)}
    in_order = sorted(careers, key=lambda career: order.get(career.game, len(order)))
    titles = {career.kind: game_title(career.game, career.title) for career in in_order}
    kinds, most = [*titles], 3 if portrait() else 4
    chosen = chosen if chosen and chosen in titles else kinds[0]
    first = kinds.index(chosen) // most * most
    keys = [
        Key(
            shortened(titles[kind], _TITLE_LETTERS),
            partial(pick, kind),
            CHOSEN if kind == chosen else unlit,
            name=f"kind-{kind}",
        )
        for kind in kinds[first : first + most]
    ]
    if len(kinds) > most:
        onward = partial(pick, kinds[first + most if first + most < len(kinds) else 0])
        keys.append(Key(None, onward, unlit, icon="next", w=TOUCH + 6, name="more-kinds"))
    return chosen, keys


class PlayerPage(Page):
    def __init__(self, stack: PageStack, player: Player, kind: str) -> None:
        super().__init__(stack)
        self.player, self.kind = player, kind
        self.at_page = 0
        self._profile: LookUp[Profile] = LookUp(self)

    def build(self) -> Widget:
        who = self.player.identity
        profile = self._profile.get(who, partial(read_profile, identity=who))
        name = Text(
            Voice([self.player]).name(0, 24), LARGE, palette.CREAM, "bold", "left", name="title"
        )
        title = row(meeple(self.player, w=40), name)
        if not profile or not profile.performances:
            return self.frame(title, remark(self._profile.trouble))
        rename = partial(ask_new_name, self.stack, self.player, profile.others, self.close)
        tools = Key(
            _("Rename or merge"),
            rename,
            icon="pencil",
            size=18,
            w=130 if portrait() else 210,
            name="rename",
        )
        careers = [*profile.performances]
        kind, pick = kind_keys(careers, self.kind, lambda to: self.set(kind=to, at_page=0), PLAIN)
        career = next(career for career in careers if career.kind == kind)
        performance = profile.performances[career]
        body = across(
            _figures(career, performance),
            self._rivals(performance.rivals) if performance.rivals else None,
        )
        return self.frame(title, row(*pick, h=TOUCH), body, tools=tools)

    def _rivals(self, rivals: Sequence[HeadToHead]) -> Widget:
        def line(
            first: Widget, *cells: Widget, h: float | None = None, name: str | None = None
        ) -> Widget:
            for cell in cells:
                cell.w = 62
            return row(first, *cells, gap=2, h=h, name=name)

        rows = _RIVALS_SHOWN + 1 if len(rivals) == _RIVALS_SHOWN + 1 else _RIVALS_SHOWN
        shown, pager = paged(rivals, rows, self.at_page, lambda to: self.set(at_page=to))
        headings = (_("Ahead"), _("Level"), _("Behind"))
        head = line(
            Text(_("Head to head"), BODY, font="bold", align="left"),
            *(Text(words, SMALL - 1, palette.FADED_INK, "bold") for words in headings),
            h=30,
        )
        lines = [
            line(
                row(meeple(one.rival, w=30), Text(Voice([one.rival]).name(0), BODY, align="left")),
                *(Text(str(n), LARGE, font="title") for n in (one.ahead, one.level, one.behind)),
                name=f"rival-{at}",
            )
            for at, one in enumerate(shown)
        ]
        blank = (space() for _row in range(rows - len(lines)))
        turn = row(space(), pager, space(), h=TOUCH, fill=DECK) if pager else None
        return sheet(head, *lines, *blank, turn, gap=2, grow=1.1)


def _figures(career: Career, performance: Performance) -> Widget:
    def figure(name: str, value: str, label: str) -> Widget:
        return column(
            Text(value, HUGE, palette.GOLD, "title"),
            Text(label, SMALL + 2, palette.CREAM, h=44),
            fill=DECK,
            pad=6,
            gap=0,
            name=name,
        )

    won = _("Won {wins} of {games}").format(wins=career.wins, games=career.games)
    best = _("Lowest score") if career.lowest_wins else _("High score")
    streak = _("Wins in a row (best: {longest})").format(longest=performance.longest_streak)
    cells = [
        figure("win-rate", f"{career.wins / career.games:.0%}", won),
        figure(
            "best-score",
            "–" if performance.best_score is None else str(performance.best_score),
            best,
        ),
        figure("streak", str(performance.streak), streak),
        figure("average", f"{LocalNumber(career.average):.1f}", _("Average")),
    ]
    return grid(cells, 2)
