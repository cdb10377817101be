"""Whatever is sent to the Dice screen in whatever order, its log stays sound."""

from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from companion.dice import commands
from companion.dice.counting import by_color
from companion.dice.rolls import LoggedDie, dice_of
from companion.live.roll_archives import DemoArchive
from companion.sightings import DIE_COLORS, Die, Roll, Unread
from companion.store.rolls import decode_roll, encode_roll
from ui.station.roll_log import RollLog
from ui.text.dice import next_words, undo_words

faces = st.integers(1, 6)


@st.composite
def throws(draw):
    shown = draw(st.lists(faces, max_size=3))
    dice = tuple(Die(face, (50 * at, 0, 40, 40), 1, "red") for at, face in enumerate(shown))
    unread = tuple(Unread((50 * at, 60, 40, 40)) for at in range(draw(st.integers(not dice, 2))))
    return commands.DiceThrown(
        dice_of(Roll(dice, False, unread)), dice[draw(st.integers(0, 1)) :], draw(st.booleans())
    )


plain = "DiceNext DiceUndo DiceRedo ShowRoll BeginEntry RemoveDie RemoveRoll CountLying UseSeries"
inputs = st.one_of(
    throws(),
    st.sampled_from([getattr(commands, name)() for name in plain.split()]),
    st.builds(commands.PickDie, at=st.integers(0, 5)),
    st.builds(commands.CorrectFace, face=faces),
    st.builds(commands.EnterFace, face=faces),
    st.builds(commands.MarkKept, kept=st.booleans()),
    st.builds(commands.ExpectDice, count=st.none() | st.integers(1, 3)),
)


@given(st.lists(inputs, max_size=40))
def test_no_unread_die_is_counted_and_a_refused_command_changes_nothing(script):
    at_once = SimpleNamespace(submit=lambda job: job())
    log = RollLog(DemoArchive(), at_once, lambda: None, lambda: None)
    for one in script:
        before = log.session
        if isinstance(one, commands.DiceThrown):
            log._report(one, {})
        elif not log.apply(one).taken:
            assert log.session == before
        session = log.session
        assert bool(next_words(session)) == bool(session.next_move)
        assert bool(undo_words(session)) == bool(session.undo_move)
        for roll in log.book.in_order():
            assert roll.status == "unsure" or not roll.unread
            assert decode_roll(1, roll.key, encode_roll(roll)) == roll


@given(st.lists(st.builds(LoggedDie, faces, color=st.sampled_from(["", *DIE_COLORS[:5]]))))
def test_the_groups_by_colour_hold_every_die_once(dice):
    groups = by_color(dice, 3)
    assert len(groups) <= 3
    assert sum(map(len, groups.values())) == (len(dice) if groups else 0)
    assert bool(groups) == (len({die.color for die in dice} - {""}) > 1)
