from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from companion.dice.logbook import Logbook
from companion.sightings import Die, Roll
from tests.dice_screen.logs import a_roll

FIVE, TWO = Die(5, (0, 0, 40, 40), 0.99), Die(2, (90, 0, 40, 40), 0.99)


def test_an_unsure_roll_is_in_no_statistic_until_it_is_confirmed():
    unsure = a_roll(6, 6, status="unsure")
    book = Logbook([a_roll(3, 4), unsure])
    series = book.series[1]
    assert (series.faces, +series.totals[2]) == ([0, 0, 1, 1, 0, 0], {7: 1})
    book.write("confirmation", unsure.confirmed())
    assert (series.faces, +series.totals[2]) == ([0, 0, 1, 1, 0, 2], {7: 1, 12: 1})
    assert book.latest(1).status == "confirmed"


def test_a_correction_settles_a_roll_and_remembers_what_was_read():
    roll = a_roll(6, 2, status="unsure").with_face(0, 4)
    assert (roll.faces, roll.read, roll.status) == ((4, 2), (6, 2), "corrected")


def test_a_roll_of_the_wrong_number_of_dice_waits_until_the_number_is_right():
    roll = a_roll(expected=1).as_seen(Roll((FIVE, TWO), sure=True), (FIVE, TWO))
    assert roll.status == roll.with_face(0, 3).status == "unsure"
    assert roll.without(1).status == "corrected"
    assert roll.confirmed().status == "confirmed"
    assert a_roll(4, status="unsure", expected=2).with_face(1, 6).faces == (4, 6)


def test_removing_the_only_die_takes_the_roll_back():
    assert a_roll(4).without(0).removed


def test_a_die_that_was_kept_is_not_counted_again():
    first = a_roll().as_seen(Roll((FIVE, TWO), sure=True), (FIVE, TWO))
    three = replace(TWO, face=3)
    second = a_roll().as_seen(Roll((FIVE, three), sure=True), (three,))
    series = Logbook([first, second]).series[1]
    assert second.total == 8
    assert (series.faces, +series.totals[2]) == ([0, 1, 1, 0, 1, 0], {7: 1})
    assert series.with_kept_dice == 1


def test_after_a_restart_undo_takes_back_the_last_roll_of_this_series():
    mine, other = a_roll(1), a_roll(2, series=2)
    book = Logbook([mine, other])
    assert book.undo(1) == mine.taken_back()
    assert (book.undo(1), book.in_order()) == (None, [other])
    assert book.redo() == mine
    assert book.in_order() == [mine, other]


faces = st.integers(1, 6)
deeds = st.one_of(
    st.tuples(st.sampled_from(["sure", "unsure"]), st.lists(faces, min_size=1, max_size=4)),
    st.tuples(st.sampled_from(["face", "without", "kept", "confirm"]), st.tuples(faces, faces)),
    st.tuples(st.sampled_from(["undo", "redo"]), st.just(())),
)


def play(book, deed, figures):
    rolls = book.in_order()
    if deed in ("sure", "unsure"):
        book.write("roll", a_roll(*figures, status=deed))
    elif deed in ("undo", "redo"):
        book.undo(1) if deed == "undo" else book.redo()
    elif rolls:
        roll = rolls[figures[0] % len(rolls)]
        at = figures[1] % len(roll.dice)
        changes = {
            "face": roll.with_face(figures[1] % (len(roll.dice) + 1), figures[0]),
            "without": roll.without(at),
            "kept": roll.with_kept(at, True),
            "confirm": roll.confirmed(),
        }
        book.write("correction", changes[deed])


@given(st.lists(deeds, max_size=40))
def test_the_running_tallies_are_those_of_a_recount(script):
    book = Logbook()
    for step in script:
        play(book, *step)
    rolls, series = book.in_order(), book.series[1]
    counted = [roll for roll in rolls if roll.status != "unsure"]
    thrown = Counter(die.face for roll in counted for die in roll.dice if not die.kept)
    whole = Counter((len(r.dice), r.total) for r in counted if not any(d.kept for d in r.dice))
    assert series.faces == [thrown[face] for face in range(1, 7)]
    assert {(n, t): c for n in series.dice_counts for t, c in (+series.totals[n]).items()} == whole
    assert [book[place] for place in series.rolls] == rolls
    assert [book.number(roll) for roll in rolls] == list(range(1, len(rolls) + 1))
    assert len(series.unsure) == len(rolls) - len(counted)


@given(st.lists(deeds, max_size=20))
def test_everything_can_be_undone_and_done_again(script):
    book = Logbook()
    for step in script:
        play(book, *step)
    before, undone = book.in_order(), 0
    while book.undo(1):
        undone += 1
    assert (book.in_order(), book.series[1].faces) == ([], [0] * 6)
    for _step in range(undone):
        book.redo()
    assert book.in_order() == before
