"""Words for inviting phones, and the few that a phone says by itself."""

from ui.text import _
from ui.text.faults import FaultVoice


class PhoneVoice(FaultVoice):
    def say_no_network(self) -> str:
        return _("This device is on no local network, so no phone could reach it.")

    def say_no_port(self, address: str, cause: str) -> str:
        return _("Phones cannot be invited at {address}: {cause}.").format(
            address=address, cause=cause
        )

    def say_seat_taken(self) -> str:
        return _("Another phone has that seat. The table’s screen can remove it.")

    def say_no_photo_wanted(self) -> str:
        return _("This page takes no photo.")

    def say_still_reading(self) -> str:
        return _("The last photo is still being read.")

    def say_bad_photo(self, cause: str) -> str:
        return _("That file cannot be used: {cause}.").format(cause=cause)

    def say_restarted(self) -> str:
        return _("The app was restarted. See whether your last tap counted before you repeat it.")


def hotspot_advice() -> str:
    return _(
        "Join the same Wi-Fi as the phones, or switch on one phone’s hotspot and join that. On a "
        "Pi with no Wi-Fi in reach, run “sudo nmcli device wifi hotspot”, and have the phones "
        "join the network that “nmcli device wifi show-password” shows."
    )


def page_words() -> dict[str, str]:
    """List by code what a phone's script says when it has no view to go by."""
    return {
        "title": _("Quartermaster"),
        "no-script": _("This page needs JavaScript. Switch it on in your browser’s settings."),
        "joining": _("Joining the table…"),
        "out-of-touch": _("Out of touch with the table. Trying again…"),
        "not-invited": _("This invitation is over. Scan the code on the table’s screen again."),
        "table-full": _("The table is full. Its screen can remove a phone."),
        "too-fast": _("Too many requests. Wait a moment."),
        "too-long": _("That message is over the limit of {kilobytes} kB."),
        "too-big": _("That photo is over the limit of {megabytes} MB."),
        "busy": _("Other photos are on their way. Wait a moment."),
        "malformed": _("The table did not understand that."),
        "not-found": _("There is nothing at that address."),
        "key-needed": _("That needs the invitation’s key."),
        "token-needed": _("That needs a phone that has joined."),
        "failed": _("Something went wrong, and was logged. Your game is as it was."),
        "photo-lost": _("The phone could not open that photo. Take another."),
        "sending-photo": _("Sending the photo…"),
    }
