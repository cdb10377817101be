"""People's own cards: teaching them by print or by sticker, and the library that holds them."""

from ui.views.library.browse import LibraryPage
from ui.views.library.sharing import BringBackPage
from ui.views.library.teach import TeachPage, teach_key
from ui.views.library.teacher import Teacher

__all__ = ["BringBackPage", "LibraryPage", "TeachPage", "Teacher", "teach_key"]
