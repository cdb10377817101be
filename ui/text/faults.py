"""Words for what is wrong with the machine, and what to do about it."""

from companion.values import Note
from hw.cameras import Status
from ui.text import _, ngettext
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


def calls_for_restore(notice: Note) -> bool:
    if notice.code == "mended":
        return not notice.facts["whole"]
    return notice.code in ("bad-journal", "newer-journal")


def offers_a_set_back(notice: Note) -> bool:
    if notice.code in ("set-damaged", "set-edited"):
        return bool(notice.facts["copy"])
    return notice.code == "set-removed"


class FaultVoice(LibraryVoice):
    def say_bad_settings(self, cause: str) -> str:
        return _("Using the default settings, because of {cause}").format(cause=cause)

    def say_bad_set(self, cause: str) -> str:
        return _("Your cards could not be loaded: {cause}").format(cause=cause)

    def say_bad_journal(self, cause: str) -> str:
        return _("The saved games could not be opened: {cause}. Tap here for backups.").format(
            cause=cause
        )

    def say_mended(self, games: int, from_backup: bool, whole: bool, lost: int) -> str:
        if from_backup:
            now = _("The last backup is restored: {games}.")
        elif games:
            now = ngettext(
                "There was no backup, but {games} could be rescued.",
                "There was no backup, but {games} could be rescued.",
                games,
            )
        else:
            now = _("There was no backup to restore.")
        if whole:
            missing = _("No move is missing.")
        elif lost:
            missing = _("Missing: {lost}, and perhaps recent moves.")
        else:
            missing = _("Recent play may be missing.") if games else ""
        words = " ".join(
            (
                _("The saved games were damaged."),
                now,
                missing,
                "" if whole else _("Tap here for backups."),
            )
        )
        return " ".join(words.format(games=game_count(games), lost=game_count(lost)).split())

    def say_newer_journal(self) -> str:
        return _(
            "The saved games need a newer Quartermaster, and are left untouched. "
            "Update this one, or tap here to restore a backup."
        )

    def say_newer_journal_kept(self, folder: str) -> str:
        return _("The newer Quartermaster's games are kept in {folder}").format(folder=folder)

    def say_lost(self, moves: int, changes: int) -> str:
        played = ngettext("{moves} move", "{moves} moves", moves)
        changed = ngettext(
            "{changes} change to rolls, cards or settings",
            "{changes} changes to rolls, cards or settings",
            changes,
        )
        what = ", ".join(words for words, count in ((played, moves), (changed, changes)) if count)
        return _(
            "Lost, because the disk took nothing more before the app closed: {what}. "
            "If a USB stick was plugged in then, plug it in and start again."
        ).format(what=what.format(moves=moves, changes=changes))

    def say_bad_rescue(self, folder: str, cause: str) -> str:
        words = _("The unsaved moves in {folder} could not be taken in: {cause}.")
        return words.format(folder=folder, cause=cause)

    def say_bad_game(self, cause: str) -> str:
        return _("The last game could not be resumed, and is kept as it was: {cause}").format(
            cause=cause
        )

    def say_reading_failed(self) -> str:
        return _("Reading the camera's picture went wrong, and was logged. Touch still works.")

    def say_unexpected(self) -> str:
        return _("Something went wrong, and was logged. Your game is as it was.")
