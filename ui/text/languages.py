"""Languages and dates, as each language writes them."""

from datetime import datetime

from companion.language import language


def language_name(code: str) -> str:
    """Name a language in its own words, so that its speakers can find it."""
    from babel import Locale  # on first use, so that the app starts sooner

    return (Locale.parse(code).get_display_name() or code).capitalize()


def month_name(moment: datetime) -> str:
    """The short name of a month."""
    from babel.dates import format_date

    return format_date(moment, "MMM", locale=language())
