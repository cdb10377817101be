"""Words for stored games and backups, shared by the screens and the commands."""

from datetime import datetime

from companion.store.backups import Manifest
from companion.store.summaries import Summary
from ui.text import _, ngettext
from ui.text.languages import month_name
from ui.text.results import game_count


def duration(game: Summary) -> str:
    """Word the time that a finished game took. The first release did not keep it."""
    if game.minutes is None or not game.result.over:
        return ""
    hours, minutes = divmod(game.minutes, 60)
    words = _("{hours} h {minutes} min") if hours else _("{minutes} min")
    return words.format(hours=hours, minutes=minutes)


def when(moment: str) -> str:
    """As the table's own clock had it."""
    try:
        at = datetime.fromisoformat(moment)
    except ValueError:
        return _("at an unknown time")
    return _("{day} {month} {year}, {time}").format(
        day=at.day, month=month_name(at), year=at.year, time=f"{at:%H:%M}"
    )


def contents(manifest: Manifest) -> str:
    sets = ngettext("{count} card set", "{count} card sets", manifest.sets)
    return f"{game_count(manifest.games)}, {sets.format(count=manifest.sets)}"
