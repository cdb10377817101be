"""The language in which sentences are spoken, for the few that the lower layers make themselves.

Until `ui.text` has named the catalogues, as for a program that uses the Python API, all is English.
"""

import gettext
import os
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

DOMAIN = "quartermaster"
_SYSTEM_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

# A phone's presenter sets this, so that its pages have a language of their own.
OWN_LANGUAGE: ContextVar[str | None] = ContextVar("own_language", default=None)


@dataclass
class Catalogues:
    """The folder of compiled catalogues, and the language of the table and the commands."""

    folder: Path | None = None
    language: str = "en"
    available: list[str] = field(default_factory=lambda: ["en"])

    def open(self, folder: Path) -> None:
        found = folder.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
        self.folder, self.available = folder, ["en", *sorted(mo.parts[-3] for mo in found)]
        self.choose("auto")

    def choose(self, language: str) -> None:
        """Speak this language from now on. "auto", or one that we lack, means the system's."""
        system = next(filter(None, map(os.environ.get, _SYSTEM_VARIABLES)), "")
        self.language = self.best_of([language, *system.split(":")])

    def best_of(self, wishes: list[str]) -> str:
        """Pick the first language that we have from a list such as `de_AT.UTF-8` or `fr-CA`."""
        codes = (wish.strip().lower().replace("-", "_").replace(".", "_") for wish in wishes)
        return next((c for code in codes if (c := code.split("_")[0]) in self.available), "en")


CATALOGUES = Catalogues()


def language() -> str:
    """The code of the language that is being spoken here and now."""
    return OWN_LANGUAGE.get() or CATALOGUES.language


def _(sentence: str) -> str:
    return _translations(CATALOGUES.folder, language()).gettext(sentence)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(CATALOGUES.folder, language()).ngettext(singular, plural, count)


def pgettext(context: str, sentence: str) -> str:
    """Translate words that mean different things in different places."""
    return _translations(CATALOGUES.folder, language()).pgettext(context, sentence)


@cache
def _translations(folder: Path | None, code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, folder, [code] if folder else [], fallback=True)
