"""“Invite phones”: the code to scan, and the phones that have joined."""

from functools import partial

from companion.seats import sender_for
from companion.store.invitation import Phone
from ui.art import palette
from ui.art.qr import QrArt
from ui.text import _
from ui.text.phones import PhoneVoice, hotspot_advice
from ui.text.voice import player_name
from ui.views.page import Page, PageStack
from ui.views.registry import pages_of
from ui.views.theme import DANGER, DARK_RED, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Art, Icon, Key, Text, Widget, across, column, meeple, row, sheet, space
from ui.views.widgets.pager import paged

_PHONES_PER_PAGE = 5
_REFRESH_S = 2.0


def invite_phones(stack: PageStack) -> None:
    stack.open(InvitePage(stack))


class InvitePage(Page):
    """Opening the page invites phones, if they have not been invited yet."""

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self._phones = self.station.phones
        self.at_page = 0
        if self._phones.company.link is None:
            self._phones.invite()
        self.every(_REFRESH_S, lambda: None)  # as phones fall out of touch without a word

    def build(self) -> Widget:
        company = self.station.snapshot.company
        if company.link is None or company.invitation is None:
            trouble = PhoneVoice().say(company.trouble) if company.trouble else None
            return self.frame(_("Invite phones"), self._closed(trouble))
        phones = company.invitation.phones
        shown, pager = paged(phones, _PHONES_PER_PAGE, self.at_page, self._turn)
        advice = _("Scan this with a phone that is on the same Wi-Fi.")
        code = sheet(
            Text(advice, 19, font="bold", h=48),
            Art(QrArt(company.link), name="qr"),
            Text(company.link, SMALL - 2, palette.FADED_INK, h=36, name="link"),
            gap=2,
        )
        lines = [*map(self._line, shown)] or [
            Text(_("No phone has joined yet."), color=palette.FADED_INK)
        ]
        stop = Key(_("Stop sharing"), self._stop, DANGER, h=TOUCH, name="stop")
        company_side = column(sheet(*lines, space() if shown else None, gap=4), stop)
        company_side.grow = 1 if portrait() else 1.1
        return self.frame(_("Invite phones"), across(code, company_side), tools=pager)

    def _closed(self, trouble: str | None) -> Widget:
        words = trouble or _("The invitation is over.")
        return sheet(
            Text(words, 24, DARK_RED, "bold", name="trouble"),
            Text(hotspot_advice(), grow=2, name="advice") if trouble else None,
            Key(_("Try again"), self._phones.invite, MAIN, h=TOUCH + 8, name="invite"),
            pad=18,
        )

    def _line(self, phone: Phone) -> Widget:
        snapshot = self.station.snapshot
        seat, session = snapshot.phone_seats.get(phone.number), snapshot.session
        icon: Widget = Icon("phone", palette.FADED_INK, w=32)
        name, doing = _("Phone {number}").format(number=phone.number), _("Watching")
        if seat is not None and session:
            match = session.match
            player = match.setup.players[seat]
            icon, name = meeple(player, w=32), player_name(player)
            step = session.last_step_of(sender_for(seat))
            voice = pages_of(match.game.name).voice(match.setup.players)
            doing = voice.say(match.game.describe(step)) if step else _("Seated")
        away = not self._phones.is_in_touch(phone.number)
        color = DARK_RED if away else palette.FADED_INK
        words = column(
            Text(name, font="bold", align="left"),
            Text(_("Out of touch") if away else doing, SMALL, color, align="left", h=20),
            gap=0,
        )
        remove = partial(self._phones.remove, phone.number)
        return row(
            icon,
            words,
            Key(_("Remove"), remove, PAPER, size=18, w=110, name=f"remove-{phone.number}"),
            h=TOUCH + 2,
            name=f"phone-{phone.number}",
        )

    def _turn(self, to: int) -> None:
        self.at_page = to

    def _stop(self) -> None:
        self._phones.stop()
        self.close()
