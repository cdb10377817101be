"""Save every roll as CSV, on this machine or a USB stick."""

from ui.station.roll_log import RollLog
from ui.text import _
from ui.text.dice import roll_count
from ui.views.common.saving import Save, SavePanel
from ui.views.dice.base import RollLogPage
from ui.views.page import PageStack
from ui.views.widgets import Widget


class ExportPage(RollLogPage):
    def __init__(self, stack: PageStack, log: RollLog) -> None:
        super().__init__(stack, log)
        self._panel = SavePanel(self, self._save)
        self._count = 0

    def draw(self) -> Widget:
        about = _("One file for a spreadsheet, with a row for each roll of every series.")
        done = _("Saved {rolls}").format(rolls=roll_count(self._count))
        return self.frame(self.heading(_("Save as CSV")), self._panel.build(about, done))

    def _save(self) -> Save:
        self._count = sum(series.count for series in self.log.book.series.values())
        return self.log.export
