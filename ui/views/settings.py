"""House rules and the screen. Everything here is also a line in the settings file."""

from functools import partial

from companion.language import language
from ui.art import palette
from ui.text import _
from ui.text.languages import language_name
from ui.views.common.language import LanguagePage
from ui.views.page import Page, PageStack
from ui.views.screen import turn_screen
from ui.views.theme import DANGER, PAPER, SMALL, portrait
from ui.views.widgets import Key, Text, Widget, choices, grid, row, sheet, space, tab_bar, toggle

_KEY_H = 66


class SettingsPage(Page):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.tab = "high_teas"

    def build(self) -> Widget:
        titles = {"high_teas": _("High Teas"), "duel": _("Duel"), "device": _("Device")}
        tabs = tab_bar(titles, self.tab, lambda tab: self.set(tab=tab))
        body = self._device() if self.tab == "device" else self._rules()
        return self.frame(_("Settings"), body, tabs=tabs)

    def _rules(self) -> Widget:
        rules = getattr(self.storage.settings.value, self.tab)
        labels = {
            "high_teas": {
                "call_turns": _(
                    "Call the turns at the guided pace: we tap the pirates in ship order"
                ),
                "captain_per_serve": _("A captain's reward for every serve, not one a round"),
                "limits_in_last_round": _("Hand limits apply in round 9 too"),
            },
            "duel": {
                "doubloon_pair": _("Two doubloons are a pair of any kind"),
                "ghost_deserts": _("Desertion beats a lone ghost"),
                "ghost_scores": _("At an early end the ghost scores 2 points"),
            },
        }[self.tab]
        switches = [
            toggle(label, getattr(rules, rule), partial(self._change, rule), h=_KEY_H, name=rule)
            for rule, label in labels.items()
        ]
        twice = None
        if self.tab == "high_teas":
            rounds = {n: _("Serve Twice from round {round}").format(round=n) for n in (5, 6)}
            change = partial(self._change, "serve_twice_round")
            twice = row(*choices(rounds, rules.serve_twice_round, change, "twice"), h=_KEY_H)
        when = Text(
            _("These apply to new games. A rematch keeps its old rules."),
            SMALL + 1,
            palette.FADED_INK,
            h=30,
        )
        return sheet(*switches, twice, space(), when, gap=10, pad=14)

    def _change(self, rule: str, value: object) -> None:
        settings = self.storage.settings.value
        rules = getattr(settings, self.tab).replace(**{rule: value})
        self.storage.settings.change(**{self.tab: rules})

    def _device(self) -> Widget:
        display = self.storage.settings.value.display
        keys = [
            toggle(_("Sound"), display.sound, lambda on: self._display(sound=on), name="sound"),
            toggle(
                _("Dim the screen when idle"),
                bool(display.dim_after_minutes),
                lambda on: self._display(dim_after_minutes=type(display)().dim_after_minutes * on),
                name="dim",
            ),
            Key(
                _("Turn the screen"),
                partial(turn_screen, self.station, 90),
                PAPER,
                icon="flip",
                name="rotate",
            ),
            Key(
                _("Language: {language}").format(language=language_name(language())),
                self._language,
                PAPER,
                icon="pencil",
                name="language",
            ),
            Key(_("Test the buttons"), self._buttons, PAPER, icon="button", name="buttons"),
            Key(_("Back up and restore"), self._backups, PAPER, icon="chest", name="backups"),
            Key(_("Save PDFs to print"), self._printing, PAPER, icon="ledger", name="printing"),
            Key(_("Quit or shut down"), self._power, DANGER, icon="power", name="power"),
        ]
        return sheet(grid(keys, 1 if portrait() else 2, _KEY_H + 10), space(), pad=14)

    def _display(self, **changes: object) -> None:
        self.storage.settings.change_display(**changes)

    def _language(self) -> None:
        self.stack.open(LanguagePage(self.stack, lambda code: self._display(language=code)))

    def _buttons(self) -> None:
        from ui.views.device import ButtonsPage

        self.stack.open(ButtonsPage(self.stack))

    def _backups(self) -> None:
        from ui.views.history import BackupPage

        self.stack.open(BackupPage(self.stack))

    def _printing(self) -> None:
        from ui.views.printing import PrintingPage

        self.stack.open(PrintingPage(self.stack))

    def _power(self) -> None:
        from ui.views.device import PowerPage

        self.stack.open(PowerPage(self.stack))
