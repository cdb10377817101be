"""Every visible word goes through here, so that the app can be translated."""

from pathlib import Path

from companion.language import CATALOGUES, _, ngettext, pgettext

__all__ = ["_", "ngettext", "pgettext"]

CATALOGUES.open(Path(__file__).with_name("locale"))
