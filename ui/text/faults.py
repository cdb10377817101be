"""Words for what is wrong with the machine, and what to do about it."""

from hw.cameras import Status
from ui.text import _
from ui.text.library import LibraryVoice
from ui.text.results import game_count


def camera_trouble(status: Status | None) -> str | None:
    """Why there is no picture; None if there is one, or if no camera was asked for."""
    return {
        None: _("Opening the camera…"),
        "ready": None,
        "ended": None,
        "not-asked": None,
        "bad-source": _("That camera or file cannot be opened."),
        "none": _("No camera was found."),
        "busy": _("Another program is using the camera."),
        "forbidden": _("This user may not use the camera."),
        "frozen": _("The camera has frozen. Trying again…"),
        "unplugged": _("The camera is unplugged."),
    }.get(status, _("The camera does not work. Run “quartermaster doctor”."))


class FaultVoice(LibraryVoice):
    def say_bad_settings(self, cause: str) -> str:
        return _("Using the default settings, because of {cause}").format(cause=cause)

    def say_bad_set(self, cause: str) -> str:
        return _("Your cards could not be loaded: {cause}").format(cause=cause)

    def say_bad_journal(self, cause: str) -> str:
        return _("The saved games could not be opened: {cause}.").format(cause=cause)

    def say_mended(self, games: int, from_backup: bool) -> str:
        if from_backup:
            now = _("The last backup is restored: {games}. Recent play may be missing.")
        elif games:
            now = _("There was no backup, but {games} could be rescued.")
        else:
            now = _("There was no backup to restore.")
        damage = _("The saved games were damaged and set aside.")
        return f"{damage} {now.format(games=game_count(games))}"

    def say_bad_game(self, cause: str) -> str:
        return _("The last game could not be resumed, and is kept as it was: {cause}").format(
            cause=cause
        )

    def say_reading_failed(self) -> str:
        return _("Reading the camera's picture went wrong, and was logged. Touch still works.")

    def say_unexpected(self) -> str:
        return _("Something went wrong, and was logged. Your game is as it was.")
