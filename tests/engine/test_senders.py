"""Several senders at one session: their questions, their serials and their replies."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import commands
from companion.duel.intents import EndEarly
from companion.game import COLORS, Next, Player
from companion.high_teas.ledger import Adjust
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.intents import ScoreServe
from companion.high_teas.multiplayer.state import HighTeasSetup
from companion.match import Match
from companion.step import SightLost, begin, step
from tests.cards import figures, mat
from tests.sitting import Sitting

SETUP = HighTeasSetup(players=tuple(Player(color=color) for color in COLORS[:3]))
GOOD = ([84], [14], [34], [56])  # the combo of 5, and dishes worth 3, 2 and 3


def serve(seat, bounty):
    return ScoreServe(seat, figures(bounty, 1, 1, 1))


def answer(table, code, sender):
    codes = [answer.label.code for answer in table.view(sender).question.answers]
    return table.answer(codes.index(code), sender=sender)


@pytest.fixture
def table():
    """Seats 0 and 1 have served for 4 each in round 1."""
    table = Sitting(Match.of(GAME, SETUP).play(Next()))
    for seat in (0, 1):
        assert table.play(serve(seat, 1)).status == "done"
    return table


@pytest.mark.parametrize("second", ["ann", "bob"], ids=["one sender", "two senders"])
def test_a_second_question_does_not_replace_the_first(table, second):
    assert table.play(serve(0, 10), sender="ann").status == "asked"
    assert table.play(serve(1, 20), sender=second).status == "asked"
    answer(table, "score-anyway", second)
    assert table.match.result.scores == (4, 27, 0)
    assert answer(table, "score-anyway", "ann").status == "done"
    assert table.match.result.scores == (17, 27, 0)


def test_a_question_holds_up_nobody_but_its_sender(table):
    table.play(serve(0, 10), sender="ann")
    assert (table.view("bob").question, table.play(serve(2, 5), sender="bob").status) == (
        None,
        "done",
    )
    assert table.view("ann").question.note.code == "serve-limit"


def test_a_waiting_serve_that_has_become_legal_is_not_scored_unasked(table):
    table.play(serve(0, 10), sender="ann")
    table.press_next(whole_round=True, sender="bob")
    assert (table.match.result.scores, table.view("ann").chosen) == ((4, 4, 0), None)
    table.answer(0, sender="ann")
    assert table.match.result.scores == (17, 4, 0)


def test_cards_that_two_senders_are_asked_about_pay_once(table):
    table.see(mat(*GOOD))
    assert [table.answer(0, sender=who).status for who in ("ann", "bob")] == ["asked"] * 2
    answer(table, "score-anyway", "bob")
    assert (table.match.result.scores, table.view("ann").question) == ((17, 4, 0), None)


@pytest.mark.parametrize("index", [-2, True, 1.0, "0"])
def test_an_answer_is_a_whole_number_from_zero(index):
    with pytest.raises(ValueError, match="index"):
        commands.Choose(index=index)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (commands.Choose(index=4), "no-such-answer"),
        (commands.Advance(), "choose-first"),
        (commands.Redo(), "nothing-to-redo"),
        (commands.Dismiss(), "nothing-asked"),
        (commands.Play(intent=EndEarly()), "unknown-command"),
    ],
)
def test_an_invalid_command_says_why_and_changes_nothing(table, command, reason):
    table.see(mat(*GOOD))
    after, reply = step(table.session, command)
    assert (reply.status, reply.reason.code, after is table.session) == ("invalid", reason, True)


def test_next_undo_and_answers_go_stale_at_any_change_but_a_serve_only_with_the_round(table):
    table.play(serve(0, 10), sender="ann")
    asked, seen = table.view("ann").serial, table.view("bob").serial
    table.play(Adjust(2, 1))
    replies = [
        table.answer(0, sender="ann", serial=asked),
        table.press_next(sender="bob", serial=seen),
        table.undo(sender="bob", serial=seen),
        table.play(serve(2, 1), sender="bob", round=1),
    ]
    assert [reply.status for reply in replies] == ["stale", "stale", "stale", "done"]
    table.press_next(whole_round=True)
    assert table.play(serve(2, 1), sender="bob", round=1).reason.code == "round-changed"


senders = st.sampled_from(["table", "ann", "bob"])
inputs = st.one_of(
    st.builds(
        commands.Play, sender=senders, intent=st.builds(serve, st.integers(0, 1), st.just(1))
    ),
    st.builds(commands.Choose, sender=senders, index=st.integers(0, 4)),
    *(
        st.builds(kind, sender=senders)
        for kind in (commands.Advance, commands.Undo, commands.Redo, commands.LightNextAnswer)
    ),
    st.sampled_from([mat(), mat(*GOOD), mat(*GOOD[:2]), SightLost()]),
)


@given(st.lists(inputs, max_size=40))
def test_a_step_changes_no_earlier_session_and_every_change_of_the_match_renews_each_serial(given):
    session = begin(Match.of(GAME, SETUP))
    for one in given:
        before = [session.situation(sender) for sender in ("table", "ann", "bob")]
        after, reply = step(session, one)
        assert before == [session.situation(sender) for sender in ("table", "ann", "bob")]
        assert reply.taken or after is session
        if after.match is not session.match:
            now = [after.serial_for(sender) for sender in ("table", "ann", "bob")]
            assert min(now) > max(situation.serial for situation in before)
        session = after
    assert Match.of(GAME, SETUP, session.match.entries).result == session.match.result
