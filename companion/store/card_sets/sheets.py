"""A table in CSV, as spreadsheets save it and people type it: rows of cells by column name."""

import csv
import difflib
import io
import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from companion.errors import BadInput, clipped
from companion.language import _

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_MAX_COLUMNS = 200
_MAX_ROWS = 10_000  # blank ones aside, of which a spreadsheet may save a million
_LONGEST_WORDS = 200  # in characters: no heading or choice is anywhere near it
_HEADINGS_IN_A_HEADER = 3
_LIKE_A_MISSPELLING = 0.8
_INVISIBLE = "\ufeff\u200b\x1a"  # a stray byte order mark, zero-width space or end-of-file mark
_NOTHING = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "null"}


def plain(words: str) -> str:
    """Words without their case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", words[:_LONGEST_WORDS]).casefold()
    return "".join(filter(str.isalnum, letters))


@dataclass(frozen=True)
class SheetRow:
    """A row's filled cells. `number` counts from 1, blank rows included."""

    number: int
    cells: Mapping[str, str]

    def fault(self, column: str, cause: str, joined_by: str = " ") -> BadInput:
        cell = self.cells.get(column)
        found = "" if cell is None else f'"{_one_line(cell):.40}"{joined_by}'
        return BadInput(
            _("row {number}, column {column}: {found}{cause}").format(
                number=self.number, column=column, found=found, cause=cause
            )
        )


class Sheet:
    """`columns` gives each column's other headings. Title, blank and # rows are passed over.

    The columns in `verbatim` are taken as they are typed: their cells keep their inner spaces,
    and a heading that is merely like theirs is somebody's own column.
    """

    def __init__(
        self, text: str, columns: Mapping[str, Sequence[str]], verbatim: Collection[str] = ()
    ) -> None:
        self._verbatim = verbatim
        self._headings = {
            plain(heading): column
            for column, others in columns.items()
            for heading in (column, *others)
        }
        self._records, number, header = self._find_header(text)
        header = [*map(_one_line, header)]
        self._columns = [self._column(heading) for heading in header]
        self.ignored = [clipped(name, 80) for name in header if name and not self._column(name)]
        self._check_header(number)

    def rows(self) -> Iterator[SheetRow]:
        for number, record in self._records:
            if self._is_header(record) and [*map(self._column, record)] == self._columns:
                continue  # repeated where two lists were pasted together
            if any(record[len(self._columns) :]):
                place = _("row {number}, column {record}").format(number=number, record=len(record))
                raise BadInput(
                    _("{place}: the row has more cells than the header").format(place=place)
                )
            cells = {
                column: cell if column in self._verbatim else _one_line(cell)
                for column, cell in zip(self._columns, record, strict=False)
                if column and cell.casefold() not in _NOTHING
            }
            yield SheetRow(number, cells)

    def _column(self, heading: str) -> str | None:
        return self._headings.get(plain(heading.partition("(")[0]))  # as in "Parrot (if known)"

    def _is_header(self, record: Sequence[str]) -> bool:
        return len({*map(self._column, record)} - {None}) >= _HEADINGS_IN_A_HEADER

    def _find_header(self, text: str) -> tuple[Iterator[tuple[int, list[str]]], int, list[str]]:
        """The delimiter is whichever one makes a header, unless a sep= line names it."""
        named = re.match(r'"?sep=([^"\r\n])', text, re.IGNORECASE)
        for delimiter in (named[1] if named else "") + _DELIMITERS:
            records = _records(text, delimiter)
            try:
                for number, record in itertools.islice(records, _ROWS_ABOVE_HEADER):
                    if self._is_header(record):
                        return records, number, record
            except BadInput:  # quotes fall in the wrong places under the wrong delimiter
                continue
        headings = ", ".join(dict.fromkeys(self._headings.values()))
        raise BadInput(
            _("found no header row; the columns are: {headings}").format(headings=headings)
        )

    def _check_header(self, number: int) -> None:
        for column in filter(None, self._columns):
            if self._columns.count(column) > 1:
                raise BadInput(
                    _("row {number}, column {column}: the header has it twice").format(
                        number=number, column=column
                    )
                )
        # A column of notes is welcome, but to pass over a misspelt one would lose its figures.
        settled = (*self._columns, *self._verbatim)
        absent = [word for word, column in self._headings.items() if column not in settled]
        for heading in self.ignored:
            if like := difflib.get_close_matches(plain(heading), absent, 1, _LIKE_A_MISSPELLING):
                meant = self._headings[like[0]]
                raise BadInput(
                    _('row {number}, column "{heading}": did you mean "{meant}"?').format(
                        number=number, heading=heading, meant=meant
                    )
                )


def _one_line(cell: str) -> str:
    return " ".join(cell.split())


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or an unclosed quote would swallow the rest of the file without a word.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = filled = 0
    try:
        for number, record in enumerate(reader, 1):
            if not "".join(record).strip():
                continue
            if (filled := filled + 1) > _MAX_ROWS:
                raise BadInput(
                    _("row {number}: over the limit of {max_rows:,} rows").format(
                        number=number, max_rows=_MAX_ROWS
                    )
                )
            if any(record[_MAX_COLUMNS:]):
                raise BadInput(
                    _("row {number}: over the limit of {max_columns} columns").format(
                        number=number, max_columns=_MAX_COLUMNS
                    )
                )
            cells = [cell.strip(_INVISIBLE).strip() for cell in record[:_MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not _one_line(cells[0]).startswith("# "):
                yield number, cells
    except csv.Error as error:
        cause = _("a quote is out of place or never closed, or a cell is far too long")
        raise BadInput(_("row {number}: {cause}").format(number=number + 1, cause=cause)) from error
