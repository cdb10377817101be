"""Every visible word goes through here, so that the app can be translated."""

from collections.abc import Callable
from pathlib import Path

from companion.language import CATALOGUES, _, ngettext, pgettext

__all__ = ["Words", "_", "ngettext", "pgettext"]

Words = Callable[[], str]  # what a page keeps to say later, in the language of that moment

CATALOGUES.open(Path(__file__).with_name("locale"))
