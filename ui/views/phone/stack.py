"""The stack of one phone's pages."""

from companion.values import note
from ui.views.page import Page, PageStack


class PhoneStack(PageStack):
    """Only a page that is marked `for_phones` opens here."""

    def open(self, page: Page) -> None:
        if page.for_phones:
            super().open(page)
        else:
            self.refusal = note("table-only")
            page.on_close()
