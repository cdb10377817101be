"""The view: all that one front end shows at one moment, and all that can be done there."""

from dataclasses import dataclass
from typing import Any, Literal

from ui.views.widgets import Widget

Cue = Literal["serve", "refusal", "roll", "phase"]


@dataclass(frozen=True)
class View:
    """A page as a tree of widgets. A view is never changed once it has been published.

    `page_id` is new each time that a page is opened, and `serial` changes when its keys come to
    mean something else. `cue` is the latest sound, with a count that tells it from the one before.
    """

    page: str
    page_id: int
    serial: int
    root: Widget
    waits_for_next: bool
    takes_text: bool
    cue: tuple[int, Cue] | None

    def as_json(self) -> dict[str, Any]:
        return {
            "page": self.page,
            "page_id": self.page_id,
            "serial": self.serial,
            "waits_for_next": self.waits_for_next,
            "takes_text": self.takes_text,
            "cue": self.cue and list(self.cue),
            "root": self.root.as_json(),
        }
