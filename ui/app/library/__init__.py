"""People's own cards: teaching their stickers, and the library in which they are put right."""

from ui.app.library.browse import LibraryScreen
from ui.app.library.set_screen import remember_parrot_value
from ui.app.library.teach import TeachScreen

__all__ = ["LibraryScreen", "TeachScreen", "remember_parrot_value"]
