"""A log of any length opens from its tallies, and they stay those of a recount."""

from contextlib import closing
from dataclasses import fields, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.dice.logbook import Logbook, Tally
from companion.store import roll_tallies
from companion.store.home import Home
from companion.store.journal import ROLL_TALLIES, Journal
from companion.store.roll_tallies import ROLLS_AT_A_TIME, KeepRoll, earlier_rolls, open_book
from companion.store.rolls import encode_roll
from tests.dice_screen.logs import a_roll
from tests.pages import at_the_table

LONG = 3 * ROLLS_AT_A_TIME + 7


def keep(roll):
    return KeepRoll(roll.key, encode_roll(roll))


def fill(journal, count=LONG):
    """Rolls as the first release stored them, with no tallies: series 1, then one of series 2."""
    rolls = [a_roll(1 + at % 6, 4) for at in range(count)] + [a_roll(6, series=2)]
    with journal.transaction():
        for roll in rolls:
            journal.keep_roll(roll.key, encode_roll(roll))
    return rolls[:-1]


def figures(book):
    def of(series):
        plain = {field.name: getattr(series, field.name) for field in fields(Tally)}
        return plain | {"totals": {n: +series.totals[n] for n in series.dice_counts}}

    return {number: of(book.series[number]) for number in book.series_in_use()}


@pytest.fixture
def journal():
    with closing(Journal(None)) as journal:
        yield journal


def test_a_long_log_is_counted_once_and_then_only_its_latest_rolls_are_read(journal, monkeypatch):
    rolls = fill(journal)
    open_book(journal, 1).counted(journal)
    keep(last := a_roll(2, 2))(journal)
    decoded, decode = [], roll_tallies.decode_roll
    monkeypatch.setattr(roll_tallies, "decode_roll", lambda *row: decoded.append(1) or decode(*row))
    opened = open_book(journal, 1)
    assert (opened.counted, len(decoded)) == (None, ROLLS_AT_A_TIME + 1)
    assert (opened.book.latest(1), opened.book.number(last)) == (last, LONG + 1)
    assert opened.book.series[1].faces == Logbook([*rolls, last]).series[1].faces


def test_every_earlier_roll_can_be_recalled_with_its_number(journal):
    rolls = fill(journal)
    book = open_book(journal, 1).book
    while book.series[1].has_earlier:
        earlier_rolls(journal, 1, book.series[1]).add_to(book)
    assert book.in_order() == rolls
    assert [book.number(roll) for roll in rolls] == list(range(1, LONG + 1))


def test_a_roll_that_is_changed_behind_the_tallies_back_is_counted_anew(journal):
    keep(roll := a_roll(1))(journal)
    journal.keep_roll(roll.key, encode_roll(roll.with_face(0, 6)))  # as a merge does
    assert open_book(journal, 1).book.series[1].faces == [0, 0, 0, 0, 0, 1]


def test_tallies_that_cannot_be_read_or_came_too_late_are_not_used(journal):
    fill(journal, 3)
    journal.keep_memo(ROLL_TALLIES, '{"version": 2}')
    late = open_book(journal, 1).counted
    journal.apply(keep(a_roll(5).taken_back()), journal.revision() + 1)
    late(journal)
    assert journal.memo(ROLL_TALLIES) is None
    assert open_book(journal, 1).book.series[1].count == 3


changes = st.tuples(
    st.integers(0, 5),
    st.lists(st.integers(1, 6), min_size=1, max_size=3),
    st.sampled_from(["sure", "unsure"]),
    st.sets(st.integers(0, 1)),
    st.booleans(),
)


@given(st.lists(changes, max_size=20), st.integers(0, 20))
def test_stored_and_unsaved_rolls_add_up_to_a_recount(script, saved):
    rolls = [
        replace(
            a_roll(*faces, status=status, kept=kept, series=1 + k % 2), key=str(k), removed=gone
        )
        for k, faces, status, kept, gone in script
    ]
    with closing(Journal(None)) as journal:
        for roll in rolls[:saved]:
            keep(roll)(journal)
            keep(roll)(journal)  # a write may be repeated
        opened = open_book(journal, 1, [keep(roll) for roll in rolls[saved:]])
    recount = Logbook({roll.key: roll for roll in rolls}.values())
    assert (figures(opened.book), opened.counted) == (figures(recount), None)
    assert opened.book.latest(1) == recount.latest(1)


def test_the_screens_log_reaches_other_series_and_exports_rolls_that_are_not_at_hand(
    home, tmp_path
):
    with closing(Journal(Home(home).journal)) as journal:
        rolls = fill(journal)
    with at_the_table(home) as table:
        table.tap("new-dice")
        assert table.text("total") == str(rolls[-1].total)
        table.tap("rolls", "series", "series-2", "back")
        assert table.text("total") == "6"
        table.tap("face-3", "next")
        log = table.presenter.stack.top.log
        assert len(log.book.in_order()) == ROLLS_AT_A_TIME + 2
        assert len(log.export(tmp_path).read_text().splitlines()) == 1 + LONG + 2
    with closing(Journal(Home(home).journal)) as journal:
        assert open_book(journal, 1).book.series[2].count == 2
