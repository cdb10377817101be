"""Renaming a player in every stored game, which merges two players if the name is in use."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from companion.game import Player
from companion.live.games import Renaming
from companion.store.recovery import trouble
from companion.store.roster import ROSTER_MEMO, Roster
from ui.art import palette
from ui.text import _, ngettext
from ui.text.results import game_count
from ui.text.voice import player_name
from ui.views.common.names import NamePage
from ui.views.page import Page, PageStack
from ui.views.theme import DANGER, LARGE, MAIN
from ui.views.widgets import Key, Text, Widget, row, sheet


def ask_new_name(
    stack: PageStack, player: Player, others: Sequence[Player], leave: Callable[[], object]
) -> None:
    """`leave` closes the player's page, which a new name makes outdated."""

    def named(name: str) -> None:
        if name and name != player.name:
            wanted = player.replace(name=name).identity
            namesake = next((other for other in others if other.identity == wanted), None)
            leave()
            stack.open(
                RenamePage(stack, player, namesake.name if namesake else name, bool(namesake))
            )

    def title() -> str:
        return _("A new name, or another player’s to merge them")

    known = [other.name for other in others if other.name]
    stack.open(NamePage(stack, title, player.name, named, known))


class RenamePage(Page):
    """A merge is asked about first. Either change can be undone while this page is open."""

    def __init__(self, stack: PageStack, player: Player, name: str, merges: bool) -> None:
        super().__init__(stack)
        self._player, self._name, self._merges = player, name, merges
        self._roster = self.storage.memos.get(ROSTER_MEMO, Roster) or Roster()
        self._busy = False
        self._done: Renaming | None = None
        self._fault: str | None = None
        if not merges:
            self._rename()

    def build(self) -> Widget:
        names = {"old": player_name(self._player), "new": self._name}
        keys: list[Key] = []
        if self._busy:
            words, detail = _("Renaming…"), ""
        elif self._fault:
            words, detail = _("Nobody was renamed."), self._fault
        elif done := self._done:
            words = _("{old} is now {new} in {games}.")
            words, left = words.format(**names, games=game_count(len(done.old))), done.shared
            detail = (
                ngettext(
                    "In {count} game both had a seat, so it stays as it was.",
                    "In {count} games both had a seat, so they stay as they were.",
                    left,
                ).format(count=left)
                if left
                else ""
            )
            undo = Key(_("Undo"), partial(self._undo, done), icon="undo", name="undo")
            keys = [undo, Key(_("Done"), self.close, MAIN, size=LARGE, name="done")]
        else:
            words = _("Are {old} and {new} the same person?").format(**names)
            detail = _("All their games will count for {new}.").format(**names)
            keys = [Key(_("Merge them"), self._rename, DANGER, size=LARGE, name="merge")]
        body = sheet(
            Text(words, LARGE, font="bold", name="status"),
            Text(detail, 22, palette.FADED_INK, name="detail"),
            pad=30,
        )
        return self.frame(
            _("Merge players") if self._merges else _("Rename"), body, row(*keys, h=62)
        )

    def close(self) -> None:
        if not self._busy:
            super().close()

    def _rename(self) -> None:
        self._busy = True
        renaming = self.storage.games.rename(self._player, self._name)
        renaming.add_done_callback(lambda done: self.after(0, partial(self._finish, done)))

    def _finish(self, renaming: Future[Renaming]) -> None:
        self._busy = False
        try:
            self._done = renaming.result()
        except Exception as fault:
            self._fault = trouble(fault)
            return
        self.storage.memos.keep(ROSTER_MEMO, self._roster.calling(self._player, self._name))
        self.station.follow_names(self._done.new)

    def _undo(self, done: Renaming) -> None:
        self.storage.games.set_names(done.old)
        self.storage.memos.keep(ROSTER_MEMO, self._roster)
        self.station.follow_names(done.old)
        self.close()
