"""People's own cards: teaching their stickers, and the library in which they are put right."""

from ui.views.library.browse import LibraryPage
from ui.views.library.teach import TeachPage, teach_key

__all__ = ["LibraryPage", "TeachPage", "teach_key"]
