"""Entering a name, with the page's own keys or with a keyboard."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from companion.game import MAX_NAME_LENGTH
from companion.language import language
from ui.art import palette
from ui.text import Words, _
from ui.views.inputs import Press, Typed
from ui.views.page import Page, PageStack
from ui.views.theme import CHOSEN, LARGE, MAIN, PAPER, PLAIN, TOUCH, portrait
from ui.views.widgets import Entry, Key, Text, Widget, column, grid, row

# Ten keys to a row would be under 9 mm in portrait, where they come in sevens, alphabetically.
_LETTERS = "qwertyuiopasdfghjkl-zxcvbnm'.&"
_LETTERS_IN = {"de": "qwertzuiopasdfghjkl-yxcvbnm'.&", "fr": "azertyuiopqsdfghjklmwxcvbn-'.&"}
_OTHER_LAYERS = ("áàâäãåæçéèêëíìîïñóòôöõøœúùûüßÿ", "1234567890ąćęłńśźżčďěřšťžğşșőű")
_MOST_SUGGESTIONS = 4


class NamePage(Page):
    """Shift lasts for one letter, and comes on by itself at the start of a word.

    An accented letter leads back to the plain ones.

    `objection` says in a sentence why a name cannot be had, if it cannot.
    """

    takes_text = True

    def __init__(
        self,
        stack: PageStack,
        title: Words,
        name: str,
        done: Callable[[str], object],
        suggestions: Sequence[str] = (),
        objection: Callable[[str], str | None] = lambda _name: None,
    ) -> None:
        super().__init__(stack)
        self._title, self._done, self._suggestions = title, done, suggestions
        self.text = name
        self.shifted = not name
        self.layer = 0
        self._objection = objection
        self.keep_on_back(("name", title(), name), "text", "shifted")

    def build(self) -> Widget:
        entry = Entry(self.text, LARGE, font="bold", align="left", name="entry")
        objection = self._objection(_tidied(self.text))
        accept = None if objection else partial(self._accept, self.text)
        ok = Key(_("OK"), accept, MAIN, size=LARGE, w=110, name="ok")
        known = [
            Key(name, partial(self._accept, name), name=f"known-{at}")
            for at, name in enumerate(self._suggestions[:_MOST_SUGGESTIONS])
        ]
        return self.frame(
            Text(objection, 22, palette.GOLD, "bold", "left", name="objection")
            if objection
            else self._title(),
            row(row(entry, fill=palette.CREAM, pad=(12, 2)), ok, h=58),
            grid(known, 2 if portrait() else _MOST_SUGGESTIONS, TOUCH) if known else None,
            self._keyboard(),
        )

    def type(self, typed: Typed) -> None:
        if typed.whole:
            self.text = ""
        for character in typed.text:
            if character == "\n":
                self._accept(self.text)
                return
            if character == "\b":
                self._erase()
            elif unicodedata.category(character) not in ("Cc", "Cs"):
                self._add(character)

    def press(self, press: Press) -> None:
        if press.button == "next":
            self._accept(self.text)
        super().press(press)

    def _keyboard(self) -> Widget:
        letters = (_LETTERS_IN.get(language(), _LETTERS), *_OTHER_LAYERS)[self.layer]
        if portrait() and not self.layer:
            letters = "".join(sorted(letters, key=lambda letter: (not letter.isalpha(), letter)))
        keys = [self._letter_key(letter) for letter in letters]
        layer = (self.layer + 1) % (1 + len(_OTHER_LAYERS))
        shift = partial(self.set, shifted=not self.shifted)
        tools = row(
            Key(_("Shift"), shift, CHOSEN if self.shifted else PLAIN, repeats=True, name="shift"),
            Key(("abc", "äéñ", "123")[layer], partial(self.set, layer=layer), name="layer"),
            Key(_("Space"), partial(self._add, " "), PAPER, grow=2, repeats=True, name="space"),
            Key(None, self._erase, icon="back", repeats=True, name="erase"),
            h=TOUCH + 8,
        )
        return column(grid(keys, 7 if portrait() else 10), tools)

    def _letter_key(self, letter: str) -> Key:
        shown = letter.upper() if self.shifted and len(letter.upper()) == 1 else letter

        def add() -> None:
            self._add(shown)
            if letter.isalpha():
                self.layer = 0

        return Key(shown, add, PAPER, size=LARGE, repeats=True, name=f"letter-{letter}")

    def _add(self, character: str) -> None:
        self.text, self.shifted = (self.text + character)[:MAX_NAME_LENGTH], character == " "

    def _erase(self) -> None:
        self.text = self.text[:-1]
        self.shifted = not self.text

    def _accept(self, name: str) -> None:
        if not self._objection(_tidied(name)):
            self.close()
            self._done(_tidied(name))


def _tidied(name: str) -> str:
    return " ".join(name.split())[:MAX_NAME_LENGTH]
