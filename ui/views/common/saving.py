"""Saving a file by touch, on this machine or to a USB stick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.store import sticks
from companion.store.files import free_path, write_atomically
from ui.art import palette
from ui.text import Words, _
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import DARK_GREEN, DARK_RED, LARGE, MAIN, TOUCH
from ui.views.widgets import Icon, Key, Text, Widget, column, sheet, space

Save = Callable[[Path], Path]  # writes a file into a folder, in the background, and names it

_FOLDER = "exports"
_LOOK_EVERY_S = 2.0
_STICKS_OFFERED = 2


def new_file(name: str, contents: Callable[[], bytes]) -> Save:
    """Make a way to save that never overwrites: a name that is taken gets a number."""

    def save(folder: Path) -> Path:
        data, path = contents(), free_path(folder / name)
        write_atomically(path, data)
        return path

    return save


def _still_plugged_in(stick: Path) -> Path:
    """Raise for a stick that has gone, whose folder would take the file in its place."""
    if stick not in sticks.mounted_sticks():
        raise OSError(_("the USB stick has been pulled out"))
    return stick


class Sticks:
    """The USB sticks that are plugged in, looked for while a page is open."""

    def __init__(self, page: Page) -> None:
        self._pool = page.storage.pool
        self._found: Pending[list[Path]] = page.pending()
        page.every(_LOOK_EVERY_S, self._look)
        self._look()

    @property
    def plugged(self) -> list[Path]:
        return self._found.value or []

    def keys(
        self, label: str, name: str, pick: Callable[[Path], object] | None, h: float | None = None
    ) -> list[Key]:
        """Make a key for each stick, or a greyed one for none. `label` has a `{name}` in it."""
        keys = [
            Key(
                label.format(name=stick.name),
                pick and partial(pick, stick),
                MAIN,
                h=h,
                name=f"{name}-stick-{at}",
            )
            for at, stick in enumerate(self.plugged[:_STICKS_OFFERED])
        ]
        return keys or [Key(_("No USB stick is plugged in"), None, h=h, name="no-stick")]

    def _look(self) -> None:
        if not self._found.busy:
            self._found.ask(self._pool.submit(sticks.mounted_sticks), quietly=True)


class SavePanel:
    """The body of a page that saves a file: how it went, and a key for each place."""

    def __init__(self, page: Page, save: Callable[[], Save]) -> None:
        self._page, self._save = page, save
        self._sticks = Sticks(page)
        self._saved: Pending[Path] = page.pending()

    def build(self, about: str, done: str | None = None) -> Widget:
        """`about` says what the file is, and `done` is the heading once it has been saved."""
        saved, color, busy = self._saved, palette.INK, self._saved.busy
        if busy:
            title, detail = _("Saving…"), ""
        elif saved.fault:
            title, color = _("Not saved"), DARK_RED
            detail = _("No file was written: {cause}.").format(cause=saved.fault)
        elif saved.value:
            title, color, words = done or _("Saved"), DARK_GREEN, _("{file}\nin {folder}")
            detail = words.format(file=saved.value.name, folder=saved.value.parent)
        else:
            title, detail = _("Where to?"), about
        status = sheet(
            space(),
            Icon("chest", h=56),
            Text(title, LARGE, color, "bold", h=36, name="status"),
            Text(detail, 19, h=100, name="detail"),
            space(),
            gap=0,
        )
        here, height = None if busy else partial(self._begin, None), TOUCH + 8
        return column(
            status,
            Key(_("Save on this machine"), here, MAIN, h=height, name="save-here"),
            *self._sticks.keys(
                _("Save to USB stick {name}"), "save", None if busy else self._begin, height
            ),
        )

    def _begin(self, stick: Path | None) -> None:
        save, here = self._save(), self._page.storage.home.folder / _FOLDER
        self._saved = self._page.in_background(
            lambda: save(_still_plugged_in(stick) if stick else here)
        )


class SavePage(Page):
    """A page that saves one file, such as `new_file("plays.csv", make_bytes)`."""

    def __init__(self, stack: PageStack, title: Words, about: Words, save: Save) -> None:
        super().__init__(stack)
        self._title, self._about = title, about
        self._panel = SavePanel(self, lambda: save)

    def build(self) -> Widget:
        return self.frame(self._title(), self._panel.build(self._about()))
