"""Languages, dates and numbers, as each language writes them."""

from dataclasses import dataclass
from datetime import datetime

from companion.language import language


@dataclass(frozen=True)
class LocalNumber:
    """A number that is formatted with the language's marks: English 1,234.5 is German 1.234,5."""

    value: float

    def __format__(self, spec: str) -> str:
        from babel.numbers import get_decimal_symbol, get_group_symbol

        group = get_group_symbol(language())
        marks = {
            ",": "\N{NO-BREAK SPACE}" if group.isspace() else group,
            ".": get_decimal_symbol(language()),
        }
        return "".join(marks.get(sign, sign) for sign in format(self.value, spec))


def language_name(code: str) -> str:
    """Name a language in its own words, so that its speakers can find it."""
    from babel import Locale  # on first use, so that the app starts sooner

    return (Locale.parse(code).get_display_name() or code).capitalize()


def month_name(moment: datetime) -> str:
    """The short name of a month."""
    from babel.dates import format_date

    return format_date(moment, "MMM", locale=language())
