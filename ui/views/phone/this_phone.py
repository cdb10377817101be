"""What belongs to one phone alone: its voice, its type, its language and its seat."""

from companion.language import language
from ui.text import _
from ui.text.languages import language_name
from ui.text.voice import player_name
from ui.views.common.language import LanguagePage
from ui.views.page import Page, PageStack
from ui.views.phone.owner import Owner
from ui.views.theme import MAIN, PAPER, portrait
from ui.views.widgets import Key, Widget, grid, space, toggle

THUMB = 68


def phone_title(owner: Owner) -> str:
    if player := owner.player:
        return _("{name}’s phone").format(name=player_name(player))
    return _("This phone")


class ThisPhonePage(Page):
    for_phones = True

    def __init__(self, stack: PageStack, owner: Owner) -> None:
        super().__init__(stack)
        self._owner = owner

    def build(self) -> Widget:
        owner = self._owner
        spoken = _("Language: {language}").format(language=language_name(language()))
        seat = _("Take a seat") if owner.seat is None else _("Leave my seat")
        keys = [
            toggle(_("Speak the calls and the menu"), owner.speaks, owner.speak, name="speak"),
            toggle(_("Large type"), owner.large_type, owner.enlarge_type, name="large-type"),
            Key(spoken, self._open_languages, PAPER, size=22, name="language"),
            Key(seat, self._change_seat, PAPER, size=22, name="change-seat"),
            Key(_("Done"), self.close, MAIN, size=22, name="done"),
        ]
        return self.frame(phone_title(owner), space(), grid(keys, 1 if portrait() else 2, THUMB))

    def _open_languages(self) -> None:
        self.stack.open(LanguagePage(self.stack, self._owner.choose_language))

    def _change_seat(self) -> None:
        self.close()
        self._owner.stand(watches=False)
